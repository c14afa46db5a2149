// Compilers for Windows seldom have sanitizers, so there the status of a crash is often all that there is to go by.
import { type Cause, DIVISION_BY_ZERO, STACK_OVERFLOW } from './trace.ts';

const CAUSES: Readonly<Record<string, Cause>> = {
  '0xC0000005': {
    kind: 'bad-access',
    message: 'an access violation; look for an index out of bounds or a bad pointer',
  },
  '0xC0000094': { kind: 'division-by-zero', message: `${DIVISION_BY_ZERO}, by / or by %` },
  '0xC0000095': { kind: 'overflow', message: 'the least integer is divided by -1' },
  '0xC00000FD': { kind: 'stack-overflow', message: `${STACK_OVERFLOW}; look for a recursion without end` },
  '0xC0000374': { kind: 'bad-access', message: 'the heap is damaged; look for a write past the end of a vector' },
};

export function crashCause(signal: string | null): Cause | undefined {
  return signal === null ? undefined : CAUSES[signal];
}
