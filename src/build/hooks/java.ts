import type { Hook } from '../language.ts';

/**
 * Runs before the program. Deep recursion is usually done in a thread with a large stack, and Java ends with status 0
 * when such a thread dies. With this, its error ends the program as one in the main thread does.
 */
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
