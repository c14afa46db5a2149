import { basename, dirname, extname, join, normalize, relative } from 'node:path';
import { strictHeaders } from '../../build/headers.ts';
import type { BuildOptions } from '../../build/options.ts';
import { ownHeaders } from '../../build/own-headers.ts';
import { readSource } from '../../build/source.ts';
import type { LanguageTable } from '../../build/table.ts';
import { shownPath } from '../../core/shown-path.ts';
import type { Diagnosis } from '../../report/schema/common.ts';
import type { Cause, Finding, Frame } from './trace.ts';

const MAX_TEXT_CHARACTERS = 300;
/** What a compiler or a runtime puts before the name of a file that it was given. */
const BUILD_FOLDER = /^(.*\/tilejudge-[\w-]+\/(work\/\.\.\/program|work|program)|command-line-arguments)\//;

/** A frame in the user's own code. */
export interface Place {
  readonly name: string | undefined;
  readonly file: string;
  readonly line: number;
  readonly source: string;
}

function shortened(text: string): string {
  const line = text.trim().replace(/\s+/g, ' ');
  return line.length > MAX_TEXT_CHARACTERS ? `${line.slice(0, MAX_TEXT_CHARACTERS)}...` : line;
}

/** `Tree<int>::find(int) const` is `find` to its author. Undefined for a function that has no name of theirs. */
export function plainName(name: string | undefined): string | undefined {
  if (!name || /operator|lambda|<module>|<anonymous>|\.func\d/.test(name)) return undefined;
  return /(\w+)(?:<.*>)?$/.exec(name.replace(/\((?!\*).*/, ''))?.[1];
}

/**
 * A program's source and the headers that it includes. A trace may name any file, such as an answer, so no other is
 * ever read.
 */
export class OwnCode {
  readonly #files = new Map<string, { readonly file: string; readonly lines: readonly string[] }>();

  constructor(path: string, options: BuildOptions, languages: LanguageTable) {
    const source = readSource(path, languages, options.language);
    if (!source.language) return;
    const add = (name: string, filePath: string, bytes: Buffer): void => {
      this.#files.set(name, { file: shownPath(filePath), lines: bytes.toString().split('\n') });
    };
    const { files, prefix = '' } =
      options.ownSource && options.localHeaders === undefined
        ? ownHeaders(source, [], { includeFolders: [], readable: [], hidden: [] })
        : strictHeaders(source, options.localHeaders !== false);
    for (const [copy, bytes] of files) {
      // A trace names the compiler's copy, and a warning names the file as the source does.
      const included = relative(prefix, copy);
      for (const name of [copy, included]) add(name, join(dirname(path), included), bytes);
    }
    for (const name of [basename(path), `main${extname(source.language.source)}`]) add(name, path, source.bytes);
  }

  placeOf({ name, path = '', line = 0 }: Frame): Place | undefined {
    const own = this.#files.get(normalize(path.replaceAll('\\', '/').replace(BUILD_FOLDER, '')));
    const source = own?.lines[line - 1];
    return own && source !== undefined ? { name, file: own.file, line, source } : undefined;
  }

  /** A finding, at the innermost of its frames that is the user's. */
  diagnosisOf({ kind, message, frames }: Finding): Diagnosis {
    const places = frames.flatMap((frame) => this.placeOf(frame) ?? []);
    if (kind !== 'stack-overflow') return diagnosisAt({ kind, message }, places[0]);
    // The stack may run out anywhere. The call to blame is one that the trace repeats.
    const repeated = places.find((place, index) =>
      places.some(({ line, file }, other) => other > index && line === place.line && file === place.file),
    );
    const name = plainName(repeated?.name) ?? 'this call';
    const reason = repeated ? `: ${name} recurses too deep, or without end` : '';
    return diagnosisAt({ kind, message: message + reason }, repeated ?? places[0]);
  }
}

export function diagnosisAt({ kind, message }: Cause, place: Place | undefined): Diagnosis {
  const where = place && { file: place.file, line: place.line };
  return { kind, ...where, message: shortened(message), ...(place && { source: shortened(place.source) }) };
}
