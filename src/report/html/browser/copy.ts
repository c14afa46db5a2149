/** The command is selected too, so that the user can copy it where the browser forbids the page to. */
export async function copy(panel: HTMLElement): Promise<void> {
  const [code, status] = [panel.querySelector('code'), panel.querySelector('[role=status]')];
  if (!code || !status) return;
  getSelection()?.selectAllChildren(code);
  try {
    await navigator.clipboard.writeText(code.textContent);
    status.textContent = 'Copied.';
  } catch {
    status.textContent = 'The browser did not allow it. The command is selected: copy it by hand.';
  }
}
