import type { Hook } from '../language.ts';

/** Runs before the program: a thread's error ends it, as in Java's hook, and `multiprocessing` is fitted to the sandbox. */
export const PYTHON_HOOK: Hook = {
  name: 'sitecustomize.py',
  text: `import gc, os, sys

def end_with_threads():
    import threading
    show = getattr(threading, "excepthook", None)
    def end(failure):
        if issubclass(failure.exc_type, SystemExit):
            return
        try:
            show(failure)
            sys.stdout.flush()
        finally:
            os._exit(1)
    threading.excepthook = end

def finish_collection(step):
    # PyPy spreads a collection out, and counts the garbage that is made meanwhile as live.
    while not step.major_is_done:
        step = gc.collect_step()

def keep_locks_in_own_folder():
    # The sandbox has no /dev/shm, where a semaphore is usually kept, and no sockets for a fork server.
    import _multiprocessing, ctypes, mmap, multiprocessing.heap, tempfile
    native, libc, mappings = _multiprocessing.SemLock, ctypes.CDLL(None), []
    def path_of(name):
        return os.path.join(tempfile.gettempdir(), "sem." + name.lstrip("/"))
    def address_of(name, mode):
        with open(path_of(name), mode) as file:
            file.truncate(64)
            mappings.append(mmap.mmap(file.fileno(), 64))
        return ctypes.addressof(ctypes.c_char.from_buffer(mappings[-1]))
    class SemLock:
        SEM_VALUE_MAX = native.SEM_VALUE_MAX
        def __new__(cls, kind, value, max_value, name, unlink):
            address = address_of(name, "x+b")
            libc.sem_init(ctypes.c_void_p(address), 1, value)
            if unlink:
                os.unlink(path_of(name))
            return Named(native._rebuild(address, kind, max_value, None), None if unlink else name)
        @staticmethod
        def _rebuild(handle, kind, max_value, name):
            return Named(native._rebuild(address_of(name, "r+b"), kind, max_value, None), name)
    class Named:
        def __init__(self, lock, name):
            self.lock, self.name = lock, name
        def __getattr__(self, key):
            return getattr(self.lock, key)
    _multiprocessing.SemLock = SemLock
    _multiprocessing.sem_unlink = lambda name: os.unlink(path_of(name))
    multiprocessing.heap.Arena._dir_candidates = []
    multiprocessing.context._default_context._default_context = multiprocessing.get_context("fork")

def start(folder):
    # These imports would cost every other program a few milliseconds.
    code = b""
    for name in os.listdir(folder):
        if name.endswith(".py") and name != "sitecustomize.py":
            with open(os.path.join(folder, name), "rb") as source:
                code += source.read()
    if b"threading" in code:
        end_with_threads()
    if sys.platform == "linux" and (b"multiprocessing" in code or b"ProcessPool" in code):
        keep_locks_in_own_folder()

folder = os.path.dirname(__file__)
start(folder)
if hasattr(gc, "hooks"):
    gc.hooks.on_gc_collect_step = finish_collection

# The installation may have a module of this name too.
sys.path.remove(folder)
this = sys.modules.pop(__name__)
try:
    import sitecustomize
except ImportError:
    sys.modules[__name__] = this
`,
};
