import { fstatSync, readFileSync } from 'node:fs';
import { Readable } from 'node:stream';
import { run } from '../commands/run/run.ts';
import type { RunProgramOptions } from '../commands/run/runs.ts';
import type { TilejudgeEvent } from '../core/events.ts';
import { lateCauseLines, runEndLines, runLines } from '../report/run-text.ts';
import { say } from '../report/say.ts';
import { styleFor } from '../report/style.ts';
import { statusOfVerdict } from './exit.ts';
import { type OutputFlags, printReport } from './output.ts';
import { PassThrough } from './pass-through.ts';
import { withProgress } from './work.ts';

const CTRL_Z = 0x1a;
const isWindowsConsole = (): boolean => process.platform === 'win32' && process.stdin.isTTY;

/** Node.js takes the key that ends the input there for one more letter. */
async function* untilCtrlZ(typed: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  for await (const chunk of typed) {
    const end = chunk.indexOf(CTRL_Z);
    yield end < 0 ? chunk : chunk.subarray(0, end);
    if (end >= 0) return;
  }
}

/** A file is read like a test. A terminal or a pipe reaches the program as it comes. */
function standardInput(): RunProgramOptions['stdin'] {
  if (isWindowsConsole()) return Readable.from(untilCtrlZ(process.stdin));
  return fstatSync(0).isFile() ? readFileSync(0) : process.stdin;
}

/** Standard output gets what the program prints and nothing else, unless it is to hold JSON. */
export async function runProgram(options: RunProgramOptions, flags: OutputFlags): Promise<void> {
  const style = styleFor(process.stderr);
  const tell = (lines: readonly string[]): void => void process.stderr.write(lines.map((line) => `${line}\n`).join(''));
  const streams = { stdout: new PassThrough(process.stdout), stderr: new PassThrough(process.stderr) };
  const explained = new Set<string>();
  const passing: Partial<RunProgramOptions> = {
    onOutput(chunk, name) {
      if (name === 'stderr') streams.stdout.endLine();
      streams[name].write(chunk);
    },
    onRun(ended) {
      streams.stderr.endLine();
      if (ended.diagnosis) explained.add(ended.name);
      tell(runEndLines(ended, style));
    },
  };
  const isText = !flags.json && !flags.events;
  const stdin = options.files?.length ? undefined : standardInput();
  const isLive = stdin instanceof Readable;
  let needsPrompt = isLive && process.stdin.isTTY;
  const prompt = (event: TilejudgeEvent): void => {
    if (!needsPrompt || event.type !== 'build' || event.program !== options.program || !event.compiled) return;
    needsPrompt = false;
    say(`Type the input. ${isWindowsConsole() ? 'Ctrl-Z, then Enter,' : 'Ctrl-D'} ends it.`);
  };
  try {
    const report = await withProgress(({ signal, onEvent }) => {
      const onAnyEvent = (event: TilejudgeEvent): void => {
        prompt(event);
        onEvent?.(event);
      };
      return run({ ...options, ...(isText && passing), stdin, signal, onEvent: onAnyEvent });
    }, flags);
    process.exitCode = statusOfVerdict(report.verdict ?? 'AC');
    if (!isText) await printReport(report, flags);
    else if (report.verdict === 'CE') tell(runLines(report, style));
    else
      tell(
        lateCauseLines(
          report.runs.filter(({ name }) => !explained.has(name)),
          style,
        ),
      );
  } finally {
    // An input that is still open would keep the command alive.
    if (isLive) process.stdin.destroy();
  }
}
