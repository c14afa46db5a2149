// Mistake: characters are read up to the end of the input, so the newline counts as a tenth digit. The search then
// looks for a goal that it cannot reach, and prints -1. Shows on every board.
#include <cstdio>
#include <cstdlib>
#include <string>

const std::string GOAL = "123804765";
const int HOME[9] = {4, 0, 1, 2, 5, 8, 7, 6, 3};  // The goal cell of each tile.
const int STEPS[4] = {-3, 3, -1, 1};
const int MAX_MOVES = 30;
std::string board;

int distance(char tile, int cell) {
    int home = HOME[tile - '0'];
    return abs(cell / 3 - home / 3) + abs(cell % 3 - home % 3);
}

bool search(int blank, int previous, int estimate, int movesLeft) {
    if (estimate > movesLeft) return false;
    if (estimate == 0) return board == GOAL;
    for (int step : STEPS) {
        int cell = blank + step;
        if (cell < 0 || cell > 8 || cell == previous) continue;
        if (abs(step) == 1 && cell / 3 != blank / 3) continue;
        char tile = board[cell];
        std::swap(board[blank], board[cell]);
        bool found = search(cell, blank, estimate + distance(tile, blank) - distance(tile, cell), movesLeft - 1);
        std::swap(board[blank], board[cell]);
        if (found) return true;
    }
    return false;
}

int main() {
    for (int digit; (digit = getchar()) != EOF;) board += digit;
    int blank = board.find('0'), estimate = 0;
    for (int cell = 0; cell < 9; cell++) {
        if (cell != blank) estimate += distance(board[cell], cell);
    }
    int bound = estimate;
    while (bound <= MAX_MOVES && !search(blank, -1, estimate, bound)) bound += 2;
    printf("%d\n", bound <= MAX_MOVES ? bound : -1);
}
