// Always extends the board with the fewest misplaced tiles. The path is far from shortest, which the problem allows.
#include <iostream>
#include <set>
#include <string>
#include <tuple>
using namespace std;

const string GOAL = "12345678x";

string anyPath(const string &start) {
    set<tuple<int, string, string>> open{make_tuple(0, start, "")};
    set<string> known{start};
    for (;;) {
        string board = get<1>(*open.begin()), path = get<2>(*open.begin());
        if (board == GOAL) return path;
        open.erase(open.begin());
        const int x = board.find('x'), offset[4] = {-3, 3, -1, 1};
        const bool allowed[4] = {x > 2, x < 6, x % 3 > 0, x % 3 < 2};
        for (int way = 0; way < 4; way++) {
            if (!allowed[way]) continue;
            string next = board;
            swap(next[x], next[x + offset[way]]);
            int misplaced = 0;
            for (int cell = 0; cell < 9; cell++) misplaced += next[cell] != GOAL[cell];
            if (known.insert(next).second) open.emplace(misplaced, next, path + "udlr"[way]);
        }
    }
}

int main() {
    string start;
    bool solvable = true;
    for (char token; cin >> token; start += token)
        for (char before : start) solvable ^= before != 'x' && before > token;
    cout << (solvable ? anyPath(start) : "unsolvable") << '\n';
}
