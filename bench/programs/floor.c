// The least that running a program can cost. Usage: floor PROGRAM INPUT COUNT
#include <fcntl.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv) {
  if (argc != 4) return 2;
  for (int left = atoi(argv[3]); left > 0; left--) {
    pid_t child = vfork();
    if (child == 0) {
      dup2(open(argv[2], O_RDONLY), 0);
      dup2(open("/dev/null", O_WRONLY), 1);
      execl(argv[1], argv[1], (char *)0);
      _exit(1);
    }
    int status;
    struct rusage usage;
    if (wait4(child, &status, 0, &usage) < 0 || status != 0) return 1;
  }
}
