import "sudoku/lib/outside" as outside;

sudoku()
    .about("A number outside the grid is the sum of the digits between the lowest and the highest of its row or column.")
    .clues(outside::sandwich())
