// Hydro's ids for languages, such as `cc.cc17o2`, and what its stock settings do with them.

import type { ProgramSource } from '../../../core/program.ts';
import type { Problem } from '../../problem.ts';
import type { Config } from './config.ts';

export const HYDRO_CPP_STD = 'c++14';
/** Among a submission's extra files, these take the place of its language's own commands. */
export const [COMPILE_SCRIPT, RUN_SCRIPT] = ['compile.sh', 'execute.sh'];

/** For each of our languages, Hydro's ids. The one that is built most like ours comes first. */
export const HYDRO_IDS: Readonly<Record<string, readonly string[]>> = {
  c: ['c'],
  cpp: ['cc.cc17o2', 'cc.cc17', 'cc'],
  pypy: ['py.pypy3'],
  python2: ['py.py2'],
  python: ['py.py3', 'py'],
  java: ['java'],
  pascal: ['pas'],
  rust: ['rs'],
  go: ['go'],
  javascript: ['js'],
  shell: ['bash'],
};

/** The id under which a submission in our `language` is built, where the problem takes only those `listed`. */
export function submissionId(language: string, listed: readonly string[] = []): string {
  const usual = HYDRO_IDS[language] ?? [language];
  const fitting = listed.filter((id) => languageKeys('', id).language === language);
  return usual.find((id) => id.includes('.') && fitting.includes(id)) ?? fitting.at(-1) ?? usual[0];
}

/** What Hydro's stock settings call a submission, and what its build makes. */
export function stockFilesOf(id: string): { source: string; target: string } {
  const [family] = id.split('.');
  if (family === 'java') return { source: 'Main.java', target: 'Main.jar' };
  return { source: `foo.${family === 'bash' ? 'sh' : family}`, target: 'foo' };
}

/** With `auto`, the file's name may end in the id, as `check.cc.cc17o2` does. */
export function languageKeys(file: string, lang: string): Omit<ProgramSource, 'path'> {
  const id = lang === 'auto' ? /[.@](cc\.cc\d\d(?:o2)?|py\.py(?:2|3|py3))$/.exec(file)?.[1] : lang;
  if (id === undefined) return { cppStd: HYDRO_CPP_STD };
  const [family] = id.split('.');
  const [language] = [id, family].flatMap((wanted) =>
    Object.keys(HYDRO_IDS).filter((own) => HYDRO_IDS[own].includes(wanted)),
  );
  return { language: language ?? id, cppStd: `c++${/\d\d/.exec(id)?.[0] ?? 14}` };
}

export function limitFactorsOf({
  time_limit_rate: times,
  memory_limit_rate: memories,
}: Config): Problem['limitFactors'] {
  const factors = Object.entries(HYDRO_IDS).map(([language, ids]) => {
    const rateIn = (rates: Record<string, number> = {}): number | undefined => ids.map((id) => rates[id]).find(Boolean);
    return [language, { time: rateIn(times) ?? (language === 'java' ? 2 : 1), memory: rateIn(memories) ?? 1 }] as const;
  });
  return Object.fromEntries(factors.filter(([, { time, memory }]) => time !== 1 || memory !== 1));
}
