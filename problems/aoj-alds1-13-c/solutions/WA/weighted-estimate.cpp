// Mistake: doubles the Manhattan distance to make A* quick. The first solution that it finds is then often too long.
#include <cstdlib>
#include <iostream>
#include <map>
#include <string>
#include <unordered_set>
using namespace std;

int remaining(const string &tiles) {
    int sum = 0;
    for (int at = 0; at < 16; at++)
        if (tiles[at] != 0) sum += abs((tiles[at] - 1) / 4 - at / 4) + abs((tiles[at] - 1) % 4 - at % 4);
    return sum;
}

int main() {
    string first;
    for (int tile; cin >> tile;) first += char(tile);
    multimap<int, pair<string, int>> agenda{{0, {first, 0}}};
    unordered_set<string> done;
    while (remaining(agenda.begin()->second.first) > 0) {
        const pair<string, int> entry = agenda.begin()->second;
        agenda.erase(agenda.begin());
        if (!done.insert(entry.first).second) continue;
        const int gap = entry.first.find('\0'), moves = entry.second + 1;
        for (int at = 0; at < 16; at++) {
            if (abs(at / 4 - gap / 4) + abs(at % 4 - gap % 4) != 1) continue;
            string tiles = entry.first;
            swap(tiles[at], tiles[gap]);
            agenda.insert({moves + 2 * remaining(tiles), {tiles, moves}});
        }
    }
    cout << agenda.begin()->second.second << '\n';
}
