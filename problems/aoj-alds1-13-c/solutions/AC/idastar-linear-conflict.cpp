// IDA* with the Manhattan distance, plus two moves for each tile that must leave its own line to let others pass.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
using namespace std;

// home[cell] is the goal cell of the tile there, or -1 for the blank.
int home[16];
// For a line written in base 5, with each tile's place along it or 4 if it belongs elsewhere: the extra moves.
int detour[625];

void fillDetours() {
    for (int line = 0; line < 625; line++) {
        int longestEndingBelow[5] = {}, members = 0;
        for (int weight = 125; weight > 0; weight /= 5) {
            int place = line / weight % 5;
            members += place < 4;
            for (int above = place + 1; above < 5; above++)
                longestEndingBelow[above] = max(longestEndingBelow[above], longestEndingBelow[place] + 1);
        }
        detour[line] = 2 * (members - longestEndingBelow[4]);
    }
}

// The part of the estimate that a tile's move can change when it crosses from one row to another, or one column.
int lineCost(int cell, bool isRow) {
    int index = isRow ? cell / 4 : cell % 4, line = 0, away = 0;
    for (int place = 0; place < 4; place++) {
        int goal = home[isRow ? index * 4 + place : place * 4 + index];
        int across = isRow ? goal / 4 : goal % 4, along = isRow ? goal % 4 : goal / 4;
        if (goal >= 0) away += abs(across - index);
        line = line * 5 + (goal >= 0 && across == index ? along : 4);
    }
    return away + detour[line];
}

bool search(int blank, int previous, int estimate, int movesLeft) {
    if (estimate == 0) return true;
    for (int cell : {blank - 4, blank + 4, blank % 4 ? blank - 1 : -1, blank % 4 < 3 ? blank + 1 : -1}) {
        if (cell < 0 || cell > 15 || cell == previous) continue;
        bool changesRow = cell % 4 == blank % 4;
        int next = estimate - lineCost(cell, changesRow) - lineCost(blank, changesRow);
        swap(home[cell], home[blank]);
        next += lineCost(cell, changesRow) + lineCost(blank, changesRow);
        if (next < movesLeft && search(cell, blank, next, movesLeft - 1)) return true;
        swap(home[cell], home[blank]);
    }
    return false;
}

int main() {
    for (int &goal : home)
        if (scanf("%d", &goal) == 1) goal--;
    fillDetours();
    int estimate = 0;
    for (int cell = 0; cell < 16; cell += 5) estimate += lineCost(cell, true) + lineCost(cell, false);
    int moves = estimate;
    while (!search(find(home, home + 16, -1) - home, -1, estimate, moves)) moves += 2;
    printf("%d\n", moves);
}
