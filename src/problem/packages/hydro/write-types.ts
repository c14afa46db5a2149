// The keys and files of config.yaml for graders, output-only problems and passes.

import { basename, posix } from 'node:path';
import { javaNames } from '../../../build/java-names.ts';
import { type ByteSource, readText, textBytes } from '../../../core/bytes.ts';
import type { Grader } from '../../../core/task-types.ts';
import type { ProblemTest } from '../../../core/test.ts';
import { outputNames } from '../../tests/outputs.ts';
import { graderFiles, isCpp, programFiles } from '../export-programs.ts';
import { graderBytes, isCompiledApart } from '../export-types.ts';
import type { Export } from '../exported.ts';
import type { ExportFiles } from '../format.ts';
import { MAX_PASSES } from './config.ts';
import { COMPILE_SCRIPT } from './languages.ts';

const PLAIN_NAME = /^\w[\w.+-]*$/;
const NUMBERED_NAME = /^([A-Za-z_.-]*)([1-9]\d{0,8})([A-Za-z_.-]*)$/;
/** A file name in a source, other than those that need not outlast a pass on Hydro, or that do. */
const STATE_FILE =
  /["'/](?!(?:state|score\w*|\w+message|judgeerror)\.txt|nextpass\.in)([\w-]*\.(?:txt|dat|bin|json|state|tmp))["']/;

/** `sources` lie in the working folder under their own names. Each leaves what Hydro's stock settings run. */
function nativeSteps(language: 'c' | 'cpp', grader: Grader, sources: readonly string[]): string[] {
  const cpp = `g++ -O2 -std=${grader.cppStd ?? 'gnu++17'} -DONLINE_JUDGE -I.`;
  const [compiler, submission] =
    language === 'c' ? ['gcc -O2 -std=gnu17 -DONLINE_JUDGE -I.', 'foo.c'] : [cpp, 'foo.cc'];
  const libraries = language === 'c' && sources.some(isCpp) ? '-lm -lstdc++' : '-lm';
  if (!isCompiledApart(grader))
    return [`mv ${submission} ${grader.submissionName}`, `${compiler} -o foo ${sources.join(' ')} ${libraries}`];
  return [
    ...sources.map((name) => `${isCpp(name) ? cpp : 'gcc -O2 -I.'} -c ${name} -o ${name}.o; rm -f ${name}`),
    `${compiler} -o foo ${[submission, ...sources.map((name) => `${name}.o`)].join(' ')} ${libraries}`,
  ];
}

/** Python runs a zip that has a __main__.py. */
function pythonSteps({ entry, submissionName = 'solution.py' }: Grader, sources: readonly string[]): string[] {
  const renamed =
    entry === undefined ? ['mv foo.py __main__.py'] : [`mv ${entry} __main__.py`, `mv foo.py ${submissionName}`];
  const others = sources.filter((name) => name !== entry);
  const all = ['__main__.py', ...(entry === undefined ? [] : [submissionName]), ...others].join(' ');
  return ['python3 -m py_compile foo.py', ...renamed, `python3 -m zipfile -c foo ${all}`, `rm -f ${all}`];
}

/** Hydro saves the submission as Main.java, whatever its class, and starts the class Main. */
function javaSteps(grader: Grader): string[] {
  const entry = grader.sources.find(({ name }) => name === grader.entry);
  const start = entry && javaNames(readText(graderBytes(grader, entry))).mainClass;
  const launcher = `public class Main { public static void main(String[] a) throws Throwable { ${start}.main(a); } }`;
  return [
    ...(start === undefined || start === 'Main' ? [] : [`echo '${launcher}' > Main.java`]),
    'javac -encoding utf8 -d . *.java',
    'jar cf Main.jar *.class',
    'rm -f *.java',
  ];
}

const JAVA_RENAME = String.raw`name=$(sed -nE 's/^ *public +(final +)?class +(\w+).*/\2/p' Main.java | head -n 1); mv Main.java own; mv own "${'$'}{name:-Submission}.java"`;
const PATTERNS: Readonly<Record<string, string>> = {
  c: 'c|c.*',
  cpp: 'cc|cc.*',
  python: 'py|py.*',
  java: 'java|java.*',
};

/** One branch of compile.sh for each language. A source is stored under a name that no other language's has. */
function compileScript(from: Export, graders: readonly Grader[], extras: ExportFiles): ByteSource {
  const branches = Object.entries(PATTERNS).flatMap(([language, pattern]) => {
    const grader =
      graders.find(({ languages }) => languages?.includes(language)) ?? graders.find(({ languages }) => !languages);
    if (!grader) return [];
    const names = grader.sources.map(({ name }) => name);
    const isNative = language === 'c' || language === 'cpp';
    const stored = (name: string): string => `jury-${language}-${name}`;
    for (const [name, code] of graderFiles(from, grader)) if (names.includes(name)) extras.set(stored(name), code);
    const steps = [
      ...(language === 'java' ? [JAVA_RENAME] : []),
      ...names.map((name) => `cp ${stored(name)} ${name}`),
      'rm -f jury-*',
      ...(isNative
        ? nativeSteps(language, grader, names)
        : language === 'java'
          ? javaSteps(grader)
          : pythonSteps(grader, names)),
    ];
    return [`  ${pattern})`, ...steps.map((step) => `    ${step}`), '    ;;'];
  });
  const otherwise = '  *) echo "There is no grader for this language." >&2; exit 1 ;;';
  return textBytes(['set -e', 'case "$HYDRO_LANG" in', ...branches, otherwise, 'esac', ''].join('\n'));
}

function extraFiles(from: Export, graders: readonly Grader[]): ExportFiles {
  const extras: ExportFiles = new Map();
  for (const grader of graders) {
    const { sources, headers, submissionName = 'a', style } = grader;
    const odd = [submissionName, ...[...sources, ...headers].map(({ name }) => name)].find(
      (name) => !PLAIN_NAME.test(name),
    );
    if (odd !== undefined) throw from.cannot(`a grader with the file ${odd}`);
    for (const file of style === 'scripts' ? [...sources, ...headers] : headers) {
      const [bytes, earlier] = [graderBytes(grader, file), extras.get(file.name)];
      if (earlier && readText(earlier) !== readText(bytes)) throw from.cannot(`two different files named ${file.name}`);
      extras.set(file.name, bytes);
    }
  }
  if (graders.every(({ sources, style }) => sources.length === 0 || style === 'scripts')) return extras;
  from.notes.add("Hydro lets a running program read its extra files, and so the grader's source.");
  return extras.set(COMPILE_SCRIPT, compileScript(from, graders, extras));
}

/** Hydro names each output by a pattern and the number of its case. */
export function outputNumbering(from: Export): { pattern: string; ids: Map<ProblemTest, number> } {
  const names = outputNames(from.tests);
  const parts = from.tests.map(({ name }) => NUMBERED_NAME.exec(posix.basename(names.get(name)?.[0] ?? '')));
  const [pattern, ...others] = new Set(parts.map((part) => part && `${part[1]}#${part[3]}`));
  const numbers = parts.map((part) => Number(part?.[2]));
  if (pattern && others.length === 0 && new Set(numbers).size === numbers.length)
    return { pattern, ids: new Map(from.tests.map((test, position) => [test, numbers[position]])) };
  from.notes.add('There, the outputs to hand in are 1.out, 2.out and so on, in the order of the tests.');
  return { pattern: '#.out', ids: new Map(from.tests.map((test, position) => [test, position + 1])) };
}

function passCount(from: Export): number | undefined {
  const { passes, interactor, checker } = from.problem;
  const judging = interactor ?? checker;
  if (!passes || typeof judging === 'function') return undefined;
  if (passes.style === 'polygon') throw from.cannot("Polygon's second run");
  if (passes.count > MAX_PASSES) throw from.cannot(`more than ${MAX_PASSES} passes`);
  if (!['testlib', 'hydro', 'kattis'].includes(judging.protocol))
    throw from.cannot(`passes with a ${judging.protocol} checker`);
  if (passes.style === 'hydro') return passes.count;
  const code = [...programFiles(from, judging.program)].filter(([name]) => name !== 'testlib.h');
  const [, state] = STATE_FILE.exec(code.map(([, content]) => readText(content)).join('\n')) ?? [];
  if (state)
    throw from.cannot(`the file ${state} of ${basename(judging.program.path)}, since only state.txt outlasts a pass`);
  from.notes.add('On Hydro only state.txt outlasts a pass, and the program can read it too.');
  return passes.count;
}

export function typeKeys(from: Export, files: ExportFiles): object {
  const { graders, outputOnly } = from.problem;
  if (outputOnly?.isOneFile) return { type: 'submit_answer', filename: undefined };
  if (outputOnly) return { type: 'submit_answer', subType: 'multi', filename: outputNumbering(from).pattern };
  const extras = extraFiles(from, graders ?? []);
  for (const [name, content] of extras) {
    const earlier = files.get(`testdata/${name}`);
    if (earlier && readText(earlier) !== readText(content)) throw from.cannot(`two different files named ${name}`);
    files.set(`testdata/${name}`, content);
  }
  return { user_extra_files: extras.size > 0 ? [...extras.keys()] : undefined, multi_pass: passCount(from) };
}
