// Breadth-first search over a table that is indexed by the Cantor rank of a board.
#include <stdio.h>
#include <string.h>

static const char GOAL[] = "123804765";
static const int STEPS[4] = {-3, 3, -1, 1};
static char queue[181440][9];
static unsigned char moves[181440], seen[362880];

static int rank_of(const char *board) {
    int rank = 0;
    for (int cell = 0; cell < 9; cell++) {
        int smaller_later = 0;
        for (int later = cell + 1; later < 9; later++) smaller_later += board[later] < board[cell];
        rank = rank * (9 - cell) + smaller_later;
    }
    return rank;
}

static int solve(const char *start) {
    memcpy(queue[0], start, 9);
    seen[rank_of(start)] = 1;
    for (int head = 0, tail = 1; head < tail; head++) {
        if (memcmp(queue[head], GOAL, 9) == 0) return moves[head];
        int blank = (int)((char *)memchr(queue[head], '0', 9) - queue[head]);
        for (int direction = 0; direction < 4; direction++) {
            int cell = blank + STEPS[direction];
            if (cell < 0 || cell > 8 || (direction >= 2 && cell / 3 != blank / 3)) continue;
            char next[9];
            memcpy(next, queue[head], 9);
            next[blank] = next[cell];
            next[cell] = '0';
            int rank = rank_of(next);
            if (seen[rank]) continue;
            seen[rank] = 1;
            memcpy(queue[tail], next, 9);
            moves[tail++] = moves[head] + 1;
        }
    }
    return -1;
}

int main(void) {
    char start[16];
    if (scanf("%15s", start) != 1) return 1;
    printf("%d\n", solve(start));
    return 0;
}
