import type { ByteSource } from '../../core/bytes.ts';
import { ends } from '../../core/preview.ts';
import { KIB } from '../../core/units.ts';
import { nativeFinding } from './native-trace.ts';
import { goFinding, javaFinding, nodeFinding, pythonFinding, rustFinding } from './runtime-traces.ts';
import type { Finding } from './trace.ts';

/** Enough for the 250 frames of a sanitizer, with C++'s long names. */
const TRACE_END_BYTES = 256 * KIB;
/** No trace needs more, and the patterns stay quick whatever a program prints. */
const MAX_LINE_CHARACTERS = 2000;

/** The part of a stream in which a trace may be. */
export function traceText(stream: ByteSource): string {
  const half = MAX_LINE_CHARACTERS / 2;
  return ends(stream, TRACE_END_BYTES)
    .split(/\r?\n/)
    .map((line) => (line.length > MAX_LINE_CHARACTERS ? line.slice(0, half) + line.slice(-half) : line))
    .join('\n');
}

/** The cause of a run's death, in the words of whichever runtime it had. */
export function findingIn(stderr: string): Finding | undefined {
  for (const read of [pythonFinding, javaFinding, rustFinding, goFinding, nodeFinding, nativeFinding]) {
    const finding = read(stderr.replaceAll('\r\n', '\n'));
    if (finding) return finding;
  }
  return undefined;
}
