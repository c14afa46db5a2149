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

/** Made once, and kept. */
const labelList = new BigUint64Array(1);

function lowLabelList(): bigint {
  if (labelList[0] === 0n) {
    const [descriptor, isPresent, isDefault] = [new BigUint64Array(1), new Int32Array(1), new Int32Array(1)];
    checked('Reading a label', ParseSecurityDescriptor(LOW_LABEL, WIN.SDDL_REVISION_1, descriptor, null));
    checked('GetSecurityDescriptorSacl', GetSecurityDescriptorSacl(descriptor[0], isPresent, labelList, isDefault));
  }
  return labelList[0];
}

/** Lets such a process write in a folder, and to all that is put there later. */
export function markLow(folder: string): void {
  const list = lowLabelList();
  const [path, flags] = [toNamespacedPath(folder), WIN.FILE_FLAG_BACKUP_SEMANTICS];
  const rights = WIN.GENERIC_READ + WIN.WRITE_OWNER;
  const handle = CreateFileW(path, rights, WIN.FILE_SHARE_VALID_FLAGS, null, WIN.OPEN_EXISTING, flags, 0);
  if (handle === INVALID_HANDLE) throw new WindowsError(`Opening ${folder}`);
  const errorNumber = SetSecurityInfo(
    handle,
    WIN.SE_FILE_OBJECT,
    WIN.LABEL_SECURITY_INFORMATION,
    null,
    null,
    null,
    list,
  );
  CloseHandle(handle);
  if (errorNumber !== 0) throw new WindowsError(`Marking ${folder}`, errorNumber);
}
