import { maxOf } from '../../core/numbers.ts';
import type { OptionNames } from '../../core/options.ts';
import { chargedMs } from '../../exec/precedence.ts';
import type { CheckedSolution, CheckReport, CheckStep } from '../../report/schema/check.ts';
import type { RuleOverrides } from '../../task/overrides.ts';
import type { Task } from '../../task/task.ts';
import type { TestSet } from '../../task/test-set.ts';
import { type CacheOptions, enter, PROBLEM_OPTIONS, type ProblemOptions, RULE_OPTIONS, timed } from '../entrance.ts';
import { checkAnswers } from './answers.ts';
import { checkMargins } from './margins.ts';
import { checkSolutions, type JudgedSolution, judgeSolution, onlyCatchingTest } from './solutions.ts';
import { skipped } from './step.ts';
import { suggestTimeLimit } from './suggestion.ts';
import { checkBounds, checkDistinct, checkInputs, checkSubtasks } from './tests.ts';

export interface CheckOptions extends ProblemOptions, CacheOptions, RuleOverrides {}

export const CHECK_OPTIONS: OptionNames<CheckOptions> = { ...PROBLEM_OPTIONS, ...RULE_OPTIONS, cache: true };

type Examination = Pick<CheckReport, 'steps' | 'solutions' | 'suggestedLimit'>;

function summarise(judged: JudgedSolution, hasSubtasks: boolean): CheckedSolution {
  const { solution, result, findings } = judged;
  return {
    name: solution.name,
    verdict: result?.verdict ?? null,
    score: result?.score ?? null,
    slowestMs: result?.tests.length ? maxOf(result.tests.map(chargedMs)) : null,
    asDeclared: result ? findings.length === 0 : null,
    subtasks: hasSubtasks ? result?.subtasks : undefined,
    onlyCaughtBy: onlyCatchingTest(judged),
  };
}

function stopped(steps: readonly CheckStep[], rest: readonly CheckStep['name'][], reason: string): Examination {
  return { steps: [...steps, ...rest.map((name) => skipped(name, reason))], solutions: [], suggestedLimit: null };
}

async function examine(task: Task, set: TestSet): Promise<Examination> {
  const declared = task.problem.solutions?.() ?? [];
  const inputs = await checkInputs(task, set);
  const steps = [inputs, checkDistinct(task, set), checkSubtasks(task.problem, set)];
  if (inputs.outcome === 'failed')
    return stopped(steps, ['answers', 'solutions', 'margins'], 'the inputs must be valid first');
  steps.push(...(await checkBounds(task, set)));
  const answers = await checkAnswers(task);
  if (answers.outcome === 'failed')
    return stopped([...steps, answers], ['solutions', 'margins'], 'the answers must be right first');
  const judged: JudgedSolution[] = [];
  for (const solution of declared) judged.push(await judgeSolution(task, solution));
  return {
    steps: [...steps, answers, checkSolutions(judged), await checkMargins(task, judged)],
    solutions: judged.map((one) => summarise(one, !!task.problem.subtasks?.length)),
    suggestedLimit: await suggestTimeLimit(task, judged),
  };
}

async function checkTask(task: Task): Promise<Omit<CheckReport, 'durationMs'>> {
  const set = await task.tests();
  await task.mode();
  const found = await examine(task, set);
  const status = maxOf(found.steps.flatMap(({ findings }) => findings.map((finding) => finding.status)));
  return {
    command: 'check',
    ...(await task.header()),
    reuse: task.host.cache?.reuse,
    status,
    testCount: set.tests.length,
    ...found,
  };
}

/** Confirms that a problem's tests, answers, solutions and time limit are as they should be. */
export function check(options: CheckOptions = {}): Promise<CheckReport> {
  return timed(() => enter({ name: 'check', optionNames: CHECK_OPTIONS, reusesResults: true }, options, checkTask));
}
