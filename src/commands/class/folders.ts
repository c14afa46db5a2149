import { join } from 'node:path';
import { languageOfExtension, readStrangersSource, type Source, type SourceRules } from '../../build/source.ts';
import { someOf } from '../../core/units.ts';
import { NOTHING_HANDED_IN } from '../../report/standings.ts';
import { faulty, filesUnder, orUnusable, type SubmissionFile } from './listing.ts';
import { candidatesOf, isForOtherTask, misplacement, type WantedSource } from './sources.ts';

function chooseAmong(
  candidates: readonly string[],
  folder: string,
  rules: SourceRules,
  { isChosen }: WantedSource,
): Partial<SubmissionFile> {
  const read = (name: string): Source => readStrangersSource(join(folder, name), folder, rules);
  const first = read(candidates[0]);
  // Contestants who are unsure of the layout leave a copy in both places.
  const isCopy = (name: string): boolean => {
    const { bytes, language } = read(name);
    return language === first.language && bytes.equals(first.bytes);
  };
  if (candidates.slice(1).every(isCopy)) return { path: first.path };
  const advice = isChosen ? 'keep one' : 'keep one, or choose with --task';
  return { error: faulty('ambiguous', `several sources: ${someOf(candidates)}; ${advice}`) };
}

function missingMessage(files: readonly string[], sources: readonly string[], wanted: WantedSource): string {
  const strays = files.filter((file) => !isForOtherTask(file, wanted));
  if (strays.length === 0) return wanted.otherTasks ? NOTHING_HANDED_IN : 'the folder is empty';
  return `no source${sources.length > 0 ? ` named ${wanted.names[0]}` : ''}; found ${someOf(strays)}`;
}

/** One submission for each of the named folders in `root`. */
export function folderSubmissions(
  root: string,
  names: readonly string[],
  wanted: WantedSource,
  rules: SourceRules,
): SubmissionFile[] {
  const folders = names.map((contestant) => {
    const path = join(root, contestant);
    return { path, contestant, files: [] as string[], ...orUnusable(() => ({ files: filesUnder(path) })) };
  });
  const sourceLists = folders.map(({ files }) => files.filter((file) => languageOfExtension(file, rules.languages)));
  const candidateLists = candidatesOf(sourceLists, wanted);
  return folders.map(({ files, ...submission }, index) => {
    if ('error' in submission) return submission;
    const [{ path }, candidates] = [submission, candidateLists[index]];
    if (candidates.length > 0)
      return {
        ...submission,
        misplaced: wanted.places && misplacement(candidates[0], wanted.places),
        ...orUnusable(() => chooseAmong(candidates, path, rules, wanted)),
      };
    return { ...submission, error: faulty('missing', missingMessage(files, sourceLists[index], wanted)) };
  });
}
