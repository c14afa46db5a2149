export const VERDICTS = ['AC', 'PC', 'WA', 'TLE', 'MLE', 'OLE', 'RE', 'CE', 'JE'] as const;

export type Verdict = (typeof VERDICTS)[number];

export const VERDICT_NAMES: Readonly<Record<Verdict, string>> = {
  AC: 'accepted',
  PC: 'partial credit',
  WA: 'wrong answer',
  TLE: 'time limit exceeded',
  MLE: 'memory limit exceeded',
  OLE: 'output limit exceeded',
  RE: 'runtime error',
  CE: 'compile error',
  JE: 'judge error',
};

/** Whether the checker accepted the output, in full or in part. */
export function isAccepted(result: { readonly verdict: Verdict } | undefined): boolean {
  return result?.verdict === 'AC' || result?.verdict === 'PC';
}
