import { closeSync, fstatSync, openSync } from 'node:fs';
import { join } from 'node:path';
import type { Backend, Ending, Reading, Run, StartRequest } from './backend.ts';
import { createFile, leftFile, removeTree } from './files.ts';
import { MachineLoad } from './machine-load.ts';
import { type Child, type ChildPlan, startPlainChild } from './portable-child.ts';
import { connectWire } from './portable-wire.ts';
import type { Command } from './runner.ts';
import type { Scratch } from './scratch.ts';
import { ulimitCommands } from './ulimits.ts';

type StartChild = (plan: ChildPlan) => Child | Promise<Child>;

const UNMEASURED = 'CPU time and memory are not measured: wall time decides TLE, and the memory limit is not enforced.';
const MEASURED_ON: Readonly<Record<string, string>> = {
  darwin: 'Memory is read when a program ends. The stack is at most 512 MiB for C and C++, and 64 MiB otherwise.',
  linux: "Memory is read when a program ends, and only a peak above the judge's own can be seen.",
};

/** Undefined on a system whose calls it does not know, or where koffi cannot load. */
async function measuringStart(): Promise<StartChild | undefined> {
  if (!MEASURED_ON[process.platform] || !['x64', 'arm64'].includes(process.arch)) return undefined;
  return import('./measured-child.ts').then(
    ({ startMeasuredChild }) => startMeasuredChild,
    () => undefined,
  );
}

export async function portableBackend(reason: string, mayMeasure: boolean = true): Promise<Backend> {
  const startMeasured = mayMeasure ? await measuringStart() : undefined;
  const measures = startMeasured !== undefined;
  const notes = [
    // There it is the usual one.
    ...(process.platform === 'darwin' ? [] : [`The portable back end is in use because ${reason}.`]),
    'No sandbox: programs run with all of your rights.',
    measures ? MEASURED_ON[process.platform] : UNMEASURED,
  ];
  return {
    info: { backend: 'portable', sandboxed: false, measuresCpu: measures, measuresMemory: measures, notes },
    streamsAreOnDisk: true,
    open: (command, scratch) => ({
      start: (request) => start(command, scratch, request, startMeasured),
      interrupt() {},
      close() {},
    }),
  };
}

async function start(command: Command, scratch: Scratch, request: StartRequest, measured?: StartChild): Promise<Run> {
  const { input, args = [], wire } = request;
  const paths = ['stdin', 'stdout', 'stderr'].map((name) => join(scratch.root, name));
  for (const path of paths) removeTree(path);
  createFile(paths[0], input);
  const descriptors = paths.map((path, index) => openSync(path, index === 0 ? 'r' : 'w'));
  let finalBytes: number | undefined;
  const streamBytes = (): number =>
    finalBytes ?? Math.max(...descriptors.slice(1).map((descriptor) => fstatSync(descriptor).size));
  const release = (): void => {
    scratch.janitor.guard(0);
    finalBytes = streamBytes();
    for (const descriptor of descriptors) closeSync(descriptor);
  };
  let child: Child;
  try {
    child = await (measured ?? startPlainChild)({
      argv: [...command.argv, ...args],
      setUp: ulimitCommands(command.limits),
      folder: scratch.workFolder,
      env: scratch.env,
      descriptors,
      hasPipes: wire !== undefined,
      onSpawn: (pid) => scratch.janitor.guard(pid),
    });
  } catch (error) {
    release();
    throw error;
  }
  const drain = wire && connectWire(wire, child.stdin, child.stdout);
  const ended = child.exited
    .finally(async () => {
      // Its children would keep the pipes open.
      child.kill();
      await drain?.();
      release();
    })
    .then((exit): Ending => {
      const [stdout, stderr] = paths.slice(1).map((path) => leftFile(path) ?? []);
      const wasKilled = exit.cpuMs === null || exit.signal === 'SIGKILL';
      return { ...exit, streamBytes: streamBytes(), stdout, stderr, wasKilled, leftFolderEmpty: false };
    });
  const load = new MachineLoad();
  const measure = (): Reading => ({
    loadPerCore: load.peakPerCore(),
    streamBytes: streamBytes(),
    // CPU time is known only at the end. To give none meanwhile would make wall time stand in for it.
    ...(measured && { cpuMs: 0 }),
  });
  return { ended, kill: child.kill, measure };
}
