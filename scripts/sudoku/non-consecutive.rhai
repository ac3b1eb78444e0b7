import "sudoku/lib/grid" as grid;

grid::non_consecutive().about("Digits in cells that share a side never differ by 1.")
