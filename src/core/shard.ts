import { UsageError } from './errors.ts';

/** One of `count` disjoint parts of a job. `index` is counted from 1. */
export interface Shard {
  readonly index: number;
  readonly count: number;
}

export function checkShard(shard: Shard): Shard {
  const { index, count } = shard;
  if (Number.isSafeInteger(index) && Number.isSafeInteger(count) && index >= 1 && index <= count) return shard;
  throw new UsageError('a shard is I/N with I from 1 to N, such as 2/8');
}

export function parseShard(text: string): Shard {
  const [, index, count] = /^(\d+)\/(\d+)$/.exec(text.trim()) ?? [];
  return checkShard({ index: Number(index), count: Number(count) });
}

/** Dealt out in turn, so that the parts are alike in size and difficulty. `position` is counted from 0. */
export function isInShard(position: number, shard: Shard | undefined): boolean {
  return !shard || position % shard.count === shard.index - 1;
}
