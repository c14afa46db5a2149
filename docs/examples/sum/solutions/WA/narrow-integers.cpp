// The large numbers do not fit in an int.
#include <iostream>

int main() {
  int a = 0, b = 0;
  std::cin >> a >> b;
  std::cout << a + b << '\n';
}
