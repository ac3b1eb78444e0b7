import "sudoku/lib/cages" as cages;

sudoku()
    .about("The digits in a circle lie in the four cells around it.")
    .clues(cages::full_quadruple() + #{ count: param("clues", 12) })
