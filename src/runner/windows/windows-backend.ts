import { errorMessage } from '../../core/errors.ts';
import { once } from '../../core/once.ts';
import type { Backend } from '../backend.ts';
import { supervise } from '../supervisor.ts';
import { WIN } from './abi.ts';
import { lowToken } from './low-integrity.ts';
import { probe } from './probe.ts';
import { GetErrorMode, SetErrorMode } from './win32.ts';
import { type Confinement, WindowsStarter } from './windows-starter.ts';

const CONFINED =
  'On Windows, sandboxed programs cannot change your files on NTFS, but can read them and use the network.';

/** With a confinement, or the reason why there is none. */
function backendWith(confinement: Confinement | string): Backend {
  const sandboxed = typeof confinement !== 'string';
  const note = sandboxed ? CONFINED : `No sandbox, because ${confinement}: programs run with all of your rights.`;
  return {
    info: { backend: 'windows', sandboxed, measuresCpu: true, measuresMemory: true, notes: [note] },
    streamsAreOnDisk: true,
    open: (command, scratch) => new WindowsStarter(command, scratch, sandboxed ? confinement : undefined),
  };
}

async function provenConfinement(token: number, barsDesktop: boolean): Promise<Confinement> {
  await probe(supervise(backendWith({ token, barsDesktop })));
  return { token, barsDesktop };
}

const findConfinement = once(async (): Promise<Confinement | string> => {
  try {
    const token = lowToken();
    // Where the judge is in a job itself, Windows may refuse one that has limits on the desktop.
    return await provenConfinement(token, true).catch(() => provenConfinement(token, false));
  } catch (error) {
    return errorMessage(error).split('\n')[0];
  }
});

export async function windowsBackend(sandbox: boolean): Promise<Backend> {
  // Programs inherit this. Without it, a crash or a missing DLL opens a dialog, and waits for a click.
  SetErrorMode(GetErrorMode() | WIN.SEM_FAILCRITICALERRORS | WIN.SEM_NOGPFAULTERRORBOX);
  return backendWith(sandbox ? await findConfinement() : 'it was turned off');
}
