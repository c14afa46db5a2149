import { formatCount, formatDuration } from '../../core/units.ts';
import { chargedMs } from '../../exec/precedence.ts';
import { memoryText } from '../common-text.ts';
import { sizeSentence, subjectOf } from '../counterexample-text.ts';
import type { CaseDetail, Counterexample, FuzzReport, VerifyReport } from '../schema/search.ts';
import { extremesLines, searchHeadline } from '../search-text.ts';
import { PLAIN } from '../style.ts';
import { failureCard } from './failure.ts';
import { type Content, html, type Markup } from './markup.ts';
import { commandPanel, dataTable, headline, note, textPanel } from './parts.ts';
import { boardFigure, stepper } from './stepper.ts';
import { type Usage, usagePlots } from './usage-plots.ts';

const MAX_DRAWN_CASES = 8;

function caseFigures({ start, goal, depth, path }: CaseDetail): Content {
  return [depth < 0 ? boardFigure('board, unsolvable', start) : stepper(start, path), boardFigure('goal', goal)];
}

function counterexampleSection(found: Counterexample): Markup {
  const { cases, origin, savedPath, verdict } = found;
  const subject = `on ${subjectOf(found)}`;
  return html`<h2>Counterexample</h2>
    ${failureCard(found, subject, cases.slice(0, MAX_DRAWN_CASES).map(caseFigures), 'counterexample')}
    ${cases.length > MAX_DRAWN_CASES && note(`The first ${MAX_DRAWN_CASES} boards are drawn.`)}
    ${origin && textPanel('made by', origin)}
    <p>${verdict !== 'JE' && sizeSentence(found)}${savedPath && html` Saved as <code>${savedPath}</code>`}</p>`;
}

/** The slowest run of a depth need not be one that failed there, so failures shade the depth and mark no run. */
function depthPlots({ depths, counterexample: found, limits }: FuzzReport | VerifyReport): Content {
  const usages = depths.map(
    ({ depth, slowestMs, peakMemoryKiB }): Usage => ({
      x: depth,
      timeMs: slowestMs,
      memoryKiB: peakMemoryKiB,
      mark: 'worst',
    }),
  );
  const failedAt = depths.flatMap(({ depth, failures }) => (failures > 0 ? depth : []));
  if (found && found.cases.length > 0) {
    const x = found.cases.reduce((deepest, { depth }) => Math.max(deepest, depth), -1);
    usages.push({ x, timeMs: chargedMs(found), memoryKiB: found.memoryKiB, mark: 'counterexample' });
  }
  const isMeasured = depths.some(({ slowestMs }) => slowestMs !== null);
  return isMeasured && html`<h2>The worst run at each depth</h2>${usagePlots(usages, 'depth', { limits, failedAt })}`;
}

function depthTable(report: VerifyReport): Markup {
  const rows = report.depths.map(({ depth, boards, checked, failures, slowestMs, peakMemoryKiB }) => [
    depth < 0 ? 'unsolvable' : depth,
    formatCount(boards),
    formatCount(checked),
    failures > 0 ? html`<span class="badge WA">${formatCount(failures)}</span>` : checked > 0 && 0,
    slowestMs !== null && formatDuration(slowestMs),
    peakMemoryKiB !== null && memoryText(peakMemoryKiB),
  ]);
  return html`<h2>Boards by depth</h2>${dataTable(['depth', 'boards', 'checked', 'failed', 'slowest', 'memory'], rows, 0)}`;
}

export function searchBody(report: FuzzReport | VerifyReport): Content {
  const { verdict, program, compilerOutput, counterexample } = report;
  if (verdict === 'CE') {
    return [headline(verdict, `CE  ${program} does not compile`), textPanel('compiler', compilerOutput)];
  }
  const hasDepths = report.command === 'fuzz' || report.where === undefined;
  return [
    headline(verdict, searchHeadline(report, PLAIN)),
    extremesLines(report).map(note),
    report.command === 'fuzz' && report.replay && commandPanel('replay', report.replay),
    counterexample && counterexampleSection(counterexample),
    hasDepths && depthPlots(report),
    hasDepths && report.command === 'verify' && depthTable(report),
  ];
}
