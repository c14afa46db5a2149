import type { WorkOptions } from '../../core/events.ts';
import type { GeneratorCall, ProgramSource } from '../../core/program.ts';
import { seededRandom } from '../../core/sequences.ts';
import { shownPath } from '../../core/shown-path.ts';
import { isNative } from '../../exec/host.ts';
import type { Jury, JuryProgram } from '../../exec/jury.ts';
import type { Descent } from '../descent.ts';
import { type GeneratedInput, generated, type InputGenerator } from '../generator.ts';
import type { Draw } from '../input.ts';

/** Seeds are positive and fit a signed 32-bit int. */
const MAX_SEED = 2 ** 31 - 1;
const FIRST_PASS_SIZES = 8;
/** Shrinking ends when this many other seeds and sizes give no smaller failure. */
const TRIES_PER_STEP = { quickStart: 600, slowStart: 40 };
/** Where cutting follows, it does far more for a large input, and must be left the budget. */
const BEFORE_CUTTING = { bytesPerStep: 500_000, leastTries: 8 };

export interface CallSite extends WorkOptions {
  /** Whether the validator and the reference do. */
  readonly startsQuickly: boolean;
  readonly willCut: boolean;
  readonly maxSize: number;
}

/** A generator, and the arguments that it is given. */
interface Invocation {
  readonly generator: JuryProgram;
  readonly path: string;
  readonly isSized?: boolean;
  readonly args: (seed: number, size: number) => readonly string[];
}

/** Passes from small to large, each reaching twice as far as the last, so that small inputs keep their share. */
function* growingSizes(maxSize: number, spreadOver: number | undefined): Generator<number> {
  for (let reach = FIRST_PASS_SIZES; ; reach *= 2) {
    const largest = spreadOver ? maxSize : Math.min(reach, maxSize);
    const steps = spreadOver ?? Math.min(largest, 100);
    for (let step = 1; step <= steps; step++) yield Math.ceil((step * largest) / steps);
  }
}

function generatorOf(seeded: readonly Invocation[], fixed: readonly Invocation[], site: CallSite): InputGenerator {
  const isQuick = site.startsQuickly && seeded.every(({ generator }) => isNative(generator.executor));
  const usualTries = isQuick ? TRIES_PER_STEP.quickStart : TRIES_PER_STEP.slowStart;
  let isUnrepeatable = false;

  function make(invocation: Invocation, seed: number, size: number): Promise<GeneratedInput> {
    const args = invocation.args(seed, size);
    const output = (): Promise<Buffer> => invocation.generator.output(args);
    async function stepDown(descent: Descent<GeneratedInput>): Promise<boolean> {
      if (!isUnrepeatable && !(await generated(output, {})).bytes[0].equals(descent.best.input.bytes[0])) {
        isUnrepeatable = true;
        const message = `${invocation.path} prints different inputs for one seed, so a replay will differ. Seed it with its first argument.`;
        site.onEvent?.({ type: 'notice', message });
      }
      return descent.moveToFirst(smallerThan(descent.best.input, seed, size));
    }
    return generated(output, {
      origin: [invocation.path, ...args].join(' '),
      size: invocation.isSized ? size : undefined,
      stepDown,
    });
  }

  /** Sizes rise by a constant ratio, so the smallest get the most seeds. */
  function* smallerThan(best: GeneratedInput, seed: number, size: number): Generator<Draw<GeneratedInput>> {
    const affordable = Math.max(BEFORE_CUTTING.leastTries, BEFORE_CUTTING.bytesPerStep / best.bytes[0].length);
    const tries = site.willCut ? Math.min(usualTries, affordable) : usualTries;
    const random = seededRandom(seed);
    for (let turn = 0; turn < tries && seeded.length > 0; turn++) {
      const [invocation, otherSeed, otherSize] = [
        seeded[random(seeded.length)],
        1 + random(MAX_SEED),
        Math.floor((size + 1) ** (turn / tries)),
      ];
      yield async () => {
        const made = await make(invocation, otherSeed, otherSize);
        return made.fault || made.bytes[0].length < best.bytes[0].length ? made : undefined;
      };
    }
  }

  return {
    identity: [...fixed, ...seeded].map(({ generator, args }) => [generator.built.digest(), args(0, 0)]),
    *draws(searchSeed, spreadOver) {
      const random = seededRandom(searchSeed);
      for (const invocation of fixed) yield () => make(invocation, 1, 1);
      if (seeded.length === 0) return;
      for (const size of growingSizes(site.maxSize, spreadOver)) {
        const [invocation, seed] = [seeded[random(seeded.length)], 1 + random(MAX_SEED)];
        yield () => make(invocation, seed, size);
      }
    },
  };
}

/** The user's generator, called with a seed and a size. */
export async function sizedCalls(jury: Jury, source: ProgramSource, site: CallSite): Promise<InputGenerator> {
  const generator = await jury.start('generator', source);
  return generatorOf(
    [{ generator, path: shownPath(source.path), isSized: true, args: (seed, size) => [`${seed}`, `${size}`] }],
    [],
    site,
  );
}

/** A problem's generators, with their own arguments: once where they take no seed, and else with ever new seeds. */
export async function problemCalls(
  jury: Jury,
  calls: readonly GeneratorCall[],
  site: CallSite,
): Promise<InputGenerator> {
  const seeded: Invocation[] = [];
  const fixed: Invocation[] = [];
  for (const { program, args = [], seeded: takesSeed } of calls) {
    const base = { generator: await jury.start('generator', program), path: shownPath(program.path) };
    if (takesSeed) seeded.push({ ...base, args: (seed) => args.with(0, `${seed}`) });
    else fixed.push({ ...base, args: () => args });
  }
  return generatorOf(seeded, fixed, site);
}
