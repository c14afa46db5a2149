import { digestOf } from '../core/digest.ts';
import type { FormatSource } from '../core/program.ts';
import type { ResultCache } from '../exec/result-cache.ts';
import type { InputModel } from '../inputs/space.ts';

/** Reading large tests by a format, once for each subtask, takes longer than most solutions do. */
export function reusingModel(model: InputModel, source: FormatSource, cache: ResultCache): InputModel {
  const program = digestOf(source);
  const { unreachedBounds } = model;
  return {
    ...model,
    complaint: (input, where) =>
      cache.value({ program, settings: ['complaint', where], contents: [input] }, () => model.complaint(input, where)),
    unreachedBounds:
      unreachedBounds &&
      ((contents, where) =>
        cache.result(
          { program, settings: ['bounds', where], contents },
          () => unreachedBounds(contents, where),
          false,
        )),
  };
}
