// A compile.sh may join the jury's templates to a submission. The compiler then reports all of it under one name, and
// counts lines from the top of the whole. The line that it quotes shows where a message belongs.

import { stripVTControlCharacters } from 'node:util';
import { GUTTER, plain } from './together.ts';

/** `a.cpp:7:3:`, or Python's `File "./a.py", line 7`. A system header has a folder, and is no match. */
const PLACE = /^(\s*File ")?(?:\.\/)?([^/:"]+)(:|", line )(\d+)/;
/** What GCC puts before the first message about a function. */
const HEADING = /^[^/:]+(?=: (In|At) )/;

/** The log, with each message under the name and line of the file that it quotes. */
export function withTruePlaces(log: string, files: readonly (readonly [string, Buffer])[]): string {
  const texts = files.map(([name, code]) => ({ name, lines: code.toString().split('\n').map(plain) }));
  const lines = stripVTControlCharacters(log).split('\n');
  for (const [at, line] of lines.entries()) {
    const [place, opening = '', file, separator, number] = PLACE.exec(line) ?? [];
    const quote = plain(lines[at + 1]?.replace(GUTTER, '') ?? '');
    if (!place || !quote || texts.some((text) => text.name === file && text.lines[Number(number) - 1] === quote))
      continue;
    // Joining can only move a line down.
    const origins = texts.flatMap(({ name, lines: own }) =>
      own.slice(0, Number(number)).flatMap((text, index) => (text === quote ? { name, number: index + 1 } : [])),
    );
    if (new Set(origins.map(({ name }) => name)).size !== 1) continue;
    const [origin] = origins;
    const trueNumber = origins.length === 1 ? String(origin.number) : '?';
    lines[at] = opening + origin.name + separator + trueNumber + line.slice(place.length);
    lines[at + 1] = lines[at + 1].replace(/^ *\d+(?= \|)/, (gutter) => trueNumber.padStart(gutter.length));
    if (at > 0) lines[at - 1] = lines[at - 1].replace(HEADING, () => origin.name);
  }
  return lines.join('\n');
}
