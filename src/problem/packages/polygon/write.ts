// Writes a full package, as Polygon builds one for Linux: every test is there, and nothing has to be generated.

import { textBytes } from '../../../core/bytes.ts';
import { fileIoOf } from '../../../core/file-io.ts';
import { sum } from '../../../core/numbers.ts';
import { KIB } from '../../../core/units.ts';
import type { Export, TestGroup } from '../exported.ts';
import type { ExportFiles } from '../format.ts';
import { xmlLines } from '../xml.ts';
import { writePrograms } from './write-programs.ts';

/** A group's points are the sum of its tests', also where it is all or nothing. */
function pointsOf({ scoring, points, worth }: TestGroup): readonly number[] {
  if (scoring === 'sum' || sum(worth) === points) return worth;
  return worth.map((_, position) => (position === worth.length - 1 ? points : 0));
}

function groupLines({ groups }: Export, { number, scoring, points, dependsOn }: TestGroup): string[] {
  const needed = groups.filter(({ name }) => dependsOn.includes(name));
  const dependencies = needed.map((other) => xmlLines('dependency', { group: other.number }));
  const isWhole = scoring === 'min';
  const attributes = {
    'feedback-policy': 'complete',
    name: number,
    points: isWhole ? points : undefined,
    'points-policy': isWhole ? 'complete-group' : 'each-test',
  };
  return xmlLines('group', attributes, needed.length > 0 ? [xmlLines('dependencies', {}, dependencies)] : []);
}

/** A test is in one group, so one that several subtasks share is written for each. */
function writeTestset(from: Export, files: ExportFiles): string[] {
  const { groups, isScored } = from;
  const best = groups.find(({ scoring }) => scoring === 'max');
  if (best) throw from.cannot(`subtask ${best.name}, which its best test decides`);
  const listed = groups.flatMap((group) => {
    from.subtaskNames.set(group.name, String(group.number));
    const points = pointsOf(group);
    return group.tests.map((test, position) => ({ test, group: group.number, points: points[position] }));
  });
  const tests = listed.map(({ test, ...scoring }, position) => {
    const path = `tests/${String(position + 1).padStart(2, '0')}`;
    files.set(path, test.input).set(`${path}.a`, test.answer);
    return xmlLines('test', { method: 'manual', ...(isScored && scoring), sample: from.isSample(test) || undefined });
  });
  const { timeMs, memoryKiB } = from.limitsOf(from.tests[0]);
  return xmlLines('testset', { name: 'tests' }, [
    xmlLines('time-limit', {}, timeMs),
    xmlLines('memory-limit', {}, memoryKiB * KIB),
    xmlLines('test-count', {}, tests.length),
    xmlLines('input-path-pattern', {}, 'tests/%02d'),
    xmlLines('answer-path-pattern', {}, 'tests/%02d.a'),
    xmlLines('tests', {}, tests),
    isScored
      ? xmlLines(
          'groups',
          {},
          groups.map((group) => groupLines(from, group)),
        )
      : [],
  ]);
}

export function writePolygon(from: Export): ExportFiles {
  from.allowOnly('io', 'ioNames', 'interactor', 'thenCheck', 'graders', 'passes');
  from.noteOutputLimit();
  const { id, title, io, passes, checker, statementPaths } = from.problem;
  if (passes && passes.style !== 'polygon') throw from.cannot('passes that follow each other by nextpass.in');
  if (statementPaths?.length) from.notes.add('The statement is left out: Polygon keeps it as sections of LaTeX.');
  const { input = '', output = '', orStreams } = fileIoOf(io);
  if (orStreams) from.notes.add('There, programs must use the files, and not the standard streams.');
  const files: ExportFiles = new Map();
  const judging = {
    'input-file': input,
    'output-file': output,
    'run-count': passes?.count ?? 1,
    'treat-points-from-checker-as-percent': (typeof checker === 'object' && checker.scores === 'percent') || undefined,
  };
  const lines = xmlLines('problem', { revision: 1, 'short-name': id }, [
    xmlLines('names', {}, [xmlLines('name', { language: 'english', value: title })]),
    xmlLines('judging', judging, [writeTestset(from, files)]),
    ...writePrograms(from, files),
  ]);
  return files.set('problem.xml', textBytes(['<?xml version="1.0" encoding="utf-8"?>', ...lines, ''].join('\n')));
}
