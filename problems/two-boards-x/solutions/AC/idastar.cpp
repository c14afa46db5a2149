// Each tile is renamed to its cell in the goal, which makes both the parity test and the estimate simple. Then IDA*.
#include <cstdlib>
#include <iostream>
#include <string>
using namespace std;

int target[9];

int steps(int a, int b) { return abs(a / 3 - b / 3) + abs(a % 3 - b % 3); }

bool search(int blank, int cameFrom, int estimate, int movesLeft) {
    if (estimate > movesLeft) return false;
    if (estimate == 0) return true;
    for (int from = 0; from < 9; from++) {
        if (steps(from, blank) != 1 || from == cameFrom) continue;
        int tile = target[blank] = target[from];
        if (search(from, blank, estimate - steps(from, tile) + steps(blank, tile), movesLeft - 1)) return true;
        target[from] = tile;
    }
    return false;
}

int main() {
    string tokens;
    for (char token; cin >> token;) tokens += token;
    int blank = tokens.find('x'), estimate = 0, inversions = 0;
    for (int cell = 0; cell < 9; cell++) {
        if (cell == blank) continue;
        target[cell] = tokens.find(tokens[cell], 9) - 9;
        estimate += steps(cell, target[cell]);
        for (int earlier = 0; earlier < cell; earlier++)
            inversions += earlier != blank && target[earlier] > target[cell];
    }
    int moves = inversions % 2 ? -1 : estimate;
    while (moves >= 0 && !search(blank, -1, estimate, moves)) moves += 2;
    cout << moves << '\n';
}
