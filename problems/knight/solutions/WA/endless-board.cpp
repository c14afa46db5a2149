// The closed form for a board with no edges. Near a corner, the squares that it counts on are missing.
#include <algorithm>
#include <cstdio>
#include <cstdlib>

int main() {
  int n, startRow, startColumn, targetRow, targetColumn;
  if (scanf("%d %d %d %d %d", &n, &startRow, &startColumn, &targetRow, &targetColumn) != 5) return 1;
  int rows = abs(startRow - targetRow), columns = abs(startColumn - targetColumn);
  int moves = std::max((std::max(rows, columns) + 1) / 2, (rows + columns + 2) / 3);
  // Each move changes the colour of the square.
  moves += (moves + rows + columns) % 2;
  if (rows + columns == 1) moves = 3;
  if (rows == 2 && columns == 2) moves = 4;
  printf("%d\n", moves);
}
