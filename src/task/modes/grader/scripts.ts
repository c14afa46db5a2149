// Hydro's compile.sh and execute.sh, which take the place of a language's own commands.

import { basename, extname } from 'node:path';
import type { BuiltProgram } from '../../../build/builder.ts';
import type { Language } from '../../../build/language.ts';
import { languageIdOf } from '../../../problem/language-id.ts';
import { COMPILE_SCRIPT, RUN_SCRIPT, stockFilesOf, submissionId } from '../../../problem/packages/hydro/languages.ts';
import { withTruePlaces } from './joined.ts';
import { filesMadeBy, type GradedBuild, inWorkingFolder, withoutFiles } from './parts.ts';
import { withoutQuotes } from './together.ts';

/** Hydro works in /w, and has its tools in /usr/bin. Bytecode suits only the interpreter that will run it. */
function relocated(script: Buffer): Buffer {
  const text = script.toString().replaceAll('\r\n', '\n');
  return Buffer.from(
    text.replace(/(?<![\w./])\/w(?![\w.-])/g, '.').replace(/\/usr\/bin\/(?=python|pypy|java|jar\b)/g, ''),
  );
}

export async function byScripts(job: GradedBuild): Promise<BuiltProgram> {
  const { task, grader, language, path, bytes, options, sources, build } = job;
  const { languages } = task.host;
  const id = languageIdOf(language, languages) ?? '';
  const hydroId = submissionId(id, grader.hydroIds);
  const { source, target } = stockFilesOf(hydroId);
  const compiles = sources.has(COMPILE_SCRIPT);
  const starts = (word: string): string[] => {
    if (word === '{hookClass}') return [];
    if (word === '{build}') return [`{build}/${target}`];
    return [word.replace('{mainClass}', 'Main').replace(/main\{exe\}|\{source\}/, target)];
  };
  const adapt = (): Language => ({
    ...language,
    source,
    keepsName: false,
    ...(compiles && {
      compile: ['/bin/bash', COMPILE_SCRIPT],
      run: language.compile ? language.run.flatMap(starts) : language.run,
      env: { ...language.env, HYDRO_LANG: hydroId },
      // The script takes no flags, so none of these would change what it does.
      ...{ probe: undefined, optionalFlags: [], sanitizerFlags: undefined, precompiled: [], otherStandards: [] },
    }),
    ...(sources.has(RUN_SCRIPT) && { run: ['/bin/bash', RUN_SCRIPT] }),
    ...(sources.has(RUN_SCRIPT) &&
      !compiles &&
      language.compile && { compile: language.compile.map((word) => word.replace('main{exe}', target)) }),
  });
  const files = [...sources].map(([name, code]) => [name, extname(name) === '.sh' ? relocated(code) : code] as const);
  const companions = new Map([...(options.companions ?? []), ...files]);
  const made = await build(path, { ...options, ownSource: false, companions, adapt });
  const log = withTruePlaces(made.compilerOutput, [[basename(path), bytes], ...sources]);
  const built = { ...made, compilerOutput: withoutQuotes(log, sources.values(), bytes) };
  const names = filesMadeBy(built, task).map(([name]) => name);
  if (compiles && built.command && !names.includes(target)) {
    const compilerOutput = `${built.compilerOutput}${COMPILE_SCRIPT} made no ${target} of ${basename(path)}.\n`;
    return { ...built, command: undefined, compilerOutput };
  }
  const topNames = names.filter((name) => !name.includes('/'));
  if (sources.has(RUN_SCRIPT)) return inWorkingFolder(built, topNames);
  // A script may have appended the grader to the source, which a traceback would quote. Python may import the others.
  const isPython = language.hook === languages.python.hook;
  return withoutFiles(built, isPython ? [source] : sources.keys());
}
