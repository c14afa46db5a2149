// A* with the Manhattan distance. A board is closed when it leaves the queue, not when it enters.
#include <cstdlib>
#include <iostream>
#include <queue>
#include <set>
#include <string>
using namespace std;

struct Node {
    int moves, estimate;
    string board;

    Node(int moves, const string &board) : moves(moves), estimate(0), board(board) {
        for (int cell = 0; cell < 9; cell++) {
            int home = board[cell] - '1';
            if (home >= 0) estimate += abs(home / 3 - cell / 3) + abs(home % 3 - cell % 3);
        }
    }

    bool operator<(const Node &other) const { return moves + estimate > other.moves + other.estimate; }
};

int main() {
    string start(9, '0');
    for (char &tile : start) cin >> tile;
    priority_queue<Node> open;
    set<string> closed;
    open.emplace(0, start);
    while (open.top().estimate > 0) {
        Node node = open.top();
        open.pop();
        if (!closed.insert(node.board).second) continue;
        const int blank = node.board.find('0'), turn[5] = {0, 1, 0, -1, 0};
        for (int way = 0; way < 4; way++) {
            int row = blank / 3 + turn[way], column = blank % 3 + turn[way + 1];
            if (row < 0 || row > 2 || column < 0 || column > 2) continue;
            string next = node.board;
            swap(next[blank], next[row * 3 + column]);
            open.emplace(node.moves + 1, next);
        }
    }
    cout << open.top().moves << '\n';
}
