import type { Excerpt } from '../../core/checker.ts';
import { isWhole, type Preview } from '../../core/preview.ts';
import { excerptParts } from '../difference.ts';
import { causeLabel, causeSentence, extent } from '../failure.ts';
import type { Diagnosis, TestResult } from '../schema/common.ts';
import { testOutcomeOf } from '../standings.ts';
import { type Content, html, type Markup } from './markup.ts';
import { badge, note, textPanel } from './parts.ts';

function previewPanel(label: string, file: Preview): Markup {
  if (file.sizeBytes === 0) return textPanel(label, html`<i>(empty)</i>`);
  return textPanel(isWhole(file) ? label : `${label} (the start of ${extent(file)})`, file.text);
}

function excerptRow(label: string, excerpt: Excerpt): Markup {
  const { lead, rest } = excerptParts(excerpt);
  return html`<tr class="${label}"><th scope="row">${label}, line ${excerpt.line}</th>
    <td><code>${lead}<mark>${rest}</mark>${excerpt.clippedAfter && '...'}</code></td></tr>`;
}

function diagnosisPanel(diagnosis: Diagnosis): Markup {
  const causes = [diagnosis, ...(diagnosis.others ?? [])].map(
    (cause) => html`<p><b>${causeLabel(cause)}</b> ${causeSentence(cause)}</p>
      ${cause.source && html`<pre><code><span class="note">${cause.line} | </span>${cause.source}</code></pre>`}`,
  );
  return html`<div class="diagnosis">${causes}</div>`;
}

/** What went in, what should have come out and what did. `boards` draws the input. */
export function failureCard(
  test: TestResult,
  subject: string,
  boards: Content,
  id: string,
  isOpen: boolean = true,
): Markup {
  const { verdict, message, failure, stderr, transcript, hint, diagnosis, outputPath } = test;
  const difference = failure?.difference;
  const files = failure && [
    previewPanel('input', failure.input),
    transcript === undefined
      ? [previewPanel('expected', failure.expected), previewPanel('actual', failure.actual)]
      : textPanel('dialogue', transcript),
  ];
  return html`<article id="${id}" tabindex="-1"><details${isOpen && ' open'}>
    <summary><h3>${badge(verdict, testOutcomeOf(test))} ${subject}</h3></summary>
    ${message && html`<p>${message}</p>`}
    ${diagnosis && diagnosisPanel(diagnosis)}
    ${difference && html`<table class="diff">${excerptRow('expected', difference.expected)}${excerptRow('actual', difference.actual)}</table>`}
    <div class="panels">${files}</div>
    ${stderr && textPanel('standard error', stderr)}
    ${hint && html`<p>${hint}</p>`}
    ${outputPath && note(`The whole output is in ${outputPath}`)}
    <div class="boards">${boards}</div>
  </details></article>`;
}
