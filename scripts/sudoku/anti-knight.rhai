import "sudoku/lib/grid" as grid;

grid::anti_knight().about("Digits a knight's move apart differ.")
