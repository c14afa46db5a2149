// C and C++. The grader is compiled apart, so the compiler of a submission never has its source.

import type { BuiltProgram } from '../../../build/builder.ts';
import { languageOfExtension } from '../../../build/source.ts';
import { compiledPart, filesMadeBy, type GradedBuild, gathered, withoutFiles, withSourceDigest } from './parts.ts';

export async function withObjects(job: GradedBuild): Promise<BuiltProgram> {
  const { task, grader, language, path, options, build } = job;
  const { languages } = task.host;
  const { c, cpp } = languages;
  // Some of the user's flags change how the library lays out its types, which both sides must agree on.
  const flags = ['--include-directory=.', ...(task.sourceOptions.flags ?? []), '-c'];
  const parts: BuiltProgram[] = [];
  for (const source of grader.sources) {
    const own = languageOfExtension(source.name, languages);
    if (own !== c && own !== cpp) continue;
    const std = (own === language ? task.sourceOptions.std : undefined) ?? (own === cpp ? grader.cppStd : undefined);
    const [sourcePath, companions] = gathered(job, source);
    const settings = { language: own === c ? 'c' : 'cpp', std, flags };
    parts.push(await compiledPart(job, sourcePath, settings, { ...settings, companions }));
  }
  const objects = new Map(
    parts.flatMap((part, position) =>
      filesMadeBy(part, task).flatMap(([name, bytes]) =>
        /^main(\.exe)?$/.test(name) ? [[`grader${position + 1}.o`, bytes]] : [],
      ),
    ),
  );
  const libraries = language === c && parts.some((part) => part.language === cpp.name) ? ['-lstdc++'] : [];
  const linked = await build(path, {
    ...options,
    companions: new Map([...(options.companions ?? []), ...objects]),
    flags: [...objects.keys(), ...(options.flags ?? []), ...libraries],
  });
  const bare = await build(path, { ...options, digestsOnly: true });
  return withoutFiles(withSourceDigest(linked, [bare, ...parts]), objects.keys());
}
