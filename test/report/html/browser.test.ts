import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Browser, chromium } from 'playwright-core';
import { split } from 'shlex';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import which from 'which';
import { feedbackPages, htmlReport } from '../../../src/index.ts';
import { tally } from '../../../src/report/contest-standings.ts';
import { tilejudge } from '../../support/cli.ts';
import { folderWith } from '../../support/files.ts';
import { hasTool, SAMPLE } from '../../support/judging.ts';
import { reportOf, submissionOf, subtaskReport, unjudgedOf } from '../../support/reports.ts';

const QUIET_FLAGS = ['gpu', 'quic', 'background-networking', 'component-update', 'sync'].map(
  (name) => `--disable-${name}`,
);
const GOAL = '1,2,3,8,,4,7,6,5';

describe.skipIf(!hasTool('chromium'))('the page in Chromium', () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({
      executablePath: which.sync('chromium'),
      args: ['--no-first-run', ...QUIET_FLAGS],
    });
  });
  afterAll(() => browser?.close());

  /** `events` collects every request beyond the page itself, and all that the page logs or throws. */
  async function open(path, options = {}) {
    const page = await browser.newPage({ offline: true, ...options });
    onTestFinished(() => page.close());
    const url = pathToFileURL(path).href;
    const events = [];
    page.on('request', (request) => request.url() !== url && events.push(request.url()));
    page.on('console', (message) => events.push(message.text()));
    page.on('pageerror', (error) => events.push(error.message));
    await page.goto(url);
    return { page, events };
  }

  const openReport = async (report, options) =>
    open(join(folderWith({ 'a.html': await htmlReport(report) }), 'a.html'), options);

  async function openCommand(args, cwd = folderWith({ ...SAMPLE, 'right.sh': 'echo 4\n', 'wrong.sh': 'echo 0\n' })) {
    const { exitCode, stderr } = await tilejudge([...args, '--html', 'a.html'], { cwd });
    expect(exitCode, stderr).toBe(1);
    return open(join(cwd, 'a.html'));
  }

  const tilesOf = async (page) => (await page.locator('.stepper td').allTextContents()).join();

  test('leads from the grid to a failure, whose board steps to the goal', async () => {
    const { page, events } = await openCommand(['judge', 'wrong.sh', 'right.sh', '-p', 'p1379', '--tests', 'tests']);
    expect(await page.locator('.data a').allTextContents()).toEqual(['right.sh', 'wrong.sh']);
    expect(await page.getByRole('img', { name: /time.*against depth/ }).count()).toBe(1);
    expect(await page.locator('article').isVisible()).toBe(false);
    await page.locator('.grid').getByRole('link', { name: 'WA' }).click();
    expect(await page.locator('.diff mark').allInnerTexts()).toEqual(['4', '0']);
    await page.keyboard.press('ArrowRight');
    expect(await tilesOf(page)).toBe('2,,3,1,8,4,7,6,5');
    for (let press = 0; press < 5; press++) await page.getByRole('button', { name: 'Next' }).click();
    expect([await tilesOf(page), await page.locator('output').innerText()]).toEqual([
      GOAL,
      'Move 4 of 4: right, solved',
    ]);
    await page.getByRole('button', { name: 'Back' }).click();
    expect(await tilesOf(page)).toBe('1,2,3,,8,4,7,6,5');
    await page.keyboard.press('Home');
    expect(await tilesOf(page)).toBe('2,8,3,1,,4,7,6,5');
    expect(events).toEqual([]);
  });

  test.each([
    ['fuzz', '--seed', '1', '--runs', '20'],
    ['verify', '--depth', '0..4', '--keep-going'],
  ])('shows the counterexample and the plots of %s', async (command, ...args) => {
    const { page, events } = await openCommand([command, 'wrong.sh', ...args]);
    expect(await page.locator('h3').innerText()).toBe('WA on a board of depth 1');
    expect(await tilesOf(page)).not.toBe(GOAL);
    await page.keyboard.press('ArrowRight');
    expect(await tilesOf(page)).toBe(GOAL);
    expect(await page.locator('svg .counterexample').first().getAttribute('d')).toMatch(/^M\d/);
    expect(events).toEqual([]);
  });

  test('copies a replay command that leaves the page and the JUnit file alone', async () => {
    const cwd = folderWith({ 'wrong.sh': 'echo 0\n' });
    const { page } = await openCommand(['fuzz', 'wrong.sh', '--seed', '1', '--runs', '20', '--junit=a.xml'], cwd);
    await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await page.getByRole('button', { name: 'Copy' }).click();
    await page.getByText('Copied.').waitFor();
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    expect(copied).toMatch(/^tilejudge fuzz wrong.sh --seed 1 --runs \d+ --no-save$/);
    const before = readFileSync(join(cwd, 'a.html'), 'utf8');
    expect((await tilejudge(split(copied).slice(1), { cwd })).exitCode).toBe(1);
    expect(readFileSync(join(cwd, 'a.html'), 'utf8')).toBe(before);
  });

  test('has the path after a merge', async () => {
    const cwd = folderWith({ ...SAMPLE, 'wrong.sh': 'echo 0\n' });
    const shard = await tilejudge(
      ['judge', 'wrong.sh', '-p', 'p1379', '--tests', 'tests', '--shard', '1/1', '--json'],
      { cwd },
    );
    writeFileSync(join(cwd, '1.json'), shard.stdout);
    const { page } = await openCommand(['merge', '1.json'], cwd);
    await page.getByRole('button', { name: 'Last' }).click();
    expect(await tilesOf(page)).toBe(GOAL);
  });

  test('keeps names and output as text', async () => {
    const text = `"'></title></code></script><!--<u id="foreign">张三&amp;</u>`;
    const failing = submissionOf(text, ['WA'], text);
    const report = reportOf([
      { ...failing, tests: [{ ...failing.tests[0], name: text, hint: text }] },
      { ...submissionOf('b', []), verdict: 'CE', score: 0, compilerOutput: text },
      unjudgedOf('c', { status: 1, fault: 'missing', message: text }),
    ]);
    const { page, events } = await openReport({ ...report, problem: text });
    expect(await page.locator('u').count()).toBe(0);
    expect(await page.title()).toBe(`tilejudge judge: ${text}`);
    expect(await page.locator('.data a').first().textContent()).toBe(text);
    expect(await page.locator('pre').allTextContents()).toEqual(['1 2', '3', text, text, text, text]);
    expect(events).toEqual([]);
  });

  test('shows subtasks and partial credit', async () => {
    const { page } = await openReport(subtaskReport());
    expect(await page.locator('.data').first().locator('th').allTextContents()).toContain('score/70');
    await page.locator('summary').first().click();
    expect(await page.locator('#s1 .data tr').last().innerText()).toMatch(/large\s+PC\s+12\.5 of 50/);
    expect(await page.locator('h3').innerText()).toBe('PC 25% on test 002');
  });

  test('shows the dialogue of an interaction', async () => {
    const guesser = submissionOf('a', ['WA']);
    guesser.tests[0].transcript = '> 5\n< <lower>\n';
    const { page } = await openReport(reportOf([guesser]));
    expect(await page.locator('.panels pre').allTextContents()).toEqual(['1 2', '> 5\n< <lower>\n']);
  });

  test('runs no script but its own', async () => {
    const { page } = await openReport(reportOf([submissionOf('a', ['AC'])]));
    await expect(page.addScriptTag({ content: 'document.title = "changed"' })).rejects.toThrow(
      /Content Security Policy/,
    );
    expect(await page.title()).toBe('tilejudge judge');
  });

  describe.each([1280, 390])('at %i pixels', (width) => {
    const screen = { viewport: { width, height: 800 } };
    const longName = (index) =>
      `Hangzhou-No2-High-School-Class-2027-Student-${index}-second-attempt-after-the-appeal-of-the-morning-round`;
    const failing = (count) => [...Array(100 - count).fill('AC'), ...Array(count).fill('WA')];
    const classReport = () => {
      const submissions = Array.from({ length: 12 }, (_, index) => submissionOf(longName(index), failing(9 * index)));
      for (const { tests } of submissions) tests[0].name = longName('test');
      submissions[4].contestant += longName('again');
      return reportOf(submissions);
    };
    const contestReport = () => {
      const problems = Array.from({ length: 12 }, (_, index) => ({
        name: longName(`problem-${index}`),
        report: {
          ...reportOf([0, 1].map((one) => submissionOf(longName(one), ['WA', 'AC']))),
          problem: longName(index),
        },
      }));
      return { ...reportOf([]), command: 'contest', title: 'Mock', ...tally([0, 1].map(longName), problems) };
    };

    /** Both ends of it are on the screen, with nothing in front. */
    const isSeen = (locator) =>
      locator.evaluate((element) => {
        const { left, right, top, bottom } = element.getBoundingClientRect();
        const corners = [
          document.elementFromPoint(left + 4, top + 4),
          document.elementFromPoint(right - 4, bottom - 4),
        ];
        return corners.every((front) => front && (element.contains(front) || front === element.parentElement));
      });
    const cutTexts = (page) =>
      page
        .locator('.data a, .grid th a, .grid th span, .name')
        .evaluateAll((all) =>
          all
            .filter((one) => one.scrollWidth > one.clientWidth + 1 || one.scrollHeight > one.clientHeight + 4)
            .map((one) => one.textContent),
        );

    test('a class shows whole names, the score, and failures that are far to the right', async () => {
      const { page } = await openReport(classReport(), screen);
      expect(await cutTexts(page)).toEqual([]);
      expect(await isSeen(page.locator('#s1-row').getByText('100', { exact: true }))).toBe(true);
      const row = page.locator('.grid tbody tr').nth(1);
      await row.locator('th').scrollIntoViewIfNeeded();
      expect([await isSeen(row.locator('td.WA').first()), await isSeen(row.getByText('9 failed'))]).toEqual([
        false,
        true,
      ]);
    });

    test("a link shows a folded failure's heading, and the bar leads back and closes in place", async () => {
      const { page } = await openReport(classReport(), screen);
      const bar = page.locator('#s5 > summary');
      // With these open below it, the page has room to lose the reader's place.
      await page.locator('#s6, #s7, #s8').evaluateAll((folds) => folds.map((fold) => fold.toggleAttribute('open')));
      await page.locator('a[href="#s5-f20"]').click();
      expect([await isSeen(page.locator('#s5-f20 summary')), await isSeen(bar)]).toEqual([true, true]);
      expect(await page.locator('#s5-f20 pre').first().isVisible()).toBe(true);
      await page.mouse.click(22 + (await bar.boundingBox()).x, 15);
      expect([await page.locator('#s5').getAttribute('open'), await isSeen(bar)]).toEqual([null, true]);
      await bar.click();
      await bar.getByRole('link', { name: 'Scoreboard' }).click();
      expect(await isSeen(page.locator('#s5-row a'))).toBe(true);
    });

    test('99 failures make a page of a few screens', async () => {
      const { page } = await openReport(reportOf([submissionOf('a', failing(99))]), screen);
      expect(await page.locator('article').count()).toBe(99);
      expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBeLessThan(3000);
    });

    test('a contest and its feedback start with the total, and a score leads to its problem and back', async () => {
      const { page } = await openReport(contestReport(), screen);
      expect([await isSeen(page.locator('#c1 b')), await cutTexts(page)]).toEqual([true, []]);
      await page.locator('#c2 a').nth(5).click();
      expect(await isSeen(page.locator('#p6-s2 > summary'))).toBe(true);
      await page.locator('#p6-s2').getByRole('link', { name: 'Standings' }).click();
      expect(await isSeen(page.locator('#c2 .name'))).toBe(true);

      const [{ html }] = await feedbackPages(contestReport());
      const own = await open(join(folderWith({ 'a.html': html }), 'a.html'), screen);
      expect(await isSeen(own.page.locator('.data .badge').first())).toBe(true);
    });
  });

  test.each(['light', 'dark'])('is readable in the %s scheme, and fits a phone', async (colorScheme) => {
    const verdicts = ['AC', 'WA', 'TLE', 'RE', 'CE'];
    const report = reportOf(verdicts.map((verdict) => submissionOf(verdict.repeat(40), Array(50).fill(verdict))));
    const { page } = await openReport(report, { colorScheme, viewport: { width: 375, height: 700 } });
    const luminances = await page.locator('body, .data .badge').evaluateAll((elements) => {
      const luminanceOf = (colour) => {
        const [red, green, blue] = colour.match(/\d+/g).map((part) => (part / 255) ** 2.2);
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
      };
      return elements
        .map((element) => getComputedStyle(element))
        .map((style) => [style.color, style.backgroundColor].map(luminanceOf));
    });
    expect(luminances).toHaveLength(6);
    for (const [text, ground] of luminances) {
      const [bright, dark] = colorScheme === 'dark' ? [text, ground] : [ground, text];
      expect((bright + 0.05) / (dark + 0.05)).toBeGreaterThan(4.5);
    }
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  });
});
