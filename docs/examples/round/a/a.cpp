#include <cstdio>

int main() {
    int w, h;
    if (scanf("%d %d", &w, &h) != 2) return 1;
    long long area = w * h;
    printf("%lld\n", area);
}
