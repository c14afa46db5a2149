// Breadth-first search over the squares, in O(n^2).
#include <cstdio>
#include <queue>
#include <vector>

const int STEPS[8][2] = {{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}};

int main() {
  int n, startRow, startColumn, targetRow, targetColumn;
  if (scanf("%d %d %d %d %d", &n, &startRow, &startColumn, &targetRow, &targetColumn) != 5) return 1;
  std::vector<std::vector<int>> moves(n + 1, std::vector<int>(n + 1, -1));
  std::queue<std::pair<int, int>> waiting;
  moves[startRow][startColumn] = 0;
  for (waiting.push({startRow, startColumn}); !waiting.empty(); waiting.pop()) {
    auto [row, column] = waiting.front();
    for (auto& step : STEPS) {
      int r = row + step[0], c = column + step[1];
      if (r < 1 || r > n || c < 1 || c > n || moves[r][c] >= 0) continue;
      moves[r][c] = moves[row][column] + 1;
      waiting.push({r, c});
    }
  }
  printf("%d\n", moves[targetRow][targetColumn]);
}
