export type TilejudgeEvent =
  /** `done` of `total` steps of the work named by `label`. Sent often: consumers throttle. */
  | {
      readonly type: 'progress';
      readonly label: string;
      readonly done: number;
      readonly total: number;
      /** Where steps differ in cost, a better estimate than their rate gives. */
      readonly remainingMs?: number;
    }
  /** Something that the user should read, and that does not stop the work. */
  | { readonly type: 'notice'; readonly message: string };

/** What every long-running library call accepts. */
export interface WorkOptions {
  readonly onEvent?: (event: TilejudgeEvent) => void;
  /** Aborting cleans up, then rejects the call with the signal's reason. */
  readonly signal?: AbortSignal;
  /** How many things may run at once. Default: the number of cores. */
  readonly jobs?: number;
}

/** Returns a function that adds to the steps done, and reports them. */
export function progressCounter(label: string, total: number, { onEvent }: WorkOptions): (count: number) => void {
  let done = 0;
  return (count) => {
    done += count;
    onEvent?.({ type: 'progress', label, done, total });
  };
}
