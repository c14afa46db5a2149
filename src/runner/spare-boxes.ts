// Opening a sandbox costs as much as ten short runs. The programs of a class differ only in their files, and so do
// their builds, so a box that one has finished with is kept for the next.

import { JudgeError } from '../core/errors.ts';
import type { Box, Command, Runner } from './runner.ts';

export class SpareBoxes {
  readonly #maxCount: number;
  /** The longest idle first. */
  readonly #idle: Box[] = [];

  constructor(maxCount: number) {
    this.#maxCount = maxCount;
  }

  /** The same runner, but a box that is closed in good order comes here, and may be opened again. */
  serving(runner: Runner): Runner {
    return { ...runner, open: (command) => this.#lent(this.#take(command) ?? runner.open(command)) };
  }

  /** Once every box that was opened has been closed. */
  async close(): Promise<void> {
    await Promise.all(this.#idle.splice(0).map((box) => box.close()));
  }

  #take(command: Command): Box | undefined {
    const position = this.#idle.findLastIndex((box) => box.switchTo?.(command));
    return position < 0 ? undefined : this.#idle.splice(position, 1)[0];
  }

  #lent(box: Box): Box {
    let isOurs = true;
    return {
      folder: box.folder,
      run: (request) => (isOurs ? box.run(request) : Promise.reject(new JudgeError('the run was cancelled'))),
      cancel: () => isOurs && box.cancel(),
      close: async () => {
        if (!isOurs) return;
        isOurs = false;
        if (!box.isSwitchable) return box.close();
        if (this.#idle.push(box) > this.#maxCount) await this.#idle.shift()?.close();
      },
    };
  }
}
