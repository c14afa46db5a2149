// Behaves as its input says. Every misdeed is bounded, so that it is harmless if the judge fails to stop it.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static void leave_children(int count) {
  for (int child = 0; child < count; child++) {
    if (fork() == 0) {
      sleep(5);
      _exit(0);
    }
  }
}

int main(void) {
  char mood[16];
  if (scanf("%15s", mood) != 1) return 1;
#define WHEN(name) if (strcmp(mood, name) == 0)
  WHEN("wrong") puts("5");
  WHEN("exits") return 10;
  WHEN("crashes") raise(SIGSEGV);
  WHEN("chatters") fprintf(stderr, "%50000d", 0);
  WHEN("litters") if (mkdir("litter", 0700) != 0 || !fopen("litter/file", "w")) return 1;
  WHEN("orphans") leave_children(2);
  WHEN("floods") for (int line = 0; line < 8000; line++) printf("%1000d", line);
  WHEN("spins") while (clock() < 5 * CLOCKS_PER_SEC) {}
  WHEN("sleeps") sleep(5);
  WHEN("hogs") {
    volatile char *memory = malloc(100 << 20);
    for (int at = 0; at < 100 << 20; at += 4096) memory[at] = 1;
  }
  WHEN("multiplies") {
    leave_children(300 + 4 * sysconf(_SC_NPROCESSORS_ONLN));
    sleep(5);
  }
  puts("4");
}
