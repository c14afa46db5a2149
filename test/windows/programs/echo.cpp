// Repeats each word that caller.cpp says, until its input ends. Three words make it misbehave.
#include <cstdio>
#include <cstring>

int main() {
  for (char word[20]; scanf("%19s", word) == 1 && strcmp(word, "quit") != 0;) {
    if (strcmp(word, "crash") == 0) *(volatile int *)0 = 1;
    puts(strcmp(word, "lie") == 0 ? "truth" : word);
    fflush(stdout);
  }
}
