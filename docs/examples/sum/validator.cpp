// validator [LARGEST]: exits with 0 if the input is valid, and says why if it is not.
#include <cstdlib>
#include <iostream>
#include <string>

int reject(const char* reason) {
  std::cerr << reason << '\n';
  return 1;
}

int main(int argc, char** argv) {
  long long largest = argc > 1 ? atoll(argv[1]) : 1'000'000'000'000, a, b;
  std::string rest;
  if (!(std::cin >> a >> b) || std::cin >> rest) return reject("expected exactly two numbers");
  if (a < 0 || a > largest || b < 0 || b > largest) return reject("a number is out of bounds");
}
