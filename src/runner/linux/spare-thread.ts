import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { workerPath } from '../../files/paths.ts';

let spare: Worker | undefined;

function startThread(): Worker {
  return new Worker(workerPath('confine'), { env: {}, execArgv: [] });
}

/** A thread takes as long to start as Node itself. A caller that will soon need a sandbox can have it start now. */
export function startSpareThread(): void {
  spare ??= startThread().on('error', () => {
    // The sandbox will start a thread of its own, and report why that fails.
    spare = undefined;
  });
  keepSpare(spare);
}

function dismissSpare(): void {
  if (spare) dismissThread(takeThread());
}

function keepSpare(thread: Worker): void {
  spare = thread;
  thread.unref();
  process.off('beforeExit', dismissSpare).once('beforeExit', dismissSpare);
}

let canListen: Promise<boolean> | undefined;

/** Whether a seccomp filter can have a listener. Only setting one tells, so it is left to the next sandbox's thread. */
export function canThreadListen(): Promise<boolean> {
  canListen ??= (async (): Promise<boolean> => {
    const thread = takeThread();
    thread.postMessage('canListen');
    const [answer] = await once(thread, 'message');
    keepSpare(thread);
    return answer === true;
  })();
  return canListen;
}

/** A thread that runs confine.worker.ts and waits for its request. */
export function takeThread(): Worker {
  const thread = spare ?? startThread();
  spare = undefined;
  thread.ref();
  return thread;
}

/** Lets a thread end by itself. One that is terminated while it loads koffi can abort the whole process. */
export function dismissThread(thread: Worker): void {
  thread.postMessage(null);
}
