import type { WorkOptions } from '../../core/events.ts';
import { shownPath } from '../../core/shown-path.ts';
import type { TestCase } from '../../core/test.ts';
import { plural } from '../../core/units.ts';
import { whileHolding } from '../../files/held-files.ts';

/** The sandbox on Windows lets programs read, so there the answers are locked while a class is judged. */
export function withAnswersLocked(
  tests: readonly TestCase[],
  { onEvent }: WorkOptions,
  work: () => Promise<void>,
): Promise<void> {
  if (process.platform !== 'win32') return work();
  const answers = tests.map(({ answer }) => answer);
  return whileHolding(answers, (unheld) => {
    if (unheld.length > 0) {
      const message = `Programs can read ${plural(unheld.length, 'answer')} that could not be locked, such as ${shownPath(unheld[0])}.`;
      onEvent?.({ type: 'notice', message });
    }
    return work();
  });
}
