import { describe, expect, test } from 'vitest';
import { check, formatReport } from '../../src/index.ts';
import { cProgram, hasLinuxBackend } from '../support/judging.ts';
import { problemWith, testFiles } from '../support/problems.ts';

const SUBTASKS = `subtasks:
  - { name: sample, points: 0, tests: s1 }
  - { name: small, points: 40, tests: s* }
  - { name: large, points: 60, tests: l*, dependsOn: small }`;
const upTo = (most, otherwise = 'echo 0') => `read n; if [ $n -le ${most} ]; then echo $n; else ${otherwise}; fi`;
const TESTS = testFiles({ s1: [1, 1], s2: [2, 2], l1: [30, 30], l2: [40, 40] });

function checked(declarations, files = { 'solutions/b.sh': upTo(2) }) {
  return check({ problem: problemWith(`solutions: ${declarations}\n${SUBTASKS}`, { ...TESTS, ...files }) });
}
const findingsOf = ({ steps }) => steps.flatMap(({ findings }) => findings.map(({ message }) => message));

describe('a declared solution', () => {
  test.each([
    ['score: 40', undefined],
    ['score: 30..50, solves: [small], verdicts: [wa, RE]', undefined],
    ['solves: sample small', undefined],
    ['score: 41', 'scores 40, but is declared to score 41'],
    ['score: 0..39.5', 'scores 40, but is declared to score 0 to 39.5'],
    ['solves: []', 'solves subtask small, which it is declared not to'],
    ['solves: [small, large]', 'does not solve subtask large, as it is declared to: it gets WA'],
    ['verdicts: [TLE, RE], score: 40', 'gets WA on test l1, where only TLE or RE or AC is declared'],
  ])('with %s', async (declaration, breach) => {
    const report = await checked(`{ b.sh: { ${declaration} } }`);
    expect([report.status, ...findingsOf(report)]).toEqual(
      breach ? [1, expect.stringContaining(`b.sh ${breach}`)] : [0],
    );
  });

  test.each([
    ['score: 40', expect.objectContaining({ solution: 'b.sh', test: expect.stringMatching(/^s/) })],
    ['score: 0..40', null],
  ])('with %s bounds the time limit only by the runs that it needs', async (declaration, suggested) => {
    expect((await checked(`{ b.sh: { ${declaration} } }`)).suggestedLimit).toEqual(suggested);
  });

  test('is found in a folder or beside problem.yaml, and keeps its folder’s verdict unless it is given others', async () => {
    const report = await checked(
      '{ a.sh: {score: 40}, b.sh: {verdicts: RE}, c.sh: {score: 0}, d.sh: {score: 0}, solutions/e.c: {score: 0} }',
      {
        'solutions/TLE/a.sh': upTo(2),
        'solutions/WA/b.sh': upTo(2, 'exit 1'),
        'solutions/partial/c.sh': upTo(1),
        'd.sh': upTo(0),
        'solutions/e.c': 'no C',
      },
    );
    expect(report.solutions.map(({ name, asDeclared }) => [name, asDeclared])).toEqual([
      ['TLE/a.sh', false],
      ['WA/b.sh', true],
      ['partial/c.sh', true],
      ['d.sh', true],
      ['e.c', false],
    ]);
  });

  test.each([
    ['{ x.sh: {score: 1} }', 'solutions.x.sh: there is no x.sh'],
    ['{ a.sh: {score: 1} }', /write solutions.RE.a\.sh or solutions.WA.a\.sh/],
    ['{ ../..: {score: 1} }', 'lies outside'],
    ['{ WA/a.sh: {score: 1}, solutions/WA/a.sh: {score: 2} }', 'declared twice'],
    ['{ WA/a.sh: {solves: huge} }', 'solves: no subtask is named huge'],
    ['{ WA/a.sh: {score: 9..1} }', '"9..1" is neither'],
    ['{ WA/a.sh: {verdicts: [JE]} }', '"JE" is not one of'],
    ['{ WA/a.sh: {} }', 'give a score'],
    ['[a.sh]', ':2: solutions: expected keys and values'],
  ])('is refused as %s', async (declarations, message) => {
    await expect(checked(declarations, { 'solutions/WA/a.sh': '', 'solutions/RE/a.sh': '' })).rejects.toThrow(message);
  });

  test('is shown by subtask, and named if only one test catches it', async () => {
    const report = await checked('{ b.sh: {score: 40}, c.sh: {score: 0} }', {
      'solutions/AC/a.sh': 'cat',
      'solutions/b.sh': upTo(2),
      'solutions/c.sh': 'read n; [ $n != 2 ] && echo $n',
    });
    expect(
      report.solutions.map(({ subtasks, onlyCaughtBy }) => [subtasks.map(({ score }) => score), onlyCaughtBy]),
    ).toEqual([
      [[0, 40, 60], undefined],
      [[0, 40, 0], undefined],
      [[0, 0, 0], 's2'],
    ]);
    const text = await formatReport(report);
    expect(text).toMatch(/by subtask +sample \(0\) +small \(40\) +large \(60\)\n/);
    expect(text).toMatch(/\nb\.sh +0 AC +40 AC +0 WA\nc\.sh +0 AC +0 RE +0 blocked\n/);
    expect(text).toContain('only test s2 catches c.sh');
  });
});

test.runIf(hasLinuxBackend)('a time limit is suggested even where the present one stops the solution', async () => {
  const files = { 'solutions/AC/a.c': cProgram('burn(205); puts("1");'), ...testFiles({ a: [1, 1] }) };
  const problem = problemWith('limits: {time: 50ms}', files);
  const report = await check({ problem });
  expect(report).toMatchObject({ status: 1, suggestedLimit: { timeMs: 500, solution: 'AC/a.c', test: 'a' } });
  expect(await formatReport(report)).toContain('Suggested time limit: 500 ms');
  expect((await check({ problem, timeFactor: 2 })).suggestedLimit.timeMs).toBe(300);
  expect((await check({ problem, juryTimeMs: 100 })).suggestedLimit).toBeNull();
});
