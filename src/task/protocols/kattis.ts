import type { CheckResult } from '../../core/checker.ts';
import { ANSWER, broken, INPUT, type Protocol, partly, type Reply, rejected, scored } from './protocol.ts';

export const [KATTIS_ACCEPTED, KATTIS_WRONG] = [42, 43];
/** The file by which a checker or an interactor asks for another pass. */
export const NEXT_INPUT = 'nextpass.in';

/** What an accepted output earns. */
type Scoring = (file: Reply['file'], fullPoints: number, message: string) => CheckResult;

function kattisWith(scoring: Scoring): Protocol {
  function read({ exitCode, stderr, file }: Reply, fullPoints: number): CheckResult {
    const message = file('judgemessage.txt') || file('teammessage.txt') || stderr;
    if (exitCode === KATTIS_WRONG) return rejected(message);
    if (exitCode !== KATTIS_ACCEPTED) {
      return broken(
        `exited with code ${exitCode}, not ${KATTIS_ACCEPTED} or ${KATTIS_WRONG}`,
        file('judgeerror.txt') || message,
      );
    }
    if (file(NEXT_INPUT) !== undefined) return broken('asks for another pass, and the problem has only one');
    return scoring(file, fullPoints, message);
  }
  // The feedback folder is the working folder.
  return { args: () => [INPUT, ANSWER, './'], outputOnStdin: true, read };
}

export const kattis: Protocol = kattisWith((file, fullPoints, message) => {
  const [share, points] = [file('score_multiplier.txt'), file('score.txt')];
  if (share === undefined && points === undefined) return { verdict: 'AC' };
  const full = share === undefined ? Math.max(fullPoints, Number(points) || 0) : 1;
  const result = scored(share ?? points ?? '', full, message);
  if (result.verdict === 'JE') return result;
  // A test that is worth nothing, such as a sample, has nothing to lose.
  if (fullPoints === 0) return { verdict: 'AC' };
  // An accepted output that scores nothing is still not a wrong one.
  return result.verdict === 'WA' ? partly(0, message) : result;
});

export const kattisPassFail: Protocol = kattisWith(() => ({ verdict: 'AC' }));

/** The legacy format bounds the score of a group, and not of a test, which may so earn more than its share. */
export const kattisPoints: Protocol = kattisWith((file, fullPoints, message) => {
  const text = file('score.txt') ?? String(fullPoints);
  const points = text === '' ? Number.NaN : Number(text);
  if (!Number.isFinite(points)) return broken(`gave "${text}", not a score`);
  if (points === fullPoints) return { verdict: 'AC' };
  return { verdict: 'PC', credit: points / (fullPoints || 1), message: `scored ${points}${message && `: ${message}`}` };
});
