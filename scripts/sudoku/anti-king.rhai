import "sudoku/lib/grid" as grid;

grid::anti_king().about("Digits a king's move apart differ.")
