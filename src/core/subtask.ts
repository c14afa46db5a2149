import { sum } from './numbers.ts';

export const FULL_SCORE = 100;

export const SUBTASK_SCORINGS = ['sum', 'min', 'max'] as const;

export const GRADER_AGGREGATES = ['sum', 'avg', 'min', 'max'] as const;
export const GRADER_VERDICTS = ['all', 'any', 'always'] as const;

/** A group of tests and further groups, as Kattis's default grader scores it. */
export interface GradedGroup {
  /** In judging order. A test is given by its name. */
  readonly members: readonly (string | GradedGroup)[];
  readonly aggregate: (typeof GRADER_AGGREGATES)[number];
  /** Which of its members must be accepted for it to be. */
  readonly accepts: (typeof GRADER_VERDICTS)[number];
  /** The members after its first rejected one do not count. */
  readonly stopsOnFailure: boolean;
  /** What a rejected test scores. */
  readonly rejectedPoints: number;
  /** It scores nothing if it is rejected, as the whole does. Any other group hands its score up all the same. */
  readonly isWhole?: boolean;
}

/** The ways of other judges' subtasks that tilejudge's own do not have. */
export interface ForeignScoring {
  /** `min` and `max` are taken over the points that each test earns, rather than its share. It may have no tests. */
  readonly byTestPoints?: boolean;
  /** PC is an accepted verdict: it satisfies what depends on the subtask, and with a full score it is AC. */
  readonly acceptsPartial?: boolean;
  /** Once a `min` or `max` stands at exactly these points, its later tests neither score nor fail what depends on it. */
  readonly settledAtPoints?: number;
  /** What a test earns is rounded down to whole points. */
  readonly roundsDown?: boolean;
  /** Takes the place of `scoring`. */
  readonly grader?: GradedGroup;
}

export interface Subtask extends ForeignScoring {
  readonly name: string;
  readonly points: number;
  /** `sum`: each test earns its part of the points. `min`, `max`: the worst or the best test decides for all. */
  readonly scoring: (typeof SUBTASK_SCORINGS)[number];
  /** Names of tests, or glob patterns. A test may be in several subtasks. */
  readonly tests: readonly string[];
  /** It scores nothing unless every test of these subtasks, and of those that they depend on, is accepted. */
  readonly dependsOn?: readonly string[];
  /** The tests after its first rejected one score nothing. */
  readonly stopOnFailure?: boolean;
  /** The validators must also accept its tests with these arguments added. */
  readonly validatorArgs?: readonly string[];
  /** Rules that its tests keep besides those of the input format. */
  readonly where?: string;
}

export function aggregated(aggregate: GradedGroup['aggregate'], scores: readonly number[]): number {
  if (aggregate === 'min' || aggregate === 'max') return scores.reduce((a, b) => Math[aggregate](a, b), scores[0] ?? 0);
  return sum(scores) / (aggregate === 'avg' ? scores.length || 1 : 1);
}
