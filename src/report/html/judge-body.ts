import { chargedMs } from '../../exec/precedence.ts';
import { submissionHeadline, subtaskRows } from '../judge-text.ts';
import type { TestResult } from '../schema/common.ts';
import type { JudgeReport, SubmissionResult } from '../schema/judge.ts';
import { scoreboardRows } from '../scoreboard.ts';
import { slowestOf, standingsOf, testNamesOf } from '../standings.ts';
import { PLAIN } from '../style.ts';
import { verdictGrid } from './grid.ts';
import { type Content, html, type Markup } from './markup.ts';
import { badge, dataTable, headline, wholeName } from './parts.ts';
import { remarkList } from './remarks.ts';
import { passRates, scoreSpread } from './spread.ts';
import { faultsOf, type Section, sectionsOf } from './submission.ts';
import { usagePlots } from './usage-plots.ts';

/** Where a report stands in a page that has several. */
export interface Place {
  /** Keeps the ids apart. */
  readonly idPrefix: string;
  readonly problemName?: string;
  /** The id of each contestant's row in a contest's standings. */
  readonly standingIds?: ReadonlyMap<string, string>;
}

const rowIdOf = ({ id }: Section): string => `${id}-row`;

/** The score comes before the verdict here, so that a phone shows it. */
function scoreboard(report: JudgeReport, sections: readonly Section[]): Markup {
  const [heading, ...rows] = scoreboardRows(report).map(([rank, name, outcome, score, ...figures]) => [
    rank,
    name,
    score,
    outcome,
    ...figures,
  ]);
  const linkedRows = rows.map(([rank, name, score, outcome, ...figures], index) => {
    const { id, submission } = sections[index];
    return [
      rank,
      html`<a href="#${id}">${wholeName(name)}</a>`,
      html`<b>${score}</b>`,
      badge(submission.verdict, outcome),
      ...figures,
    ];
  });
  const remarks = sections.flatMap(({ name, submission }) =>
    submission.remark ? `${name}: ${submission.remark}` : [],
  );
  return html`<h2>Scoreboard</h2>${dataTable(heading, linkedRows, 2, sections.map(rowIdOf))}${remarkList(remarks)}`;
}

/** It stays in view while its submission is open, and leads back to that contestant's own rows. */
function bar(section: Section, { problemName, standingIds }: Place): Markup {
  const standingId = standingIds?.get(section.name);
  return html`<summary>${badge(section.submission.verdict, section.outcome)} ${section.name}<span class="back">
    ${problemName && html`<span class="note">${problemName}</span>`}
    <a href="#${rowIdOf(section)}">↑ Scoreboard</a>${standingId && html`<a href="#${standingId}">↑ Standings</a>`}
  </span></summary>`;
}

function summaryOf({ submission }: Section, report: JudgeReport): Content {
  const [heading, ...rows] = subtaskRows(submission, badge);
  return [
    headline(submission.verdict, submissionHeadline(submission, report, PLAIN)),
    heading &&
      dataTable(
        heading,
        rows.map(([name, ...rest]) => [wholeName(name), ...rest]),
        2,
      ),
  ];
}

export function judgeBody(report: JudgeReport, place: Place = { idPrefix: '' }): Content {
  const sections = sectionsOf(standingsOf(report), place.idPrefix);
  const testNames = testNamesOf(report);
  const positions = new Map(testNames.map((name, index) => [name, index + 1]));
  const allTests = report.submissions.flatMap(({ tests }) => tests);
  const axis = allTests.every(({ depth }) => depth !== undefined) ? 'depth' : 'position';

  const ranProgram = (submission: SubmissionResult): boolean => slowestOf(submission) !== undefined;

  function plotsOf(tests: readonly TestResult[]): Markup {
    const usages = tests.map((test) => ({
      x: (axis === 'depth' ? test.depth : positions.get(test.name)) ?? 0,
      timeMs: chargedMs(test),
      memoryKiB: test.memoryKiB,
      mark: test.verdict === 'AC' ? ('passed' as const) : ('failed' as const),
    }));
    // One line would mislead where tests have limits of their own.
    return usagePlots(usages, axis, { limits: tests.some(({ limits }) => limits) ? undefined : report.limits });
  }

  const folded = (section: Section): Markup => html`<details class="submission" id="${section.id}">
    ${bar(section, place)}
    ${!section.submission.error && summaryOf(section, report)}${faultsOf(section)}${ranProgram(section.submission) && plotsOf(section.submission.tests)}
  </details>`;
  const grid = allTests.length > 0 && verdictGrid(testNames, sections);
  const plots = report.submissions.some(ranProgram) && html`<h2>Time and memory</h2>${plotsOf(allTests)}`;
  if (sections.length !== 1) {
    const scores = sections.flatMap(({ rank, submission }) => (rank === undefined ? [] : submission.score));
    const spreads = html`<div class="spreads">${scoreSpread(scores, report.maxScore)}${passRates(report, testNames)}</div>`;
    return [scoreboard(report, sections), spreads, grid, plots, html`<h2>Submissions</h2>`, sections.map(folded)];
  }
  const [only] = sections;
  const summary = html`<div id="${only.id}">${summaryOf(only, report)}</div>`;
  return [summary, grid, only.failureIds.size > 0 && html`<h2>Failures</h2>`, faultsOf(only), plots];
}
