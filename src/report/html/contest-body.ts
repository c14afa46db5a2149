import { remarksOf, scoreText, submissionFinder } from '../contest-standings.ts';
import type { ContestReport } from '../schema/contest.ts';
import { standingsOf } from '../standings.ts';
import { judgeBody } from './judge-body.ts';
import { type Content, html, type Markup } from './markup.ts';
import { badge, dataTable, note, textPanel, wholeName } from './parts.ts';
import { remarkList } from './remarks.ts';
import { scoreSpread } from './spread.ts';
import { sectionsOf } from './submission.ts';

/** Starts the ids in one problem's part of the page. */
export const prefixOf = (position: number): string => `p${position + 1}-`;

function standingsTable(report: ContestReport, rowIds: readonly string[]): Markup {
  const { problems, standings, maxScore } = report;
  const submissionsOf = submissionFinder(problems);
  const ids = new Map(
    problems.flatMap(({ report: problem }, position) =>
      problem
        ? sectionsOf(standingsOf(problem), prefixOf(position)).map(({ submission, id }) => [submission, id] as const)
        : [],
    ),
  );
  const heading = problems.map(
    ({ name }, position) => html`<a href="#${prefixOf(position)}top">${wholeName(name)}</a>`,
  );
  const rows = standings.map(({ contestant, rank, total }) => [
    rank,
    wholeName(contestant),
    html`<b>${total}</b>`,
    ...submissionsOf(contestant).map((one) =>
      one ? html`<a href="#${ids.get(one)}">${badge(one.verdict, scoreText(one))}</a>` : scoreText(one),
    ),
  ]);
  const remarks = standings.flatMap(({ contestant }) =>
    remarksOf(report, submissionsOf(contestant)).map((remark) => `${contestant}, ${remark}`),
  );
  return html`<h2 id="scores">Standings</h2>${dataTable(['rank', 'contestant', `total/${maxScore}`, ...heading], rows, 2, rowIds)}
    ${remarkList(remarks)}`;
}

/** In a contestant's own page it starts open. In the contest's it holds a whole class, and starts folded. */
export function problemPart(name: string, position: number, page: 'own' | 'contest', body: Content): Markup {
  const back = html`<a href="#scores">Back to the ${page === 'own' ? 'scores' : 'standings'}</a>`;
  return html`<details class="problem" id="${prefixOf(position)}top"${page === 'own' && ' open'}>
    <summary><h2>Problem ${name}</h2></summary>${note(back)}${body}
  </details>`;
}

export function contestBody(report: ContestReport): Content {
  const standingIds = new Map(report.standings.map(({ contestant }, index) => [contestant, `c${index + 1}`]));
  const parts = report.problems.map(({ name, report: problem, error }, position) => {
    const place = { idPrefix: prefixOf(position), problemName: name, standingIds };
    const body = problem ? judgeBody(problem, place) : textPanel('not judged', error?.message);
    return problemPart(problem ? name : `${name}, not judged`, position, 'contest', body);
  });
  return [
    standingsTable(report, [...standingIds.values()]),
    scoreSpread(
      report.standings.map(({ total }) => total),
      report.maxScore,
    ),
    html`<h2>Each problem</h2>`,
    parts,
  ];
}
