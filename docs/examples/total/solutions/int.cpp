#include <iostream>

int main() {
    int count, value;
    int total = 0;
    std::cin >> count;
    while (std::cin >> value) total += value;
    std::cout << total << '\n';
}
