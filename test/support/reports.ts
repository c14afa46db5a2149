import { DEFAULT_LIMITS } from '../../src/core/limits.ts';

const previewOf = (text) => ({ text, sizeBytes: Buffer.byteLength(text), lineCount: 1 });

/** A submission with one test for each verdict. Every failing test printed `output`. */
export function submissionOf(contestant, verdicts, output = 'no') {
  const failure = { input: previewOf('1 2'), expected: previewOf('3'), actual: previewOf(output) };
  const tests = verdicts.map((verdict, index) => ({
    name: String(index + 1).padStart(3, '0'),
    verdict,
    cpuMs: 1 + (index % 97),
    wallMs: 100,
    memoryKiB: 2048,
    ...(verdict !== 'AC' && { message: output, stderr: output, failure }),
  }));
  const score = (100 * verdicts.filter((verdict) => verdict === 'AC').length) / verdicts.length;
  const verdict = verdicts.find((one) => one !== 'AC') ?? 'AC';
  return { program: `class/${contestant}.c`, contestant, language: 'C', verdict, score, compilerOutput: '', tests };
}

export function unjudgedOf(contestant, error) {
  return { ...submissionOf(contestant, []), verdict: error.fault ? 'CE' : 'JE', score: 0, error };
}

export function reportOf(submissions) {
  return {
    formatVersion: 1,
    command: 'judge',
    problem: null,
    limits: DEFAULT_LIMITS,
    timeFactor: 1,
    runner: { backend: 'linux', sandboxed: true, notes: [] },
    shard: null,
    fingerprint: null,
    durationMs: 1,
    testCount: Math.max(...submissions.map(({ tests }) => tests.length)),
    maxScore: 100,
    submissions,
  };
}

/** `a` has earned all of one subtask and part of the other, and `b` has handed nothing in. */
export function subtaskReport() {
  const subtasks = [
    { name: 'small', verdict: 'AC', score: 20, points: 20 },
    { name: 'large', verdict: 'PC', score: 12.5, points: 50 },
  ];
  const partial = { ...submissionOf('a', ['AC', 'PC']), score: 32.5, subtasks };
  partial.tests[1].credit = 0.25;
  const missing = unjudgedOf('b', { status: 1, fault: 'missing', message: 'the folder is empty' });
  return {
    ...reportOf([partial, missing]),
    maxScore: 70,
    subtasks: subtasks.map(({ name, points }) => ({ name, points })),
  };
}
