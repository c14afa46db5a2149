// Exits with 0 if the input is exactly as the statement says. An argument lowers the bound on n.
#include <cctype>
#include <cstdio>
#include <cstdlib>

[[noreturn]] void reject(const char* name, const char* reason) {
  fprintf(stderr, "%s %s\n", name, reason);
  exit(1);
}

int readNumber(const char* name, int most, char separator) {
  int value = 0, next = getchar();
  if (!isdigit(next) || next == '0') reject(name, "is not a positive number");
  for (; isdigit(next); next = getchar()) {
    value = 10 * value + (next - '0');
    if (value > most) reject(name, "is too large");
  }
  if (next != separator) reject(name, separator == ' ' ? "needs a space after it" : "must end its line");
  return value;
}

int main(int argc, char** argv) {
  int n = readNumber("n", argc > 1 ? atoi(argv[1]) : 1000, '\n');
  for (int square = 0; square < 2; square++) {
    readNumber("a row", n, ' ');
    readNumber("a column", n, '\n');
  }
  if (getchar() != EOF) reject("the input", "goes on after its third line");
}
