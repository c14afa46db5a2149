import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, posix, resolve, sep } from 'node:path';
import * as v from 'valibot';
import { readText } from '../../core/bytes.ts';
import { fileError, fileList, type UsageError, unreadable } from '../../core/errors.ts';
import type { WorkOptions } from '../../core/events.ts';
import { shownPath } from '../../core/shown-path.ts';
import type { ProblemTest } from '../../core/test.ts';
import { formatSize, MIB } from '../../core/units.ts';
import { cleanFile } from '../../files/clean.ts';
import { type Constants, filledFile } from '../../files/constants.ts';
import { fileBytes } from '../../files/file-bytes.ts';
import { realPath } from '../../files/real-path.ts';
import { listFiles } from '../../files/walk.ts';
import { openYamlFile, type YamlFile } from '../../files/yaml/file.ts';

const MAX_TEXT_BYTES = 32 * MIB;

/** The folder of another judge's package. Names are relative to it, and no path that it gives leads outside. */
export class Package {
  readonly root: string;
  /** The files and folders directly in it. */
  readonly topNames: readonly string[];
  /** Filled into the YAML files that are opened from now on, and for the programs to have. */
  constants: Constants | undefined;
  readonly #realRoot: string;
  readonly #options: WorkOptions;
  readonly #notices = new Set<string>();
  readonly #yamlFiles = new Map<string, YamlFile>();
  #files: ReadonlySet<string> | undefined;

  constructor(path: string, options: WorkOptions) {
    this.root = resolve(path);
    this.#options = options;
    try {
      this.topNames = readdirSync(path).sort();
      this.#realRoot = join(realPath(path), sep);
    } catch (error) {
      throw unreadable(path, error);
    }
  }

  /** The first of these names that is directly in the package. */
  firstOf(...names: string[]): string | undefined {
    return names.find((name) => this.topNames.includes(name));
  }

  has(file: string): boolean {
    return this.#allFiles().has(file);
  }

  /** The files under a folder, at any depth and in lexicographic order, relative to it. */
  filesIn(folder: string): string[] {
    const prefix = folder && `${folder}/`;
    return [...this.#allFiles()].filter((file) => file.startsWith(prefix)).map((file) => file.slice(prefix.length));
  }

  /** The files and folders directly in a folder. */
  namesIn(folder: string): string[] {
    return [...new Set(this.filesIn(folder).map((file) => file.split('/')[0]))];
  }

  /** Where a file is. `name` may come from the package's own text. */
  path(name: string): string {
    const file = posix.normalize(name);
    const path = join(this.root, file);
    if (/^(\/|\.\.(\/|$))/.test(file)) throw fileError(this.root, `the path ${name} leads outside the package`);
    if (file.includes('\0')) throw fileError(this.root, `${name} is not a file name`);
    if (!this.#isInside(path)) throw this.fault(file, 'this is a link that leads outside the package');
    return path;
  }

  /** Where a program is, be it a file or a folder. */
  programPath(name: string): string {
    for (const file of this.filesIn(name)) this.path(`${name}/${file}`);
    return this.path(name);
  }

  /** Whether a file, or every file of a folder, is there and lies in the package once links are followed. */
  holds(name: string): boolean {
    const paths = [name, ...this.filesIn(name).map((file) => `${name}/${file}`)].map((file) => join(this.root, file));
    return paths.every((path) => existsSync(path) && this.#isInside(path));
  }

  text(file: string): string {
    const path = this.#filePath(file);
    const text = readText(cleanFile(path), MAX_TEXT_BYTES + 1);
    if (text.length > MAX_TEXT_BYTES) throw this.fault(file, `it is larger than ${formatSize(MAX_TEXT_BYTES)}`);
    return text;
  }

  yaml(file: string): YamlFile {
    const opened = this.#yamlFiles.get(file) ?? openYamlFile(filledFile(this.#filePath(file), this.constants));
    this.#yamlFiles.set(file, opened);
    return opened;
  }

  /** Reads a YAML file, and names the keys at its top that are not `known`, since they may be misspelt. */
  settings<Output>(file: string, schema: v.GenericSchema<unknown, Output>, known: object): Output {
    const settings = this.yaml(file).read(schema);
    const others = Object.keys(this.yaml(file).read(v.unknown()) ?? {}).filter((key) => !Object.hasOwn(known, key));
    if (settings && others.length > 0)
      this.notice(`Unknown keys in ${file}, which its judge ignores too: ${others.join(', ')}.`);
    return settings;
  }

  /** A file that is left out is empty. */
  test(name: string, inputFile: string | undefined, answerFile: string | undefined): ProblemTest {
    const [inputPath, answerPath] = [inputFile, answerFile].map((file) => file && this.#filePath(file));
    const [input, answer] = [inputPath, answerPath].map((path) => (path ? cleanFile(path) : []));
    return {
      name,
      input,
      answer,
      inputPath: inputPath && shownPath(inputPath),
      answerPath: answerPath && shownPath(answerPath),
      savedAnswer: answerPath ? fileBytes(answerPath) : undefined,
    };
  }

  fault(file: string, message: string): UsageError {
    return fileError(join(this.root, file), message);
  }

  unsupported(file: string, feature: string): UsageError {
    return this.fault(file, unsupported(feature));
  }

  notice(message: string): void {
    if (!this.#notices.has(message)) this.#options.onEvent?.({ type: 'notice', message });
    this.#notices.add(message);
  }

  /** Says which files are passed over, if any are. */
  noticeStrays(files: readonly string[], why: string): void {
    if (files.length > 0) this.notice(`No tests, since ${why}:${fileList(files)}`);
  }

  #allFiles(): ReadonlySet<string> {
    this.#files ??= new Set(
      listFiles(this.root)
        .map(({ path }) => path)
        .sort(),
    );
    return this.#files;
  }

  // Reading a pipe would never end.
  #filePath(name: string): string {
    const path = this.path(name);
    if (!statSync(path).isFile()) throw this.fault(name, 'this is not a file');
    return path;
  }

  #isInside(path: string): boolean {
    try {
      return join(realPath(path), sep).startsWith(this.#realRoot);
    } catch (error) {
      throw unreadable(path, error);
    }
  }
}

export function unsupported(feature: string): string {
  return `tilejudge does not support ${feature}`;
}
