import type { ByteSource } from '../core/bytes.ts';
import { UsageError } from '../core/errors.ts';
import { isNative } from '../exec/host.ts';
import type { Jury } from '../exec/jury.ts';
import type { Input } from '../inputs/input.ts';
import type { InputModel, Reference } from '../inputs/space.ts';
import { isDialogue, type Problem } from '../problem/problem.ts';

/** The one way in which answers are made: by the reference program if there is one, and else by the model's oracle. */
export async function openReference(
  problem: Problem,
  model: InputModel | undefined,
  jury: Jury,
): Promise<Reference | undefined> {
  const { reference, io } = problem;
  // The jury works from the input alone.
  if (isDialogue(problem)) return { isOracle: false, identity: undefined, startsQuickly: true, answer: () => [] };
  if (!reference) return model?.oracle?.();
  const program = await jury.start('reference', reference);
  // It answers an input once, however often that input is run.
  const answers = new WeakMap<Input, ByteSource>();
  return {
    isOracle: false,
    identity: program.built.digest(),
    startsQuickly: isNative(program.executor),
    async answer(input, timeMs) {
      const answer = answers.get(input) ?? [await program.output([], input.bytes, io, timeMs)];
      answers.set(input, answer);
      return answer;
    },
  };
}

export function noReferenceError({ id, origin }: Problem): UsageError {
  const lack = origin === 'anonymous' ? 'the inputs need answers' : `${id} has no reference`;
  return new UsageError(`${lack}: name a right program with --reference`);
}
