// The page reads well without this script, which only steps, copies, and opens and closes folds.
import { copy } from './copy.ts';
import { toggleInPlace, unfold } from './folds.ts';
import { press } from './stepper.ts';

function around({ target }: Event, selector: string): HTMLElement | null {
  return target instanceof Element ? target.closest<HTMLElement>(selector) : null;
}

/** The one that has the focus, or else the first of the failure that has it, or else the page's only one. */
function stepperFor(event: KeyboardEvent): HTMLElement | undefined {
  const focused = around(event, '.stepper');
  if (focused || !event.key.startsWith('Arrow')) return focused ?? undefined;
  const card = around(event, 'article');
  const steppers = (card ?? document).querySelectorAll<HTMLElement>('.stepper');
  return card || (steppers.length === 1 && event.target === document.body) ? steppers[0] : undefined;
}

document.addEventListener('click', (event) => {
  const [stepper, key] = [around(event, '.stepper'), around(event, 'button')?.dataset.key];
  if (stepper && key) press(stepper, key);
  const hash = around(event, 'a')?.getAttribute('href');
  if (hash) unfold(hash);
  const bar = around(event, '.submission > summary');
  if (bar && !hash) {
    event.preventDefault();
    toggleInPlace(bar);
  }
  const command = around(event, '.command > button')?.parentElement;
  if (command) void copy(command);
});

document.addEventListener('keydown', (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const stepper = stepperFor(event);
  if (stepper && press(stepper, event.key)) event.preventDefault();
});

unfold(location.hash)?.scrollIntoView();
