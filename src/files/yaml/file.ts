import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import * as v from 'valibot';
import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from 'yaml';
import { readBytes } from '../../core/bytes.ts';
import { errorMessage, fileError, UsageError } from '../../core/errors.ts';
import { shownPath } from '../../core/shown-path.ts';
import { formatCount, formatSize, MIB } from '../../core/units.ts';
import { cleanBytes } from '../clean.ts';

export const MAX_FILE_BYTES = MIB;
const MAX_ALIASES = 2000;

type KeyPath = readonly unknown[];

export interface YamlFile {
  /** Checks the whole document against a schema, and throws the fault that the user should mend first. */
  read<Output>(schema: v.GenericSchema<unknown, Output>): Output;
  /** An error that names the file, the keys and their line. */
  fault(keys: KeyPath, message: string): UsageError;
}

/** Where the last of `keys` is written or, if it is missing, the nearest key above it. */
function offsetOf(document: Document, keys: KeyPath): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const key of keys) {
    const pair = isMap(node) ? node.items.find((item) => isScalar(item.key) && item.key.value === key) : undefined;
    node = isSeq(node) ? node.items[Number(key)] : pair?.value;
    const written = pair?.key ?? node;
    if (isNode(written) && written.range) offset = written.range[0];
  }
  return offset;
}

/** Where a key is written that its map already has. */
function repeatedKeyOffset(document: Document): number | undefined {
  let offset: number | undefined;
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<unknown>();
      const repeated = items
        .map(({ key }) => key)
        .find((key) => isScalar(key) && seen.size === seen.add(key.value).size);
      offset = isNode(repeated) ? repeated.range?.[0] : undefined;
      return offset === undefined ? undefined : visit.BREAK;
    },
  });
  return offset;
}

/** The library looks through all anchors for each one. */
function refuseManyAliases(document: Document): void {
  let count = 0;
  visit(document, { Alias: () => void count++ });
  if (count > MAX_ALIASES) throw new Error(`it has more than ${formatCount(MAX_ALIASES)} aliases`);
}

function readYamlText(path: string): string {
  if (statSync(path).size > MAX_FILE_BYTES) throw new Error(`it is larger than ${formatSize(MAX_FILE_BYTES)}`);
  const bytes = readBytes(cleanBytes([readFileSync(path)]));
  if (!isUtf8(bytes)) throw new Error('it is not UTF-8 text; save it as UTF-8');
  return bytes.toString();
}

/** Every scalar is read as text, so that a board such as 012345678 keeps its zero and needs no quotes. */
export function openYamlFile(path: string): YamlFile {
  const lineCounter = new LineCounter();
  const faultAt = (offset: number, message: string): UsageError =>
    new UsageError(`${shownPath(path)}:${lineCounter.linePos(offset).line}: ${message}`, 'file', path);
  let source: string;
  let document: Document;
  let data: unknown;
  try {
    source = readYamlText(path);
    document = parseDocument(source, {
      schema: 'failsafe',
      // The library's own check compares every pair of keys.
      uniqueKeys: false,
      lineCounter,
      prettyErrors: false,
      logLevel: 'error',
    });
    refuseManyAliases(document);
    if (document.errors.length === 0) data = document.toJS();
  } catch (error) {
    throw fileError(path, errorMessage(error));
  }
  const [syntaxError] = document.errors;
  if (syntaxError) {
    // These come from a web page or a Chinese keyboard, and look just like what YAML wants.
    const lookalike = /^ *\w*:?[\u00a0\u3000\uff1a]/m.exec(source);
    if (lookalike)
      throw faultAt(lookalike.index, 'a non-breaking or full-width character stands for a colon or a space');
    const fence = /^```/m.exec(source);
    if (fence) throw faultAt(fence.index, 'this line belongs to Markdown; remove it, and the one that closes it');
    throw faultAt(syntaxError.pos[0], syntaxError.message);
  }
  const repeatedAt = repeatedKeyOffset(document);
  if (repeatedAt !== undefined) throw faultAt(repeatedAt, 'Map keys must be unique');

  const fault = (keys: KeyPath, message: string): UsageError =>
    faultAt(offsetOf(document, keys), keys.length > 0 ? `${keys.join('.')}: ${message}` : message);

  function read<Output>(schema: v.GenericSchema<unknown, Output>): Output {
    const result = v.safeParse(schema, data);
    if (result.success) return result.output;
    // A misspelt key is also a missing one, and the misspelling is the one to point at.
    const issue = result.issues.find(({ expected }) => expected === 'never') ?? result.issues[0];
    throw fault(issue.path?.map(({ key }) => key) ?? [], issue.message);
  }

  return { read, fault };
}
