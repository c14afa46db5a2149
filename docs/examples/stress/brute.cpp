// Tries every run.
#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
    int count;
    if (scanf("%d", &count) != 1) return 1;
    std::vector<long long> values(count);
    for (long long &value : values) {
        if (scanf("%lld", &value) != 1) return 1;
    }
    long long best = values[0];
    for (int first = 0; first < count; first++) {
        long long sum = 0;
        for (int last = first; last < count; last++) best = std::max(best, sum += values[last]);
    }
    printf("%lld\n", best);
}
