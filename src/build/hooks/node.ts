import type { Hook } from '../language.ts';

/**
 * A typed array's bytes lie outside V8's heap, and over 100 MiB of dead ones may wait for a collection. So before a
 * large one is made, the hook collects if the limit is near. Everything else about the constructors stays as it is.
 */
export const NODE_HOOK: Hook = {
  name: 'hook.cjs',
  text: `const LARGE_BYTES = 2 ** 20;
let newBytes = 0;
let collect;
function makeRoom(bytes) {
  newBytes += bytes;
  if (newBytes < 4 * LARGE_BYTES) return;
  const v8 = require('node:v8');
  const heap = v8.getHeapStatistics();
  if (heap.total_physical_size + heap.external_memory + bytes < 0.7 * heap.heap_size_limit) return;
  if (!collect) {
    v8.setFlagsFromString('--expose-gc');
    collect = require('node:vm').runInNewContext('gc');
  }
  collect();
  newBytes = bytes;
}
${['Int8', 'Uint8', 'Int16', 'Uint16', 'Int32', 'Uint32', 'Float32', 'Float64', 'BigInt64', 'BigUint64']
  .map(
    // Each has its own code, so that V8 optimises each for one type.
    (kind) => `{
  const Plain = globalThis.${kind}Array;
  const Watched = function ${kind}Array(first, offset, length) {
    const bytes = (ArrayBuffer.isView(first) ? first.length : typeof first === 'number' ? first : 0) * Plain.BYTES_PER_ELEMENT;
    if (bytes >= LARGE_BYTES) makeRoom(bytes);
    return new.target === Watched ? new Plain(first, offset, length) : Reflect.construct(Plain, [first, offset, length], new.target);
  };
  Object.setPrototypeOf(Watched, Plain).prototype = Plain.prototype;
  globalThis.${kind}Array = Plain.prototype.constructor = Watched;
}`,
  )
  .join('\n')}
`,
};
