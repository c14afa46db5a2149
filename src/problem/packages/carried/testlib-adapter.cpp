// Lets the testlib program that it is built with speak Kattis's protocol, with no change to it. It acts before that program
// starts and after it ends, through two features of glibc: on_exit, and the arguments that a constructor gets.
// It includes no header, since it may stand in front of that program, whose names must not clash with one.
namespace tilejudge_adapter {

extern void *input __asm__("stdin"), *errors __asm__("stderr");
void* fopen(const char*, const char*) __asm__("fopen");
void* freopen(const char*, const char*, void*) __asm__("freopen");
unsigned long fread(void*, unsigned long, unsigned long, void*) __asm__("fread");
unsigned long fwrite(const void*, unsigned long, unsigned long, void*) __asm__("fwrite");
int fflush(void*) __asm__("fflush");
int ferror(void*) __asm__("ferror");
int fclose(void*) __asm__("fclose");
int remove(const char*) __asm__("remove");
int chdir(const char*) __asm__("chdir");
char* get_current_dir_name() __asm__("get_current_dir_name");
int asprintf(char**, const char*, ...) __asm__("asprintf");
int strcmp(const char*, const char*) __asm__("strcmp");
char* strdup(const char*) __asm__("strdup");
int on_exit(void (*)(int, void*), void*) __asm__("on_exit");
void _Exit(int) __asm__("_Exit");

void translateStatus(int status, void*) {
  bool isRejection = status == 1 || status == 2 || status == 4 || status == 8;
  fflush(nullptr);
  // Kattis takes a next pass after a rejection for the validator's own fault.
  if (status != 0) remove("nextpass.in");
  _Exit(status == 0 ? 42 : isRejection || !strcmp(TILEJUDGE_ROLE, "validator") ? 43 : 1);
}

char* pathIn(const char* folder, const char* name) {
  char* path;
  if (asprintf(&path, "%s/%s", folder, name) < 0) _Exit(1);
  return path;
}

// Kattis passes INPUT ANSWER FEEDBACK_FOLDER/, with the output on standard input. testlib wants INPUT OUTPUT ANSWER.
__attribute__((constructor(101))) void adapt(int count, char** arguments) {
  on_exit(translateStatus, nullptr);
  if (!strcmp(TILEJUDGE_ROLE, "validator")) return;
  if (count < 4 || count > 6) _Exit(1);
  // What it writes beside itself, such as nextpass.in, belongs in the feedback folder, which lasts from pass to pass.
  char* start = get_current_dir_name();
  for (int position = 1; position <= 3; position++)
    if (arguments[position][0] != '/') arguments[position] = pathIn(start, arguments[position]);
  if (chdir(arguments[3]) || !freopen("judgemessage.txt", "a", errors)) _Exit(1);
  // BAPCtools adds two flags when it validates an answer. In their place testlib takes a file to report to, and its form.
  if (count > 4) arguments[4] = pathIn(arguments[3], "report");
  if (count > 5) arguments[5] = strdup("-appes");
  char* outputPath = pathIn(arguments[3], "output");
  arguments[3] = arguments[2];
  arguments[2] = outputPath;
  if (strcmp(TILEJUDGE_ROLE, "checker")) return;
  void* output = fopen(outputPath, "wb");
  if (!output) _Exit(1);
  static char buffer[1 << 16];
  while (unsigned long length = fread(buffer, 1, sizeof buffer, input)) fwrite(buffer, 1, length, output);
  if (ferror(output) || fclose(output)) _Exit(1);
}

}  // namespace tilejudge_adapter
