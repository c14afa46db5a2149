import { once } from 'node:events';
import type { Argv } from 'yargs';
import type { ReceivedProblem } from '../../commands/listen/folder.ts';
import { listen } from '../../commands/listen/listen.ts';
import { plural } from '../../core/units.ts';
import { jsonLine } from '../../report/json.ts';
import { printable } from '../../report/printable.ts';
import { say } from '../../report/say.ts';
import { integerOption, textOption } from '../options.ts';
import { withProgress } from '../work.ts';

function problemLines({ title, folder, source, isNew, testCount, notes }: ReceivedProblem): string {
  const line = `${source ?? folder}  ${title} (${isNew ? plural(testCount, 'sample') : 'already there'})`;
  return [line, ...notes.map((note) => `  ${note}`)].map((text) => `${printable(text)}\n`).join('');
}

const DETAILS =
  'Each problem gets a folder with a problem.yaml, and its samples in tests/, or in dialogues/ if it is ' +
  'interactive. Nothing is overwritten: another problem A goes to a-2. It listens on 127.0.0.1 only, refuses ' +
  'web pages, and takes up to 32 MiB and 10,000 samples for a problem.';

export function addListenCommand(parser: Argv): Argv {
  return parser.command(
    'listen [folder]',
    'Take problems from Competitive Companion',
    (command) =>
      command
        .positional('folder', { type: 'string', describe: 'Where the problems go (default: here)' })
        .options({
          template: textOption('template', 'A source to start from (default: template.* here or in the configuration)'),
          port: integerOption('port', 'Default: a free one that the extension sends to', 0),
          json: { type: 'boolean', describe: 'Print a JSON line for each problem' },
        })
        .epilogue(DETAILS)
        .example('$0 listen', 'Then click the extension')
        .example('$0 listen round --template t.cpp', 'Into the folder round'),
    ({ folder, template, port, json }) =>
      withProgress(async (work) => {
        const onProblem = (problem: ReceivedProblem): void =>
          void process.stdout.write(json ? jsonLine(problem) : problemLines(problem));
        const listener = await listen({ ...work, folder, template, port, onProblem });
        say(`Listening on port ${listener.port}. Click Competitive Companion's plus. Ctrl-C ends.`);
        if (!listener.template) say('No sources will be written: there is no template.cpp or --template.');
        if (work.signal) await once(work.signal, 'abort');
      }),
  );
}
