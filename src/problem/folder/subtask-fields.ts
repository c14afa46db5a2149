import * as v from 'valibot';
import { SUBTASK_SCORINGS, type Subtask } from '../../core/subtask.ts';
import { decimal, oneOf, section, text, trueOrFalse, words } from '../../files/yaml/fields.ts';
import type { YamlFile } from '../../files/yaml/file.ts';

const MAX_SUBTASKS = 1000;

export function subtasksField(): v.GenericSchema<unknown, Subtask[]> {
  const subtask = section({
    name: v.optional(text()),
    points: decimal(0),
    scoring: v.optional(oneOf(SUBTASK_SCORINGS), 'min'),
    tests: v.optional(v.pipe(words(), v.nonEmpty('name at least one test'))),
    where: v.optional(text()),
    dependsOn: v.optional(words()),
    stopOnFailure: v.optional(trueOrFalse()),
    validatorArgs: v.optional(words()),
  });
  return v.pipe(
    v.array(subtask, 'expected a list'),
    v.maxLength(MAX_SUBTASKS, `there may be ${MAX_SUBTASKS} subtasks`),
    v.transform((list) =>
      list.map((one, index) => ({
        ...one,
        name: one.name ?? `${index + 1}`,
        tests: one.tests ?? [],
        stopOnFailure: one.stopOnFailure ?? false,
      })),
    ),
  );
}

/** A subtask may only depend on earlier ones, which rules out cycles. */
export function checkSubtaskKeys(subtasks: readonly Subtask[], hasFormat: boolean, file: YamlFile): void {
  const earlier = new Set<string>();
  for (const [index, { name, dependsOn, tests, where }] of subtasks.entries()) {
    if (!hasFormat && where)
      throw file.fault(['subtasks', index, 'where'], 'this narrows an input format; add the key "input"');
    if (!hasFormat && tests.length === 0) throw file.fault(['subtasks', index, 'tests'], 'this key is missing');
    if (earlier.has(name)) throw file.fault(['subtasks', index, 'name'], `two subtasks are named ${name}`);
    const unknown = dependsOn?.find((other) => !earlier.has(other));
    if (unknown !== undefined)
      throw file.fault(['subtasks', index, 'dependsOn'], `no earlier subtask is named ${unknown}`);
    earlier.add(name);
  }
}
