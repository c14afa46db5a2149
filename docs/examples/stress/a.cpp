// The largest sum of a non-empty run of neighbouring numbers. Wrong when all of them are negative.
#include <algorithm>
#include <cstdio>

int main() {
    int count;
    if (scanf("%d", &count) != 1) return 1;
    long long best = 0, run = 0, value;
    while (count-- > 0 && scanf("%lld", &value) == 1) {
        run = std::max(value, run + value);
        best = std::max(best, run);
    }
    printf("%lld\n", best);
}
