import "sudoku/lib/grid" as grid;

grid::disjoint_groups().about("Digits at the same place of their boxes differ.")
