import { stripVTControlCharacters } from 'node:util';

/** A cell that starts with a digit is a figure, and figures line up on the right. */
const isFigure = (cell: string): boolean => /^-?\d/.test(stripVTControlCharacters(cell));

/** Aligned columns. The first row is the heading, and the first column holds names. */
export async function table(rows: readonly (readonly string[])[]): Promise<string[]> {
  const { default: stringWidth } = await import('string-width');
  const columns = rows[0].map((_, column) => ({
    width: rows.reduce((width, row) => Math.max(width, stringWidth(row[column])), 0),
    toRight: column > 0 && rows.slice(1).some((row) => isFigure(row[column])),
  }));
  const padded = (cell: string, column: number): string => {
    const padding = ' '.repeat(columns[column].width - stringWidth(cell));
    return columns[column].toRight ? padding + cell : cell + padding;
  };
  return rows.map((row) => row.map(padded).join('  ').trimEnd());
}
