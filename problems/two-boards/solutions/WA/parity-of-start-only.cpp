// Mistake: calls a board unsolvable when its inversions are odd. That only holds for goals whose inversions are even.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <utility>

char start[16], goal[16];
int home[128];

int distanceHome() {
    int sum = 0;
    for (int cell = 0; cell < 9; cell++) {
        int target = home[int(start[cell])];
        if (start[cell] != '0') sum += abs(cell / 3 - target / 3) + abs(cell % 3 - target % 3);
    }
    return sum;
}

bool solves(int budget, int blank, int previous) {
    int estimate = distanceHome();
    if (estimate == 0 || estimate > budget) return estimate == 0;
    for (int cell = 0; cell < 9; cell++) {
        if (cell == previous || abs(cell / 3 - blank / 3) + abs(cell % 3 - blank % 3) != 1) continue;
        std::swap(start[cell], start[blank]);
        if (solves(budget - 1, cell, blank)) return true;
        std::swap(start[cell], start[blank]);
    }
    return false;
}

int main() {
    if (scanf("%9s %9s", start, goal) != 2) return 1;
    int inversions = 0, answer = -1;
    for (int a = 0; a < 9; a++) {
        home[int(goal[a])] = a;
        for (int b = a + 1; b < 9; b++) inversions += start[b] != '0' && start[a] > start[b];
    }
    for (int budget = 0; inversions % 2 == 0 && answer < 0 && budget <= 31; budget++)
        if (solves(budget, strchr(start, '0') - start, -1)) answer = budget;
    printf("%d\n", answer);
}
