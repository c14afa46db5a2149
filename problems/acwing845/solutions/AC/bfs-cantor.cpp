// Breadth-first search with a table indexed by Cantor rank. If it runs out of boards, there is no solution.
#include <algorithm>
#include <array>
#include <iostream>
#include <vector>
using namespace std;

// The blank is 9, so the goal has rank 0.
using Board = array<char, 9>;

int rankOf(const Board &board) {
    int rank = 0;
    for (int at = 0; at < 9; at++) {
        rank *= 9 - at;
        for (int later = at + 1; later < 9; later++) rank += board[later] < board[at];
    }
    return rank;
}

int main() {
    Board start;
    for (char &tile : start) {
        cin >> tile;
        if (tile == 'x') tile = '9';
    }
    vector<int> depth(362880, -1);
    vector<Board> order{start};
    depth[rankOf(start)] = 0;
    for (size_t head = 0; head < order.size() && depth[0] < 0; head++) {
        const Board board = order[head];
        const int blank = find(board.begin(), board.end(), '9') - board.begin(), moves = depth[rankOf(board)];
        auto slide = [&](int cell) {
            Board next = board;
            swap(next[blank], next[cell]);
            int &known = depth[rankOf(next)];
            if (known >= 0) return;
            known = moves + 1;
            order.push_back(next);
        };
        if (blank >= 3) slide(blank - 3);
        if (blank < 6) slide(blank + 3);
        if (blank % 3 != 0) slide(blank - 1);
        if (blank % 3 != 2) slide(blank + 1);
    }
    cout << depth[0] << '\n';
}
