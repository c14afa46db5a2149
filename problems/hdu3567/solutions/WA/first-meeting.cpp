// Mistake: prints the path through the first board where the two searches meet. It is shortest, but the half that was
// found backwards need not come first in dictionary order.
#include <cstdio>
#include <string>
#include <unordered_map>
#include <vector>
using namespace std;

string shortestPath(const string &start, const string &target) {
    if (start == target) return "";
    // For each board: the moves from the start to it, or from it to the target.
    unordered_map<string, string> moves[2] = {{{start, ""}}, {{target, ""}}};
    vector<string> newest[2] = {{start}, {target}};
    for (int backwards = 0;; backwards ^= 1) {
        vector<string> expanding;
        expanding.swap(newest[backwards]);
        for (const string &from : expanding)
            for (int way = 0, x = from.find('X'); way < 4; way++) {
                int row = x / 3 + (way == 0) - (way == 3), column = x % 3 + (way == 2) - (way == 1);
                if (row < 0 || column < 0 || row > 2 || column > 2) continue;
                string to = from;
                swap(to[x], to[row * 3 + column]);
                string route = backwards ? "urld"[way] + moves[1][from] : moves[0][from] + "dlru"[way];
                if (!moves[backwards].emplace(to, route).second) continue;
                if (moves[!backwards].count(to)) return moves[0][to] + moves[1][to];
                newest[backwards].push_back(to);
            }
    }
}

int main() {
    char start[10], target[10];
    int total = 0;
    if (scanf("%d", &total) != 1) return 1;
    for (int k = 1; k <= total && scanf("%9s %9s", start, target) == 2; k++) {
        string path = shortestPath(start, target);
        printf("Case %d: %d\n%s\n", k, int(path.size()), path.c_str());
    }
}
