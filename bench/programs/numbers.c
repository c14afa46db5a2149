// Prints 50 MB of numbers, ten bytes to a line. An input of 1 changes one byte near the end.
#include <stdio.h>

int main(void) {
  static char block[100000];
  int spoil = getchar() == '1';
  for (int line = 0; line < 10000; line++) {
    sprintf(block + 10 * line, "%9d", 100000000 + line * 7919);
    block[10 * line + 9] = '\n';
  }
  for (int round = 0; round < 500; round++) {
    if (spoil && round == 499) block[50] = '9';
    fwrite(block, 1, sizeof block, stdout);
  }
}
