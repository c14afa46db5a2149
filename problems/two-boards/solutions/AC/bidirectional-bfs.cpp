// Parity rules out the impossible pairs. Then two searches grow towards each other, a whole layer at a time.
#include <iostream>
#include <string>
#include <unordered_set>
#include <vector>
using namespace std;

bool oddInversions(const string &board) {
    bool odd = false;
    for (int right = 1; right < 9; right++)
        for (int left = 0; left < right; left++)
            if (board[right] != '0' && board[left] > board[right]) odd = !odd;
    return odd;
}

int fewestMoves(const string &start, const string &goal) {
    if (start == goal) return 0;
    if (oddInversions(start) != oddInversions(goal)) return -1;
    unordered_set<string> seen[2] = {{start}, {goal}};
    vector<string> layer[2] = {{start}, {goal}};
    for (int moves = 1;; moves++) {
        int side = moves % 2;
        vector<string> grown;
        for (const string &board : layer[side]) {
            int blank = board.find('0');
            for (int cell : {blank - 3, blank + 3, blank % 3 > 0 ? blank - 1 : -1, blank % 3 < 2 ? blank + 1 : -1}) {
                if (cell < 0 || cell > 8) continue;
                string next = board;
                swap(next[blank], next[cell]);
                if (seen[1 - side].count(next)) return moves;
                if (seen[side].insert(next).second) grown.push_back(next);
            }
        }
        layer[side].swap(grown);
    }
}

int main() {
    string start, goal;
    cin >> start >> goal;
    cout << fewestMoves(start, goal) << '\n';
}
