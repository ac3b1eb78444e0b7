import "sudoku/lib/grid" as grid;

grid::diagonal(false).and(grid::diagonal(true)).about("Both long diagonals hold every digit once.")
