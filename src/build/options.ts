import type { CompileSite } from './compile.ts';
import type { Language } from './language.ts';

/** How the user wants their program built. */
export interface SourceOptions {
  /** An id from the language table. Default: by the file's extension or first line. */
  readonly language?: string;
  /** The language standard, such as `c++20`. */
  readonly std?: string;
  /** More arguments for the compiler. */
  readonly flags?: readonly string[];
}

export interface BuildOptions extends SourceOptions {
  /** With the checks that stop a run at its first mistake, where the language has them. See `BuiltProgram.sanitized`. */
  readonly sanitized?: boolean;
  /** Macros to define, such as `LOCAL`, where the language has them. */
  readonly defines?: readonly string[];
  /** The user named it, so it includes what it would with their own compiler. Giving `localHeaders` overrules this. */
  readonly ownSource?: boolean;
  /** For a stranger's source: whether it may include the headers in its folder and below. */
  readonly localHeaders?: boolean;
  /** For a problem's program: its other files, to lay beside the source, by relative path. */
  readonly companions?: ReadonlyMap<string, Buffer>;
  /** In place of what the file holds. */
  readonly sourceBytes?: Buffer;
  /** Changes how its language is built and started. */
  readonly adapt?: (language: Language) => Language;
  /** Compiles nothing, for a caller that only wants to know which build this would be. */
  readonly digestsOnly?: boolean;
}

/** What differs between the tasks that share a builder. */
export interface BuildSite extends CompileSite {
  readonly readable: readonly string[];
  readonly hidden: readonly string[];
  /** Gets each remark on the toolchain once, however many builds it applies to. */
  readonly onRemark?: (remark: string) => void;
}
