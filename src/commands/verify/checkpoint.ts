// A journal in JSON Lines: a header, then a line for each run, written as the run ends. A kill can only cut the last
// line short, and that run is done again.

import { closeSync, existsSync, mkdirSync, openSync, readFileSync, writeSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileErrorCause, UsageError } from '../../core/errors.ts';
import { cachePath } from '../../files/paths.ts';
import { removePath } from '../../files/remove.ts';
import type { TestResult } from '../../report/schema/common.ts';

const FORMAT_VERSION = 1;

export interface Outcome extends Pick<TestResult, 'cpuMs' | 'wallMs' | 'memoryKiB'> {
  /** How many of the batch's boards failed. */
  readonly failures: number;
  /** The failing run. Of several failures, only those that may become the counterexample keep it. */
  readonly result?: TestResult;
}

type Line = [id: number, cpuMs: number | null, wallMs: number, memoryKiB: number | null, failures: number, TestResult?];

function parsed(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

export class Checkpoint {
  readonly path: string;
  /** What earlier runs of this job finished, by batch. */
  readonly done = new Map<number, Outcome>();
  readonly #descriptor: number;

  /** `key` must change with anything that could change a result. */
  constructor(key: string, restart: boolean) {
    this.path = cachePath('checkpoints', `${key}.jsonl`);
    try {
      mkdirSync(dirname(this.path), { recursive: true });
      const earlier = !restart && existsSync(this.path) ? readFileSync(this.path, 'utf8') : '';
      this.#load(earlier);
      this.#descriptor = openSync(this.path, restart ? 'w' : 'a');
      // The line end closes a line that a kill cut short.
      writeSync(this.#descriptor, earlier ? '\n' : `${JSON.stringify({ formatVersion: FORMAT_VERSION })}\n`);
    } catch (error) {
      throw this.#unusable(fileErrorCause(error));
    }
  }

  record(id: number, { cpuMs, wallMs, memoryKiB, failures, result }: Outcome): void {
    const line: Line = [id, cpuMs, wallMs, memoryKiB, failures];
    if (result) line.push(result);
    try {
      writeSync(this.#descriptor, `${JSON.stringify(line)}\n`);
    } catch (error) {
      throw this.#unusable(fileErrorCause(error));
    }
  }

  close(finished: boolean): void {
    closeSync(this.#descriptor);
    if (finished) removePath(this.path);
  }

  #load(text: string): void {
    for (const line of text.split('\n')) {
      const entry = parsed(line);
      if (Array.isArray(entry) && entry.length >= 5) {
        const [id, cpuMs, wallMs, memoryKiB, failures, result] = entry as Line;
        this.done.set(id, { cpuMs, wallMs, memoryKiB, failures, result });
      } else if (entry instanceof Object && 'formatVersion' in entry && entry.formatVersion !== FORMAT_VERSION) {
        throw new Error('a newer tilejudge wrote it; --restart discards it');
      }
    }
  }

  #unusable(cause: string): UsageError {
    return new UsageError(`cannot use the checkpoint ${this.path}: ${cause}`);
  }
}
