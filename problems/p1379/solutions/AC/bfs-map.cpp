// Breadth-first search with the distances in a std::map, as most people first write it.
#include <cstdio>
#include <map>
#include <queue>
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
    std::map<int, int> depths = {{start, 0}};
    std::queue<int> queue;
    for (queue.push(start); !queue.empty(); queue.pop()) {
        int board = queue.front(), depth = depths[board];
        if (board == GOAL) return depth;
        for (int next : neighbours(board)) {
            if (depths.emplace(next, depth + 1).second) queue.push(next);
        }
    }
    return -1;
}

int main() {
    int start;
    if (scanf("%d", &start) != 1) return 1;
    printf("%d\n", solve(start));
}
