// Code that runs before a program's own. Deep recursion is usually done in a thread with a large stack, and Java and
// Python end with status 0 when such a thread dies. With these, its error ends the program as one in `main` does.
import type { Hook } from './language.ts';

export const JAVA_HOOK: Hook = {
  name: 'TilejudgeStart.java',
  // The user's classes may hide any simple name, unless it is imported by itself.
  text: `${['Class', 'Object', 'Runtime', 'String', 'System', 'Thread'].map((name) => `import java.lang.${name};`).join('')}
import java.lang.reflect.*;

final class TilejudgeStart implements Thread.UncaughtExceptionHandler {
  public void uncaughtException(Thread thread, Throwable error) {
    try {
      StackTraceElement[] frames = error.getStackTrace();
      int count = frames.length;
      while (count > 0 && frames[count - 1].getClassName().matches("TilejudgeStart|.*[.]reflect[.].*")) count--;
      error.setStackTrace(java.util.Arrays.copyOf(frames, count));
      System.err.append("Exception in thread \\"").append(thread.getName()).append("\\" ");
      error.printStackTrace();
      System.out.flush();
    } finally {
      Runtime.getRuntime().halt(1);
    }
  }

  public static void main(String[] words) throws Throwable {
    Thread.setDefaultUncaughtExceptionHandler(new TilejudgeStart());
    Class<?> type = Class.forName(words[0]);
    java.lang.reflect.Method main = null;
    for (Class<?> owner = type; main == null && owner != null; owner = owner.getSuperclass()) {
      for (java.lang.reflect.Method method : owner.getDeclaredMethods()) {
        if (!method.getName().equals("main")) continue;
        Class<?>[] takes = method.getParameterTypes();
        if (takes.length == 0 ? main == null : takes.length == 1 && takes[0] == String[].class) main = method;
      }
    }
    if (main == null) throw new NoSuchMethodError(words[0].concat(" has no main method"));
    main.setAccessible(true);
    Object self = null;
    if (!java.lang.reflect.Modifier.isStatic(main.getModifiers())) {
      Constructor<?> constructor = type.getDeclaredConstructor();
      constructor.setAccessible(true);
      self = constructor.newInstance();
    }
    Object[] args = { java.util.Arrays.copyOfRange(words, 1, words.length) };
    try {
      main.invoke(self, java.util.Arrays.copyOf(args, main.getParameterCount()));
    } catch (InvocationTargetException wrapper) {
      throw wrapper.getCause();
    }
  }
}
`,
};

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

/**
 * A typed array's bytes lie outside V8's heap, and over 100 MiB of dead ones may wait for a collection. So before a
 * large one is made, the hook collects if the limit is near. Everything else about the constructors stays as it is.
 */
export const NODE_HOOK: Hook = {
  name: 'hook.cjs',
  text: `const LARGE_BYTES = 2 ** 20;
let newBytes = 0;
let collect;
function makeRoom(bytes) {
  newBytes += bytes;
  if (newBytes < 4 * LARGE_BYTES) return;
  const v8 = require('node:v8');
  const heap = v8.getHeapStatistics();
  if (heap.total_physical_size + heap.external_memory + bytes < 0.7 * heap.heap_size_limit) return;
  if (!collect) {
    v8.setFlagsFromString('--expose-gc');
    collect = require('node:vm').runInNewContext('gc');
  }
  collect();
  newBytes = bytes;
}
${['Int8', 'Uint8', 'Int16', 'Uint16', 'Int32', 'Uint32', 'Float32', 'Float64', 'BigInt64', 'BigUint64']
  .map(
    // Each has its own code, so that V8 optimises each for one type.
    (kind) => `{
  const Plain = globalThis.${kind}Array;
  const Watched = function ${kind}Array(first, offset, length) {
    const bytes = (ArrayBuffer.isView(first) ? first.length : typeof first === 'number' ? first : 0) * Plain.BYTES_PER_ELEMENT;
    if (bytes >= LARGE_BYTES) makeRoom(bytes);
    return new.target === Watched ? new Plain(first, offset, length) : Reflect.construct(Plain, [first, offset, length], new.target);
  };
  Object.setPrototypeOf(Watched, Plain).prototype = Plain.prototype;
  globalThis.${kind}Array = Plain.prototype.constructor = Watched;
}`,
  )
  .join('\n')}
`,
};
