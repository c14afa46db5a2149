// Tries every route of 0 moves, then of 1, and so on. That is 8^moves routes: enough for the small subtask only.
#include <cstdio>

int n, targetRow, targetColumn;

bool reaches(int row, int column, int moves) {
  if (row < 1 || row > n || column < 1 || column > n) return false;
  if (moves == 0) return row == targetRow && column == targetColumn;
  for (int down = -2; down <= 2; down++)
    for (int right = -2; right <= 2; right++)
      if (down * down + right * right == 5 && reaches(row + down, column + right, moves - 1)) return true;
  return false;
}

int main() {
  int row, column;
  if (scanf("%d %d %d %d %d", &n, &row, &column, &targetRow, &targetColumn) != 5) return 1;
  int moves = 0;
  while (moves < n * n && !reaches(row, column, moves)) moves++;
  printf("%d\n", moves < n * n ? moves : -1);
}
