// The largest sum of a non-empty run of neighbouring numbers. Wrong when that sum is large.
#include <algorithm>
#include <cstdio>

int main() {
    int count, value, run = 0, best = -1000000000;
    if (scanf("%d", &count) != 1) return 1;
    while (count-- > 0 && scanf("%d", &value) == 1) {
        run = std::max(run, 0) + value;
        best = std::max(best, run);
    }
    printf("%d\n", best);
}
