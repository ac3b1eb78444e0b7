import "sudoku/lib/outside" as outside;

sudoku()
    .about("A number outside the grid counts the digits that are higher than all before them, seen from there.")
    .clues(outside::skyscraper() + #{ count: param("clues", 20) })
