// generator SEED LARGEST: prints one input.
#include <cstdio>
#include <cstdlib>
#include <random>

int main(int, char** argv) {
  std::mt19937_64 random(strtoull(argv[1], nullptr, 10));
  unsigned long long choices = strtoull(argv[2], nullptr, 10) + 1;
  unsigned long long a = random() % choices, b = random() % choices;
  printf("%llu %llu\n", a, b);
}
