// Java, and any grader that cannot be compiled without the submission. One compiler gets both.

import { basename } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { BuiltProgram } from '../../../build/builder.ts';
import { javaNames } from '../../../build/java-names.ts';
import { asUtf8 } from '../../../build/source-text.ts';
import { type GradedBuild, gathered, withoutFiles } from './parts.ts';

/** The line number and the bar that a compiler puts before a line that it quotes. */
export const GUTTER = /^\s*[\d?]*\s*[|│]/;
const POINTER = /^[\s|│]*[\^~╵]/;

/** What a line and its quote share. A compiler may print any character beyond ASCII as a question mark. */
export function plain(line: string): string {
  return line.replace(/[^!->@-~]/g, '');
}

/** The compiler's messages, without the lines that they quote from the grader. */
export function withoutQuotes(log: string, secrets: Iterable<Buffer>, own: Buffer): string {
  const linesOf = (code: Buffer): string[] => code.toString().split('\n').map(plain);
  const hidden = new Set([...secrets].flatMap(linesOf));
  for (const line of [...linesOf(own), '']) hidden.delete(line);
  let isAfterQuote = false;
  const isQuote = (line: string): boolean =>
    hidden.has(plain(line)) || hidden.has(plain(line.replace(GUTTER, ''))) || (isAfterQuote && POINTER.test(line));
  const lines = stripVTControlCharacters(log).split('\n');
  // A long log is cut, perhaps within a quote.
  const last = plain(lines[lines.length - 1].replace(GUTTER, ''));
  if (last !== '' && [...hidden].some((line) => line.startsWith(last))) lines.pop();
  return lines
    .filter((line) => {
      isAfterQuote = isQuote(line);
      return !isAfterQuote;
    })
    .join('\n');
}

/** javac wants a file named after its public class. */
function javaName({ path, bytes, sources }: GradedBuild): string {
  const code = bytes.toString();
  const { publicClass } = javaNames(code);
  const hasPublicClass = publicClass !== 'Main' || /\bpublic\s+(\w+\s+)*class\s+Main\b/.test(code);
  const name = hasPublicClass ? `${publicClass}.java` : basename(path);
  return sources.has(name) || !/^[^-@].*\.java$/.test(name) ? 'Submission.java' : name;
}

export async function together(job: GradedBuild): Promise<BuiltProgram> {
  const { task, grader, language, path, bytes, options, sources, headers, build } = job;
  const { languages } = task.host;
  const isJava = language === languages.java;
  const entry = grader.sources.find(({ name }) => name === grader.entry);
  const name = isJava ? javaName(job) : (grader.submissionName ?? basename(path));
  const [start, needed] = entry ? gathered(job, entry) : [path, sources];
  const code = [...(entry ? [[name, bytes] as const] : []), ...needed].map(
    ([file, text]) => [file, language.utf8Only && !headers.has(file) ? asUtf8(text) : text] as const,
  );
  const built = await build(start, {
    ...options,
    ...(entry && { language: Object.keys(languages).find((id) => languages[id] === language), localHeaders: false }),
    // An early notice of an error would quote the grader.
    ownSource: false,
    companions: new Map([...(options.companions ?? []), ...code]),
    flags: [...(isJava && entry ? [name] : []), ...(options.flags ?? [])],
  });
  const secrets = new Map([...needed, ...sources].filter(([other]) => !headers.has(other)));
  const log = withoutQuotes(built.compilerOutput, secrets.values(), bytes);
  const shown = { ...built, path, compilerOutput: log.replaceAll(name, () => basename(path)) };
  // A language whose programs run from their sources needs them at each run.
  if (language.run.some((word) => /\{source\}|\{node\}/.test(word))) return shown;
  const copies = entry
    ? [basename(start), language.source, `${javaNames(String(sources.get(entry.name))).publicClass}.java`]
    : [];
  return withoutFiles(shown, [...secrets.keys(), ...copies]);
}
