// Mistake: stops at 30 moves, which is enough when the goal has its blank in the centre. Two boards here need 31.
#include <cstdio>
#include <cstdlib>

const int MOST_MOVES = 30;
int grid[3][3];

int manhattan() {
    int total = 0;
    for (int r = 0; r < 3; r++)
        for (int c = 0; c < 3; c++)
            if (grid[r][c]) total += abs((grid[r][c] - 1) / 3 - r) + abs((grid[r][c] - 1) % 3 - c);
    return total;
}

bool within(int limit, int r, int c, int lastWay) {
    static const int DR[4] = {-1, 0, 0, 1}, DC[4] = {0, -1, 1, 0};
    int lowerBound = manhattan();
    if (lowerBound == 0) return true;
    for (int way = 0; way < 4 && lowerBound <= limit; way++) {
        int nr = r + DR[way], nc = c + DC[way];
        if (way + lastWay == 3 || nr < 0 || nr >= 3 || nc < 0 || nc >= 3) continue;
        grid[r][c] = grid[nr][nc], grid[nr][nc] = 0;
        if (within(limit - 1, nr, nc, way)) return true;
        grid[nr][nc] = grid[r][c], grid[r][c] = 0;
    }
    return false;
}

int main() {
    int blank = 0, limit = 0;
    for (int cell = 0; cell < 9 && scanf("%d", &grid[cell / 3][cell % 3]) == 1; cell++)
        if (grid[cell / 3][cell % 3] == 0) blank = cell;
    while (limit < MOST_MOVES && !within(limit, blank / 3, blank % 3, -1)) limit++;
    printf("%d\n", limit);
}
