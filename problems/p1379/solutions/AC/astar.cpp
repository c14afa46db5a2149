// A* with the Manhattan distance. A board is closed when it leaves the queue, which is when its distance is final.
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <queue>
#include <tuple>
#include <unordered_set>
#include <vector>

// A board is its nine digits read as a number, so cell 0 has the highest place.
const int GOAL = 123804765;
const int PLACE[9] = {100000000, 10000000, 1000000, 100000, 10000, 1000, 100, 10, 1};
const int HOME[9] = {4, 0, 1, 2, 5, 8, 7, 6, 3};  // The goal cell of each tile.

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

int estimate(int board) {
    int sum = 0;
    for (int cell = 0; cell < 9; cell++) {
        int tile = board / PLACE[cell] % 10;
        if (tile != 0) sum += abs(cell / 3 - HOME[tile] / 3) + abs(cell % 3 - HOME[tile] % 3);
    }
    return sum;
}

int solve(int start) {
    using Node = std::tuple<int, int, int>;  // Estimated total, estimated rest, board.
    std::priority_queue<Node, std::vector<Node>, std::greater<Node>> open;
    std::unordered_set<int> closed;
    auto push = [&](int board, int moves) {
        int rest = estimate(board);
        open.emplace(moves + rest, rest, board);
    };
    push(start, 0);
    while (!open.empty()) {
        auto [total, rest, board] = open.top();
        open.pop();
        if (board == GOAL) return total;
        if (!closed.insert(board).second) continue;
        for (int next : neighbours(board)) {
            if (!closed.count(next)) push(next, total - rest + 1);
        }
    }
    return -1;
}

int main() {
    int start;
    if (scanf("%d", &start) != 1) return 1;
    printf("%d\n", solve(start));
}
