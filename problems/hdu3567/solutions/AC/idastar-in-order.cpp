// IDA* tries the moves in dictionary order, so the first path that it finds is the one asked for.
#include <cstdlib>
#include <iostream>
#include <string>
using namespace std;

struct Solver {
    string board, path;
    int cost[128][9] = {};

    Solver(const string &start, const string &target) : board(start) {
        for (int home = 0; home < 9; home++)
            for (int cell = 0; cell < 9 && target[home] != 'X'; cell++)
                cost[int(target[home])][cell] = abs(home / 3 - cell / 3) + abs(home % 3 - cell % 3);
        int distance = 0;
        for (int cell = 0; cell < 9; cell++) distance += cost[int(board[cell])][cell];
        for (int slack = 0; !extend(board.find('X'), distance, distance + slack);) slack += 2;
    }

    bool extend(int x, int distance, int allowed) {
        if (distance == 0) return true;
        if (distance > allowed) return false;
        const bool possible[4] = {x < 6, x % 3 > 0, x % 3 < 2, x > 2};
        const int cells[4] = {x + 3, x - 1, x + 1, x - 3};
        for (int way = 0; way < 4; way++) {
            if (!possible[way] || (!path.empty() && path.back() == "urld"[way])) continue;
            const int to = cells[way], *tileCost = cost[int(board[to])];
            swap(board[x], board[to]);
            path += "dlru"[way];
            if (extend(to, distance + tileCost[x] - tileCost[to], allowed - 1)) return true;
            path.pop_back();
            swap(board[x], board[to]);
        }
        return false;
    }
};

int main() {
    int cases;
    cin >> cases;
    for (int number = 1; number <= cases; number++) {
        string start, target;
        cin >> start >> target;
        const string path = Solver(start, target).path;
        cout << "Case " << number << ": " << path.size() << '\n' << path << '\n';
    }
}
