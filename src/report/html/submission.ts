import { formatCount, plural } from '../../core/units.ts';
import type { TestResult } from '../schema/common.ts';
import type { Standing } from '../standings.ts';
import { failureCard } from './failure.ts';
import { type Content, html, type Markup } from './markup.ts';
import { note, textPanel } from './parts.ts';
import { stepper } from './stepper.ts';

/** These keep the page small, however many tests fail. */
const MAX_FAILURES_EACH = 100;
const MAX_FAILURES_IN_ALL = 1000;
/** These keep it short: only leading failures start open, and a long list of the others starts folded. */
const MAX_LEADING_CAUSES = 3;
const MAX_UNFOLDED_OTHERS = 8;

/** A submission's place in the page. */
export interface Section extends Standing {
  readonly id: string;
  /** The failures that are shown in full, with the ids of their elements. */
  readonly failureIds: ReadonlyMap<TestResult, string>;
}

export const failuresOf = ({ submission }: Standing): TestResult[] =>
  submission.tests.filter(({ verdict }) => verdict !== 'AC');

const simplestFirst = (failures: readonly TestResult[]): TestResult[] =>
  failures.toSorted((a, b) => (a.depth ?? 0) - (b.depth ?? 0));

/** The shallowest of each verdict, or else the earliest, and those whose cause was found. */
function leadingFailures(failures: readonly TestResult[]): Set<TestResult> {
  const byVerdict = new Map(
    simplestFirst(failures)
      .reverse()
      .map((test) => [test.verdict, test]),
  );
  return new Set([
    ...byVerdict.values(),
    ...failures.filter(({ diagnosis }) => diagnosis).slice(0, MAX_LEADING_CAUSES),
  ]);
}

/** The leading ones are always shown, and the rest of the room goes to the simplest. */
function shownFailures(failures: readonly TestResult[], room: number): TestResult[] {
  const shown = leadingFailures(failures);
  for (const test of simplestFirst(failures)) if (shown.size < room) shown.add(test);
  return failures.filter((test) => shown.has(test));
}

export function sectionsOf(standings: readonly Standing[], idPrefix: string): Section[] {
  const failingCount = standings.filter((standing) => failuresOf(standing).length > 0).length;
  const room = Math.min(MAX_FAILURES_EACH, Math.floor(MAX_FAILURES_IN_ALL / failingCount));
  return standings.map((standing, index) => {
    const id = `${idPrefix}s${index + 1}`;
    const shown = shownFailures(failuresOf(standing), room);
    return { ...standing, id, failureIds: new Map(shown.map((test, place) => [test, `${id}-f${place + 1}`])) };
  });
}

/** Why a submission was not accepted. */
export function faultsOf(section: Section): Content {
  const { error, verdict, compilerOutput, remark } = section.submission;
  if (error) return textPanel('not judged', error.message);
  if (verdict === 'CE') return textPanel('compiler', compilerOutput);
  const leading = leadingFailures(failuresOf(section));
  function card([test, id]: [TestResult, string]): Markup {
    const { name, depth = -1, failure } = test;
    const subject = `on test ${name}${depth < 0 ? '' : `, of depth ${depth}`}`;
    return failureCard(test, subject, failure?.board && stepper(failure.board, failure.path), id, leading.has(test));
  }
  const shown = [...section.failureIds];
  const others = shown.filter(([test]) => !leading.has(test)).map(card);
  const failedCount = failuresOf(section).length;
  const cut = `${formatCount(shown.length)} of ${plural(failedCount, 'failure')} shown; --json has them all.`;
  return [
    remark && html`<p class="diagnosis">${remark}</p>`,
    shown.filter(([test]) => leading.has(test)).map(card),
    others.length > MAX_UNFOLDED_OTHERS
      ? html`<details><summary>${others.length} more failures</summary>${others}</details>`
      : others,
    shown.length < failedCount && note(cut),
  ];
}
