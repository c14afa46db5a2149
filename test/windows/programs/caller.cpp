// An interactor that wants its words back. The test is a word to say, or how many numbers to say.
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>

int main(int, char **args) {
  std::string test, reply;
  std::ifstream(args[1]) >> test;
  int count = atoi(test.c_str());
  for (int turn = 0; turn < count || turn == 0; turn++) {
    std::string word = count ? std::to_string(turn) : test;
    std::cout << word << std::endl;
    if (!(std::cin >> reply) || reply != word) return 1;
  }
}
