import { VERDICT_NAMES, type Verdict } from '../../core/verdict.ts';
import { type Content, html, type Markup } from './markup.ts';

export function badge(verdict: Verdict, text: string = verdict): Markup {
  return html`<span class="badge ${verdict}" title="${text === verdict && VERDICT_NAMES[verdict]}">${text}</span>`;
}

export function note(text: Content): Markup {
  return html`<p class="note">${text}</p>`;
}

/** A name in a table. It wraps and is never cut, since two names may differ anywhere. */
export function wholeName(name: Content): Markup {
  return html`<span class="name">${name}</span>`;
}

/** Inside `code`, since a parser drops a line break that follows `<pre>` directly. */
export function textPanel(label: string, text: Content): Markup {
  return html`<figure><figcaption>${label}</figcaption><pre><code>${text}</code></pre></figure>`;
}

/** browser/copy.ts makes the button work. */
export function commandPanel(label: string, command: string): Markup {
  return html`<figure class="command"><figcaption>${label}</figcaption>
    <pre><code>${command}</code></pre><button>Copy</button><span role="status" class="note"></span>
  </figure>`;
}

/** The first `wordColumns` line up on the left, and the figures after them on the right. */
export function dataTable(
  heading: readonly Content[],
  rows: readonly (readonly Content[])[],
  wordColumns: number,
  rowIds: readonly string[] = [],
): Markup {
  const kindOf = (column: number): string => (column < wordColumns ? 'words' : 'figure');
  const cells = (row: readonly Content[]): Markup[] =>
    row.map((cell, column) => html`<td class="${kindOf(column)}">${cell}</td>`);
  return html`<div class="scroll" tabindex="0"><table class="data">
    <thead><tr>${heading.map((name, column) => html`<th scope="col" class="${kindOf(column)}">${name}</th>`)}</tr></thead>
    <tbody>${rows.map((row, index) => html`<tr${rowIds[index] && html` id="${rowIds[index]}"`}>${cells(row)}</tr>`)}</tbody>
  </table></div>`;
}

/** A headline of the terminal report, which starts with the verdict. */
export function headline(verdict: Verdict, line: string): Markup {
  return html`<p class="headline">${badge(verdict)}${line.slice(verdict.length)}</p>`;
}
