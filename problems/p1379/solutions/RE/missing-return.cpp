// Mistake: a function that is declared to return int has no return statement. That is undefined behaviour: at -O2 GCC
// drops the exit of its loop, which then runs off the end of memory. Shows on every board.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

const int HOME[9] = {4, 0, 1, 2, 5, 8, 7, 6, 3};  // The goal cell of each tile.
const int STEPS[4] = {-3, 3, -1, 1};
std::vector<int> board(9);

int distance(int tile, int cell) { return abs(cell / 3 - HOME[tile] / 3) + abs(cell % 3 - HOME[tile] % 3); }

bool search(int blank, int previous, int estimate, int movesLeft) {
    if (estimate > movesLeft) return false;
    if (estimate == 0) return true;
    for (int step : STEPS) {
        int cell = blank + step;
        if (cell < 0 || cell > 8 || cell == previous) continue;
        if (abs(step) == 1 && cell / 3 != blank / 3) continue;
        int tile = board[cell];
        board[blank] = tile;
        bool found = search(cell, blank, estimate + distance(tile, blank) - distance(tile, cell), movesLeft - 1);
        board[cell] = tile;
        if (found) return true;
    }
    return false;
}

int parse(const char *text, int length) {
    for (int cell = 0; cell < length; cell++) board[cell] = text[cell] - '0';
}

int main() {
    char text[16];
    if (scanf("%15s", text) != 1) return 1;
    parse(text, strlen(text));
    int blank = 0, estimate = 0;
    for (int cell = 0; cell < 9; cell++) {
        if (board[cell] == 0) blank = cell;
        else estimate += distance(board[cell], cell);
    }
    // A move changes the estimate by exactly one, so the answer has the estimate's parity.
    int bound = estimate;
    while (!search(blank, -1, estimate, bound)) bound += 2;
    printf("%d\n", bound);
}
