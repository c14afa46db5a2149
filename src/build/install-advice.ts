import type { Language } from './language.ts';

const MINGW = 'with Dev-C++, Code::Blocks or MSYS2, or put the bin folder of any MinGW on PATH';
const RUSTUP = 'from rustup.rs';

/** By a language's first tool: how to get it on Linux, on macOS and on Windows. */
const WAYS: Readonly<Record<string, readonly [linux: string, darwin: string, win32: string]>> = {
  gcc: ['Debian: apt install gcc', 'or Clang: xcode-select --install', MINGW],
  'g++': ['Debian: apt install g++', 'brew install gcc', MINGW],
  python3: ['Debian: apt install python3', 'brew install python', 'from python.org'],
  pypy3: ['Debian: apt install pypy3', 'brew install pypy3', 'from pypy.org, with its folder on PATH'],
  java: ['Debian: apt install default-jdk-headless', 'brew install --cask temurin', 'from adoptium.net'],
  rustc: ['rustup, or Debian: apt install rustc', RUSTUP, RUSTUP],
  go: ['Debian: apt install golang-go', 'brew install go', 'from go.dev'],
  fpc: ['Debian: apt install fp-compiler', 'brew install fpc', 'from freepascal.org'],
  bash: ['Debian: apt install bash', 'brew install bash', 'it comes with Git for Windows'],
};

/** A sentence that fits the user's system. */
export function installAdvice({ install = 'it', tools }: Language, platform: string = process.platform): string {
  const ways = Object.hasOwn(WAYS, tools[0]) ? WAYS[tools[0]] : [];
  const way = ways[['linux', 'darwin', 'win32'].indexOf(platform)];
  return `Install ${install}${way ? ` (${way})` : ''}.`;
}
