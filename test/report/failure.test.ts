import { expect, test } from 'vitest';
import { lines } from '../../checkers/lines.ts';
import { textBytes } from '../../src/core/bytes.ts';
import { describeFailure } from '../../src/exec/failure.ts';
import { failureLines, isPartlyShown } from '../../src/report/failure.ts';
import { githubAnnotations } from '../../src/report/github.ts';
import { failureCard } from '../../src/report/html/failure.ts';
import { PLAIN } from '../../src/report/style.ts';
import { reportOf, submissionOf } from '../support/reports.ts';

function resultOf(input, answer, printed, more = {}) {
  const [test, output] = [{ name: '1', input: textBytes(input), answer: textBytes(answer) }, textBytes(printed)];
  const failure = describeFailure(test, output, lines({ ...test, output }).difference);
  return { name: '1', verdict: 'WA', cpuMs: 1, wallMs: 1, memoryKiB: 1, failure, ...more };
}

const shown = async (result) => (await failureLines(result, PLAIN)).join('\n');
const numbers = (count, separator) => Array.from({ length: count }, (_, index) => index + 1000).join(separator);

test.each(['1\n5\n3\n', '1\n\n3\n'])('the output %j is shown alike with CRLF', async (output) => {
  const shownFor = (printed) => shown(resultOf('a\n', '1\n2\n3\n', printed));
  expect(await shownFor(output.replaceAll('\n', '\r\n'))).toBe(await shownFor(output));
});

test('a small failure is shown whole, with the difference in its place', async () => {
  const result = resultOf('a\nb\nc\nd\ne\nf\ng\n', '1\n2\n3\n', '1\n5\n3\n', { stderr: numbers(30, '\n') });
  const text = await shown(result);
  expect(text).toContain(`          g
expected  1
          2
          3
actual    1
          5
          ^ first difference, on line 2
          3
stderr    1000
`);
  expect(text.match(/10\d\d/g)).toHaveLength(30);
  expect(isPartlyShown(result, PLAIN)).toBe(false);
});

test('long lines are continued within 80 columns, and lose nothing', async () => {
  const text = await shown(resultOf(numbers(300, ' '), numbers(40, ' '), `${numbers(39, ' ')} 7`));
  expect(Math.max(...text.split('\n').map(({ length }) => length))).toBeLessThanOrEqual(80);
  const [input] = text.split('\nexpected');
  expect(input.replace(/^input +/, '').replace(/\n +\.\.\./g, '')).toBe(numbers(300, ' '));
});

test.each([
  ['1\n2\n', '1\n', 'actual    1\n          (end of file)\n'],
  ['1\n2\n', '1', 'expected  1\n          2\nactual    1'],
  ['1\n', '1\n2\n3\n', 'actual    1\n          2\n          ^ first difference, on line 2\n          3'],
])('the answer %j and the output %j keep all their lines', async (answer, printed, part) => {
  expect(await shown(resultOf('', answer, printed))).toContain(part);
});

test('a large part is cut, and leaves the small ones whole', async () => {
  const result = resultOf(numbers(9, '\n'), '7\n2\n', numbers(999, '\n'));
  const text = await shown(result);
  expect(text).toContain('1008\nexpected  7\n          2\nactual    1000\n');
  expect(text).toContain('the output 999 lines');
  expect(result.failure.actual.text).toHaveLength(1024);
  expect(isPartlyShown(result, PLAIN)).toBe(true);
});

const diagnosis = {
  kind: 'overflow',
  file: 'a.cpp',
  line: 12,
  message: '<b>\x1b[2J',
  source: 'x = a<b>c; // ##[error]',
};

test('a diagnosis is text in a terminal and in the page', async () => {
  const result = resultOf('', '1', '2', { diagnosis });
  expect(await shown(result)).toContain('cause     a.cpp:12: <b>\\x1b[2J\n          12 | x = a<b>c; // #\\x23[error]');
  expect(failureCard(result, '', '', 'f').source).toMatch(/a\.cpp:12: &#60;b&#62;.*x = a&#60;b&#62;c/);
});

test("GitHub's annotation is on the line to blame", async () => {
  const submission = { ...submissionOf('a', ['WA']), tests: [resultOf('', '1', '2', { diagnosis })] };
  expect(await githubAnnotations(reportOf([submission]), '.')).toMatch(/^::error file=a\.cpp,line=12,title=/);
});
