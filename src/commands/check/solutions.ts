import { fileError, isUnbuildable } from '../../core/errors.ts';
import type { DeclaredSolution, Expectation } from '../../core/program.ts';
import { plural } from '../../core/units.ts';
import { isAccepted } from '../../core/verdict.ts';
import { selectTests } from '../../problem/tests/select.ts';
import type { CheckStep, Finding } from '../../report/schema/check.ts';
import type { SubmissionResult, SubtaskResult } from '../../report/schema/judge.ts';
import { judgeOwnProgram } from '../../task/judge-submission.ts';
import type { Task } from '../../task/task.ts';
import { needlessTests } from './needless.ts';
import { skipped, step } from './step.ts';

/** Scores are reported rounded down to hundredths. */
const SCORE_PRECISION = 0.01;

export interface JudgedSolution {
  readonly solution: DeclaredSolution;
  /** Undefined where it cannot be built on this machine. */
  readonly result: SubmissionResult | undefined;
  readonly findings: readonly Finding[];
}

function scoreBreach({ score: bounds }: Expectation, { score: total, subtasks }: SubmissionResult): string | undefined {
  if (!bounds) return undefined;
  const { min, max, subtask } = bounds;
  const score = subtask === undefined ? total : (subtasks?.find(({ name }) => name === subtask)?.score ?? 0);
  if (score > min - SCORE_PRECISION && score <= max) return undefined;
  const declared = min === max ? `${min}` : `${min} to ${max}`;
  return `scores ${score}${subtask === undefined ? '' : ` in ${subtask}`}, but is declared to score ${declared}`;
}

function isSolved({ verdict, score, points, blockedBy }: SubtaskResult): boolean {
  return points > 0 ? score >= points : verdict === 'AC' && blockedBy === undefined;
}

function subtaskBreach({ solves }: Expectation, { subtasks = [] }: SubmissionResult): string | undefined {
  if (!solves) return undefined;
  const missed = subtasks.find((subtask) => solves.includes(subtask.name) && !isSolved(subtask));
  if (missed) {
    const why = missed.blockedBy === undefined ? `it gets ${missed.verdict}` : `that depends on ${missed.blockedBy}`;
    return `does not solve subtask ${missed.name}, as it is declared to: ${why}`;
  }
  const extra = subtasks.find((subtask) => !solves.includes(subtask.name) && subtask.points > 0 && isSolved(subtask));
  return extra && `solves subtask ${extra.name}, which it is declared not to`;
}

async function verdictBreach(expectation: Expectation, result: SubmissionResult): Promise<string | undefined> {
  const { required, tolerated, tests: patterns, endsAtFailure } = expectation;
  const allowed = new Set([...required, ...tolerated]);
  if (result.verdict === 'CE') return allowed.has('CE') ? undefined : `does not compile:\n${result.compilerOutput}`;
  const tests = patterns ? await selectTests(result.tests, patterns) : result.tests;
  const failure = tests.find((test) => !isAccepted(test));
  if (endsAtFailure && failure && required.includes(failure.verdict)) return undefined;
  const stray = tests.find(({ verdict }) => !allowed.has(verdict));
  if (stray) {
    const why = stray.message ? `: ${stray.message}` : '';
    return `gets ${stray.verdict} on test ${stray.name}, where only ${[...allowed].join(' or ')} is declared${why}`;
  }
  const isMissing = required.length > 0 && !tests.some(({ verdict }) => required.includes(verdict));
  return isMissing ? `gets ${required.join(' or ')} on no test` : undefined;
}

async function breach(expectation: Expectation, result: SubmissionResult): Promise<string | undefined> {
  const ofVerdicts = await verdictBreach(expectation, result);
  if (ofVerdicts || result.verdict === 'CE') return ofVerdicts;
  return subtaskBreach(expectation, result) ?? scoreBreach(expectation, result);
}

/** One that some judges provide, and that this machine lacks. */
function missingLibrary({ compilerOutput, tests }: SubmissionResult): string | undefined {
  const header = /fatal error: '?((?:gmp|boost\/|atcoder\/)[\w./]*)/.exec(compilerOutput);
  return (header ?? /No module named '?(numpy|scipy|sympy|networkx)\b/.exec(tests.at(0)?.stderr ?? ''))?.[1];
}

export async function judgeSolution(task: Task, solution: DeclaredSolution): Promise<JudgedSolution> {
  const { name, program, expectations, otherCompiler } = solution;
  const isPackage = task.problem.origin === 'package';
  // A setter's own problem gets every test, since any of them may show a fault of the checker.
  const isNeedless = isPackage ? needlessTests(solution, (await task.tests()).plan) : undefined;
  let result: SubmissionResult;
  try {
    result = await judgeOwnProgram(task, `Judging ${name}`, program, { isNeedless });
    const needed = (result.verdict === 'CE' && otherCompiler) || (isPackage && missingLibrary(result));
    if (needed) throw fileError(program.path, `it needs ${needed}`, 'program');
  } catch (error) {
    if (!isUnbuildable(error, program.path)) throw error;
    if (!isPackage) return { solution, result: undefined, findings: [{ message: error.message, status: 2 }] };
    // Few machines have every language that a package's authors wrote in.
    task.host.onEvent({ type: 'notice', message: `Not judged: ${error.message}` });
    return { solution, result: undefined, findings: [] };
  }
  const broken = result.tests.find(({ verdict }) => verdict === 'JE');
  if (broken) {
    return {
      solution,
      result,
      findings: [{ message: `${name} gets JE on test ${broken.name}: ${broken.message}`, status: 3 }],
    };
  }
  const breaches = await Promise.all(expectations.map((expectation) => breach(expectation, result)));
  const findings = [...new Set(breaches)].flatMap((text): Finding[] =>
    text ? [{ message: `${name} ${text}`, status: 1 }] : [],
  );
  return { solution, result, findings };
}

/** Without that test, the solution would pass for a right one. One that is allowed to pass every test is not wrong. */
export function onlyCatchingTest({ solution, result, findings }: JudgedSolution): string | undefined {
  if (!result || result.tests.length < 2 || findings.length > 0) return undefined;
  const mayPass = ({ required, score, solves }: Expectation): boolean =>
    (required.length === 0 || required.includes('AC')) && !score && !solves;
  const failed = result.tests.filter(({ verdict }) => verdict !== 'AC');
  return failed.length === 1 && !solution.expectations.every(mayPass) ? failed[0].name : undefined;
}

export function checkSolutions(judged: readonly JudgedSolution[]): CheckStep {
  const findings = judged.flatMap((one) => one.findings);
  const count = judged.filter(({ result }) => result).length;
  if (count === 0 && findings.length === 0) return skipped('solutions', 'there are none to judge');
  const others = count < judged.length ? `; ${judged.length - count} more could not be judged here` : '';
  const remarks = judged.flatMap((one) => {
    const test = onlyCatchingTest(one);
    return test === undefined ? [] : `only test ${test} catches ${one.solution.name}`;
  });
  return { ...step('solutions', `${plural(count, 'solution')} as declared${others}`, findings), remarks };
}
