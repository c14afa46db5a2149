import { BaseSequencer } from 'vitest/node';

const SHORT_BUT_SLOW = /\/(against|chosen-boards|planted|solutions|transcripts)\.test\.ts$/;

/** With no earlier times to go by, Vitest starts the largest files first, and would leave these to hold up the end. */
export class SlowFirst extends BaseSequencer {
  async sort(files) {
    const isSlow = ({ moduleId }) => Number(SHORT_BUT_SLOW.test(moduleId));
    return (await super.sort(files)).sort((first, second) => isSlow(second) - isSlow(first));
  }
}
