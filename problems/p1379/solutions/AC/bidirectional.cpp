// Breadth-first search from both ends, a whole layer at a time.
#include <cstdio>
#include <unordered_map>
#include <vector>

// A board is its nine digits read as a number, so cell 0 has the highest place.
const int GOAL = 123804765;
const int PLACE[9] = {100000000, 10000000, 1000000, 100000, 10000, 1000, 100, 10, 1};

std::vector<int> neighbours(int board) {
    int blank = 0;
    while (board / PLACE[blank] % 10 != 0) blank++;
    std::vector<int> result;
    result.reserve(4);
    auto slide = [&](int cell) { result.push_back(board + board / PLACE[cell] % 10 * (PLACE[blank] - PLACE[cell])); };
    if (blank >= 3) slide(blank - 3);
    if (blank < 6) slide(blank + 3);
    if (blank % 3 > 0) slide(blank - 1);
    if (blank % 3 < 2) slide(blank + 1);
    return result;
}

int solve(int start) {
    if (start == GOAL) return 0;
    std::unordered_map<int, int> depths[2] = {{{start, 0}}, {{GOAL, 0}}};
    std::vector<int> layers[2] = {{start}, {GOAL}};
    for (int side = 0; !layers[side].empty(); side ^= 1) {
        std::vector<int> nextLayer;
        for (int board : layers[side]) {
            int depth = depths[side][board] + 1;
            for (int next : neighbours(board)) {
                auto met = depths[side ^ 1].find(next);
                if (met != depths[side ^ 1].end()) return depth + met->second;
                if (depths[side].emplace(next, depth).second) nextLayer.push_back(next);
            }
        }
        layers[side].swap(nextLayer);
    }
    return -1;
}

int main() {
    int start;
    if (scanf("%d", &start) != 1) return 1;
    printf("%d\n", solve(start));
}
