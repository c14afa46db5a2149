import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { judge, listen, openProblem } from '../../src/index.ts';
import { endWithTest, tilejudge } from '../support/cli.ts';
import { folderWith } from '../support/files.ts';

const TASK = {
  name: 'A. Twice',
  url: 'https://judge.example/1/A',
  interactive: false,
  memoryLimit: 64,
  timeLimit: 1500,
  tests: [
    { input: '2\n', output: '4\n' },
    { input: '5\n', output: '10\n' },
  ],
  input: { type: 'stdin' },
  output: { type: 'stdout' },
};

/** Resolves with the status, as the extension's own request would. */
function post(port, body, headers = {}, method = 'POST') {
  const usual = { 'content-type': 'application/json', origin: 'chrome-extension://abc' };
  return new Promise((resolve, reject) => {
    request({ host: '127.0.0.1', port, method, headers: { ...usual, ...headers } }, ({ statusCode }) =>
      resolve(statusCode),
    )
      .on('error', reject)
      .end(typeof body === 'string' ? body : JSON.stringify(body));
  });
}

async function listening(files = {}) {
  vi.stubEnv('TILEJUDGE_CONFIG_DIR', folderWith());
  onTestFinished(() => void vi.unstubAllEnvs());
  const folder = folderWith(files);
  const [problems, notices] = [[], []];
  const { port, close } = await listen({
    folder,
    port: 0,
    onProblem: (problem) => problems.push(problem),
    onEvent: ({ message }) => notices.push(message),
  });
  onTestFinished(close);
  return { folder, port, problems, notices, send: (changes = {}) => post(port, { ...TASK, ...changes }) };
}

test('a contest becomes folders that can be judged at once', async () => {
  const { folder, send } = await listening({ 'template.sh': 'read n; echo $((2*n))' });
  const files = { input: { type: 'file', fileName: 'input.txt' }, output: { type: 'file', fileName: 'output.txt' } };
  expect(await Promise.all([send(), send({ name: 'B - Files', ...files })])).toEqual([200, 200]);
  const report = await judge({ programs: [join(folder, 'a/a.sh')] });
  expect(report).toMatchObject({
    testCount: 2,
    limits: { timeMs: 1500, memoryKiB: 65_536 },
    submissions: [{ verdict: 'AC' }],
  });
  expect(await openProblem(join(folder, 'b'))).toMatchObject({ title: 'B - Files', io: 'input.txt,output.txt' });
});

test('nothing is overwritten: the same problem changes nothing, and another gets a new name', async () => {
  const { folder, send, problems } = await listening({ 'template.c': '', a: 'a binary' });
  await send();
  writeFileSync(join(folder, 'a-2/a.c'), 'my work');
  await send();
  await send({ url: 'https://judge.example/2/A' });
  expect(problems.map((problem) => [problem.folder.slice(folder.length + 1), problem.isNew])).toEqual([
    ['a-2', true],
    ['a-2', false],
    ['a-3', true],
  ]);
  expect(['a', 'a-2/a.c'].map((name) => readFileSync(join(folder, name), 'utf8'))).toEqual(['a binary', 'my work']);
});

test.each([
  ['C2. Hard Version', 'c2'],
  ['P1379 八数码难题', 'p1379'],
  ['Problem 1. Milk', '1'],
  ['A Plus B', 'a-plus-b'],
  ['八数码', '八数码'],
  ['../up/$(x)', 'up-x'],
  ['x\nio: y # "z"', 'x-io-y-z'],
  ['...', 'problem'],
  ['CON', 'con-problem'],
  ['long'.repeat(999), 'long'.repeat(10)],
])('name %# is only text', async (name, wanted) => {
  const { folder, send } = await listening();
  await send({ name, url: 'u\nio: y' });
  expect(readdirSync(folder)).toEqual([wanted]);
  expect((await openProblem(join(folder, wanted))).io).toBeUndefined();
});

test('what cannot be judged as it is sent is left out, with a note', async () => {
  const { folder, send, problems } = await listening();
  await send({ interactive: true, timeLimit: null, memoryLimit: null });
  await send({ name: 'B. Up', input: { type: 'file', fileName: '../x' } });
  expect(problems.map(({ notes }) => notes.length)).toEqual([1, 1]);
  expect(readdirSync(join(folder, 'a')).sort()).toEqual(['dialogues', 'problem.yaml']);
  expect((await openProblem(join(folder, 'a'))).limits.timeMs).toBe(1000);
  expect((await openProblem(join(folder, 'b'))).io).toBeUndefined();
});

test("a page's request and a bad one write nothing, and the next one is taken", async () => {
  const { folder, port, send, notices } = await listening();
  const statuses = [
    await post(port, TASK, { origin: 'https://page.example' }),
    await post(port, TASK, { origin: 'null' }),
    await post(port, TASK, { host: 'page.example' }),
    await post(port, TASK, { 'content-type': 'text/plain' }),
    await post(port, '', {}, 'OPTIONS'),
    await post(port, '{'),
    await send({ tests: [{ input: 1 }] }),
  ];
  expect(statuses).toEqual([403, 403, 403, 415, 405, 400, 400]);
  // The server may close the connection while the client is still writing.
  await send({ url: 'x'.repeat(33 << 20) }).catch(() => {});
  await expect.poll(() => notices.at(-1)).toContain('larger than 32 MiB');
  expect(readdirSync(folder)).toEqual([]);
  expect(await send()).toBe(200);
});

test('bad options are refused', async () => {
  const { port } = await listening();
  await expect(listen({ port })).rejects.toThrow(`port ${port} is in use`);
  await expect(listen({ port: 0, prot: 1 })).rejects.toThrow('no option "prot"');
  await expect(listen({ port: 0, template: 'absent.cpp' })).rejects.toThrow('cannot read absent.cpp');
});

test('the command names each problem, until Ctrl-C', async () => {
  const cwd = folderWith({ 't.java': '' });
  const running = tilejudge(['listen', 'round', '--port', '0', '--template', 't.java'], { cwd, timeout: 60_000 });
  endWithTest(running);
  const port = await new Promise((resolve) =>
    running.stderr.once('data', (text) => resolve(/port (\d+)/.exec(text)?.[1])),
  );
  await post(Number(port), TASK);
  running.kill('SIGINT');
  expect(await running).toMatchObject({ exitCode: 130, stdout: 'round/a/Main.java  A. Twice (2 samples)\n' });
  expect(existsSync(join(cwd, 'round/a/tests/sample2.out'))).toBe(true);
});
