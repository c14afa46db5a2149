// Mistake: counts x among the inversions. A move then always changes their parity, so it says nothing of solvability.
#include <iostream>
#include <string>
#include <unordered_set>
#include <vector>
using namespace std;

const vector<int> NEIGHBOURS[9] = {{1, 3},    {0, 2, 4}, {1, 5},    {0, 4, 6}, {1, 3, 5, 7},
                                   {2, 4, 8}, {3, 7},    {4, 6, 8}, {5, 7}};

int breadthFirst(const string &start) {
    unordered_set<string> visited{start};
    vector<string> frontier{start}, following;
    for (int moves = 0; !frontier.empty(); moves++, frontier.swap(following), following.clear()) {
        if (visited.count("12345678x")) return moves;
        for (string board : frontier) {
            int x = board.find('x');
            for (int other : NEIGHBOURS[x]) {
                swap(board[x], board[other]);
                if (visited.insert(board).second) following.push_back(board);
                swap(board[x], board[other]);
            }
        }
    }
    return -1;
}

int main() {
    string start;
    int inversions = 0;
    for (char token; cin >> token; start += token)
        for (char earlier : start) inversions += earlier > token;
    cout << (inversions % 2 ? -1 : breadthFirst(start)) << '\n';
}
