// Does what its input names, and then prints "ok". Every misdeed ends by itself, even with no judge to stop it.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>
#include <windows.h>

static char untouched[600 << 20];
volatile int zero = 0;

int descend(int depth) {
  volatile char frame[500];
  frame[depth % 500] = 1;
  return depth == 0 ? 0 : descend(depth - 1) + frame[depth % 500];
}

void spin(DWORD durationMs) {
  for (DWORD start = GetTickCount(); GetTickCount() - start < durationMs;)
    for (volatile int step = 0; step < 100000; step = step + 1) {}
}

void hold(size_t sizeMiB) {
  volatile char *block = (char *)malloc(sizeMiB << 20);
  for (size_t at = 0; at < sizeMiB << 20; at += 4096) block[at] = 1;
  Sleep(sizeMiB > 100 ? 5000 : 500);
}

HANDLE startSelf(const std::string &mood) {
  char path[MAX_PATH];
  GetModuleFileNameA(NULL, path, MAX_PATH);
  std::string line = "child " + mood;
  STARTUPINFOA startup = {sizeof startup};
  PROCESS_INFORMATION child;
  if (!CreateProcessA(path, &line[0], NULL, NULL, TRUE, 0, NULL, NULL, &startup, &child)) exit(90);
  return child.hProcess;
}

// Tells whether a program that called `linger` is still there.
const char *SIGN_OF_LIFE = "tilejudge-test-lingers";

void linger() {
  CreateEventA(NULL, TRUE, FALSE, SIGN_OF_LIFE);
  fopen("held", "w");
  Sleep(100000);
}

bool isAnyLingering() {
  HANDLE sign = OpenEventA(SYNCHRONIZE, FALSE, SIGN_OF_LIFE);
  return sign && CloseHandle(sign);
}

int main(int count, char **words) {
  char word[40] = "";
  if (count > 1) strcpy(word, words[1]);
  else if (scanf("%39s", word) != 1) return 91;
  std::string mood = word;
  if (mood == "wrong") return puts("no") < 0;
  if (mood == "spin") spin(30000);
  if (mood == "sleep") Sleep(30000);
  if (mood == "nap") Sleep(1200);
  if (mood == "hold-100") hold(100);
  if (mood == "hold-150") hold(150);
  if (mood == "hold-400") hold(400);
  if (mood == "hold-twice") {
    HANDLE both[] = {startSelf("hold-150"), startSelf("hold-150")};
    WaitForMultipleObjects(2, both, TRUE, 30000);
  }
  if (mood == "untouched") untouched[zero] = untouched[zero + 1] + (malloc(600 << 20) != NULL);
  if (mood == "deep" && descend(400000) != 400000) return 92;
  if (mood == "bottomless") descend(4000000);
  if (mood == "flood" || mood == "flood-file") {
    FILE *sink = mood == "flood" ? stdout : fopen("big", "wb");
    std::vector<char> block(1 << 20, 'x');
    for (int sizeMiB = 0; sizeMiB < 100; sizeMiB++) fwrite(block.data(), 1, block.size(), sink);
  }
  if (mood == "null") *(volatile int *)(size_t)zero = 1;
  if (mood == "divide") zero = count / zero;
  if (mood == "overflow-status") ExitProcess(STATUS_STACK_OVERFLOW);
  if (mood == "abort") abort();
  if (mood == "minus-one") return -1;
  if (mood == "linger") linger();
  if (mood == "leave-child")
    for (HANDLE child = startSelf("linger"); !isAnyLingering() && WaitForSingleObject(child, 20) == WAIT_TIMEOUT;) {}
  if (mood == "look-for-child" && (isAnyLingering() || fopen("held", "r"))) return 93;
  if (mood == "secret" && getenv("JUDGES_SECRET")) return 94;
  if (mood == "pause") system("pause >nul");
  puts("ok");
}
