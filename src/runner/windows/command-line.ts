// A Windows program gets its arguments as one line, which its runtime splits, and its environment as one block.

/** Also quoted: what MinGW's runtime would expand as a pattern, and what cmd.exe would take for its own. */
const NEEDS_QUOTES = /^$|[\s"'*?&|<>^()]/;

/** A backslash is plain, unless a row of them leads up to a quote. */
function quoted(word: string): string {
  if (!NEEDS_QUOTES.test(word)) return word;
  return `"${word.replace(/(\\*)"/g, '$1$1\\"').replace(/(\\+)$/, '$1$1')}"`;
}

export function commandLine(argv: readonly string[]): string {
  return argv.map(quoted).join(' ');
}

/** Names are alike whatever their case, and the later one wins. Windows wants them sorted. */
export function environmentBlock(variables: Readonly<Record<string, string>>): string {
  const lines = new Map(Object.entries(variables).map(([name, value]) => [name.toUpperCase(), `${name}=${value}\0`]));
  return `${[...lines.keys()]
    .sort()
    .map((name) => lines.get(name))
    .join('')}\0`;
}
