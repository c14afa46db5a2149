import { ends } from '../../core/preview.ts';
import { KIB } from '../../core/units.ts';
import { Conversation } from '../interaction/conversation.ts';
import type { Interaction } from '../interaction/exchange.ts';
import type { TaskMode } from './mode.ts';

const TRANSCRIPT_END_BYTES = KIB;
const STALLED_HINT = 'Both sides were waiting. Does the program flush each line, and read each reply?';

export function conversing(interaction: Interaction): TaskMode['run'] {
  return (executor, test, limits, inspect) => {
    let conversation: Conversation;
    const converse = (): Conversation => (conversation = new Conversation(interaction, test, limits.outputBytes));
    return executor.execute({ input: [], limits, converse }, async (execution) => {
      const outcome = await conversation.settle(execution);
      const output = conversation.transcript;
      const isStalled = execution.run.stoppedFor === 'wall' && outcome.verdict === 'TLE';
      const extra = { transcript: ends(output, TRANSCRIPT_END_BYTES), ...(isStalled && { hint: STALLED_HINT }) };
      return inspect({ run: execution.run, output, outcome, extra });
    });
  };
}
