import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runTrials } from '../../src/commands/doctor/trials.ts';
import { doctor, openHost } from '../../src/index.ts';
import { portableBackend } from '../../src/runner/portable.ts';
import { supervise } from '../../src/runner/supervisor.ts';
import { tilejudge, tilejudgeJson } from '../support/cli.ts';
import { folderWith } from '../support/files.ts';
import { hasSandbox } from '../support/judging.ts';
import { pretendLoad } from '../support/load.ts';

const languagesFile = (entries) => join(folderWith({ 'l.yaml': `formatVersion: 1\nlanguages:\n${entries}` }), 'l.yaml');

test('finds the tools, and gets every known verdict', async () => {
  const { report, exitCode } = await tilejudgeJson(['doctor', 'c', 'javascript']);
  expect(report.languages).toMatchObject([
    { id: 'c', status: 'works', tool: expect.stringMatching(/cc|clang/), version: expect.stringMatching(/\d/) },
    { id: 'javascript', status: 'works', version: `Node.js ${process.versions.node}` },
  ]);
  const outcomes = ['AC', 'WA', 'TLE', 'MLE', 'OLE', 'RE', 'AC', 'CE', 'AC', ...(hasSandbox ? ['refused'] : [])];
  expect(report.trials.map(({ actual }) => actual)).toEqual(outcomes);
  expect([exitCode, report.cache]).toEqual([0, { path: process.env.TILEJUDGE_CACHE_DIR }]);
});

test('shows up a back end that holds no limit on memory, and a sandbox that is only claimed', async () => {
  const runner = supervise(await portableBackend('of a test', false));
  const host = {
    ...(await openHost()),
    runner: async () => ({ ...runner, info: { ...runner.info, sandboxed: true } }),
  };
  pretendLoad(0, 0);
  expect(await runTrials('.c', host)).toEqual(
    expect.arrayContaining([
      // Wall time decides here, so a busy machine may make it TLE.
      expect.objectContaining({ expected: 'MLE', actual: expect.stringMatching(/^(AC|TLE)$/) }),
      expect.objectContaining({ expected: 'refused', actual: 'written' }),
    ]),
  );
});

test('with no compiler it says what to install, tries nothing and fails', async () => {
  const folder = folderWith({ file: '' });
  const args = ['doctor', 'c', '--languages-file', languagesFile('  c: { tools: [no-such-cc] }')];
  const { stdout, exitCode } = await tilejudge(args, { env: { TILEJUDGE_CACHE_DIR: join(folder, 'file') } });
  expect(stdout).toMatch(
    /cannot be written.*missing +C\n +C needs no-such-cc.*Install GCC.*No verdict could be tried/s,
  );
  expect(exitCode).toBe(1);
});

test('a language whose right program is rejected is broken', async () => {
  const entries = "  c: { tools: [no-such-cc] }\n  javascript: { run: ['{node}', --version] }";
  const report = await doctor({ languages: ['javascript', 'c'], languagesFile: languagesFile(entries) });
  expect(report.languages[0]).toMatchObject({ status: 'broken', message: expect.stringContaining('got WA') });
  await expect(doctor({ languages: ['cobol'] })).rejects.toThrow('unknown language "cobol"');
});
