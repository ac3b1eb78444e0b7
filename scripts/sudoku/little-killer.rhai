import "sudoku/lib/outside" as outside;

sudoku()
    .about("A number outside the grid is the sum of the digits along its arrow, which may repeat.")
    .clues(outside::little_killer() + #{ count: param("clues", 14) })
