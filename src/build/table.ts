import { JAVA_HOOK } from './hooks/java.ts';
import { NODE_HOOK } from './hooks/node.ts';
import { PYTHON_HOOK } from './hooks/python.ts';
import type { Language } from './language.ts';

export type LanguageTable = Readonly<Record<string, Language>>;

/** Most contest programs never free their memory, and the search for leaks needs ptrace. */
const ASAN_OPTIONS = 'detect_leaks=0';

const gcc = {
  keepsName: true,
  optionalFlags: ['{linkFlags}', '{gold}'],
  sourceError: ':\\d+:\\d+: error: ',
  sanitizerFlags: [
    ...['-O1', '-g1', '-fno-omit-frame-pointer', '-fno-optimize-sibling-calls'],
    ...['-fsanitize=address,undefined,float-cast-overflow', '-fno-sanitize-recover=all'],
    // Not _GLIBCXX_DEBUG, under which a binary search or a heap takes linear time.
    ...['-D_GLIBCXX_ASSERTIONS', '-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE'],
    ...['-Wreturn-type', '-Wuninitialized', '-Winit-self', '-Wformat', '-Warray-bounds', '-Wsequence-point'],
  ],
  sanitizerEnv: {
    ASAN_OPTIONS: `${ASAN_OPTIONS}:handle_abort=1:handle_sigill=1:print_legend=0:quarantine_size_mb=32`,
    UBSAN_OPTIONS: 'print_stacktrace=1',
  },
  defineFlag: '-D',
  probe: '#include <stdio.h>\nint main(void) { return puts("") < 0; }\n',
  run: ['{build}/main{exe}'],
  env: { CCACHE_DISABLE: '1', ASAN_OPTIONS },
  readable: ['{prefix}/x86_64-*', '{prefix}/aarch64-*'],
};

// The user's flags come last, so that they override ours and libraries follow the source.
const gccCompile = ['{tool}', '-O2', '-std={std}', '-DONLINE_JUDGE', '{optionalFlags}', '-o', 'main{exe}', '{source}'];

const python = {
  locate: ['-c', 'import os, sys; os.write(1, sys.executable.encode("utf-8"))'],
  source: 'main.py',
  compile: ['{tool}', '-m', 'py_compile', '{source}'],
  sourceError: '(Syntax|Indentation|Tab)Error: ',
  probe: 'print()\n',
  hook: PYTHON_HOOK,
  // Windows would have it read and print in the system's code page.
  env: { PYTHONPATH: '{build}', PYTHONUTF8: '1' },
  run: ['{tool}', '{flags}', '{build}/{source}'],
  readable: ['{prefix}/pyvenv.cfg', '{prefix}/lib*'],
  outOfMemory: '^MemoryError',
};

const node = {
  tools: ['{esbuild}'],
  install: 'tilejudge with its optional dependencies',
  probe: 'console.log();\n',
  sourceError: '^ +main\\.[jt]s:\\d+:\\d+:',
  hook: NODE_HOOK,
  // Node.js itself takes 40 MiB. V8 collects more often as the heap nears its maximum, and is told not to give up.
  run: [
    ...['{node}', '--max-old-space-size={100%-48}', '--max-semi-space-size={1%}', '--single-threaded-gc'],
    ...['--no-detect-ineffective-gcs-near-heap-limit', '--stack-size={stackKiB}', '{frugalFlags}'],
    ...['--require', '{build}/{hook}', '{build}/main.js'],
  ],
  frugalFlags: ['--max-semi-space-size=1', '--initial-old-space-size={50%-24}', '--heap-growing-percent=3'],
  utf8Only: true,
  env: { OPENSSL_CONF: '/dev/null' },
  outOfMemory: 'JavaScript heap out of memory|Array buffer allocation failed|Fatal JavaScript invalid size',
};

export const BUILT_IN_LANGUAGES: LanguageTable = {
  c: {
    ...gcc,
    name: 'C',
    extensions: ['.c'],
    tools: ['gcc', 'clang', 'cc'],
    install: 'GCC',
    source: 'main.c',
    compile: [...gccCompile, '{flags}', '-lm'],
    standard: 'gnu17',
    otherStandards: ['gnu89', 'gnu2x'],
    standardClue:
      '-std=|\\bC[0-9]{2}\\b|implicit|undefined reference|\\W(bool|true|false|nullptr|constexpr|restrict)\\W',
    includeVariables: ['CPATH', 'C_INCLUDE_PATH'],
  },
  cpp: {
    ...gcc,
    name: 'C++',
    extensions: ['.cpp', '.cc', '.cxx', '.c++'],
    tools: ['g++', 'clang++', 'c++'],
    install: 'GCC',
    source: 'main.cpp',
    compile: [...gccCompile, '{flags}'],
    standard: 'gnu++17',
    otherStandards: ['gnu++17', 'gnu++14', 'gnu++20', 'gnu++2b'],
    standardClue: [
      '-std=|C\\+\\+[0-9]{2}|is ambiguous|(member of|namespace) .std\\b|std::\\w+. has not been declared',
      'error: .*\\b(ranges|views|numbers|span|format|print(ln)?|ssize|erase(_if)?|midpoint|popcount|bit_\\w+|count[lr]_\\w+)\\b',
      'error: .*(\\b(contains|starts_with|ends_with|\\w+_ordering|concept|requires|consteval|\\w+_range)\\b|<=>|<=.? token)',
    ].join('|'),
    precompiled: ['bits/stdc++.h', 'testlib.h'],
    includeVariables: ['CPATH', 'CPLUS_INCLUDE_PATH'],
    outOfMemory: 'std::bad_alloc',
  },
  python: {
    ...python,
    name: 'Python',
    extensions: ['.py', '.py3'],
    tools: ['python3', 'python', 'py'],
    install: 'Python 3',
  },
  pypy: {
    ...python,
    name: 'PyPy',
    extensions: ['.pypy'],
    tools: ['pypy3', 'pypy'],
    install: 'PyPy 3',
    // PyPy would size its nursery by the processor's cache, so memory use would depend on the machine. It leaves old
    // garbage alone while there is room, and from then on collects it in small steps.
    env: { ...python.env, PYPY_GC_NURSERY: '4M', PYPY_GC_MIN: '{65%-32}MB', PYPY_GC_MAX_DELTA: '{6%}MB' },
    frugalEnv: { PYPY_GC_NURSERY: '1M', PYPY_GC_MAX_DELTA: '{2%}MB' },
  },
  java: {
    name: 'Java',
    extensions: ['.java'],
    tools: ['java'],
    install: 'a JDK',
    locate: ['-XshowSettings:properties', '-version'],
    locatePattern: 'java\\.home = (.+)',
    source: '{publicClass}.java',
    compile: [
      ...['{prefix}/bin/javac{exe}', '-J-XX:+UseSerialGC', '-J-XX:-UsePerfData', '-J-XX:TieredStopAtLevel=1'],
      ...['-encoding', 'UTF-8', '-proc:none', '-d', '.', '{flags}', '{source}', '{hook}'],
    ],
    hook: JAVA_HOOK,
    sourceError: '\\.java:\\d+: error: (?!package |cannot access|error while)',
    probe: 'public class Main { public static void main(String[] args) {} }\n',
    // Garbage may fill the first heap, which fits beside the JVM's own 48 MiB. Only live data makes it grow from there.
    // The young generation is small, so that one array can have nearly all.
    run: [
      ...['{tool}', '-XX:+UseSerialGC', '-XX:-UsePerfData', '-Xss{stackKiB}k'],
      ...['-Xms{92%-48}m', '-Xmn{6%}m', '-Xmx{100%}m', '-XX:MinHeapFreeRatio=0', '{frugalFlags}'],
      ...['-Dfile.encoding=UTF-8', '-Dstdout.encoding=UTF-8', '-Dstderr.encoding=UTF-8'],
      ...['-Djava.io.tmpdir=.', '-DONLINE_JUDGE=true', '-cp', '{build}', '{hookClass}', '{mainClass}'],
    ],
    frugalFlags: ['-Xms{95%-40}m', '-Xmn{2%}m', '-XX:MarkSweepDeadRatio=0'],
    readable: ['{prefix}', '/etc/java*'],
    outOfMemory: 'java\\.lang\\.OutOfMemoryError: (?!unable to create)',
    utf8Only: true,
  },
  javascript: {
    ...node,
    name: 'JavaScript',
    extensions: ['.js', '.cjs', '.mjs'],
    source: 'main.js',
    // Only as a syntax check: `node --check` passes any file that looks like a module.
    compile: ['{tool}', '{source}', '--outfile=.checked.js', '--log-level=error'],
  },
  typescript: {
    ...node,
    name: 'TypeScript',
    extensions: ['.ts', '.cts', '.mts'],
    source: 'main.ts',
    compile: ['{tool}', '{source}', '--outfile=main.js', '--target=node20', '--log-level=error', '{flags}'],
  },
  rust: {
    name: 'Rust',
    extensions: ['.rs'],
    tools: ['rustc'],
    install: 'Rust',
    locate: ['--print', 'sysroot'],
    source: 'main.rs',
    keepsName: true,
    compile: [
      ...['{tool}', '--edition={std}', '-O', '--cfg', 'online_judge', '-Cstrip=debuginfo', '{optionalFlags}'],
      ...['--crate-name=main', '-o', 'main{exe}', '{source}', '{flags}'],
    ],
    optionalFlags: ['-Ctarget-feature=+crt-static'],
    sanitizerFlags: ['-Copt-level=1', '-Cdebug-assertions', '-Coverflow-checks', '-Cdebuginfo=1', '-Cstrip=none'],
    sanitizerEnv: { RUST_BACKTRACE: '1' },
    standard: '2021',
    otherStandards: ['2018', '2024'],
    standardClue: 'edition|Rust 20[0-9]{2}|E0782|E0783|reserved keyword',
    sourceError: '^error(?!\\[E046\\d).*\\n +--> ',
    probe: 'fn main() {}\n',
    run: ['{build}/main{exe}'],
    outOfMemory: '^memory allocation of \\d+ bytes failed',
    utf8Only: true,
  },
  go: {
    name: 'Go',
    extensions: ['.go'],
    tools: ['go'],
    install: 'Go',
    locate: ['env', 'GOROOT'],
    source: 'main.go',
    compile: ['{tool}', 'build', '-trimpath', '{flags}', '-o', 'main{exe}', '{source}'],
    sourceError: '^\\./main\\.go:\\d+:\\d+: (?!.*(import|package))',
    probe: 'package main\n\nfunc main() {}\n',
    run: ['{build}/main{exe}'],
    // Without a lasting cache, Go 1.20 and later would compile the standard library for every program.
    env: {
      GOCACHE: '{cache}',
      GOROOT: '{prefix}',
      GOMEMLIMIT: '{heapMiB}MiB',
      CGO_ENABLED: '0',
      GOTOOLCHAIN: 'local',
      GOPROXY: 'off',
    },
    // Go lets the heap pass GOMEMLIMIT once collecting takes half of its time, and while a collection runs.
    frugalEnv: { GOMEMLIMIT: 'off', GOGC: '5', GODEBUG: 'gcstoptheworld=1' },
    readable: ['{prefix}'],
    outOfMemory: '^fatal error: (runtime: )?out of memory',
    utf8Only: true,
  },
  pascal: {
    name: 'Pascal',
    extensions: ['.pas', '.pp'],
    tools: ['fpc'],
    install: 'Free Pascal',
    source: 'main.pas',
    compile: ['{tool}', '-O2', '-XS', '-dONLINE_JUDGE', '-l-', '-v0ew', '{flags}', '-omain{exe}', '{source}'],
    defineFlag: '-d',
    sourceError: '\\(\\d+,\\d+\\) (Error: (?!Error while|Can.t)|Fatal: Syntax error)',
    probe: 'begin end.\n',
    run: ['{build}/main{exe}'],
    readable: ['/etc/fpc*', '{prefix}/etc/fpc.cfg'],
    outOfMemory: '^Runtime error 203|EOutOfMemory',
  },
  shell: {
    name: 'Shell',
    extensions: ['.sh', '.bash'],
    tools: ['bash', 'sh'],
    source: 'main.sh',
    run: ['{tool}', '{build}/{source}'],
  },
};
