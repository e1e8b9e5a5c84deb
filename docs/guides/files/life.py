import sys

lines = open(sys.argv[1]).read().split("\n")
rows, columns = int(lines[0]), int(lines[1])
grid = [list(line) for line in lines[2 : 2 + rows]]


def neighbours(row, column):
    count = 0
    for r in range(max(row - 1, 0), min(row + 2, rows)):
        for c in range(max(column - 1, 0), min(column + 2, columns)):
            if (r, c) != (row, column) and grid[r][c] == "X":
                count += 1
    return count


for generation in range(4):
    print("Generation", generation)
    for line in grid:
        print("".join(line))
    new = grid
    for row in range(rows):
        for column in range(columns):
            count = neighbours(row, column)
            lives = count == 3 or (count == 2 and grid[row][column] == "X")
            new[row][column] = "X" if lives else "-"
    grid = new
