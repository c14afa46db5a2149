// A process of low integrity cannot write to anything that is not marked as low itself. It can read as the user does.
import { toNamespacedPath } from 'node:path';
import { INVALID_HANDLE, LAYOUT, POINTER_BYTES, WIN } from './abi.ts';
import {
  addressOf,
  CloseHandle,
  CreateFileW,
  CreateRestrictedToken,
  checked,
  GetCurrentProcess,
  GetSecurityDescriptorDacl,
  GetSecurityDescriptorSacl,
  type Handle,
  numberAt,
  OpenProcessToken,
  ParseSecurityDescriptor,
  SetSecurityInfo,
  SetTokenInformation,
  WindowsError,
} from './win32.ts';

/** S-1-16-4096: its revision, its count of parts, an authority of six bytes, and the level. */
const LOW_SID = [1, 1, 0, 0, 0, 0, 0, 16, 0, 0x10, 0, 0];
/** A mandatory label (ML) that files and folders inherit (OI, CI): no writing (NW) from below the low level (LW). */
const LOW_LABEL = 'S:(ML;OICI;NW;;;LW)';
/** Allows (A) full access (FA) to the owner (OW). */
const OWNER_MAY_ALL = 'D:(A;;FA;;;OW)';

/** The judge's own token, without its privileges. Starting a process with such a copy needs no privilege either. */
export function lowToken(): Handle {
  const rights = WIN.TOKEN_ASSIGN_PRIMARY | WIN.TOKEN_DUPLICATE | WIN.TOKEN_QUERY | WIN.TOKEN_ADJUST_DEFAULT;
  const result = Buffer.alloc(POINTER_BYTES);
  checked('OpenProcessToken', OpenProcessToken(GetCurrentProcess(), rights, result));
  const own = numberAt(result, 0);
  try {
    const made = CreateRestrictedToken(own, WIN.DISABLE_MAX_PRIVILEGE, 0, null, 0, null, 0, null, result);
    checked('CreateRestrictedToken', made);
  } finally {
    CloseHandle(own);
  }
  const token = numberAt(result, 0);
  const layout = LAYOUT.TOKEN_MANDATORY_LABEL;
  const label = Buffer.alloc(layout.size + LOW_SID.length);
  label.set(LOW_SID, layout.size);
  label.writeBigUInt64LE(addressOf(label) + BigInt(layout.size), layout['Label.Sid']);
  label.writeUInt32LE(WIN.SE_GROUP_INTEGRITY, layout['Label.Attributes']);
  checked('SetTokenInformation', SetTokenInformation(token, WIN.TokenIntegrityLevel, label, label.length));
  return token;
}

/** Each is made once, and kept. */
const accessLists = new Map<string, bigint>();

function accessList(text: string, getList: typeof GetSecurityDescriptorSacl): bigint {
  const known = accessLists.get(text);
  if (known) return known;
  const [descriptor, list] = [new BigUint64Array(1), new BigUint64Array(1)];
  checked(`Reading ${text}`, ParseSecurityDescriptor(text, WIN.SDDL_REVISION_1, descriptor, null));
  checked(`Reading ${text}`, getList(descriptor[0], new Int32Array(1), list, new Int32Array(1)));
  accessLists.set(text, list[0]);
  return list[0];
}

/** Changes the `parts` of a folder's security, which takes the `right`. The list that is not among them is 0. */
function secure(folder: string, right: number, parts: number, rules: bigint, label: bigint): void {
  const [path, flags] = [toNamespacedPath(folder), WIN.FILE_FLAG_BACKUP_SEMANTICS];
  const rights = WIN.GENERIC_READ + right;
  const handle = CreateFileW(path, rights, WIN.FILE_SHARE_VALID_FLAGS, null, WIN.OPEN_EXISTING, flags, 0);
  if (handle === INVALID_HANDLE) throw new WindowsError(`Opening ${folder}`);
  const errorNumber = SetSecurityInfo(handle, WIN.SE_FILE_OBJECT, parts, null, null, rules, label);
  CloseHandle(handle);
  if (errorNumber !== 0) throw new WindowsError(`Marking ${folder}`, errorNumber);
}

/** Lets such a process write in a folder, and to all that is put there later. */
export function markLow(folder: string): void {
  const label = accessList(LOW_LABEL, GetSecurityDescriptorSacl);
  const mark = (): void => secure(folder, WIN.WRITE_OWNER, WIN.LABEL_SECURITY_INFORMATION, 0n, label);
  try {
    mark();
  } catch (error) {
    if (!(error instanceof WindowsError) || error.errorNumber !== WIN.ERROR_ACCESS_DENIED) throw error;
    // Outside their profile, as in D:\Temp, users may modify but not label. An owner can grant itself that right.
    const parts = WIN.DACL_SECURITY_INFORMATION | WIN.UNPROTECTED_DACL_SECURITY_INFORMATION;
    secure(folder, WIN.WRITE_DAC, parts, accessList(OWNER_MAY_ALL, GetSecurityDescriptorDacl), 0n);
    mark();
  }
}
