// Node cannot wait on a process that it did not start, and Windows' timers tick only every 16 ms. So one thread of
// Node's pool waits for all processes at once, and an event wakes it when there is another to wait for.
import { WIN } from './abi.ts';
import { CreateEventW, checked, type Handle, SetEvent, WaitForMultipleObjects, WaitForSingleObject } from './win32.ts';

/** Node cannot exit while that thread waits, and one wait takes only so many handles. */
const WAIT_MS = 50;

const waiting = new Map<Handle, () => void>();
let wakeUp: Handle | undefined;

export const hasEnded = (process: Handle): boolean => WaitForSingleObject(process, 0) !== WIN.WAIT_TIMEOUT;

/** The handle must stay open until then. */
export function endOf(process: Handle): Promise<void> {
  wakeUp ??= checked('CreateEvent', CreateEventW(null, 0, 0, null));
  const ended = new Promise<void>((resolve) => waiting.set(process, resolve));
  if (waiting.size === 1) wait(wakeUp);
  else SetEvent(wakeUp);
  return ended;
}

function wait(event: Handle): void {
  const handles = [event, ...waiting.keys()].slice(0, WIN.MAXIMUM_WAIT_OBJECTS);
  WaitForMultipleObjects.async(handles.length, handles, 0, WAIT_MS, () => {
    for (const [process, resolve] of waiting) {
      if (!hasEnded(process)) continue;
      waiting.delete(process);
      resolve();
    }
    if (waiting.size > 0) wait(event);
  });
}
