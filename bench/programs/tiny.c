// Prints a short random array, as a generator for a stress test does.
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(void) {
  srand(getpid());
  puts("8");
  for (int left = 8; left > 0; left--) printf("%d%c", rand() % 1999 - 999, left > 1 ? ' ' : '\n');
}
