import { Toolchains } from '../../build/toolchain.ts';
import { JudgeError, UsageError } from '../../core/errors.ts';
import type { Host } from '../../exec/host.ts';
import type { LanguageHealth } from '../../report/schema/doctor.ts';
import { judgeTiny } from './tiny-problem.ts';

const PYTHON = 'import sys\nprint("是", int(input()) + 1)\nprint(sys.version.split()[0], file=sys.stderr)';
const NODE = `console.log('是', Number(require('fs').readFileSync(0, 'utf8')) + 1);\nconsole.error('Node.js', process.versions.node);`;

/** Each reads a number, prints a letter that is not ASCII and the next number, and gives its version on standard error. */
const SAMPLES: Readonly<Record<string, string>> = {
  c: '#include <stdio.h>\nint main(void) { int n; if (scanf("%d", &n)) printf("是 %d\\n", n + 1); fputs(__VERSION__, stderr); }',
  cpp: '#include <bits/stdc++.h>\nint main() { int n; std::cin >> n; std::cout << "是 " << n + 1; std::cerr << __VERSION__; }',
  python: PYTHON,
  pypy: PYTHON,
  java: `public class Main { public static void main(String[] words) {
    System.out.println("是 " + (new java.util.Scanner(System.in).nextInt() + 1));
    System.err.println(System.getProperty("java.version")); } }`,
  javascript: NODE,
  typescript: NODE,
  rust: `fn main() { let mut line = String::new(); std::io::stdin().read_line(&mut line).unwrap();
    println!("是 {}", line.trim().parse::<i32>().unwrap() + 1); }`,
  go: 'package main\nimport "runtime"\nimport "fmt"\nfunc main() { var n int; fmt.Scan(&n); fmt.Println("是", n+1); println(runtime.Version()) }',
  pascal: "var n: longint;\nbegin read(n); writeln('是 ', n + 1); writeln(stderr, {$I %FPCVERSION%}) end.",
  shell: 'read n; echo 是 $((n + 1)); echo "$BASH_VERSION" >&2',
};
const ROOMY = { timeMs: 10_000 };

/** Finds a language's tools, and judges a right program with them. */
export async function examineLanguage(id: string, host: Host): Promise<LanguageHealth> {
  const language = host.languages[id];
  const known: { id: string; name: string; tool?: string } = { id, name: language.name };
  try {
    known.tool = (await new Toolchains().of(language)).tool;
    if (!Object.hasOwn(SAMPLES, id)) return { ...known, status: 'found' };
    const { verdict, compilerOutput, tests } = await judgeTiny(
      { fileName: 'sample', source: SAMPLES[id], language: id, tests: [['41', '是 42']], limits: ROOMY },
      host,
    );
    const { message = compilerOutput, stderr = '' } = tests[0] ?? {};
    if (verdict === 'AC') return { ...known, status: 'works', version: stderr.trim().split('\n')[0] || undefined };
    return { ...known, status: 'broken', message: `A right program got ${verdict}: ${message}\n${stderr}`.trim() };
  } catch (error) {
    if (!(error instanceof UsageError || error instanceof JudgeError)) throw error;
    const message = error.path ? error.message.replace(`${error.path}: `, '') : error.message;
    return { ...known, status: error instanceof UsageError ? 'missing' : 'broken', message };
  }
}
