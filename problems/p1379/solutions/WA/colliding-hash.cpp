// Mistake: boards are marked visited under the sum of digit times factorial, which is not a Cantor rank: different
// boards share it. Too high on scattered boards.
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <queue>
#include <tuple>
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

int rankOf(int board) {
    const int FACTORIAL[9] = {1, 2, 6, 24, 120, 720, 5040, 40320, 362880};
    int rank = 0;
    for (int cell = 0; cell < 9; cell++) rank += board / PLACE[cell] % 10 * FACTORIAL[cell];
    return rank;
}

int solve(int start) {
    using Node = std::tuple<int, int, int>;  // Estimated total, estimated rest, board.
    std::priority_queue<Node, std::vector<Node>, std::greater<Node>> open;
    std::vector<bool> closed(4000000);
    auto push = [&](int board, int moves) {
        int rest = estimate(board);
        open.emplace(moves + rest, rest, board);
    };
    push(start, 0);
    while (!open.empty()) {
        auto [total, rest, board] = open.top();
        open.pop();
        if (board == GOAL) return total;
        if (closed[rankOf(board)]) continue;
        closed[rankOf(board)] = true;
        for (int next : neighbours(board)) {
            if (!closed[rankOf(next)]) push(next, total - rest + 1);
        }
    }
    return -1;
}

int main() {
    int start;
    if (scanf("%d", &start) != 1) return 1;
    printf("%d\n", solve(start));
}
