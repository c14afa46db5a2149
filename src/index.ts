export type { ByteSource } from './core/bytes.ts';
export type { Checker, CheckerFiles, CheckResult } from './core/checker.ts';
export { JudgeError, UsageError } from './core/errors.ts';
export type { TilejudgeEvent, WorkOptions } from './core/events.ts';
export type { Limits } from './core/limits.ts';
export type { Verdict } from './core/verdict.ts';
export type { Board, Shape } from './puzzle/board.ts';
