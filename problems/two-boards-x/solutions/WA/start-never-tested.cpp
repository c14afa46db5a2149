// Mistake: compares only new boards with the goal. The start is never new, so a solved board is called unsolvable.
#include <iostream>
#include <queue>
#include <unordered_map>
using namespace std;

// Four bits to a cell.
using Board = unsigned long long;

Board readBoard() {
    Board board = 0;
    char token;
    for (int cell = 0; cell < 9 && cin >> token; cell++) board |= Board(token == 'x' ? 0 : token - '0') << 4 * cell;
    return board;
}

int main() {
    Board start = readBoard(), goal = readBoard();
    unordered_map<Board, int> moves{{start, 0}};
    queue<Board> open;
    for (open.push(start); !open.empty(); open.pop()) {
        Board board = open.front();
        int hole = 0, depth = moves[board] + 1;
        while (board >> 4 * hole & 15) hole++;
        for (int step : {-3, -1, 1, 3}) {
            int from = hole + step;
            if (from < 0 || from > 8 || (from / 3 != hole / 3 && from % 3 != hole % 3)) continue;
            Board tile = board >> 4 * from & 15, next = board ^ tile << 4 * from ^ tile << 4 * hole;
            if (!moves.emplace(next, depth).second) continue;
            if (next == goal) {
                cout << depth << '\n';
                return 0;
            }
            open.push(next);
        }
    }
    cout << "-1\n";
}
