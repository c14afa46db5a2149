# Breadth-first search from both ends, which always widens the smaller of the two frontiers.
GOAL = "123804765"
ADJACENT = [(1, 3), (0, 2, 4), (1, 5), (0, 4, 6), (1, 3, 5, 7), (2, 4, 8), (3, 7), (4, 6, 8), (5, 7)]


def neighbours(board):
    for cell in ADJACENT[board.index("0")]:
        tile = board[cell]
        yield board.replace("0", "_").replace(tile, "0").replace("_", tile)


def solve(start):
    near, far = {start}, {GOAL}
    seen = near | far
    moves = 0
    while near.isdisjoint(far):
        if len(near) > len(far):
            near, far = far, near
        reached = {after for board in near for after in neighbours(board)}
        near = {board for board in reached if board in far or board not in seen}
        if not near:
            return -1
        seen |= near
        moves += 1
    return moves


print(solve(input().strip()))
