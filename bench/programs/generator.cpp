// Prints a solvable P1379 board, by a random walk from the goal. The seed is optional, since oj passes none.
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <random>
#include <utility>

int main(int argc, char **argv) {
  std::minstd_rand random(argc > 1 ? std::atoi(argv[1]) : getpid());
  char board[] = "123804765";
  int blank = 4;
  for (int step = 0; step < 500; step++) {
    int direction = random() / 7 % 4;
    int row = blank / 3 + (direction == 0) - (direction == 1), column = blank % 3 + (direction == 2) - (direction == 3);
    if (row < 0 || row > 2 || column < 0 || column > 2) continue;
    std::swap(board[blank], board[3 * row + column]);
    blank = 3 * row + column;
  }
  std::puts(board);
}
