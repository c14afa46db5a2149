/** A file of ours that is laid beside the source, and runs before it. */
export interface Hook {
  readonly name: string;
  readonly text: string;
}

/** How to build and run one language. docs/languages.md explains the fields and the `{placeholders}`. */
export interface Language {
  readonly name: string;
  readonly extensions: readonly string[];
  /** The first of these that is found on PATH becomes `{tool}`. */
  readonly tools: readonly string[];
  readonly install?: string;
  /** Arguments that make a tool, or a version manager's shim for it, print its real path or its home folder. */
  readonly locate?: readonly string[];
  /** Finds that path in the tool's output, as its first group. Default: the first line. */
  readonly locatePattern?: string;
  /** The name that the source gets for its build. */
  readonly source: string;
  /** The source keeps the user's name instead, if that has one of `extensions`, so that a run's messages give it. */
  readonly keepsName?: boolean;
  readonly compile?: readonly string[];
  /** Left out where the toolchain cannot build even `probe` with them. */
  readonly optionalFlags?: readonly string[];
  /** Take the place of `optionalFlags` in a build that looks for the cause of a failure. */
  readonly sanitizerFlags?: readonly string[];
  /** Added to `env` in such a build. */
  readonly sanitizerEnv?: Readonly<Record<string, string>>;
  /** Followed by a name, the flag that defines it. */
  readonly defineFlag?: string;
  readonly standard?: string;
  /** Tried after a compile error, to say which would work. */
  readonly otherStandards?: readonly string[];
  /** Matches the output of a compile error after which those are worth trying. Default: any. */
  readonly standardClue?: string;
  /** Matches the output of a compile error that neither the machine nor a missing library can cause. */
  readonly sourceError?: string;
  /** Headers that are worth precompiling, where a source starts with one. */
  readonly precompiled?: readonly string[];
  /** Environment variables that list folders of headers. Only a language that has the key gets `ownHeaders`. */
  readonly includeVariables?: readonly string[];
  readonly hook?: Hook;
  /** A program that must compile. If it does not, the toolchain is at fault and not the contestant. */
  readonly probe?: string;
  readonly run: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  /** For a second run after MLE, in which the collector spares memory instead of time. `frugalEnv` is added to `env`. */
  readonly frugalFlags?: readonly string[];
  readonly frugalEnv?: Readonly<Record<string, string>>;
  /** What the toolchain reads beyond the system and the usual folders of `{prefix}`. A last `*` matches any ending. */
  readonly readable?: readonly string[];
  /** Matches the standard error of a program whose runtime gave up for lack of memory. */
  readonly outOfMemory?: string;
  /** The compiler rejects other encodings even in comments, so stray bytes there are replaced. */
  readonly utf8Only?: boolean;
}
