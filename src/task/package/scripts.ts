// A program that brings its own build script. The script runs in the sandbox, among copies of the program's files.

import { delimiter, join } from 'node:path';
import type { BuiltProgram } from '../../build/builder.ts';
import { fileError } from '../../core/errors.ts';
import type { ProgramSource } from '../../core/program.ts';
import { showAs, shownPath } from '../../core/shown-path.ts';
import { wordsOf } from '../../exec/jury.ts';
import { withCommand } from '../../exec/with-command.ts';
import { madeFolder } from '../../files/made-folder.ts';
import { listFiles } from '../../files/walk.ts';
import { createFile, leftFile } from '../../runner/files.ts';
import { PROGRAM_FOLDER } from '../../runner/runner.ts';
import type { Task } from '../task.ts';

/** Scripts often end in `chmod +x run`. The sandbox refuses that, and every file of a program is executable anyway. */
function withIdleChmod(built: BuiltProgram): BuiltProgram {
  return withCommand(built, ({ files = [], env }) => ({
    files: new Map([...files, ['.tools/chmod', Buffer.from('#!/bin/sh\n')]]),
    env: { ...env, PATH: `${PROGRAM_FOLDER}/.tools${delimiter}${env?.PATH}` },
  }));
}

/** The program as its script leaves it. */
export async function afterBuildScript(task: Task, program: ProgramSource): Promise<ProgramSource> {
  const { buildScript, entry = '' } = program;
  if (buildScript === undefined) return program;
  const source = { ...program, entry: buildScript };
  const script = await task.jury.start('generator', source, withIdleChmod);
  const [, { companions = new Map() }] = task.gather(source);
  const files = new Map([...companions].map(([name, bytes]) => [name, [bytes]]));
  const path = await madeFolder(script.built.buildDigest(), (made) =>
    script.executor.executeOnce({ input: [], files }, ({ run, fault, folder }) => {
      const cause = fault ? `failed: ${fault.message}` : !leftFile(join(folder, entry)) && `made no file "${entry}"`;
      if (cause)
        throw fileError(program.path, `its ${buildScript} script ${cause}\n${wordsOf(run.stderr)}`.trim(), 'program');
      for (const { path: name } of listFiles(folder, { followsLinks: false })) {
        const content = leftFile(join(folder, name));
        if (content) createFile(join(made, name), content);
      }
    }),
  );
  showAs(path, shownPath(program.path));
  return { path, entry };
}
