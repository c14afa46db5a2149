import { availableParallelism } from 'node:os';
import type { WorkOptions } from '../../core/events.ts';
import { sum } from '../../core/numbers.ts';
import { type Board, cellCount } from '../board/board.ts';
import { formatShape } from '../board/notation.ts';
import { PATTERN_MAX_CELLS, placementCount } from '../heuristics/patterns.ts';
import { TableStore } from './table-store.ts';
import type { SearchResult, SearchTask } from './tasks.ts';
import { WorkerPool } from './worker-pool.ts';

/** Runs searches in worker threads, so that the calling thread can show progress and stop them. */
export class SearchThreads {
  readonly count: number;
  readonly #pool: WorkerPool;
  readonly #options: WorkOptions;
  /** By path, so that boards that wait for the same tables share one build. */
  readonly #tables = new Map<string, Promise<Uint8Array>>();

  /** Closes the threads when `work` ends, and at once when the signal aborts. */
  static async use<Result>(options: WorkOptions, work: (threads: SearchThreads) => Promise<Result>): Promise<Result> {
    options.signal?.throwIfAborted();
    const threads = new SearchThreads(options);
    const close = (): Promise<void> => threads.#pool.close();
    options.signal?.addEventListener('abort', close);
    try {
      return await work(threads);
    } catch (error) {
      options.signal?.throwIfAborted();
      throw error;
    } finally {
      options.signal?.removeEventListener('abort', close);
      await close();
    }
  }

  private constructor(options: WorkOptions) {
    // Searches never wait, so more threads than cores would only take memory.
    this.count = Math.max(1, Math.min(options.jobs || Number.POSITIVE_INFINITY, availableParallelism()));
    this.#pool = new WorkerPool(this.count);
    this.#options = options;
  }

  async search(task: SearchTask): Promise<SearchResult> {
    if (task.method.heuristic !== 'patterns') return this.#run(task);
    if (cellCount(task.goal) > PATTERN_MAX_CELLS) {
      const refusal = `pattern tables hold boards of up to ${PATTERN_MAX_CELLS} cells, not ${formatShape(task.goal)}`;
      return { paths: [], nodesExpanded: [], durationMs: 0, refusal };
    }
    const store = new TableStore(task.goal, this.#options);
    const attempt = task.method.triesWithoutTables && !this.#tables.has(store.path) && store.firstAttempt();
    const result = attempt ? await this.#run({ ...task, method: attempt }) : undefined;
    if (result && !result.refusal) return result;
    const tables = this.#tables.get(store.path) ?? this.#findOrBuild(store);
    this.#tables.set(store.path, tables);
    return this.#run({ ...task, tables: await tables });
  }

  /** Builds those that these goals need, and that were not built before. */
  async buildTables(goals: readonly Board[]): Promise<void> {
    for (const goal of goals) {
      const store = new TableStore(goal, this.#options);
      if (!store.isBuilt) await this.#findOrBuild(store);
    }
  }

  async #run(task: SearchTask): Promise<SearchResult> {
    return (await this.#pool.run(task)) as SearchResult;
  }

  async #findOrBuild(store: TableStore): Promise<Uint8Array> {
    const found = store.find();
    if (found) return found;
    const { tables, parts } = store.allocate();
    const label = `Building ${store.name}`;
    const total = sum(parts.map(({ pattern }) => placementCount(pattern)));
    let done = 0;
    const report = (placements: number): void => {
      done += placements;
      this.#options.onEvent?.({ type: 'progress', label, done, total });
    };
    await Promise.all(parts.map((part) => this.#pool.run(part, report)));
    store.save(tables);
    return tables;
  }
}
