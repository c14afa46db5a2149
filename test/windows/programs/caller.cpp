// An interactor that wants its words back. The test is a word to say, or how many numbers to say.
#include <cstdio>
#include <cstdlib>
#include <cstring>

int main(int, char **args) {
  char word[20], reply[20];
  if (fscanf(fopen(args[1], "r"), "%19s", word) != 1) return 3;
  int count = atoi(word);
  for (int turn = 0; turn < count || turn == 0; turn++) {
    if (count > 0) sprintf(word, "%d", turn);
    puts(word);
    fflush(stdout);
    if (scanf("%19s", reply) != 1 || strcmp(reply, word) != 0) return 1;
  }
}
