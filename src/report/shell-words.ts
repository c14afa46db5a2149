/** Git Bash and MSYS2 announce themselves with MSYSTEM. */
export const isWindowsShell = (): boolean => process.platform === 'win32' && !process.env.MSYSTEM;

/** What cmd or PowerShell would act on even between double quotes. */
const NO_COMMON_QUOTING = /["$`\u201c-\u201e]|%.*%|\p{Cc}/u;

function posixWord(word: string): string {
  return /^[\p{L}\p{N}_@%+=:,./-]+$/u.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** For both cmd and PowerShell where that can be done, and otherwise for PowerShell. */
function windowsWord(word: string): string {
  // PowerShell splits `-a.b` and `-a:b` in two.
  if (/^(?!-[^-].*[.:])[\p{L}\p{N}_+=:./\\-]+$/u.test(word)) return word;
  // A folder's last backslash would escape the closing quote.
  const safe = word.replace(/\\$/, '/');
  return NO_COMMON_QUOTING.test(safe) ? `'${safe.replace(/['\u2018-\u201b]/g, '$&$&')}'` : `"${safe}"`;
}

/** A command line that the user's shell reads back as these words. */
export function shellLine(words: readonly string[], forWindows: boolean = isWindowsShell()): string {
  return words.map(forWindows ? windowsWord : posixWord).join(' ');
}
