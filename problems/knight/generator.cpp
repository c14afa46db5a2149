// generator SEED MAX_N anywhere|near
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <random>

int main(int, char** argv) {
  // The standard fixes what mt19937_64 draws, but not what its distributions make of that.
  std::mt19937_64 random(strtoull(argv[1], nullptr, 10));
  auto between = [&](int least, int most) { return least + int(random() % (most - least + 1)); };
  int maxN = atoi(argv[2]);
  int n = between((maxN + 1) / 2, maxN);
  int reach = strcmp(argv[3], "near") == 0 ? 3 : n;
  int start[2], target[2];
  for (int axis = 0; axis < 2; axis++) {
    start[axis] = between(1, n);
    target[axis] = between(std::max(1, start[axis] - reach), std::min(n, start[axis] + reach));
  }
  printf("%d\n%d %d\n%d %d\n", n, start[0], start[1], target[0], target[1]);
}
