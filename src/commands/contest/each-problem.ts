import { errorMessage, statusOfError, UsageError } from '../../core/errors.ts';
import type { TilejudgeEvent } from '../../core/events.ts';
import { refuseUnknownOptions } from '../../core/options.ts';
import { createHost, type Host, lendHost } from '../../exec/host.ts';
import type { Contest, ContestProblem } from '../../problem/contest/contest.ts';
import type { Problem } from '../../problem/problem.ts';
import type { ProblemOutcome } from '../../report/schema/contest.ts';
import type { ProblemOptions } from '../entrance.ts';

export interface ContestChoice {
  /** A contest's folder, its contest.yaml or its Lemon .cdf. */
  readonly contest: string;
  /** The name of the only problem to take. */
  readonly task?: string;
}

/** The options of a call on one problem, for a call on a contest. */
export type ForContest<Options> = Omit<Options, 'problem' | 'programs' | 'tests' | 'first' | 'onVerdict'> &
  ContestChoice;

/** Opens the contest and the one host that all its problems share. `problemNames` are the options of a call on one. */
export async function enterContest(
  call: string,
  problemNames: Readonly<Record<string, true>>,
  options: ForContest<ProblemOptions>,
): Promise<{ contest: Contest; chosen: ContestProblem[]; host: Host }> {
  const { problem, programs, tests, first, onVerdict, ...shared } = problemNames;
  refuseUnknownOptions(options, { ...shared, contest: true, task: true }, call);
  const contest = await (await import('../../problem/contest/open.ts')).openContest(String(options.contest));
  const { task } = options;
  const chosen = contest.problems.filter(({ name }) => task === undefined || name.toLowerCase() === task.toLowerCase());
  if (chosen.length === 0) {
    const names = contest.problems.map(({ name }) => name).join(', ');
    throw new UsageError(`the contest has no problem "${task}"; it has ${names}`);
  }
  const host = options.host ? lendHost(options.host, options) : await createHost(options);
  return { contest, chosen, host };
}

/** Works on the problems one after another. What goes wrong with one becomes its outcome. */
export async function eachProblem<Result>(
  problems: readonly ContestProblem[],
  host: Host,
  work: (
    problem: Problem,
    lent: Required<Pick<ProblemOptions, 'host' | 'onEvent'>>,
    entry: ContestProblem,
  ) => Promise<Result>,
): Promise<ProblemOutcome<Result>[]> {
  const outcomes: ProblemOutcome<Result>[] = [];
  for (const [position, entry] of problems.entries()) {
    const { name } = entry;
    const onEvent = (event: TilejudgeEvent): void =>
      host.onEvent(
        event.type === 'progress'
          ? { ...event, label: `${name} (${position + 1}/${problems.length}): ${event.label}` }
          : event,
      );
    let problem: Problem | undefined;
    try {
      problem = await entry.open(host);
      outcomes.push({ name, report: await work({ ...problem, id: name }, { host, onEvent }, entry) });
    } catch (error) {
      host.signal?.throwIfAborted();
      outcomes.push({ name, error: { message: errorMessage(error), status: statusOfError(error) } });
    } finally {
      problem?.close?.();
    }
  }
  return outcomes;
}
