// A page for each contestant. It is made from a report that holds nobody else's results.

import { basename } from 'node:path';
import { inNaturalOrder } from '../../problem/tests/names.ts';
import { conditionLines } from '../common-text.ts';
import { remarksOf, scoreText, submissionFinder } from '../contest-standings.ts';
import { contestConditionLines } from '../contest-text.ts';
import type { ContestReport, ContestStanding } from '../schema/contest.ts';
import type { JudgeReport, SubmissionResult } from '../schema/judge.ts';
import { PLAIN } from '../style.ts';
import { prefixOf, problemPart } from './contest-body.ts';
import { wholePage } from './document.ts';
import { judgeBody } from './judge-body.ts';
import { html } from './markup.ts';
import { badge, dataTable, note, wholeName } from './parts.ts';
import { remarkList } from './remarks.ts';

const MAX_NAME_LENGTH = 60;

/** Names that are safe, and distinct even where a file system ignores letter case. */
function fileNamesOf(contestants: readonly string[]): string[] {
  const taken = new Set<string>();
  return contestants.map((contestant) => {
    const stem = [...contestant.normalize().replace(/^\.|[\p{Cc}<>:"/\\|?*]/gu, '_')]
      .slice(0, MAX_NAME_LENGTH)
      .join('');
    let name = `${stem}.html`;
    for (let number = 2; taken.has(name.toLowerCase()); number++) name = `${stem} (${number}).html`;
    taken.add(name.toLowerCase());
    return name;
  });
}

const narrowed = (report: JudgeReport, submission: SubmissionResult): JudgeReport => ({
  ...report,
  submissions: [submission],
});

function classPages(report: JudgeReport, signature: string): [string, () => string][] {
  return report.submissions.map((submission) => {
    const name = submission.contestant ?? basename(submission.program);
    const title = report.problem === null ? name : `${name}: ${report.problem}`;
    return [
      name,
      () =>
        wholePage(
          title,
          conditionLines({ ...report, reuse: undefined }, PLAIN),
          judgeBody(narrowed(report, submission)),
          signature,
        ),
    ];
  });
}

function contestPages(report: ContestReport, signature: string): [string, () => string][] {
  const { problems, standings, title, maxScore } = report;
  const submissionsOf = submissionFinder(problems);
  function page({ contestant, total }: ContestStanding): string {
    const submissions = submissionsOf(contestant);
    const rows = submissions.map((one, position) => [
      html`<a href="#${prefixOf(position)}top">${wholeName(problems[position].name)}</a>`,
      one ? badge(one.verdict, scoreText(one)) : 'not judged',
    ]);
    const parts = problems.map(({ name, report: problem }, position) => {
      const own = submissions[position];
      const body =
        problem && own
          ? judgeBody(narrowed(problem, own), { idPrefix: prefixOf(position) })
          : note('It was not judged.');
      return problemPart(name, position, 'own', body);
    });
    const scores = html`<h2 id="scores">Total: ${total} of ${maxScore}</h2>${dataTable(['problem', 'score'], rows, 1)}`;
    const body = [scores, remarkList(remarksOf(report, submissions)), parts];
    return wholePage(
      `${contestant}: ${title}`,
      contestConditionLines({ ...report, reuse: undefined }, PLAIN),
      body,
      signature,
    );
  }
  const sorted = inNaturalOrder(standings, ({ contestant }) => contestant);
  return sorted.map((standing) => [standing.contestant, () => page(standing)]);
}

export interface FeedbackPage {
  readonly contestant: string;
  readonly fileName: string;
  readonly html: string;
}

export function* pagesOf(report: JudgeReport | ContestReport, signature: string): Generator<FeedbackPage> {
  const pages = report.command === 'contest' ? contestPages(report, signature) : classPages(report, signature);
  const fileNames = fileNamesOf(pages.map(([contestant]) => contestant));
  for (const [index, [contestant, render]] of pages.entries())
    yield { contestant, fileName: fileNames[index], html: render() };
}
