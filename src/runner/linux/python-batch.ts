// Starting Python takes ten times as long as a short program does. So a batch of parked processes (see launcher.ts) can
// be forked from one interpreter, which has got as far as the program's first imports. Each goes on from there as if it
// had started alone, and none sees anything of another. They share the seed of `hash`, which is why batches stay small.
import { join } from 'node:path';
import { textBytes } from '../../core/bytes.ts';
import { createFile } from '../files.ts';
import { PROGRAM_FOLDER } from '../runner.ts';
import type { Scratch } from '../scratch.ts';

/** A batch that is forked ahead and never used would cost a whole start. */
export const PYTHON_BATCHES = { first: 8, max: 16, areForkedAhead: false };

const FOLDER = '.batch';

/** For the shell. The user's site is in the working folder, and no file there may run before the fork. */
export const START_PYTHON_BATCH: string = `cd "$folder" &&
  export PYTHONPATH="${PROGRAM_FOLDER}/${FOLDER}:$PYTHONPATH" PYTHONNOUSERSITE=1 BATCH_SIZE=$count && exec "$@"`;

const MODULE = `import os, sys, time

# Importing these starts no thread and draws no lot, but for random's seed, which each fork draws anew.
SHAREABLE = set("""array bisect collections copy dataclasses datetime decimal fractions functools heapq itertools math
    operator queue random re statistics string typing""".split())

def import_early():
    # Only the opening imports, since any other statement may change what a name means.
    with open(sys.argv[0], "rb") as source:
        for line in source:
            words = line.decode("latin1").partition("#")[0].replace(",", " ").split()
            if words and (words[0] not in ("import", "from") or b";" in line):
                return
            for name in SHAREABLE.intersection(words[1:2] if "from" in words else words):
                __import__(name)

def line_from(descriptor):
    line = b""
    while not line.endswith(b"\\n"):
        more = os.read(descriptor, 65536)
        if not more:
            raise EOFError
        line += more
    return line

def park(turn, baton):
    # As in the shell's script. The turn comes when the fork before this one closes its baton.
    if turn is None:
        line_from(7)
        os.write(7, b"%d\\n" % os.getppid())
    else:
        os.read(turn, 1)
        os.close(turn)
    os.write(6, b"%d\\n" % os.getpid())
    words = bytes.fromhex(line_from(6).decode().strip()).split(b"\\0")[:-1]
    sys.argv += map(os.fsdecode, words)
    for stream in range(3):
        os.dup2(3 + stream, stream)
    for descriptor in 3, 4, 5, 6, 7, baton:
        os.close(descriptor)

def fork_batch(count):
    start_ms, turn = time.process_time() * 1000, None
    for _ in range(count):
        next_turn, baton = os.pipe()
        if os.fork() == 0:
            os.close(next_turn)
            return park(turn, baton)
        os.close(baton)
        if turn is not None:
            os.close(turn)
        turn = next_turn
    os.write(7, b"forked %f\\n" % start_ms)
    os.read(turn, 1)
    raise EOFError

try:
    # Older versions set sys.argv later, and a fork of PyPy would show far too little memory.
    if sys.version_info < (3, 8) or sys.implementation.name != "cpython":
        raise NotImplementedError
    sys.path.remove(os.path.dirname(__file__))
    os.environ["PYTHONPATH"] = os.environ["PYTHONPATH"].partition(":")[2]
    del os.environ["PYTHONNOUSERSITE"]
    this = sys.modules.pop(__name__)
    import sitecustomize
    import_early()
    fork_batch(int(os.environ.pop("BATCH_SIZE")))
except BaseException:
    # Python would go on to the program, which nobody is watching yet.
    os._exit(1)
`;

export function installPythonBatch({ programFolder }: Scratch): void {
  createFile(join(programFolder, FOLDER, 'sitecustomize.py'), textBytes(MODULE));
}

/** The line that releases a parked interpreter. */
export function pythonArguments(args: readonly string[]): string {
  return Buffer.from(args.map((word) => `${word}\0`).join('')).toString('hex');
}
