// Python. A run gets only the grader's bytecode, so no traceback can quote its source.

import { basename, posix } from 'node:path';
import type { BuiltProgram } from '../../../build/builder.ts';
import type { Language } from '../../../build/language.ts';
import { compiledPart, filesMadeBy, type GradedBuild, gathered, withSourceDigest } from './parts.ts';

const START = '__grader__.pyc';
/** The submission stays main.py, where a diagnosis looks for it, and this stands under the name that is imported. */
const ALIAS = 'import sys, main\nsys.modules[__name__] = main\n';

export async function withBytecode(job: GradedBuild): Promise<BuiltProgram> {
  const { task, grader, language, path, options, sources, build } = job;
  const name = grader.submissionName ?? `${posix.parse(basename(path)).name}.py`;
  const files = new Map(options.companions);
  const parts: BuiltProgram[] = [];
  for (const source of grader.sources.filter((each) => each.name.endsWith('.py'))) {
    // A traceback would take the lines of a main.py from the submission.
    const shownName = source.name === language.source ? 'grader.py' : source.name;
    const adapt = (): Language => ({ ...language, source: shownName });
    const part = await compiledPart(job, gathered(job, source)[0], language.tools, { language: 'python', adapt });
    const compiled = posix.join(posix.dirname(shownName), '__pycache__', `${posix.parse(shownName).name}.`);
    for (const [made, bytes] of filesMadeBy(part, task))
      if (made.startsWith(compiled)) files.set(source.name === grader.entry ? START : `${source.name}c`, bytes);
    parts.push(part);
  }
  if (!files.has(START)) files.delete(name);
  else if (name !== language.source && !sources.has(name)) files.set(name, Buffer.from(ALIAS));
  // The hook looks for this word, and then ends the program when a thread dies.
  if ([...sources.values()].some((code) => code.includes('threading')))
    files.set('__threads__.py', Buffer.from('import threading\n'));
  const run = language.run.map((word) => (files.has(START) ? word.replace('{source}', START) : word));
  const built = await build(path, { ...options, companions: files, adapt: () => ({ ...language, run }) });
  return withSourceDigest(built, [await build(path, { ...options, digestsOnly: true }), ...parts]);
}
