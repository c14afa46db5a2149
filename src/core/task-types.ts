// What a problem says where a submission is not one whole program that runs once on each test.

export interface GraderFile {
  /** What it is called beside the submission, with forward slashes. It replaces a submitted file of that name. */
  readonly name: string;
  readonly path: string;
}

/** The jury's code that is built with each submission in some languages. It may have no files at all. */
export interface Grader {
  /** Ids from the language table. Absent: every language that no other grader names. */
  readonly languages?: readonly string[];
  /** Built into the program, and kept from the submission. In C and C++, either side may have `main`. */
  readonly sources: readonly GraderFile[];
  /** Laid beside the submission, which may include or read them. */
  readonly headers: readonly GraderFile[];
  /** The name of the source where the program starts. Absent: it starts in the submission. */
  readonly entry?: string;
  /** The file name by which the sources import or include the submission. Default: its own. */
  readonly submissionName?: string;
  /** The names of the headers that a run finds in its working folder. */
  readonly dataNames?: readonly string[];
  /** What a contestant hands in, where that may be several sources. Each `path` is a file name in their folder. */
  readonly submitted?: readonly GraderFile[];
  /**
   * Another judge's way to build.
   * - `scripts`: Hydro's compile.sh or execute.sh is among the sources.
   * - `programs`: as in LemonLime, each of `submitted` becomes a program, and `entry` one that starts them by name.
   */
  readonly style?: 'scripts' | 'programs';
  /** With `scripts`: Hydro's ids of the languages that the problem takes, which a script may tell apart. */
  readonly hydroIds?: readonly string[];
  /** The standard of its sources in C++, where the user names none. */
  readonly cppStd?: string;
  /** What `{{name}}` stands for in its files. */
  readonly constants?: Readonly<Record<string, string>>;
}

/** A submission is a folder or a zip with an output for each test. */
export interface OutputOnly {
  /** It is one file instead, which every test checks. */
  readonly isOneFile?: boolean;
}

/** The program runs several times on each test, each time afresh and under the whole limits. */
export interface Passes {
  /** The most that a test may take. */
  readonly count: number;
  /**
   * How a pass leads to the next, whose input is the program's and the checker's or the interactor's alike.
   * - `kattis`: the checker or the interactor accepts, and writes `nextpass.in`. It finds its other files again.
   * - `hydro`: the same, but only `state.txt` is kept, which the program gets too. HYDRO_MULTI_PASS counts the passes.
   * - `polygon`: there are always `count`. The next input is the interactor's output file, or with no interactor what
   *   the checker prints. The checker that follows an interactor gets the last output, with the test's own input.
   */
  readonly style: 'kattis' | 'hydro' | 'polygon';
  /** Only the first pass has the interactor. */
  readonly interactsOnce?: boolean;
}
