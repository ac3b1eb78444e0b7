import "sudoku/lib/outside" as outside;

sudoku()
    .about("A number outside the grid is the sum of the first digits from there. The very first says how many.")
    .clues(outside::x_sum() + #{ count: param("clues", 14) })
