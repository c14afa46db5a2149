#include <cstdio>

int main() {
    if (!freopen("area.in", "r", stdin) || !freopen("area.out", "w", stdout)) return 1;
    int a, b;
    if (scanf("%d %d", &a, &b) != 2) return 1;
    printf("%d\n", a * b);
}
