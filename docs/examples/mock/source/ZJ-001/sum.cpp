#include <cstdio>

int main() {
    if (!freopen("sum.in", "r", stdin) || !freopen("sum.out", "w", stdout)) return 1;
    long long a, b;
    if (scanf("%lld %lld", &a, &b) != 2) return 1;
    printf("%lld\n", a + b);
}
