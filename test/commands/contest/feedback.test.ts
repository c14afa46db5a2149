import { appendFileSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { feedbackPages, htmlReport, judge } from '../../../src/index.ts';
import { tilejudge } from '../../support/cli.ts';
import { folderWith } from '../../support/files.ts';
import { hasSandbox } from '../../support/judging.ts';
import { ADD, contestWith, DATA, MULTIPLY } from './support.ts';

const textOf = (page) => page.replace(/<(style|script)>[\s\S]*?<\/\1>/g, '').replace(/(<[^>]*>)+/g, '|');

describe.skipIf(!hasSandbox)('feedback', () => {
  test("gives each contestant their own results and causes, nobody else's, and keeps an edited page", async () => {
    const contest = contestWith({
      'source/dan/mul.c': 'int main(void) {\n  volatile int zero = 0;\n  return 7 / zero;\n}\n',
    });
    const folder = join(folderWith(), 'pages');
    await tilejudge(['judge', contest, '--feedback', folder]);
    expect(readdirSync(folder).sort()).toEqual(['bob.html', 'cat.html', 'dan.html', '张三.html']);
    const page = readFileSync(join(folder, 'dan.html'), 'utf8');
    expect(textOf(page)).toMatch(/Total: 100 of 200[\s\S]*mul.c:3[\s\S]*return 7 \/ zero/);
    expect(textOf(page)).not.toMatch(/\b(bob|cat)\b|张三/);

    appendFileSync(join(folder, 'bob.html'), 'Well done');
    rmSync(join(folder, 'cat.html'));
    const again = await tilejudge(['judge', contest, '--feedback', folder, '--no-diagnose']);
    expect([again.exitCode, again.stderr]).toEqual([2, expect.stringMatching(/bob.html: it has changed/)]);
    expect(readFileSync(join(folder, 'bob.html'), 'utf8')).toMatch(/Well done$/);
    expect(readdirSync(folder)).toHaveLength(4);
  });

  test("names pages apart, and the class's page has the spread and the pass rates", async () => {
    const sources = {
      'class/Al.sh': ADD,
      'class/al.sh': MULTIPLY,
      'class/a<b.sh': MULTIPLY,
      'class/zed.sh': 'echo 0\n',
    };
    const folder = folderWith({ ...DATA, ...sources });
    const report = await judge({ programs: [join(folder, 'class')], tests: join(folder, 'data/add') });
    const names = Array.from(await feedbackPages(report), ({ fileName }) => fileName);
    expect(names).toEqual(['a_b.html', 'Al.html', 'al (2).html', 'zed.html']);
    const text = textOf(await htmlReport(report));
    expect(text).toMatch(
      /Mean 50, median 50.*\|100\|1\|90 to under 100\|0\|.*\|50 to under 60\|2\|.*\|0 to under 10\|1\|/,
    );
    expect(text).toContain('|2|25%|1/4|1|75%|3/4|');
  });
});
