// Hydro's problem, with problem.yaml and testdata/, or that folder of test data alone.

import { posix } from 'node:path';
import * as v from 'valibot';
import { HEADER } from '../../build/headers.ts';
import { DEFAULT_LIMITS } from '../../core/limits.ts';
import type { ProgramSource } from '../../core/program.ts';
import { text } from '../../files/yaml/fields.ts';
import type { Problem } from '../problem.ts';
import { maybe } from './fields.ts';
import type { Format, PackageProblem } from './format.ts';
import { bundledChecker, hydroDefault, hydroStrict } from './hydro/checkers.ts';
import { type Config, readConfig } from './hydro/config.ts';
import { HYDRO_CPP_STD, languageKeys, limitFactorsOf } from './hydro/languages.ts';
import { readSubtasks } from './hydro/subtasks.ts';
import { extraFiles, typeOf } from './hydro/types.ts';
import { writeHydro } from './hydro/write.ts';
import { hasLuoguConfig } from './luogu.ts';
import type { Package } from './package.ts';

const CONFIG_NAMES = ['config.yaml', 'config.yml', 'config.ini'];

function marker(folder: Package): string | undefined {
  return folder.firstOf('problem.yaml') && folder.firstOf('testdata') && 'testdata/';
}

/** Luogu allows a test's name only one number, and Hydro takes the first of two for a subtask. */
function hint(folder: Package): string | undefined {
  const config = folder.firstOf(...CONFIG_NAMES.filter((name) => name !== 'config.yml' || !hasLuoguConfig(folder)));
  if (config || folder.firstOf('config.yml', 'checker.cpp', 'problem.yaml')) return config;
  return folder.topNames.find((name) => /\d[-_]\d+\.in$/i.test(name));
}

function programOf(
  folder: Package,
  configFile: string,
  config: Config,
  role: 'checker' | 'interactor' | 'validator',
): ProgramSource {
  const { file, lang = 'auto' } = config[role] ?? {};
  if (!file) throw folder.fault(configFile, `the key ${role} is missing`);
  const path = folder.path(posix.join(posix.dirname(configFile), file));
  // A header is found by the #include that names it.
  const extras = extraFiles(folder, configFile, config.judge_extra_files).filter(({ name }) => !HEADER.test(name));
  const extraPaths = extras.map((extra) => extra.path).filter((other) => other !== path);
  return { path, ...languageKeys(file, lang), ...(extraPaths.length > 0 && { extraPaths }) };
}

function checkerOf(folder: Package, configFile: string, config: Config): Problem['checker'] {
  const { checker_type: type = 'default', checker: { file = '.' } = {} } = config;
  if (type === 'default' || config.type === 'interactive') return hydroDefault;
  if (type === 'strict') return hydroStrict;
  if (file.includes('.')) {
    const program = programOf(folder, configFile, config, 'checker');
    return { program, protocol: type === 'testlib' ? 'hydro' : type, scores: 'hydro' };
  }
  const bundled = bundledChecker(file);
  if (!bundled)
    throw folder.unsupported(configFile, `the bundled checker ${file}; put its source here, and name that file`);
  return bundled;
}

function read(folder: Package): PackageProblem {
  const isWhole = marker(folder);
  const candidates = CONFIG_NAMES.map((name) => (isWhole ? `testdata/${name}` : name));
  const configFile = candidates.find((file) => folder.has(file)) ?? candidates[0];
  if (configFile.endsWith('.ini')) throw folder.unsupported(configFile, "Vijos's config.ini; write a config.yaml");
  const config = readConfig(folder, configFile);
  if (config.langs?.length)
    folder.notice(`Not enforced: the problem allows only the languages ${config.langs.join(', ')}.`);
  const program = (role: 'interactor' | 'validator'): ProgramSource => programOf(folder, configFile, config, role);
  const checker = checkerOf(folder, configFile, config);
  const about = v.object({ title: maybe(text()) }, 'expected keys and values');
  return {
    title: isWhole && folder.yaml('problem.yaml').read(maybe(about))?.title,
    limits: { ...DEFAULT_LIMITS, timeMs: config.time ?? 1000, memoryKiB: config.memory ?? 256 * 1024 },
    limitFactors: limitFactorsOf(config),
    checker,
    interactor: config.type === 'interactive' ? { program: program('interactor'), protocol: 'hydro' } : undefined,
    validators: config.validator?.file ? [{ program: program('validator'), protocol: 'testlib' }] : [],
    io: (config.type ?? 'default') === 'default' ? config.filename : undefined,
    ...typeOf(folder, configFile, config),
    ...readSubtasks(folder, configFile, config, typeof checker === 'object' || config.type === 'interactive'),
    statementPaths: folder.topNames
      .filter((name) => /^problem(_\w+)?\.md$/.test(name) && folder.holds(name))
      .map((name) => folder.path(name)),
    solutions: () =>
      folder.namesIn('std').map((name) => ({
        name: `std/${name}`,
        program: { path: folder.programPath(`std/${name}`), ...languageKeys(name, 'auto') },
        expectations: [{ required: [], tolerated: ['AC'] }],
      })),
  };
}

export const hydro: Format = {
  name: 'hydro',
  marker,
  hint,
  read,
  write: writeHydro,
  zipsFolder: true,
  cppStd: HYDRO_CPP_STD,
};
