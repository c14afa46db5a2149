// Repeats each word that caller.cpp says, until its input ends. Three words make it misbehave.
#include <iostream>
#include <string>

int main() {
  for (std::string word; std::cin >> word && word != "quit";) {
    if (word == "crash") *(volatile int *)0 = 1;
    std::cout << (word == "lie" ? "truth" : word) << std::endl;
  }
}
