import type { ByteSource } from '../core/bytes.ts';
import type { TestCase } from '../core/test.ts';
import type { Origin } from '../files/manifest.ts';
import type { TestResult } from '../report/schema/common.ts';
import type { Counterexample, VerifyReport } from '../report/schema/search.ts';
import type { Descent } from './descent.ts';
import type { Draw, Input } from './input.ts';

export type Proof = Pick<Counterexample, 'provenSmallest' | 'clearedDepth'>;
export const NO_PROOF: Proof = { provenSmallest: false, clearedDepth: null };

export const DEFAULT_TEST_COUNT = 100;
export const DEFAULT_SEED = 1;

/** What the user asked of `gen`. The space fills in the rest. */
export interface PlanRequest {
  readonly count?: number;
  readonly seed?: number;
  /** Tests that were chosen otherwise, and that are part of `count`. */
  readonly chosen?: readonly Input[];
}

/** Some of the tests to write: the first `count` draws that are valid and distinct. */
export interface PlanPart<Made extends Input = Input> {
  readonly draws: Iterable<Draw<Made>>;
  readonly count: number;
  /** Its tests are numbered after this, as in `small-001`. */
  readonly name?: string;
}

export interface Plan<Made extends Input = Input> {
  readonly parts: readonly PlanPart<Made>[];
  /** Absent where the problem lists its own. */
  readonly seed?: number;
  /** What the manifest should say of them, besides the problem, the seed and the count. */
  readonly origin?: Origin;
}

/** Every input of some scope, in layers of rising size. A run may hold several cases of one layer. */
export interface Enumeration<Made extends Input = Input> {
  readonly count: number;
  readonly layers: readonly { readonly depth: number; readonly count: number }[];
  readonly casesPerRun: number;
  /** What shards and checkpoints must agree on. */
  readonly identity: readonly unknown[];
  readonly scope: Pick<VerifyReport, 'goal' | 'wholeSpace' | 'where'>;
  inputAt(depth: number, indices: readonly number[]): Made;
}

/** Inputs that can be asked for by size. The same arguments give the same input. */
export interface Sizing<Made extends Input = Input> {
  /** Whether the whole input is a repetition of independent cases. */
  readonly holdsCases: boolean;
  /** Without arrays, repetitions or words, no input is much longer than another. */
  readonly hasCounts: boolean;
  /** The most that any count or word's length can be. No larger `size` makes a longer input. */
  readonly largestSize: number;
  /** `size` caps the counts, and may be infinite. `cases` packs that many cases into the input, if it holds any. */
  draw(request: { seed: number; position: number; size: number; cases?: number; values?: 'small' }): Made;
  /** Another input of about the same size. */
  mutate(input: Made, seed: number): Made;
}

/** A kind of input: where inputs come from, and how a failing one gets smaller. It is only handed its own. */
export interface InputSpace<Made extends Input = Input> {
  /** Names the folder of saved counterexamples. */
  readonly name: string;
  /** What shards must agree on, besides the seed. */
  readonly identity: unknown;
  /** Whether making an input takes about a millisecond. */
  readonly startsQuickly: boolean;

  draws(seed: number): Iterable<Draw<Made>>;
  plan(request: PlanRequest): Promise<Plan<Made>>;
  /** Undefined for an input that lies outside this space. */
  parse(test: Pick<TestCase, 'input' | 'inputPath'>): Promise<Made | undefined> | Made | undefined;
  shrink(descent: Descent<Made>): Promise<Proof>;
  readonly sizing?: Sizing<Made>;
  /** With `where`, only the inputs that keep those rules too. */
  enumerate?(where?: string): Enumeration<Made>;
  /** Where the user has chosen no scope: ever wider values of `where`. */
  readonly widerScopes?: () => Iterable<string>;
  describe?(input: Made): Pick<Counterexample, 'cases' | 'leastDepth' | 'goalVaries'>;
}

/** Whatever writes the answers: a program, or tilejudge's own oracle. */
export interface Reference {
  readonly isOracle: boolean;
  readonly identity: unknown;
  readonly startsQuickly: boolean;
  /** Rejects with a JudgeError where it fails on this input, or needs more than `timeMs` or the jury's time. */
  answer(input: Input, timeMs?: number): Promise<ByteSource> | ByteSource;
  /** Asks a second method before an answer is written. Returns how many cases there are, and how many were too hard. */
  confirm?(input: Input, answer: ByteSource): { readonly cases: number; readonly unconfirmed: number };
}

/** What tilejudge itself knows of a problem's inputs, with no program's help. */
export interface InputModel {
  /** Says what is wrong with an input, or gives undefined. `where` holds a subtask's further rules. */
  complaint(input: ByteSource, where?: string): string | undefined;
  space(): Promise<InputSpace>;
  oracle?(): Promise<Reference>;
  /** The bounds that none of these valid inputs reaches, for people. */
  unreachedBounds?(inputs: readonly ByteSource[], where?: string): Promise<string[]>;
  /** Adds to a failing result what can be seen in its input at no cost. */
  illustrate?(result: TestResult): TestResult;
  /** Solves the tests, and returns a function that adds what that showed to a result. */
  study?(tests: readonly TestCase[]): Promise<(result: TestResult) => TestResult>;
}

/** Inputs that come out alike are drawn again, but not for ever. */
export const MAX_DRAWS_PER_TEST = 10;
