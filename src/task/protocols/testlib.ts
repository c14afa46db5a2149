import type { CheckResult } from '../../core/checker.ts';
import { KATTIS_ACCEPTED, KATTIS_WRONG } from './kattis.ts';
import { ANSWER, broken, byExitCode, INPUT, OUTPUT, type Protocol, type Reply, rejected, scored } from './protocol.ts';

const VERDICT_LINE =
  /^(ok|wrong answer|wrong output format|unexpected eof|FAIL|points|partially correct)(?: \(?(-?[\d.]+(?:e[-+]?\d+)?)\)?(?=\s|$))?(?=\s|$)/gm;

const EXIT_CODES: Readonly<Record<string, number>> = {
  ok: 0,
  'wrong answer': 1,
  'wrong output format': 2,
  FAIL: 3,
  points: 7,
  'unexpected eof': 8,
};

/** What the number after `points` or `partially correct` is out of. testlib leaves that to each judge. */
type Scale = (kind: string, score: number, fullPoints: number) => number;

function withoutVerdictLine(reply: Reply): CheckResult {
  const { exitCode, stderr } = reply;
  if (exitCode <= 2) return byExitCode(reply);
  const hint = [KATTIS_ACCEPTED, KATTIS_WRONG].includes(exitCode)
    ? ', which belongs to the kattis protocol, not to testlib'
    : '';
  return broken(`exited with code ${exitCode}${hint}`, stderr);
}

function protocolsThatTake(score: number, fullPoints: number): string {
  const asPoints = `polygon reads it as points, of the test's ${Number(fullPoints.toFixed(2))}`;
  return `with --checker-protocol, ${score <= 100 ? 'hydro reads it as a percentage, and ' : ''}${asPoints}`;
}

// The exit code alone is ambiguous: `_pc(0)` exits as `ok` does. So is the text, which debugging lines may precede.
function read(reply: Reply, fullPoints: number, scale: Scale): CheckResult {
  const { exitCode, stderr } = reply;
  const lines = [...stderr.matchAll(VERDICT_LINE)];
  const line = lines.find(([, kind, score]) => (EXIT_CODES[kind] ?? Number(score)) === exitCode) ?? lines.at(0);
  if (!line) return withoutVerdictLine(reply);
  const [opening, kind, score = ''] = line;
  const words = stderr.slice(line.index + kind.length).trim();
  if (kind === 'ok') return exitCode === 0 ? { verdict: 'AC' } : withoutVerdictLine(reply);
  if (kind === 'FAIL') return broken('says FAIL', words);
  if (kind === 'points' || kind === 'partially correct') {
    const full = scale(kind, Number(score), fullPoints);
    const result = scored(score, full, stderr.slice(line.index + opening.length).trim());
    if (result.verdict !== 'JE' || full !== 1 || !(Number(score) > 1)) return result;
    return broken(`${result.message}; ${protocolsThatTake(Number(score), fullPoints)}`);
  }
  return rejected(kind === 'wrong answer' ? words : `${kind}: ${words}`);
}

function testlibWith(scale: Scale): Protocol {
  return { args: () => [INPUT, OUTPUT, ANSWER], read: (reply, fullPoints) => read(reply, fullPoints, scale) };
}

export const testlib: Protocol = testlibWith((kind) => (kind === 'points' ? 1 : 100));

/** Points are the test's own. More than it is worth count as all of it. */
export const polygon: Protocol = testlibWith((kind, score, full) => (kind === 'points' ? Math.max(full, score) : 100));

export const polygonPercent: Protocol = testlibWith(() => 100);
