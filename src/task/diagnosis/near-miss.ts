// An output that is wrong only in a way that can be named. Each hint is true of the whole output.
import { builtInChecker } from '../../../checkers/index.ts';
import { type ByteSource, readText } from '../../core/bytes.ts';
import type { Difference } from '../../core/checker.ts';
import type { TestCase } from '../../core/test.ts';
import { KIB } from '../../core/units.ts';
import type { Failure } from '../../report/schema/common.ts';

/** Every wrong answer is looked at, so only the checkers, which stream, get larger ones. */
const MAX_COMPARED_BYTES = 256 * KIB;
const MAX_QUOTED_CHARACTERS = 30;
const INTEGER = /^-?\d{1,20}$/;
const LETTER = /\p{L}/u;

/** Whether the first difference is inside a word, and is not one of letter case. That spares two passes over the output. */
function differsInWord({ expected, actual }: Difference): boolean {
  const [wanted, found] = [expected, actual].map(({ after }) => /^[!-~]*/.exec(after)?.[0].toLowerCase() ?? '');
  return !wanted.startsWith(found) && !found.startsWith(wanted);
}

function laxerChecker({ input, answer }: TestCase, output: ByteSource, failure: Failure): string | undefined {
  const { expected, difference } = failure;
  const passes = (name: string): boolean => builtInChecker(name)?.({ input, answer, output }).verdict === 'AC';
  if (!difference || !differsInWord(difference)) {
    if (passes('tokens')) return 'Only the whitespace differs: the output would pass with --checker tokens.';
    if (passes('ignore-case')) return 'Only the letter case differs: the output would pass with --checker ignore-case.';
  }
  // A large integer that is off by one is within the tolerance too.
  const hasDecimals = /\d\.\d/.test(expected.text);
  return hasDecimals && passes('float')
    ? 'The numbers agree to 1e-6: the output would pass with --checker float.'
    : undefined;
}

function wrappedTo32Bits(answer: string, output: string): string | undefined {
  const [wanted, found] = [answer, output].map((text) => text.trim().split(/\s+/));
  const differing = wanted.map((token, index) => [token, found[index]]).filter(([a, b]) => a !== b);
  if (wanted.length !== found.length || differing.length === 0) return undefined;
  const isWrapped = differing.every(([a, b]) => {
    if (!INTEGER.test(a) || !INTEGER.test(b) || BigInt(a) === BigInt(b)) return false;
    return [BigInt.asIntN(32, BigInt(a)), BigInt.asUintN(32, BigInt(a))].includes(BigInt(b));
  });
  const [[right, printed]] = differing;
  return isWrapped ? `The output is the answer wrapped to 32 bits: ${right} became ${printed}.` : undefined;
}

/** The words that `line` has around `core`, if they can only be a label: "not " before "possible" is none. */
function labelAround(line: string, core: string): string | undefined {
  const isNumeric = !LETTER.test(core);
  if (line.endsWith(core)) {
    const label = line.slice(0, -core.length);
    if (LETTER.test(label) && (isNumeric ? /[\s:=>：]$/ : /[:=>：]\s*$/).test(label)) return label.trim();
  }
  const unit = isNumeric && line.startsWith(`${core} `) ? line.slice(core.length) : '';
  return /^[\p{L}\s.]+$/u.test(unit) ? unit.trim() : undefined;
}

/** The first piece of text that `longer` adds to `shorter`, if it adds only lines of remarks, or only labels and prompts. */
function addedText(longer: readonly string[], shorter: readonly string[], byLabels: boolean): string | undefined {
  const isNumeric = !shorter.some((line) => LETTER.test(line));
  // Beside a labelled number, another number may be the real answer.
  const isRemark = (line: string): boolean =>
    LETTER.test(line) && (isNumeric || /[:=]/.test(line)) && !(byLabels && /\d/.test(line));
  let added: string | undefined;
  let matchedCount = 0;
  for (const line of longer) {
    const wanted = shorter.at(matchedCount);
    const label = byLabels && wanted !== undefined ? labelAround(line, wanted) : undefined;
    if (line === wanted || label !== undefined) matchedCount++;
    else if (!isRemark(line)) return undefined;
    if (line !== wanted) added ??= label ?? line;
  }
  return shorter.length > 0 && matchedCount === shorter.length ? added : undefined;
}

function labelled(answer: string, output: string): string | undefined {
  const [wanted, found] = [answer, output].map((text) => text.split('\n').flatMap((line) => line.trim() || []));
  const quoted = (text: string): string =>
    `"${text.length > MAX_QUOTED_CHARACTERS ? `${text.slice(0, MAX_QUOTED_CHARACTERS)}...` : text}"`;
  const extra = addedText(found, wanted, false) ?? addedText(found, wanted, true);
  if (extra)
    return `The output is the answer with more text, such as ${quoted(extra)}. Only standard error may have such text.`;
  const missing = wanted.length === found.length && addedText(wanted, found, true);
  return missing ? `The output is the answer without its labels, such as ${quoted(missing)}.` : undefined;
}

/** For an output that a comparison with the answer has rejected. */
export function nearMiss(test: TestCase, output: ByteSource, failure: Failure): string | undefined {
  const byChecker = laxerChecker(test, output, failure);
  if (byChecker || Math.max(failure.expected.sizeBytes, failure.actual.sizeBytes) > MAX_COMPARED_BYTES)
    return byChecker;
  const [answer, printed] = [readText(test.answer), readText(output)];
  return wrappedTo32Bits(answer, printed) ?? labelled(answer, printed);
}
