// What a user on Windows meets apart from limits: finding tools, code pages, wildcards and line ends.
import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { folderWith } from '../support/files.ts';
import { buildExe, node, PACKAGE, tilejudge, tilejudgeJson, UNDER_WINE, windowsPath } from './support.ts';

const TESTS = { 'tests/1.in': '3\n', 'tests/1.out': '是\n' };
const YES = '#include <stdio.h>\nint main(void) { puts("是"); }\n';
const ROOMY = ['--time-limit', '10s'];

const verdictsOf = ({ report }) => report.submissions.map(({ program, verdict }) => `${program} ${verdict}`);
const wineSetting = async (name) => (await execa('bash', ['-c', `source .ci/wine-settings; echo "$${name}"`])).stdout;

/** Wine sets TEMP by itself, so it is changed from inside. */
function withTemp(temp, args, place) {
  const command = windowsPath(join(PACKAGE, 'dist/bin/tilejudge.cjs'));
  const script = `process.env.TEMP = process.env.TMP = process.argv[1]; process.argv[1] = process.argv.splice(2, 1)[0]; require(process.argv[1])`;
  return node(['-e', script, windowsPath(temp), command, ...args], place);
}

test.for([
  { codePage: '1252', locale: 'en_US' },
  { codePage: '936', locale: 'zh_CN' },
  { codePage: '65001', locale: 'hi_IN' },
])('Chinese names, TEMP and output, and wildcards, on code page $codePage', async ({ codePage, locale }) => {
  const cwd = folderWith({
    ...TESTS,
    '班/甲/题.c': `${YES}// ${locale}`,
    '班/乙/题.py': 'print("是")',
    '临时/kept': '',
  });
  const env = { WINE_LOCALE: `${locale}.UTF-8` };
  if (UNDER_WINE) {
    const asked = "console.log(String(require('koffi').load('kernel32.dll').func('uint32_t GetACP()')()))";
    expect((await node(['-e', asked], { cwd: PACKAGE, env })).stdout).toBe(codePage);
  }
  const args = ['judge', '班\\*\\题.*', '--tests', 'tests', '--checker', 'exact', '--json', ...ROOMY];
  const { stdout } = await withTemp(join(cwd, '临时'), args, { cwd, env });
  expect(verdictsOf({ report: JSON.parse(stdout) })).toEqual(['班\\乙\\题.py AC', '班\\甲\\题.c AC']);
  expect(readdirSync(join(cwd, '临时'))).toEqual(['kept']);
});

test("a python3.exe that only advertises the Store is passed over, and the current folder's is never run", async () => {
  const stub = '#include <stdio.h>\nint main(int, char **v) { fopen(MARK, "w"); return 9009; }';
  const cwd = folderWith({ ...TESTS, 'a.py': 'print([1][int(input())])', 'stub.cpp': stub, 'store/kept': '' });
  for (const [exe, mark] of [
    ['store/python3.exe', 'asked'],
    ['python3.exe', 'planted'],
  ]) {
    await buildExe(cwd, 'stub.cpp', exe, ['-static', `-DMARK=${JSON.stringify(windowsPath(join(cwd, mark)))}`]);
  }
  const [name, path] = UNDER_WINE ? ['WINEPATH', await wineSetting('WINEPATH')] : ['PATH', process.env.PATH];
  const env = { [name]: `${windowsPath(join(cwd, 'store'))};${path}` };
  const { report } = await tilejudgeJson(['judge', 'a.py', '--tests', 'tests', ...ROOMY], { cwd, env });
  expect(report.submissions[0].tests[0]).toMatchObject({ verdict: 'RE', diagnosis: { file: 'a.py', line: 1 } });
  expect(readdirSync(cwd).filter((file) => /asked|planted/.test(file))).toEqual(['asked']);
});

test.runIf(UNDER_WINE)(
  "Dev-C++'s or LemonLime's old compiler is found off PATH, and gets a standard that it knows",
  async () => {
    const tools = join(await wineSetting('wine_home'), 'tools');
    const place = { cwd: folderWith({ ...TESTS, 'a.c': YES }), env: { WINEPATH: windowsPath(tools) } };
    const judged = () => tilejudge(['judge', 'a.c', '--tests', 'tests', ...ROOMY], place);
    const works = { exitCode: 0, stderr: expect.stringContaining('builds as gnu11') };
    expect(await judged()).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('with Dev-C++') });

    const mingw = join(await wineSetting('WINEPREFIX'), 'drive_c/Program Files (x86)/Dev-Cpp/MinGW64');
    const uninstall = () => rmSync(dirname(mingw), { recursive: true, force: true });
    onTestFinished(uninstall);
    mkdirSync(dirname(mingw));
    symlinkSync(join(tools, 'Library/mingw-w64'), mingw);
    expect(await judged()).toMatchObject(works);
    uninstall();

    const reg = (...words) => execa('.ci/wine', ['reg', ...words, '/f']);
    const key = 'HKCU\\Software\\LemonLime\\lemon\\v1.2\\CompilerSettings\\2';
    await reg('add', key, '/v', 'CompilerLocation', '/d', `Z:${tools}/Library/mingw-w64/bin/g++.exe`);
    onTestFinished(async () => void (await reg('delete', 'HKCU\\Software\\LemonLime')));
    expect(await judged()).toMatchObject(works);
  },
);

test("C reads and prints as the standard says, and not as Microsoft's old library does", async () => {
  const source = (type, format) =>
    `#include <stdio.h>\nint main(void) { ${type} x; scanf("%${format}", &x); printf("%.1${format}", x); }`;
  const cwd = folderWith({
    'a.c': source('long double', 'Le'),
    'b.cpp': source('double', 'le'),
    ...TESTS,
    'tests/1.out': '3.0e+00',
  });
  const judged = await tilejudgeJson(['judge', 'a.c', 'b.cpp', '--tests', 'tests', ...ROOMY], { cwd });
  expect(verdictsOf(judged)).toEqual(['a.c AC', 'b.cpp AC']);
});

test('it works in a console that has no title', async () => {
  const script = `const { spawnSync } = require('node:child_process');
    console.log(spawnSync(process.execPath, [process.argv[1], 'problems'], { windowsHide: true }).status);`;
  expect((await node(['-e', script, windowsPath(join(PACKAGE, 'dist/bin/tilejudge.cjs'))])).stdout).toBe('0');
});

test('a new problem is generated, exported and judged, with LF in its tests', async () => {
  // The part of testlib.h that matters here: on Windows it demands CRLF unless FOR_LINUX is defined.
  const testlib = '#ifdef FOR_LINUX\n#define REJECTS_LF 0\n#else\n#define REJECTS_LF 1\n#endif\n';
  const cwd = folderWith({ 'testlib.h': testlib, 'v.cpp': '#include "testlib.h"\nint main() { return REJECTS_LF; }' });
  const run = async (...args) => {
    const { exitCode, stderr } = await tilejudge(args, { cwd });
    expect(exitCode, stderr).toBe(0);
  };
  await run('new', '题');
  await run('gen', '-p', '题', '--count', '2', '--validator', 'v.cpp');
  expect(readFileSync(join(cwd, '题/tests/001.out'), 'utf8')).toMatch(/^-?\d+\n$/);
  await run('export', '-p', '题', '--format', 'hydro', '--out', '包.zip');
  await run('judge', '题\\solutions\\AC\\main.cpp', '-p', '包.zip', '--no-sandbox', ...ROOMY);
});

test("a contest under NOI's rules counts static arrays, and writes its pages", async () => {
  const source = (more) => `#include <stdio.h>\n${more}\nint main(void) { fputs("是", fopen("yes.out", "w")); }`;
  const files = { 'source/甲/yes/yes.c': source(''), 'source/乙/yes/yes.c': source('char unused[600 << 20];') };
  const cwd = folderWith({ ...files, 'data/yes/1.in': '3\n', 'data/yes/1.out': '是\n' });
  const args = ['judge', '.', '--rules', 'noi', '--io', 'yes', '--no-sandbox', '--feedback', '评语', ...ROOMY];
  const { report } = await tilejudgeJson(args, { cwd });
  expect(report.standings).toMatchObject([
    { contestant: '甲', total: 100 },
    { contestant: '乙', total: 0 },
  ]);
  expect(JSON.stringify(report)).toContain('static arrays take 600');
  expect(readdirSync(join(cwd, '评语'))).toEqual(expect.arrayContaining(['甲.html', '乙.html']));
});
