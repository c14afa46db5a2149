// Does almost nothing, so that a benchmark measures the judge.
#include <cstdio>

int main() {
  char board[16];
  if (std::scanf("%15s", board) == 1) std::puts("4");
}
