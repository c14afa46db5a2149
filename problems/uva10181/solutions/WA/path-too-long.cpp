// Mistake: follows the estimate and nearly ignores the moves made so far. Its paths work, but many are over 50 moves.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <functional>
#include <iostream>
#include <queue>
#include <set>
#include <string>
#include <tuple>
using namespace std;

using Tiles = array<int, 16>;
using Entry = tuple<int, Tiles, string>;

int blankOf(const Tiles &tiles) { return find(tiles.begin(), tiles.end(), 0) - tiles.begin(); }

int stepsTo(int cell, int tile) {
    int home = (tile + 15) % 16;
    return abs(cell / 4 - home / 4) + abs(cell % 4 - home % 4);
}

bool solvable(Tiles tiles) {
    int parity = stepsTo(blankOf(tiles), 0);
    for (int cell = 0; cell < 16; cell++)
        for (; stepsTo(cell, tiles[cell]) > 0; parity++) swap(tiles[cell], tiles[(tiles[cell] + 15) % 16]);
    return parity % 2 == 0;
}

string quickPath(const Tiles &start) {
    priority_queue<Entry, vector<Entry>, greater<Entry>> best;
    set<Tiles> met{start};
    for (best.emplace(0, start, "");;) {
        const Tiles tiles = get<1>(best.top());
        const string path = get<2>(best.top());
        best.pop();
        const int blank = blankOf(tiles);
        if (blank == 15 && is_sorted(tiles.begin(), tiles.end() - 1)) return path;
        for (char letter : string("UDLR")) {
            int row = blank / 4 + (letter == 'D') - (letter == 'U');
            int column = blank % 4 + (letter == 'R') - (letter == 'L');
            if (min(row, column) < 0 || max(row, column) > 3) continue;
            Tiles after = tiles;
            swap(after[blank], after[row * 4 + column]);
            int score = path.size();
            for (int cell = 0; cell < 16; cell++) score += after[cell] ? 5 * stepsTo(cell, after[cell]) : 0;
            if (met.insert(after).second) best.emplace(score, after, path + letter);
        }
    }
}

int main() {
    int count;
    for (cin >> count; count > 0; count--) {
        Tiles start;
        for (int &tile : start) cin >> tile;
        cout << (solvable(start) ? quickPath(start) : "This puzzle is not solvable.") << '\n';
    }
}
