export type Role = 'input' | 'answer';

/** What a file's path says about it. An input and an answer with the same `testName` are one test. */
export interface TestFileName {
  readonly testName: string;
  readonly role: Role;
  /** What gives the role, in lower case, such as `ans` or `output`. */
  readonly word: string;
  /** The name may also be that of a program or of what one left, such as `a.out`, `1379` or `job.o12`. */
  readonly doubtful: boolean;
}

/** The name of the test that `input.txt` and `output.txt` make. */
export const NAMELESS_TEST = 'test';

const INPUT_WORDS = 'inputs?|inp|in';
const ROLE_WORDS = `${INPUT_WORDS}|expected(?:[-_]?output)?|outputs?|out|answers?|ans`;
/** Too short or too common to mean anything elsewhere in a name. */
const EXTENSION_WORDS = `${ROLE_WORDS}|ou|ok|expect`;
/** `7`, `7a`, `2-7` */
const TEST_NUMBER = '\\d+[a-z]?(?:-\\d+)?';

const INPUT_WORD = new RegExp(`^(?:${INPUT_WORDS}|i|tst)$`, 'i');
const ROLE_FOLDER = new RegExp(`^(?:${ROLE_WORDS})$`, 'i');
/** `1.in`, `maze.in7`, `maze.in.7a` */
const ROLE_EXTENSION = new RegExp(`^(.+)\\.(${EXTENSION_WORDS})(?:[-_.]?(${TEST_NUMBER}))?$`, 'is');
/** `PARITY.I1`, `parity.o.1a`, `I.1`. With no number, `.i` and `.o` are a compiler's. */
const ROLE_LETTER = new RegExp(`^(?:(.+)\\.|(?=.\\.))([io])\\.?(${TEST_NUMBER})$`, 'is');
/** `maze1.sol`, `maze.res1`. Other files end so too, so the name must have a number. */
const RARE_EXTENSION = new RegExp(`^(?=.*\\d)(.+)\\.(tst|sol|res|rez|cor|exp)(?:\\.?(${TEST_NUMBER}))?$`, 'is');
/** `input1`, `1_in`, `sample-output-2`, `input.007` */
const ROLE_WORD = new RegExp(`^([^.]*?)(?<![a-z])(${ROLE_WORDS})(?![a-z])([^.]*|\\.\\d+)$`, 'is');
/** Polygon's `01` and `01.a` */
const NUMBER = /^(\d+)(\.a)?$/i;

function roleOf(word: string): Pick<TestFileName, 'role' | 'word'> {
  return { role: INPUT_WORD.test(word) ? 'input' : 'answer', word: word.toLowerCase() };
}

/** `path` is relative, with forward slashes. Undefined for a file that is no part of a test. */
export function parseTestFileName(path: string): TestFileName | undefined {
  const folders = path.split('/');
  const fileName = folders.pop() ?? '';
  const roleIndex = folders.findLastIndex((folder) => ROLE_FOLDER.test(folder));
  const folderWord = roleIndex < 0 ? undefined : folders.splice(roleIndex, 1)[0];
  const parsed = parseBaseName(fileName, folderWord);
  if (!parsed || (folders.length === 0 && parsed.testName)) return parsed;
  return { ...parsed, testName: [...folders, parsed.testName].filter(Boolean).join('/') || NAMELESS_TEST };
}

function parseBaseName(fileName: string, folderWord: string | undefined): TestFileName | undefined {
  const name = fileName.replace(/\.(txt|dat)$/i, '');
  const usual = ROLE_EXTENSION.exec(name);
  if (usual) return byExtension(usual, fileName === 'a.out');
  const isPlainWord = name === fileName && !/\d/.test(name);
  const byWord = ROLE_WORD.exec(name);
  if (byWord) return { testName: joinParts(byWord[1], byWord[3]), ...roleOf(byWord[2]), doubtful: isPlainWord };
  if (folderWord && !/^readme$/i.test(name) && (name !== fileName || !/\.[a-z]\w*$/i.test(name))) {
    return { testName: name, ...roleOf(folderWord), doubtful: isPlainWord };
  }
  const byNumber = NUMBER.exec(name);
  if (byNumber) return { testName: byNumber[1], ...roleOf(byNumber[2] ? 'a' : 'in'), doubtful: !byNumber[2] };
  const rare = ROLE_LETTER.exec(name) ?? RARE_EXTENSION.exec(name);
  return rare ? byExtension(rare, true) : undefined;
}

function byExtension([, stem = '', word, number]: RegExpExecArray, doubtful: boolean): TestFileName {
  return { testName: number ? joinParts(stem, number) : stem, ...roleOf(word), doubtful };
}

/** What is left of a name around its role word. Two numbers are kept apart. */
function joinParts(before: string, after: string): string {
  const [start, end] = [before.replace(/[-_. ]+$/, ''), after.replace(/^[-_. ]+/, '')];
  return /\d$/.test(start) && /^\d/.test(end) ? `${start}-${end}` : start + end;
}

/** Sorts as people count, `2` before `10`, with ASCII case ignored and each folder's content kept together. */
export function inNaturalOrder<Item>(items: Iterable<Item>, nameOf: (item: Item) => string): Item[] {
  const keyed = Array.from(items, (item) => ({ item, key: sortKey(nameOf(item)) }));
  return keyed
    .sort((left, right) => (left.key < right.key ? -1 : Number(left.key > right.key)))
    .map(({ item }) => item);
}

// A number's length goes before its digits, so that text order is numeric order. The name itself breaks ties.
function sortKey(name: string): string {
  const key = name.toLowerCase().replace(/0*(\d+)/g, (_, digits) => `0${String.fromCharCode(digits.length)}${digits}`);
  return `${key.replaceAll('/', '\x01')}\0${name}`;
}

/** Equal for names that differ only in letter case, or in how macOS stores accents. */
export function folded(name: string): string {
  return name.normalize().toLowerCase();
}
