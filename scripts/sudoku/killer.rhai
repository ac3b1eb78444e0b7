import "sudoku/lib/cages" as cages;

sudoku()
    .about("The digits of a cage differ, and add up to the number in its corner.")
    .clues(cages::killer() + #{ length: 1..=param("largest", 4) })
