import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../core/errors.ts';
import type { Problem } from '../core/problem.ts';

/** The text of `statement.md`, or of `statement.<language>.md`. */
export function readStatement({ id, folder }: Problem, language?: string): string {
  const present = readdirSync(folder).filter((name) => /^statement(\.[\w-]+)?\.md$/.test(name));
  const wanted = language ? `statement.${language}.md` : 'statement.md';
  if (present.includes(wanted)) return new TextDecoder().decode(readFileSync(join(folder, wanted)));
  throw new UsageError(`${id} has no ${wanted}${present.length > 0 ? `, only ${present.join(' and ')}` : ''}`);
}
