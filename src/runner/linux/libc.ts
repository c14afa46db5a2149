import koffi from 'koffi';

// The C library that this process already has, be it glibc or musl.
const library = koffi.load(null);

type Native<Args extends unknown[]> = (...args: Args) => number;
type Memory = ArrayBufferView | null;
type Callback = (address: number | bigint) => number;

/** Binds on first use: each binding costs start-up time, and most threads need only a few. */
function bind<Args extends unknown[]>(prototype: string): Native<Args> {
  return lazily(() => library.func(prototype));
}

/** For a function that first takes a callback, which is given an address. Its types are unnamed, as names are global. */
function bindWithCallback<Args extends unknown[]>(name: string, ...types: string[]): Native<[Callback, ...Args]> {
  return lazily(() => library.func(name, 'int', [koffi.pointer(koffi.proto('int', ['uintptr_t'])), ...types]));
}

function lazily<Args extends unknown[]>(load: () => unknown): Native<Args> {
  let native: Native<Args> | undefined;
  return (...args) => {
    native ??= load() as Native<Args>;
    return native(...args);
  };
}

// On x86-64 and arm64 Linux, integer and pointer arguments of variadic functions are passed like fixed ones.
export const syscall = bind<[number, number, number, number]>('long syscall(long, long, long, long)');
export const syscallWithMemory = bind<[number, Memory, number, number]>('long syscall(long, void *, long, long)');
export const syscallWithMemoryLast = bind<[number, number, number, Memory, number]>(
  'long syscall(long, long, long, void *, long)',
);
export const syscallOnDescriptor = bind<[number, number, Memory, number]>('long syscall(long, long, void *, long)');
export const syscallOnPath = bind<[number, number, string, Memory | bigint, number, Memory]>(
  'long syscall(long, long, const char *, void *, long, void *)',
);
export const syscallOnMount = bind<[number, number, string, number, Memory, number]>(
  'long syscall(long, long, const char *, long, void *, long)',
);
export const syscallOnTwoPaths = bind<[number, string, string]>('long syscall(long, const char *, const char *)');
export const prctl = bind<[number, number, number, number, number]>('int prctl(int, long, long, long, long)');
export const ioctl = bind<[number, number, Memory]>('int ioctl(int, unsigned long, void *)');
export const fcntl = bind<[number, number, number]>('int fcntl(int, int, long)');
export const capget = bind<[Memory, Memory]>('int capget(void *, void *)');
export const capset = bind<[Memory, Memory]>('int capset(void *, void *)');

export const openat = bind<[number, Memory, number]>('int openat(int, void *, int)');
export const access = bind<[string, number]>('int access(const char *, int)');
export const readlink = bind<[Memory, Memory, number]>('long readlink(void *, void *, size_t)');
export const close = bind<[number]>('int close(int)');
export const lseek = bind<[number, number, number]>('long lseek(int, long, int)');
export const ftruncate = bind<[number, number]>('int ftruncate(int, long)');
export const memfdCreate = bind<[string, number]>('int memfd_create(const char *, unsigned int)');
export const mkfifo = bind<[string, number]>('int mkfifo(const char *, unsigned int)');
export const socketpair = bind<[number, number, number, Memory]>('int socketpair(int, int, int, void *)');
export const send = bind<[number, string, number, number]>('long send(int, const char *, size_t, int)');
export const recv = bind<[number, Memory, number, number]>('long recv(int, void *, size_t, int)');
export const poll = bind<[Memory, number, number]>('int poll(void *, unsigned long, int)');

export const chdir = bind<[string]>('int chdir(const char *)');
export const mount = bind<[string | null, string, string | null, number, string | null]>(
  'int mount(const char *, const char *, const char *, unsigned long, const char *)',
);
export const unmount = bind<[string, number]>('int umount2(const char *, int)');

export const clone = bindWithCallback<[bigint, number, Memory]>('clone', 'uintptr_t', 'int', 'void *');
export const visitLibraries = bindWithCallback<[Memory]>('dl_iterate_phdr', 'void *');
export const setSignalMask = bind<[number, Memory, Memory]>('int pthread_sigmask(int, void *, void *)');
export const sigaction = bind<[number, Memory, Memory]>('int sigaction(int, void *, void *)');
export const ualarm = bind<[number, number]>('unsigned int ualarm(unsigned int, unsigned int)');
export const dlsym = bind<[Memory, string]>('uintptr_t dlsym(void *, const char *)');
export const sysconf = bind<[number]>('long sysconf(int)');
export const kill = bind<[number, number]>('int kill(int, int)');
export const wait4 = bind<[number, Memory, number, Memory]>('int wait4(int, void *, int, void *)');
export const getpgid = bind<[number]>('int getpgid(int)');
export const clockGettime = bind<[number, Memory]>('int clock_gettime(int, void *)');
export const getAffinity = bind<[number, number, Memory]>('int sched_getaffinity(int, size_t, void *)');
export const setAffinity = bind<[number, number, Memory]>('int sched_setaffinity(int, size_t, void *)');
export const getrlimit = bind<[number, Memory]>('int getrlimit(int, void *)');
export const ptrace = bind<[number, number, number, number]>('long ptrace(int, int, long, long)');
export const ptraceInto = bind<[number, number, number, Memory]>('long ptrace(int, int, long, void *)');
export const setpriority = bind<[number, number, number]>('int setpriority(int, int, int)');
export const setpgid = bind<[number, number]>('int setpgid(int, int)');

export const spawnActionsInit = bind<[Memory]>('int posix_spawn_file_actions_init(void *)');
export const spawnActionsDestroy = bind<[Memory]>('int posix_spawn_file_actions_destroy(void *)');
export const spawnActionsDup2 = bind<[Memory, number, number]>(
  'int posix_spawn_file_actions_adddup2(void *, int, int)',
);
export const spawnActionsClose = bind<[Memory, number]>('int posix_spawn_file_actions_addclose(void *, int)');
export const spawnAttributesInit = bind<[Memory]>('int posix_spawnattr_init(void *)');
export const spawnSetFlags = bind<[Memory, number]>('int posix_spawnattr_setflags(void *, short)');
export const spawnSetDefaultSignals = bind<[Memory, Memory]>('int posix_spawnattr_setsigdefault(void *, void *)');
export const posixSpawn = bind<[Memory, Memory, Memory, Memory, (string | null)[], (string | null)[]]>(
  'int posix_spawn(void *, void *, void *, void *, const char **, const char **)',
);

export const ERRNO = koffi.os.errno;
export const SIGKILL = 9;
/** Flags of open(2) that Node lacks. */
export const O_CLOEXEC = 0o2000000;
export const O_PATH = 0o10000000;
export const O_ACCMODE = 3;
export const AT_FDCWD = -100;

export function errno(): number {
  return koffi.errno();
}

export function addressOf(memory: ArrayBufferView): bigint {
  return koffi.address(memory);
}

export function systemError(call: string, code: number = errno()): Error {
  const name = Object.keys(ERRNO).find((candidate) => ERRNO[candidate] === code);
  return new Error(`${call} failed with ${name ?? code}`);
}

/** Passes a system call's result on, or throws if it failed. */
export function checked(call: string, result: number): number {
  if (result < 0) throw systemError(call);
  return result;
}
