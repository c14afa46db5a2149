import { formatCount, formatDuration } from '../../core/units.ts';
import { VERDICT_NAMES, VERDICTS } from '../../core/verdict.ts';
import { chargedMs } from '../../exec/precedence.ts';
import { memoryText } from '../common-text.ts';
import type { TestResult } from '../schema/common.ts';
import { testsInOrder } from '../standings.ts';
import { type Content, html, type Markup } from './markup.ts';
import { badge, note, wholeName } from './parts.ts';
import { failuresOf, type Section } from './submission.ts';

const MAX_COLUMNS = 1000;
const MAX_UNSCROLLED_ROWS = 40;
const MAX_CELLS = 50_000;
const MAX_UNFOLDED_CHIPS = 100;

const symbolOf = ({ verdict }: TestResult): string => (verdict === 'AC' ? '✓' : verdict);
const usageOf = (test: TestResult): string => `${formatDuration(chargedMs(test))}, ${memoryText(test.memoryKiB)}`;

function linked(content: Content, test: TestResult, { failureIds }: Section): Content {
  const id = failureIds.get(test);
  return id ? html`<a href="#${id}">${content}</a>` : content;
}

/** Where there are too many tests to show, those that somebody failed come first. */
function shownTests(names: readonly string[], sections: readonly Section[]): string[] {
  const room = Math.min(MAX_COLUMNS, Math.ceil(MAX_CELLS / sections.length));
  const failed = new Set(
    sections.flatMap(({ submission }) =>
      submission.tests.flatMap(({ name, verdict }) => (verdict === 'AC' ? [] : name)),
    ),
  );
  const shown = new Set([...new Set([...failed, ...names])].slice(0, room));
  return names.filter((name) => shown.has(name));
}

function chips(names: readonly string[], section: Section): Markup {
  const chip = (test: TestResult | undefined): Content =>
    test &&
    html`<li class="${test.verdict}" title="${usageOf(test)}">
      ${linked(html`<small>${test.name}</small> ${symbolOf(test)}`, test, section)}
    </li>`;
  const list = html`<ul class="chips">${testsInOrder(section.submission, names).map(chip)}</ul>`;
  if (names.length <= MAX_UNFOLDED_CHIPS) return list;
  return html`<details><summary>${formatCount(names.length)} tests</summary>${list}</details>`;
}

/** Stands beside the name, which stays in view, since the cells that failed may be far to the right. */
function failedCount(section: Section): Content {
  const failures = failuresOf(section);
  const [first] = section.failureIds.keys();
  return first && linked(badge(first.verdict, `${formatCount(failures.length)} failed`), first, section);
}

function row(names: readonly string[], section: Section): Markup {
  const { submission, id, name, outcome } = section;
  const cell = (test: TestResult | undefined): Markup =>
    test
      ? html`<td class="${test.verdict}" title="${usageOf(test)}">${linked(symbolOf(test), test, section)}</td>`
      : html`<td></td>`;
  const cells =
    submission.tests.length > 0
      ? testsInOrder(submission, names).map(cell)
      : html`<td class="words" colspan="${names.length}">${outcome}</td>`;
  return html`<tr>
    <th scope="row"><div><a href="#${id}">${wholeName(name)}</a>${failedCount(section)}</div></th>${cells}
  </tr>`;
}

function matrix(names: readonly string[], sections: readonly Section[]): Markup {
  return html`<div class="scroll${sections.length > MAX_UNSCROLLED_ROWS && ' tall'}" tabindex="0"><table class="grid">
    <thead><tr><td></td>${names.map((name) => html`<th scope="col"><span>${name}</span></th>`)}</tr></thead>
    <tbody>${sections.map((section) => row(names, section))}</tbody>
  </table></div>`;
}

export function verdictGrid(testNames: readonly string[], sections: readonly Section[]): Markup {
  const names = shownTests(testNames, sections);
  const seen = new Set(sections.flatMap(({ submission }) => submission.tests.map(({ verdict }) => verdict)));
  const legend = VERDICTS.filter((verdict) => seen.has(verdict)).map(
    (verdict) => html`<span>${badge(verdict, verdict === 'AC' ? '✓' : verdict)} ${VERDICT_NAMES[verdict]}</span> `,
  );
  const cut = `${formatCount(names.length)} of the ${formatCount(testNames.length)} tests are shown; failed ones have priority.`;
  return html`<h2>Verdicts</h2><p class="note legend">${legend}</p>
    ${sections.length === 1 ? chips(names, sections[0]) : matrix(names, sections)}
    ${names.length < testNames.length && note(cut)}`;
}
