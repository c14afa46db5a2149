// An old compiler gets the newest standard that it knows. It refuses an unknown one at once, so trying costs little.

/** Newest first. A draft's name follows the final one, since compilers knew it earlier. */
const CPP_YEARS = [['26', '2c'], ['23', '2b'], ['20', '2a'], ['17', '1z'], ['14', '1y'], ['11', '0x'], ['98']];
const C_YEARS = [['23', '2x'], ['17', '18'], ['11', '1x'], ['99']];

function placeOf(standard: string): { dialect: string; years: string[][] } {
  const [, dialect = '', year] = /^((?:gnu|c)(?:\+\+)?)(\d\w)$/.exec(standard) ?? [];
  const all = dialect.endsWith('++') ? CPP_YEARS : C_YEARS;
  const index = all.findIndex((names) => names.includes(year));
  return { dialect, years: index < 0 ? [] : [all[index].slice(all[index].indexOf(year)), ...all.slice(index + 1)] };
}

/** What to try when the compiler does not know this one. */
export function nextStandard(standard: string): string | undefined {
  const { dialect, years } = placeOf(standard);
  const year = years.flat().at(1);
  return year && dialect + year;
}

/** As GCC and Clang say it. */
export function refusesStandard(compilerOutput: string, standard: string): boolean {
  const refusal = /^(?:\S+: )?error: (?:unrecognized command.line option|invalid value \S+ in) \W*?-std=([\w+]+)/m;
  return refusal.exec(compilerOutput)?.[1] === standard;
}

/** Undefined where `used` is only another name for `wanted`. */
export function standardRemark(wanted: string, used: string): string | undefined {
  const { dialect, years } = placeOf(wanted);
  if (wanted === used || years[0].includes(used.slice(dialect.length))) return undefined;
  return `This compiler does not know ${wanted}, so it builds as ${used}, the newest standard that it has.`;
}
