import type { Argv } from 'yargs';
import { jsonLine } from '../../report/json.ts';
import { styleFor } from '../../report/style.ts';
import { raiseExitStatus } from '../exit.ts';
import { operands } from '../options.ts';
import { REPORT_FLAGS } from '../publish.ts';
import { RUN_FLAGS } from '../run-options.ts';
import { withProgress } from '../work.ts';

export function addDoctorCommand(parser: Argv): Argv {
  return parser.command(
    'doctor [language..]',
    'Show whether verdicts can be trusted on this machine',
    (command) =>
      command
        .positional('language', { type: 'string', array: true, describe: 'Those that must work (default: try all)' })
        .options({
          json: REPORT_FLAGS.json,
          'languages-file': RUN_FLAGS['languages-file'],
          sandbox: RUN_FLAGS.sandbox,
          backend: RUN_FLAGS.backend,
        })
        .example('$0 doctor cpp python', 'Status 1 unless both work'),
    async (args) => {
      const [{ doctor }, { formatDoctorReport }] = await Promise.all([
        import('../../commands/doctor/doctor.ts'),
        import('../../report/doctor-text.ts'),
      ]);
      const { sandbox, backend, 'languages-file': languagesFile } = args;
      const languages = operands(args.language, args);
      const report = await withProgress((work) => doctor({ ...work, languages, sandbox, backend, languagesFile }));
      process.stdout.write(args.json ? jsonLine(report) : formatDoctorReport(report, styleFor(process.stdout)));
      raiseExitStatus(report.status);
    },
  );
}
