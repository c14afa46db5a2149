// IDA* whose bound grows by four moves at a time. It may overshoot the shortest path by two, which is still under 50.
#include <cstdio>
#include <cstdlib>

int tileAt[16], away[16][16];
char path[64];

bool descend(int length, int bound, int estimate, int gap, int oldGap) {
    if (estimate == 0) {
        path[length] = '\0';
        return true;
    }
    const int reach[4] = {gap - 4, gap + 4, gap % 4 == 0 ? -1 : gap - 1, gap % 4 == 3 ? -1 : gap + 1};
    for (int way = 0; way < 4; way++) {
        const int cell = reach[way];
        if (cell < 0 || cell >= 16 || cell == oldGap) continue;
        const int tile = tileAt[cell], next = estimate + away[tile][gap] - away[tile][cell];
        if (length + 1 + next > bound) continue;
        path[length] = "UDLR"[way];
        tileAt[gap] = tile;
        if (descend(length + 1, bound, next, cell, gap)) return true;
        tileAt[cell] = tile;
    }
    return false;
}

const char *answerNextPuzzle() {
    int gap = 0, estimate = 0, inversions = 0;
    for (int cell = 0; cell < 16 && scanf("%d", tileAt + cell) == 1; cell++) {
        estimate += away[tileAt[cell]][cell];
        if (tileAt[cell] == 0) gap = cell;
        else
            for (int before = 0; before < cell; before++) inversions += tileAt[before] > tileAt[cell];
    }
    // On a board of even width a vertical move changes the parity of the inversions, so the blank's row counts too.
    if ((inversions + gap / 4) % 2 == 0) return "This puzzle is not solvable.";
    for (int bound = estimate; !descend(0, bound, estimate, gap, -1);) bound += 4;
    return path;
}

int main() {
    for (int tile = 1; tile < 16; tile++)
        for (int cell = 0; cell < 16; cell++)
            away[tile][cell] = abs((tile - 1) / 4 - cell / 4) + abs((tile - 1) % 4 - cell % 4);
    int puzzles = 0;
    if (scanf("%d", &puzzles) != 1) return 1;
    while (puzzles-- > 0) puts(answerNextPuzzle());
}
