// Numbers from Windows' headers, under their own names. A test compiles each against windows.h.

export const WIN = {
  CREATE_NO_WINDOW: 0x0800_0000,
  CREATE_UNICODE_ENVIRONMENT: 0x400,
  EXTENDED_STARTUPINFO_PRESENT: 0x8_0000,
  STARTF_USESTDHANDLES: 0x100,
  STARTF_FORCEOFFFEEDBACK: 0x80,
  HANDLE_FLAG_INHERIT: 1,
  PROC_THREAD_ATTRIBUTE_HANDLE_LIST: 0x2_0002,
  PROC_THREAD_ATTRIBUTE_JOB_LIST: 0x2_000d,
  SEM_FAILCRITICALERRORS: 1,
  SEM_NOGPFAULTERRORBOX: 2,
  FILE_BEGIN: 0,
  FILE_FLAG_BACKUP_SEMANTICS: 0x0200_0000,
  FILE_SHARE_VALID_FLAGS: 7,
  OPEN_EXISTING: 3,
  GENERIC_READ: 0x8000_0000,
  WRITE_DAC: 0x4_0000,
  WRITE_OWNER: 0x8_0000,
  WAIT_TIMEOUT: 258,
  MAXIMUM_WAIT_OBJECTS: 64,
  SYNCHRONIZE: 0x10_0000,
  PROCESS_VM_READ: 0x10,
  PROCESS_QUERY_LIMITED_INFORMATION: 0x1000,

  JobObjectBasicAccountingInformation: 1,
  JobObjectBasicProcessIdList: 3,
  JobObjectBasicUIRestrictions: 4,
  JobObjectExtendedLimitInformation: 9,
  JOB_OBJECT_LIMIT_JOB_TIME: 4,
  JOB_OBJECT_LIMIT_ACTIVE_PROCESS: 8,
  JOB_OBJECT_LIMIT_JOB_MEMORY: 0x200,
  JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION: 0x400,
  JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE: 0x2000,
  JOB_OBJECT_UILIMIT_ALL: 0xff,

  TOKEN_ASSIGN_PRIMARY: 1,
  TOKEN_DUPLICATE: 2,
  TOKEN_QUERY: 8,
  TOKEN_ADJUST_DEFAULT: 0x80,
  DISABLE_MAX_PRIVILEGE: 1,
  TokenIntegrityLevel: 25,
  SE_GROUP_INTEGRITY: 0x20,
  DACL_SECURITY_INFORMATION: 4,
  UNPROTECTED_DACL_SECURITY_INFORMATION: 0x2000_0000,
  LABEL_SECURITY_INFORMATION: 0x10,
  SE_FILE_OBJECT: 1,
  SDDL_REVISION_1: 1,

  ERROR_ACCESS_DENIED: 5,
  ERROR_NOT_ENOUGH_MEMORY: 8,
  ERROR_SHARING_VIOLATION: 32,
  ERROR_BAD_EXE_FORMAT: 193,
  ERROR_EXE_MACHINE_TYPE_MISMATCH: 216,
  ERROR_COMMITMENT_LIMIT: 1455,
  ERROR_SXS_CANT_GEN_ACTCTX: 14001,
  FORMAT_MESSAGE_IGNORE_INSERTS: 0x200,
  FORMAT_MESSAGE_FROM_SYSTEM: 0x1000,
} as const;

/** The size of each structure on a 64-bit system, and the offsets of the members in use, in bytes. */
export const LAYOUT = {
  STARTUPINFOEXW: {
    size: 112,
    'StartupInfo.cb': 0,
    'StartupInfo.dwFlags': 60,
    'StartupInfo.hStdInput': 80,
    'StartupInfo.hStdOutput': 88,
    'StartupInfo.hStdError': 96,
    lpAttributeList: 104,
  },
  PROCESS_INFORMATION: { size: 24, hProcess: 0, hThread: 8, dwProcessId: 16 },
  PROCESS_MEMORY_COUNTERS: { size: 72, PeakWorkingSetSize: 8, WorkingSetSize: 16 },
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION: {
    size: 144,
    'BasicLimitInformation.PerJobUserTimeLimit': 8,
    'BasicLimitInformation.LimitFlags': 16,
    'BasicLimitInformation.ActiveProcessLimit': 40,
    JobMemoryLimit: 120,
  },
  JOBOBJECT_BASIC_ACCOUNTING_INFORMATION: { size: 48, TotalUserTime: 0, TotalKernelTime: 8 },
  JOBOBJECT_BASIC_PROCESS_ID_LIST: { size: 16, NumberOfProcessIdsInList: 4, ProcessIdList: 8 },
  TOKEN_MANDATORY_LABEL: { size: 16, 'Label.Sid': 0, 'Label.Attributes': 8 },
} as const;

export const INVALID_HANDLE = -1;
export const POINTER_BYTES = 8;
/** Windows counts time in units of 100 ns. */
export const TICKS_PER_MS = 10_000;
