import { formatCount } from '../../core/units.ts';
import { html, type Markup } from './markup.ts';
import { amountScale, wholeNumberScale } from './scales.ts';

/** Each is the name of a style, and of an entry in the legend. The worst run of several may have passed or failed. */
const MARKS = {
  passed: { symbol: '●', shape: 'h0' },
  worst: { symbol: '●', shape: 'h0' },
  failed: { symbol: '×', shape: 'm-3-3 6 6m0-6-6 6' },
  counterexample: { symbol: '◆', shape: 'm0-6 6 6-6 6-6-6z' },
} as const;

export type Mark = keyof typeof MARKS;

export interface Point {
  readonly x: number;
  readonly y: number;
  readonly mark: Mark;
}

export interface Plot {
  readonly title: string;
  readonly xLabel: string;
  /** Each `x` is a whole number. */
  readonly points: readonly Point[];
  readonly limit?: number;
  /** Each `x` at which some run failed, where the points do not tell. */
  readonly failedAt?: readonly number[];
}

const [WIDTH, HEIGHT] = [520, 240];
const [LEFT, RIGHT, TOP, BOTTOM] = [52, 508, 12, 196];
const INSET = 10;
/** A limit further above the data would flatten it. */
const MAX_LIMIT_HEADROOM = 4;

/** A scatter plot. Points that fall on one pixel are drawn once, which bounds its size. */
export function plot({
  title,
  xLabel,
  points,
  limit = Number.POSITIVE_INFINITY,
  failedAt = [],
}: Plot): Markup | undefined {
  if (points.length === 0) return undefined;
  const highY = points.reduce((high, { y }) => Math.max(high, y), 0) || 1;
  const showsLimit = limit <= MAX_LIMIT_HEADROOM * highY;
  const scaleX = wholeNumberScale([...points.map(({ x }) => x), ...failedAt]);
  const scaleY = amountScale(
    points.map(({ y }) => y),
    showsLimit ? Math.max(limit, highY) : highY,
  );
  const atX = (x: number): number => Math.round(LEFT + INSET + scaleX.shareOf(x) * (RIGHT - LEFT - 2 * INSET));
  const atY = (y: number): number => Math.round(BOTTOM - scaleY.shareOf(y) * (BOTTOM - TOP));
  const pathOf = (mark: Mark): string => {
    const own = points.filter((point) => point.mark === mark);
    return [...new Set(own.map(({ x, y }) => `M${atX(x)} ${atY(y)}${MARKS[mark].shape}`))].join('');
  };
  const marks = (Object.keys(MARKS) as Mark[]).filter((mark) => points.some((point) => point.mark === mark));
  const legend = [
    ...marks.map((mark) => html`<b class="${mark}">${MARKS[mark].symbol}</b> ${mark}`),
    ...(failedAt.length > 0 ? [html`<b class="band">█</b> some failed`] : []),
    ...(showsLimit ? [html`<b>- -</b> limit`] : []),
  ];
  return html`<figure class="plot">
    <figcaption>
      ${title}${scaleY.isLogarithmic && ', log scale'}<span>${legend.map((entry) => html`<span>${entry}</span>`)}</span>
    </figcaption>
    <svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${title}, against ${xLabel}">
      <path class="band" d="${failedAt.map((x) => `M${atX(x)} ${TOP}V${BOTTOM}`)}"/>
      <path class="rule" d="${scaleY.ticks.map((y) => `M${LEFT} ${atY(y)}H${RIGHT}`)}"/>
      <g text-anchor="end">${scaleY.ticks.map((y) => html`<text x="${LEFT - 6}" y="${atY(y) + 4}">${y}</text>`)}</g>
      <g text-anchor="middle">
        ${scaleX.ticks.map((x) => html`<text x="${atX(x)}" y="${BOTTOM + 18}">${formatCount(x)}</text>`)}
        <text x="${(LEFT + RIGHT) / 2}" y="${HEIGHT - 6}">${xLabel}</text>
      </g>
      ${showsLimit && html`<path class="limit" d="M${LEFT} ${atY(limit)}H${RIGHT}"/>`}
      ${marks.map((mark) => html`<path class="${mark}" d="${pathOf(mark)}"/>`)}
    </svg>
  </figure>`;
}
