import "sudoku/lib/grid" as grid;

grid::windoku(3, 3).size(9).about("The four shaded windows hold every digit once.")
