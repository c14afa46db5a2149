// Contest programs include GCC's bits/stdc++.h, which Clang's library, and so macOS, lacks. They get this one there.
import type { Recipe } from './recipe.ts';

const FOLDER = '.gcc-headers';
const PATH = `${FOLDER}/bits/stdc++.h`;
const MISSING = /fatal error: '?bits\/stdc\+\+\.h(' file not found|: No such file)/;

/** The standard's headers, by the value of `__cplusplus` from which they are wanted. */
const HEADERS: Readonly<Record<number, string>> = {
  199711: `algorithm bitset cassert cctype cerrno cfloat climits clocale cmath complex csetjmp csignal cstdarg cstddef
    cstdio cstdlib cstring ctime cwchar cwctype deque exception fstream functional iomanip ios iosfwd iostream istream
    iterator limits list locale map memory new numeric ostream queue set sstream stack stdexcept streambuf string typeinfo
    utility valarray vector`,
  201103: `array atomic cfenv chrono cinttypes condition_variable cstdint forward_list future initializer_list mutex
    random ratio regex scoped_allocator system_error thread tuple type_traits typeindex unordered_map unordered_set`,
  201402: 'shared_mutex',
  201703: 'any charconv filesystem memory_resource optional string_view variant',
  202002: 'bit compare concepts format numbers ranges source_location span version',
  202101: 'expected flat_map flat_set print',
};

/** The two of GCC's own functions that contest programs call. Some versions of Clang's library have another __gcd. */
const EXTENSIONS = `#ifdef _LIBCPP_VERSION
#define __gcd __gcd_of_any_integers
namespace std {
template <class T> _LIBCPP_CONSTEXPR T __gcd(T a, T b) { return b == 0 ? a : __gcd<T>(b, a % b); }
template <class T> _LIBCPP_CONSTEXPR T __lg(T n) { return 63 - __builtin_clzll(n); }
}
#endif
`;

function headerText(): string {
  const includes = Object.entries(HEADERS).flatMap(([since, names]) =>
    names
      .split(/\s+/)
      .map((name) => `#if __cplusplus >= ${since} && __has_include(<${name}>)\n#include <${name}>\n#endif`),
  );
  return ['#pragma once', ...includes, EXTENSIONS].join('\n');
}

/** The recipe with our header, if the compiler has just said that it has none. */
export function withAllHeaders(recipe: Recipe, compilerOutput: string): Recipe | undefined {
  if (!recipe.language.precompiled || recipe.headers.has(PATH) || !MISSING.test(compilerOutput)) return undefined;
  const headers = new Map([...recipe.headers, [PATH, Buffer.from(headerText())]]);
  return { ...recipe, headers, flags: ['-idirafter', FOLDER, ...recipe.flags] };
}
