import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { packagePath } from '../../files/paths.ts';
import { conditionLines } from '../common-text.ts';
import { contestConditionLines } from '../contest-text.ts';
import type { JobReport } from '../schema/contest.ts';
import { PLAIN } from '../style.ts';
import { contestBody } from './contest-body.ts';
import { judgeBody } from './judge-body.ts';
import { type Content, html, sourceOf } from './markup.ts';
import { note } from './parts.ts';
import { searchBody } from './search-body.ts';

/** More than these, as a contest has, go to the foot of the page, or they would push the scores off a phone. */
const MAX_HEADER_LINES = 3;

const bundled = (name: string): string => readFileSync(packagePath('dist', 'browser', name), 'utf8').trim();
const hashOf = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

export function wholePage(title: string, conditionTexts: readonly string[], body: Content, signature: string): string {
  const [script, style] = [bundled('page.js'), bundled('page.css')];
  const policy = `default-src 'none'; script-src ${hashOf(script)}; style-src ${hashOf(style)}; base-uri 'none'; form-action 'none'`;
  const conditions = conditionTexts.map(note);
  const isBrief = conditions.length <= MAX_HEADER_LINES;
  return [
    '<!doctype html>',
    '<html lang="en"><head><meta charset="utf-8">',
    signature,
    `<meta http-equiv="Content-Security-Policy" content="${policy}">`,
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    sourceOf(html`<title>${title}</title>`),
    `<style>${style}</style></head><body>`,
    sourceOf(
      html`<header><h1>${title}</h1>${isBrief && conditions}</header><main>${body}</main>${!isBrief && html`<footer>${conditions}</footer>`}`,
    ),
    `<script>${script}</script></body></html>\n`,
  ].join('\n');
}

export function htmlDocument(report: JobReport, signature: string): string {
  if (report.command === 'contest')
    return wholePage(report.title, contestConditionLines(report, PLAIN), contestBody(report), signature);
  const title = `tilejudge ${report.command}${report.problem === null ? '' : `: ${report.problem}`}`;
  const body = report.command === 'judge' ? judgeBody(report) : searchBody(report);
  return wholePage(title, conditionLines(report, PLAIN), body, signature);
}
