import koffi from 'koffi';
import { WIN } from './abi.ts';

/** Windows keeps a handle's value within 32 bits, so a number holds it. */
export type Handle = number;
type Memory = ArrayBufferView | null;
type Native<Args extends unknown[]> = (...args: Args) => number;

const kernel = koffi.load('kernel32.dll');
const security = koffi.load('advapi32.dll');
// Node.js itself, which exports libuv for its addons.
const node = koffi.load(null);

/** In a prototype, H stands for a handle, and DWORD for 32 bits with no sign. */
function bind<Args extends unknown[]>(library: typeof kernel, prototype: string): Native<Args> & Pick<Bound, 'async'> {
  return library.func(prototype.replace(/\bH\b/g, 'intptr_t').replaceAll('DWORD', 'uint32_t'));
}
type Bound = ReturnType<typeof kernel.func>;

export const GetLastError = bind<[]>(kernel, 'DWORD GetLastError()');
const FormatMessageW = bind<[number, null, number, number, Memory, number, null]>(
  kernel,
  'DWORD FormatMessageW(DWORD, void *, DWORD, DWORD, void *, DWORD, void *)',
);
export const GetErrorMode = bind<[]>(kernel, 'DWORD GetErrorMode()');
export const SetErrorMode = bind<[number]>(kernel, 'DWORD SetErrorMode(DWORD)');
export const GetSystemWindowsDirectoryW = bind<[Memory, number]>(
  kernel,
  'DWORD GetSystemWindowsDirectoryW(void *, DWORD)',
);
export const CloseHandle = bind<[Handle]>(kernel, 'int CloseHandle(H)');
export const SetHandleInformation = bind<[Handle, number, number]>(kernel, 'int SetHandleInformation(H, DWORD, DWORD)');
export const CreateFileW = bind<[string, number, number, null, number, number, 0]>(
  kernel,
  'H CreateFileW(str16, DWORD, DWORD, void *, DWORD, DWORD, H)',
);
export const SetFilePointerEx = bind<[Handle, number, null, number]>(
  kernel,
  'int SetFilePointerEx(H, int64_t, void *, DWORD)',
);

export const CreateEventW = bind<[null, number, number, null]>(kernel, 'H CreateEventW(void *, int, int, void *)');
export const SetEvent = bind<[Handle]>(kernel, 'int SetEvent(H)');
export const WaitForSingleObject = bind<[Handle, number]>(kernel, 'DWORD WaitForSingleObject(H, DWORD)');
export const WaitForMultipleObjects = bind<[number, Handle[], number, number]>(
  kernel,
  'DWORD WaitForMultipleObjects(DWORD, const H *, int, DWORD)',
);

export const CreateJobObjectW = bind<[null, null]>(kernel, 'H CreateJobObjectW(void *, void *)');
export const SetInformationJobObject = bind<[Handle, number, Memory, number]>(
  kernel,
  'int SetInformationJobObject(H, int, void *, DWORD)',
);
export const QueryInformationJobObject = bind<[Handle, number, Memory, number, null]>(
  kernel,
  'int QueryInformationJobObject(H, int, void *, DWORD, void *)',
);
export const IsProcessInJob = bind<[Handle, Handle, Memory]>(kernel, 'int IsProcessInJob(H, H, void *)');
export const TerminateJobObject = bind<[Handle, number]>(kernel, 'int TerminateJobObject(H, DWORD)');

export const InitializeProcThreadAttributeList = bind<[Memory, number, number, Memory]>(
  kernel,
  'int InitializeProcThreadAttributeList(void *, DWORD, DWORD, void *)',
);
export const UpdateProcThreadAttribute = bind<[Memory, number, number, Memory, number, null, null]>(
  kernel,
  'int UpdateProcThreadAttribute(void *, DWORD, uintptr_t, void *, size_t, void *, void *)',
);
export const DeleteProcThreadAttributeList = bind<[Memory]>(kernel, 'void DeleteProcThreadAttributeList(void *)');
const PROCESS_PARAMETERS = 'str16, void *, void *, void *, int, DWORD, void *, str16, void *, void *';
export type ProcessArgs = [string, Memory, null, null, number, number, Memory, string, Memory, Memory];
export const CreateProcessW = bind<ProcessArgs>(kernel, `int CreateProcessW(${PROCESS_PARAMETERS})`);
export const CreateProcessAsUserW = bind<[Handle, ...ProcessArgs]>(
  security,
  `int CreateProcessAsUserW(H, ${PROCESS_PARAMETERS})`,
);

export const GetCurrentProcess = bind<[]>(kernel, 'H GetCurrentProcess()');
export const OpenProcess = bind<[number, number, number]>(kernel, 'H OpenProcess(DWORD, int, DWORD)');
export const GetExitCodeProcess = bind<[Handle, Memory]>(kernel, 'int GetExitCodeProcess(H, void *)');
export type TimesArgs = [Handle, Memory, Memory, Memory, Memory];
export const GetProcessTimes = bind<TimesArgs>(kernel, 'int GetProcessTimes(H, void *, void *, void *, void *)');
export const GetThreadTimes = bind<TimesArgs>(kernel, 'int GetThreadTimes(H, void *, void *, void *, void *)');
export const GetSystemTimes = bind<[Memory, Memory, Memory]>(kernel, 'int GetSystemTimes(void *, void *, void *)');
export const GetProcessMemoryInfo = bind<[Handle, Memory, number]>(
  kernel,
  'int K32GetProcessMemoryInfo(H, void *, DWORD)',
);
export const QueryFullProcessImageNameW = bind<[Handle, number, Memory, Memory]>(
  kernel,
  'int QueryFullProcessImageNameW(H, DWORD, void *, void *)',
);

export const OpenProcessToken = bind<[Handle, number, Memory]>(security, 'int OpenProcessToken(H, DWORD, void *)');
export const CreateRestrictedToken = bind<[Handle, number, 0, null, 0, null, 0, null, Memory]>(
  security,
  'int CreateRestrictedToken(H, DWORD, DWORD, void *, DWORD, void *, DWORD, void *, void *)',
);
export const SetTokenInformation = bind<[Handle, number, Memory, number]>(
  security,
  'int SetTokenInformation(H, int, void *, DWORD)',
);
export const ParseSecurityDescriptor = bind<[string, number, Memory, null]>(
  security,
  'int ConvertStringSecurityDescriptorToSecurityDescriptorW(str16, DWORD, void *, void *)',
);
export const GetSecurityDescriptorSacl = bind<[bigint, Memory, Memory, Memory]>(
  security,
  'int GetSecurityDescriptorSacl(uintptr_t, void *, void *, void *)',
);
export const GetSecurityDescriptorDacl = bind<[bigint, Memory, Memory, Memory]>(
  security,
  'int GetSecurityDescriptorDacl(uintptr_t, void *, void *, void *)',
);
/** Returns the number of its error, or 0. */
export const SetSecurityInfo = bind<[Handle, number, number, null, null, bigint, bigint]>(
  security,
  'DWORD SetSecurityInfo(H, int, DWORD, void *, void *, uintptr_t, uintptr_t)',
);

/** The handle behind one of Node's file descriptors. It stays the descriptor's. */
export const handleOf = bind<[number]>(node, 'H uv_get_osfhandle(int)');
export const uvPipe = bind<[Memory, number, number]>(node, 'int uv_pipe(void *, int, int)');

export const addressOf = (memory: ArrayBufferView): bigint => koffi.address(memory);
export const numberAt = (memory: Buffer, offset: number): number => Number(memory.readBigInt64LE(offset));

/** Long enough for any message, and for any path that is not in the extended form. */
export const TEXT_LETTERS = 1024;

/** Gives a call room to write text in. It returns the number of letters. */
export function textFrom(write: (memory: Buffer) => number): string {
  const memory = Buffer.alloc(2 * TEXT_LETTERS);
  return memory.toString('utf16le', 0, 2 * write(memory));
}

export class WindowsError extends Error {
  readonly errorNumber: number;

  constructor(call: string, errorNumber: number = GetLastError()) {
    const flags = WIN.FORMAT_MESSAGE_FROM_SYSTEM | WIN.FORMAT_MESSAGE_IGNORE_INSERTS;
    const text = textFrom((memory) => FormatMessageW(flags, null, errorNumber, 0, memory, TEXT_LETTERS, null));
    super(`${call} failed with error ${errorNumber} (${text.trim().replace(/\s+/g, ' ').replace(/\.$/, '')})`);
    this.errorNumber = errorNumber;
  }
}

/** Passes a call's result on, or throws if it is the zero that means failure. */
export function checked(call: string, result: number): number {
  if (result === 0) throw new WindowsError(call);
  return result;
}
