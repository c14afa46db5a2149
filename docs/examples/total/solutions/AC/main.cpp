#include <iostream>

int main() {
    int count, value;
    long long total = 0;
    std::cin >> count;
    while (std::cin >> value) total += value;
    std::cout << total << '\n';
}
