import { type ByteSource, readBytes, sizeBytesOf } from '../../../core/bytes.ts';
import { fileError, UsageError } from '../../../core/errors.ts';
import { formatSize, KIB, MIB } from '../../../core/units.ts';
import { simplestLayout } from './search.ts';
import { Seen } from './seen.ts';
import { type Observer, type Part, type Progress, readParts, type Slot } from './sketch.ts';

/** The layout is guessed from this many of the tests, the smallest first, and must then fit the rest. */
const MAX_GUESSING_SAMPLES = 12;
/** Every guess reads them again, so past the first few only small ones take part. */
const MIN_GUESSING_SAMPLES = 3;
const MAX_GUESSING_SAMPLE_BYTES = 256 * KIB;
const MAX_SAMPLE_BYTES = 64 * MIB;
const NAMES = { scalar: 'nmkqhwdp', array: 'abcdefg', column: 'xyzuvw', word: 's' } as const;
const HEADING = '# A draft. Its bounds are only those that the tests show: edit each to what the statement says.';

export interface Sample {
  readonly path: string;
  readonly input: ByteSource;
}

function startOf({ path, input }: Sample): Progress {
  const bytes = readBytes(input, MAX_SAMPLE_BYTES + 1);
  if (bytes.length > MAX_SAMPLE_BYTES)
    throw fileError(path, `infer reads tests of up to ${formatSize(MAX_SAMPLE_BYTES)}`);
  const lines = bytes
    .toString()
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line !== '')
    .map((line) => line.split(/[ \t]+/));
  return { lines, at: 0, latest: new Map() };
}

/** Spells a layout out, naming each slot as it first comes. */
class Draft {
  readonly #seen: ReadonlyMap<Slot, Seen>;
  readonly #names = new Map<Slot, string>();
  readonly #mostLines: number;

  constructor(seen: ReadonlyMap<Slot, Seen>, mostLines: number) {
    this.#seen = seen;
    this.#mostLines = mostLines;
  }

  text(layout: readonly Part[]): string {
    const [first, second] = layout;
    const holdsCases = layout.length === 2 && second.kind === 'repeat' && second.body.length > 1;
    if (holdsCases && first.kind === 'line' && first.values.length === 1) this.#names.set(first.values[0], 't');
    const lines = layout.flatMap((part) => this.#linesOf(part));
    const rules = [...this.#names].flatMap(([slot, name]) =>
      (this.#seen.get(slot) ?? new Seen()).rules(name, this.#nameOf),
    );
    return `${[HEADING, ...lines, '', ...rules.map((rule) => `${rule}  # as seen`)].join('\n')}\n`;
  }

  readonly #nameOf = (slot: Slot): string => {
    const taken = new Set(this.#names.values());
    const letters = [...NAMES[this.#seen.get(slot)?.isWord ? 'word' : slot.role]];
    for (let round = 1; !this.#names.has(slot); round++) {
      const free = letters.map((letter) => (round > 1 ? `${letter}${round}` : letter)).find((name) => !taken.has(name));
      if (free) this.#names.set(slot, free);
    }
    return this.#names.get(slot) ?? '';
  };

  #linesOf(part: Part): string[] {
    if (part.kind === 'line') {
      const { word, values, array } = part;
      const items = [...(word === undefined ? [] : [`"${word}"`]), ...values.map(this.#nameOf)];
      return [
        [...items, ...(array ? [`${this.#nameOf(array.slot)}[${array.count.text(this.#nameOf)}]`] : [])].join(' '),
      ];
    }
    const until = part.kind === 'until' && part.closing !== undefined ? ` until "${part.closing}"` : '';
    const heading =
      part.kind === 'choice'
        ? 'one of:'
        : part.kind === 'repeat'
          ? `${part.count.text(this.#nameOf)} times:`
          : `up to ${this.#mostLines} times${until}:`;
    const inner = (part.kind === 'choice' ? part.lines : part.body).flatMap((one) => this.#linesOf(one));
    return inner.length === 1 ? [`${heading} ${inner[0]}`] : [heading, ...inner.map((line) => `  ${line}`)];
  }
}

/** A draft format for these inputs, with the bounds that they show. Throws a UsageError if no common layout fits. */
export function inferFormat(samples: readonly Sample[]): string {
  const bySize = samples
    .map((sample) => ({ sample, size: sizeBytesOf(sample.input) }))
    .sort((a, b) => a.size - b.size)
    .map(({ sample }) => sample);
  const guessing = bySize
    .slice(0, MAX_GUESSING_SAMPLES)
    .filter(({ input }, index) => index < MIN_GUESSING_SAMPLES || sizeBytesOf(input) <= MAX_GUESSING_SAMPLE_BYTES)
    .map(startOf);
  for (;;) {
    const layout = simplestLayout(guessing);
    if (!layout?.length)
      throw new UsageError('no common layout fits all of these inputs; write the format by hand', 'input');
    const seen = new Map<Slot, Seen>();
    const observe: Observer = (slot, word, progress) => {
      if (!seen.has(slot)) seen.set(slot, new Seen());
      seen.get(slot)?.add(word, progress);
    };
    let mostLines = 1;
    const misfit = bySize.find((sample) => {
      const progress = startOf(sample);
      mostLines = Math.max(mostLines, progress.lines.length);
      return !readParts(layout, progress, undefined, observe) || progress.at < progress.lines.length;
    });
    if (!misfit) return new Draft(seen, mostLines).text(layout);
    guessing.push(startOf(misfit));
  }
}
