/** Opens all that hides the target of a link, and makes room above it for the bar that sticks there. */
export function unfold(hash: string): HTMLElement | null {
  const target = document.getElementById(hash.slice(1));
  if (!target) return null;
  const card = target.matches('article') ? target.firstElementChild : null;
  for (let fold = (card ?? target).closest('details'); fold; fold = fold.parentElement?.closest('details') ?? null)
    fold.open = true;
  // A long name wraps, so the styles cannot know the bar's height.
  const bar = target.parentElement?.closest('.submission')?.querySelector('summary');
  if (bar) target.style.scrollMarginTop = `${bar.offsetHeight + 8}px`;
  return target;
}

/** The bar stays where it is on the screen. Otherwise, what was far below a long submission would take its place. */
export function toggleInPlace(bar: HTMLElement): void {
  const { top } = bar.getBoundingClientRect();
  bar.parentElement?.toggleAttribute('open');
  scrollBy(0, bar.getBoundingClientRect().top - top);
}
