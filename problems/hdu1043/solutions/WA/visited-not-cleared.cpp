// Mistake: keeps the visited boards from one case to the next, so a later search cannot pass through them.
#include <iostream>
#include <queue>
#include <string>
#include <unordered_set>
using namespace std;

unordered_set<int> visited;

string solve(const string &start) {
    queue<pair<string, string>> waiting;
    auto offer = [&](string board, int from, int to, const string &path) {
        swap(board[from], board[to]);
        if (visited.insert(stoi(board)).second) waiting.emplace(board, path);
    };
    for (offer(start, 0, 0, ""); !waiting.empty(); waiting.pop()) {
        const string &board = waiting.front().first, &path = waiting.front().second;
        if (board == "123456780") return path;
        int x = board.find('0');
        if (x / 3 != 0) offer(board, x, x - 3, path + 'u');
        if (x / 3 != 2) offer(board, x, x + 3, path + 'd');
        if (x % 3 != 0) offer(board, x, x - 1, path + 'l');
        if (x % 3 != 2) offer(board, x, x + 1, path + 'r');
    }
    return "unsolvable";
}

int main() {
    for (string start(9, ' '); cin >> start[0];) {
        for (int cell = 1; cell < 9; cell++) cin >> start[cell];
        start[start.find('x')] = '0';
        cout << solve(start) << '\n';
    }
}
