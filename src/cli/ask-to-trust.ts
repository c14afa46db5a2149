import { say } from '../report/say.ts';

let answer: Promise<boolean> | undefined;

async function ask(reason: string, signal?: AbortSignal): Promise<boolean> {
  const { createInterface } = await import('node:readline');
  say(reason);
  process.stderr.write('Run them anyway, as --no-sandbox would? [y/N] ');
  // The terminal itself edits the line, so Ctrl-C stays a signal.
  const lines = createInterface({ input: process.stdin, terminal: false, signal });
  const line = await new Promise<string>((resolve) => lines.once('line', resolve).once('close', () => resolve('')));
  lines.close();
  signal?.throwIfAborted();
  return /^y(es)?$/i.test(line.trim());
}

/** Asks once, however often the command judges. With nobody at a terminal, the answer is no. */
export async function askToTrust(reason: string, signal?: AbortSignal): Promise<boolean> {
  if (!process.stderr.isTTY || !process.stdin.isTTY) return false;
  answer ??= ask(reason, signal);
  return answer;
}
