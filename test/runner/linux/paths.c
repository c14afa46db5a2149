// Asks about paths in every way. HERE is a folder of the test's, which holds the folder "there" and nothing else.
#define _GNU_SOURCE
#include <dirent.h>
#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <time.h>
#include <unistd.h>

static struct stat status;
static char text[999];

static char *joined(const char *first, const char *second) {
  char *both;
  asprintf(&both, "%s%s", first, second);
  return both;
}

static int startOwn(const void *bytes, size_t length) {
  unlink("start");
  int file = creat("start", 0700);
  write(file, bytes, length);
  close(file);
  return execl("./start", "start", NULL);
}

static int startWithLoader(const char *loader) {
  struct { Elf64_Ehdr head; Elf64_Phdr entry; char name[999]; } file = {0};
  read(open("../program/main", O_RDONLY), &file.head, sizeof file.head);
  file.head.e_phoff = sizeof file.head;
  file.head.e_phnum = 1;
  file.entry = (Elf64_Phdr){.p_type = PT_INTERP, .p_offset = sizeof file.head + sizeof file.entry, .p_filesz = 999};
  strcpy(file.name, loader);
  return startOwn(&file, sizeof file);
}

static int onSocket(int call, const char *path) {
  struct sockaddr_un address = {AF_UNIX};
  int ends[2];
  strncpy(address.sun_path, path, sizeof address.sun_path - 1);
  socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
  return syscall(call, ends[0], &address, sizeof address);
}

static int enter(const char *path) {
  int before = open(".", O_RDONLY), result = chdir(path);
  return fchdir(before), result;
}

/** Prints the calls whose outcome depends on whether the folder is there. */
static void calls(void) {
  const char *names[99];
  int errors[2][99], count, told = 0;
  for (int side = 0; side < 2; side++) {
    char *path = side ? HERE "/there" : HERE "/absent", *inside = joined(path, "/.keep");
    char *back = joined(path, "/../../../../../../../../../../usr/lib"), *script = joined("#!", path);
    int folder = open("/usr/lib", O_RDONLY);
    unlink("link"), symlink(path, "link"), close(creat("own", 0600));
    count = 0;
#define TRY(call) names[count] = #call, errors[side][count++] = (call) < 0 ? errno : 0
#if __has_include(ANSWER)
    names[count] = "__has_include", errors[side][count++] = side;
#endif
    TRY(stat(path, &status));
    TRY(lstat("link/", &status));
    TRY(stat(back, &status));
    TRY(stat(joined("/proc/self/root", path), &status));
    TRY(stat(joined("/dev/fd/../cwd/", "link"), &status));
    TRY(fstatat(folder, joined("../..", path), &status, 0));
    TRY(fstatat(0, path, &status, AT_EMPTY_PATH));
    TRY(statx(AT_FDCWD, path, 0, STATX_SIZE, (void *)text));
    TRY(statfs(path, (void *)text));
    TRY(access(path, F_OK));
    TRY(faccessat(AT_FDCWD, path, F_OK, AT_EACCESS));
    TRY(readlink(path, text, 9));
    TRY(listxattr(path, text, 99));
    TRY(open(path, O_RDONLY));
    TRY(open("link", O_PATH | O_DIRECTORY));
    TRY(open(inside, O_WRONLY));
    TRY(creat(inside, 0600));
    TRY(enter(path));
    TRY(mkdir(inside, 0700));
    TRY(mkfifo(inside, 0600));
    TRY(symlink("own", inside));
    TRY(link("own", inside));
    TRY(linkat(AT_FDCWD, "link", AT_FDCWD, "second", AT_SYMLINK_FOLLOW));
    TRY(rename(path, "own"));
    TRY(renameat2(AT_FDCWD, "own", AT_FDCWD, inside, RENAME_NOREPLACE));
    TRY(unlink(path));
    TRY(rmdir(path));
    TRY(chroot(inside));
    TRY(onSocket(SYS_connect, path));
    TRY(onSocket(SYS_bind, inside));
    TRY(execl(path, path, NULL));
    TRY(syscall(SYS_execveat, AT_FDCWD, path, (char *[]){path, NULL}, NULL, 0));
    TRY(startOwn(script, strlen(script)));
    TRY(startWithLoader(path));
  }
  text[0] = 0;
  for (int call = 0; call < count; call++)
    if (errors[0][call] != errors[1][call]) told++, snprintf(text + strlen(text), 20, " %s", names[call]);
  printf("%d of %d:%s\n", told, count, text);
}

static struct { volatile int isOver; volatile char path[999]; } *shared;

static void *flipPath(void *unused) {
  for (time_t start = time(0); !shared->isOver && time(0) < start + 20;) {
    shared->path[0] = '/';
    sched_yield();
    shared->path[0] = '.';
    sched_yield();
  }
  return unused;
}

static void flipLink(void) {
  for (int round = 0; !shared->isOver && round < 9999999; round++)
    renameat2(AT_FDCWD, "way", AT_FDCWD, "link", RENAME_EXCHANGE);
}

/** The path leads now to a folder of its own, now to the hidden one. Only that holds a file named .keep. */
static void race(const char *name, volatile char *path) {
  int told = 0;
  for (int round = 0; round < 400 && !told; round++, usleep(50))
    told = mkdir((char *)path, 0) < 0 && errno == ENOTDIR;
  shared->isOver = 1;
  if (told) printf(" %s", name);
}

static void races(void) {
  pthread_t thread;
  shared = mmap(0, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  // With a dot for its first slash, it starts in the working folder.
  strcpy((char *)shared->path, "./" HERE "/there/.keep/x");
  for (char *slash = strchr((char *)shared->path + 3, '/'); strstr(slash, "/x") != slash; slash = strchr(slash + 1, '/'))
    *slash = 0, mkdir((char *)shared->path, 0700), *slash = '/';
  mkdir("." HERE "/there/.keep", 0700), mkdir("way", 0700), mkdir("way/.keep", 0700), symlink(HERE "/there", "link");
  printf("told by:");
  pthread_create(&thread, 0, flipPath, 0);
  race("thread", shared->path);
  pthread_join(thread, 0), shared->isOver = 0;
  if (!fork()) flipPath(0), _exit(0);
  race("process", shared->path);
  wait(0), shared->isOver = 0;
  if (!fork()) flipLink(), _exit(0);
  race("link", "way/.keep/x");
  wait(0);
}

static void *sleepOn(void *unused) {
  return sleep(20), unused;
}

/** Prints each call's error, or what it found. Once alone, and once beside a thread. */
static void own(void) {
#define SHOW(call) errno = 0, result = (call), printf("%ld ", result < 0 ? -errno : result)
  long result;
  pthread_t thread;
  timer_t timer;
  SHOW(mkdir("d/", 0700));
  SHOW(mkdir("d", 0700));
  SHOW(mkdir("no/d", 0700));
  SHOW(write(creat("d/\xff\xe5\x85\xab", 0600), "12345", 5));
  SHOW(rename("d/\xff\xe5\x85\xab", "./d/../d//f"));
  SHOW(symlink("d/f", "l"));
  SHOW(symlink("loop", "loop"));
  SHOW(symlink("made", "dangling"));
  SHOW(link("d/f", "h"));
  SHOW(stat("l", &status) ?: status.st_size + status.st_nlink);
  SHOW(lstat("l", &status) ?: S_ISLNK(status.st_mode));
  SHOW(stat("l/", &status));
  SHOW(stat("h/..", &status));
  SHOW(stat("loop", &status));
  SHOW(stat("", &status));
  SHOW(stat((char *)8, &status));
  SHOW(fstatat(99, "", &status, AT_EMPTY_PATH));
  SHOW(readlink("l", text, 2));
  SHOW(readlink("h", text, 9));
  SHOW(readlink("none", text, 9));
  SHOW(readlink("/proc/self", memset(text, 0, sizeof text), 9) > 0 && atoi(text) == getpid());
  SHOW(access("h", R_OK | W_OK));
  SHOW(access("h", X_OK));
  SHOW(access("dangling", F_OK));
  SHOW(open("l", O_RDONLY | O_NOFOLLOW));
  SHOW(open("h", O_RDONLY | O_DIRECTORY));
  SHOW(open("h", O_WRONLY | O_CREAT | O_EXCL, 0600));
  SHOW(close(creat("dangling", 0600)) ?: unlink("made"));
  SHOW(read(openat(open("d", O_RDONLY), "../l", O_RDONLY), text, 9));
  SHOW(fcntl(open("h", O_RDONLY), F_GETFD));
  SHOW(fcntl(open("h", O_RDONLY | O_CLOEXEC), F_GETFD));
  SHOW(read(open("/dev/stdin", O_RDONLY), text, 9));
  SHOW(read(open("/dev/urandom", O_RDONLY), text, 9));
  SHOW(readdir(opendir("d")) != NULL);
  SHOW(chdir("d") ?: access("f", F_OK) ?: chdir(".."));
  SHOW(timer_create(CLOCK_MONOTONIC, NULL, &timer));
  SHOW(system("printf '#!/bin/sh\\nexit $(cat h | wc -c)' > s; sh s") >> 8);
  SHOW(rmdir("d"));
  SHOW(unlink("l") ?: unlink("h") ?: unlink("loop") ?: unlink("dangling") ?: unlink("d/f") ?: rmdir("d"));
  static int hasThread;
  if (!hasThread++) pthread_create(&thread, 0, sleepOn, 0), own();
}

int main(void) {
  char word[9];
  scanf("%8s", word);
  (!strcmp(word, "calls") ? calls : !strcmp(word, "races") ? races : own)();
}
