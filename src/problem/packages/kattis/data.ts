// The tree of folders under data/, with the settings of each.
import { basename, extname, join } from 'node:path';
import * as v from 'valibot';
import type { ProblemTest } from '../../../core/test.ts';
import { fileBytes } from '../../../files/file-bytes.ts';
import { isFolder } from '../../../files/paths.ts';
import { mapOf, oneOf, words } from '../../../files/yaml/fields.ts';
import { amount, descriptive, keysAmongOthers, maybe, refused } from '../fields.ts';
import { type Package, unsupported } from '../package.ts';
import type { Metadata } from './metadata.ts';

/** The format treats any other file or folder as absent. */
export const VALID_PATH = /^\w[\w.-]*(\/\w[\w.-]*)*$/;

/** In a list, an argument may be empty. */
const argumentList = v.lazy((value) => (Array.isArray(value) ? v.array(v.string('expected an argument')) : words()));
const argsByValidator = maybe(
  v.lazy((value) =>
    typeof value === 'string' || Array.isArray(value) ? argumentList : mapOf(maybe(argumentList), 'NAME: [ARGUMENT]'),
  ),
);

const maxScore = maybe(v.union([amount, v.literal('unbounded')], 'expected a number, or unbounded'));
const aggregation = maybe(oneOf(['pass-fail', 'sum', 'min']));

const settingKeys = {
  on_reject: maybe(oneOf(['break', 'continue'])),
  grading: maybe(v.picklist(['default'], unsupported('custom graders'))),
  grader_flags: maybe(words()),
  accept_score: maybe(amount),
  reject_score: maybe(amount),
  range: maybe(words()),
  input_validator_flags: argsByValidator,
  output_validator_flags: argsByValidator,
  max_score: maxScore,
  score_aggregation: aggregation,
  require_pass: maybe(words()),
  /** The drafts' names for the three above. */
  scoring: maybe(
    keysAmongOthers({ score: maxScore, aggregation, require_pass: maybe(words()), 'require-pass': maybe(words()) }),
  ),
  input_validator_args: argsByValidator,
  output_validator_args: argsByValidator,
  args: maybe(argumentList),
  static_validation_score: refused('static validators'),
  static_validator_args: refused('static validators'),
  ...descriptive('full_feedback', 'hint', 'description', 'input_visualizer_args', 'output_visualizer_args'),
};
const settingsSchema = keysAmongOthers(settingKeys);

export type Settings = v.InferOutput<typeof settingsSchema>;

export interface DataGroup {
  /** Relative to data/. */
  readonly name: string;
  /** The file of its settings, or else the folder. */
  readonly place: string;
  /** Undefined where it has no such file. */
  readonly own: Settings | undefined;
  /** Its own, over those of the folders above it. */
  readonly settings: Settings;
  /** The groups and the tests that are directly in it, in judging order. */
  readonly members: readonly (DataGroup | ProblemTest)[];
  readonly groups: readonly DataGroup[];
  /** All that are under it, in judging order. */
  readonly tests: readonly ProblemTest[];
}

interface Context {
  readonly folder: Package;
  readonly metadata: Metadata;
  /** The path of the custom one, if there is one. */
  readonly outputValidator: string | undefined;
}

function stated(settings: Settings): Settings {
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));
}

function readSettings({ folder }: Context, file: string): Settings {
  const { scoring = {}, ...settings } = folder.settings(file, maybe(settingsSchema), settingKeys) ?? {};
  const { score, aggregation, require_pass = scoring['require-pass'] } = scoring;
  return { ...stated({ max_score: score, score_aggregation: aggregation, require_pass }), ...stated(settings) };
}

function argsFor(args: Settings['input_validator_args'], programPath: string = ''): readonly string[] {
  if (!args || Array.isArray(args)) return args ?? [];
  const names = [basename(programPath), basename(programPath, extname(programPath))];
  // The legacy format has one name and its flags, and the newer one a key for each name.
  const byName = new Map(args.name && args.flags ? [[args.name[0], args.flags]] : Object.entries(args));
  return byName.get(names[0]) ?? byName.get(names[1]) ?? [];
}

function readTest(context: Context, name: string, inherited: Settings): ProblemTest {
  const { folder, outputValidator } = context;
  const [ownFile, answerFile] = [`data/${name}.yaml`, `data/${name}.ans`];
  const settings = folder.has(ownFile) ? { ...inherited, ...readSettings(context, ownFile) } : inherited;
  const filesFolder = `data/${name}.files`;
  const given = isFolder(join(folder.root, filesFolder)) ? folder.filesIn(filesFolder) : [];
  const checkerArgs = settings.output_validator_args ?? settings.output_validator_flags;
  return {
    ...folder.test(name, `data/${name}.in`, folder.has(answerFile) ? answerFile : undefined),
    sample: name.startsWith('sample/'),
    programFiles:
      given.length > 0
        ? new Map(given.map((file) => [file, fileBytes(folder.path(`${filesFolder}/${file}`))]))
        : undefined,
    programArgs: settings.args?.length ? settings.args : undefined,
    checkerArgs: checkerArgs && argsFor(checkerArgs, outputValidator),
    validatorArgs: ({ program }) =>
      argsFor(settings.input_validator_args ?? settings.input_validator_flags, program.path),
  };
}

/** `inputs` are those under the group's folder, relative to it. */
function readGroup(context: Context, name: string, inputs: readonly string[], inherited: Settings): DataGroup {
  const prefix = name && `${name}/`;
  const file = ['test_group.yaml', 'testdata.yaml']
    .map((each) => `data/${prefix}${each}`)
    .find((each) => context.folder.has(each));
  const own = file === undefined ? undefined : readSettings(context, file);
  const settings = { ...inherited, ...own, ...stated(context.metadata.everyGroup) };
  const children = new Map<string, string[]>();
  for (const path of inputs) {
    const [first, ...rest] = path.split('/');
    if (!children.has(first)) children.set(first, []);
    if (rest.length > 0) children.get(first)?.push(rest.join('/'));
  }
  const members = [...children]
    .sort(([left], [right]) => (left < right ? -1 : 1))
    .map(([child, inner]) =>
      inner.length > 0
        ? readGroup(context, prefix + child, inner, settings)
        : readTest(context, prefix + child.slice(0, -'.in'.length), settings),
    );
  const groups = members.filter((member) => 'members' in member);
  const tests = members.flatMap((member) => ('members' in member ? member.tests : member));
  return { name, place: file ?? `data/${name}`, own, settings, members, groups, tests };
}

export function readData(folder: Package, metadata: Metadata, outputValidator: string | undefined): DataGroup {
  const all = folder.filesIn('data').filter((file) => /^(sample|secret)\//.test(file));
  folder.noticeStrays(
    all.filter((file) => !VALID_PATH.test(file) && file.endsWith('.in')),
    'Kattis does not allow their names',
  );
  const files = all.filter((file) => VALID_PATH.test(file) && !file.includes('.files/'));
  // An interactor may work from the input alone.
  const isPaired = (file: string): boolean =>
    (file.endsWith('.in') && metadata.isInteractive) ||
    ['.in', '.ans'].every((end) => folder.has(`data/${file.replace(/\.\w+$/, end)}`));
  folder.noticeStrays(
    files.filter((file) => /\.(in|ans)$/.test(file) && !isPaired(file)),
    'they make no pair',
  );
  const inputs = files.filter((file) => file.endsWith('.in') && isPaired(file));
  return readGroup({ folder, metadata, outputValidator }, '', inputs, {});
}
