import type { TilejudgeEvent } from '../core/events.ts';

/** PowerShell decodes what passes through `>` or `|` by the console's code page, which only ASCII survives. */
const UNSAFE: RegExp =
  process.platform === 'win32' ? /[\x7f-\uffff]|#(?=#(vso)?\[)/gi : /[\x7f-\x9f\u2028\u2029]|#(?=#(vso)?\[)/gi;

/** The same data as JSON.stringify gives, spelled so that no terminal or CI log acts on a program's output in it. */
export function jsonLine(value: object): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${JSON.stringify(value).replace(UNSAFE, escaped)}\n`;
}

const PROGRESS_EVERY_MS = 100;

/** Writes events as JSON lines, with no more progress than a display could use. */
export function eventWriter(write: (line: string) => void): (event: TilejudgeEvent) => void {
  let dueAtMs = 0;
  return (event) => {
    if (event.type === 'progress') {
      if (event.done < event.total && performance.now() < dueAtMs) return;
      dueAtMs = performance.now() + PROGRESS_EVERY_MS;
    }
    write(jsonLine(event));
  };
}
