import { normalize, resolve } from 'node:path';
import { LAYOUT, POINTER_BYTES, WIN } from './abi.ts';
import { commandLine, environmentBlock } from './command-line.ts';
import { systemProgram, systemVariables } from './system.ts';
import {
  addressOf,
  CreateProcessAsUserW,
  CreateProcessW,
  checked,
  DeleteProcThreadAttributeList,
  type Handle,
  InitializeProcThreadAttributeList,
  numberAt,
  type ProcessArgs,
  SetHandleInformation,
  UpdateProcThreadAttribute,
} from './win32.ts';

export interface SpawnPlan {
  /** The first word is a path, perhaps from `folder`. */
  readonly argv: readonly string[];
  readonly folder: string;
  readonly env: Readonly<Record<string, string>>;
  /** Its standard input, output and error. */
  readonly streams: readonly Handle[];
  readonly job: Handle;
  /** Default: the judge's own. */
  readonly token?: Handle;
}

/** The caller closes both handles. */
export interface Child {
  readonly id: number;
  readonly process: Handle;
  readonly thread: Handle;
}

/** A console of its own, which nobody sees: no window opens, it cannot reach the user's, and Ctrl-C goes to the judge. */
const FLAGS = WIN.CREATE_NO_WINDOW | WIN.CREATE_UNICODE_ENVIRONMENT | WIN.EXTENDED_STARTUPINFO_PRESENT;

const wide = (text: string): Buffer => Buffer.from(`${text}\0`, 'utf16le');

function programAndLine({ argv: [path, ...args], folder }: SpawnPlan): [string, Buffer] {
  const line = commandLine([normalize(path), ...args]);
  if (!/\.(bat|cmd)$/i.test(path)) return [resolve(folder, path), wide(line)];
  return [systemProgram('cmd.exe'), wide(`cmd.exe /d /s /c "${line}"`)];
}

/** The list only points to its values, so they follow it in the same buffer. */
function attributeList(attributes: readonly (readonly [number, readonly Handle[]])[]): Buffer {
  const size = new BigUint64Array(1);
  // This first call fails by design, and gives the size.
  InitializeProcThreadAttributeList(null, attributes.length, 0, size);
  let offset = Math.ceil(Number(size[0]) / POINTER_BYTES) * POINTER_BYTES;
  const list = Buffer.alloc(offset + attributes.flatMap(([, handles]) => handles).length * POINTER_BYTES);
  checked('InitializeProcThreadAttributeList', InitializeProcThreadAttributeList(list, attributes.length, 0, size));
  for (const [kind, handles] of attributes) {
    const value = list.subarray(offset, offset + handles.length * POINTER_BYTES);
    for (const handle of handles) offset = list.writeBigInt64LE(BigInt(handle), offset);
    checked('UpdateProcThreadAttribute', UpdateProcThreadAttribute(list, 0, kind, value, value.length, null, null));
  }
  return list;
}

function startupInfo([input, output, error]: readonly Handle[], attributes: Buffer): Buffer {
  const layout = LAYOUT.STARTUPINFOEXW;
  const info = Buffer.alloc(layout.size);
  info.writeUInt32LE(layout.size, layout['StartupInfo.cb']);
  info.writeUInt32LE(WIN.STARTF_USESTDHANDLES | WIN.STARTF_FORCEOFFFEEDBACK, layout['StartupInfo.dwFlags']);
  info.writeBigInt64LE(BigInt(input), layout['StartupInfo.hStdInput']);
  info.writeBigInt64LE(BigInt(output), layout['StartupInfo.hStdOutput']);
  info.writeBigInt64LE(BigInt(error), layout['StartupInfo.hStdError']);
  info.writeBigUInt64LE(addressOf(attributes), layout.lpAttributeList);
  return info;
}

/** The process is in the job from its birth, and inherits the three streams and no other handle. */
export function spawn(plan: SpawnPlan): Child {
  const { folder, env, streams, job, token } = plan;
  const layout = LAYOUT.PROCESS_INFORMATION;
  const made = Buffer.alloc(layout.size);
  const attributes = attributeList([
    [WIN.PROC_THREAD_ATTRIBUTE_HANDLE_LIST, streams],
    [WIN.PROC_THREAD_ATTRIBUTE_JOB_LIST, [job]],
  ]);
  const environment = wide(environmentBlock({ ...systemVariables(folder), ...env }));
  const info = startupInfo(streams, attributes);
  const args: ProcessArgs = [...programAndLine(plan), null, null, 1, FLAGS, environment, folder, info, made];
  // Only for this moment, since what Node itself starts inherits every handle that it can.
  for (const stream of streams) SetHandleInformation(stream, WIN.HANDLE_FLAG_INHERIT, WIN.HANDLE_FLAG_INHERIT);
  try {
    checked('CreateProcess', token ? CreateProcessAsUserW(token, ...args) : CreateProcessW(...args));
  } finally {
    for (const stream of streams) SetHandleInformation(stream, WIN.HANDLE_FLAG_INHERIT, 0);
    DeleteProcThreadAttributeList(attributes);
  }
  return {
    id: made.readUInt32LE(layout.dwProcessId),
    process: numberAt(made, layout.hProcess),
    thread: numberAt(made, layout.hThread),
  };
}
