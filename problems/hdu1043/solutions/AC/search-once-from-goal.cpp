// One search outwards from the goal records, for every solvable board, the move that brings it one step closer.
#include <cstdio>
#include <unordered_map>
#include <vector>
using namespace std;

// A board is a number of nine decimal digits, with 0 for the blank.
const int GOAL = 123456780;
const int WEIGHT[9] = {100000000, 10000000, 1000000, 100000, 10000, 1000, 100, 10, 1};

// Ways 0 to 3 are up, down, left and right, so way ^ 1 undoes a move. Returns 0 if the blank cannot go that way.
int moved(int board, int way) {
    int blank = 0;
    while (board / WEIGHT[blank] % 10 != 0) blank++;
    int row = blank / 3 + (way == 1) - (way == 0), column = blank % 3 + (way == 3) - (way == 2);
    if (row < 0 || row == 3 || column < 0 || column == 3) return 0;
    int weight = WEIGHT[3 * row + column];
    return board + board / weight % 10 * (WEIGHT[blank] - weight);
}

int main() {
    unordered_map<int, int> wayHome{{GOAL, -1}};
    vector<int> reached{GOAL};
    for (size_t index = 0; index < reached.size(); index++)
        for (int way = 0; way < 4; way++) {
            int next = moved(reached[index], way);
            if (next != 0 && wayHome.emplace(next, way ^ 1).second) reached.push_back(next);
        }

    int board = 0, cells = 0;
    for (char token; scanf(" %c", &token) == 1;) {
        board = board * 10 + (token == 'x' ? 0 : token - '0');
        if (++cells < 9) continue;
        if (!wayHome.count(board)) fputs("unsolvable", stdout);
        else
            for (; board != GOAL; board = moved(board, wayHome[board])) putchar("udlr"[wayHome[board]]);
        putchar('\n');
        board = cells = 0;
    }
}
