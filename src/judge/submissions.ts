import { readdirSync, statSync } from 'node:fs';
import { extname, join } from 'node:path';
import { UsageError } from '../core/errors.ts';
import type { WorkOptions } from '../core/events.ts';
import { languageOfExtension } from '../runner/languages/source.ts';
import type { Session } from './session.ts';

export interface Submission {
  readonly path: string;
  /** A fault in one contestant's file must not stop the others from being judged. */
  readonly fromFolder: boolean;
}

/** The programs that the paths name. A folder stands for the programs in it. */
export function findSubmissions(
  paths: readonly string[],
  session: Session,
  options: WorkOptions & { readonly sandbox?: boolean },
): Submission[] {
  if (paths.length === 0) throw new UsageError('name a program to judge');
  return paths.flatMap((path): Submission[] => {
    if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [{ path, fromFolder: false }];
    const { sandboxed, notes } = session.runner.info;
    if (!sandboxed && options.sandbox !== false) {
      throw new UsageError(
        `${path}: a folder of submissions is only judged in the sandbox.\n${notes.join('\n')}\n` +
          'If you trust every program in it, add --no-sandbox.',
      );
    }
    const entries = readdirSync(path, { withFileTypes: true }).filter(({ name }) => !name.startsWith('.'));
    const programs = entries.filter(
      (entry) => entry.isFile() && (extname(entry.name) === '' || languageOfExtension(entry.name, session.languages)),
    );
    if (programs.length === 0) throw new UsageError(`${path}: no programs in this folder`);
    const others = entries.filter((entry) => !programs.includes(entry)).map(({ name }) => name);
    if (others.length > 0)
      options.onEvent?.({ type: 'notice', message: `Not judged in ${path}: ${others.join(', ')}` });
    return programs.map(({ name }) => ({ path: join(path, name), fromFolder: true }));
  });
}
