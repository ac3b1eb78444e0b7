import "sudoku/lib/cages" as cages;

sudoku()
    .default_size(6, 6)
    .no_boxes()
    .about("The digits of a cage make its number by its operator, in some order. They may repeat, but not in a row or a column.")
    .clues(cages::times() + #{ length: 2..=param("largest", 4) })
    .clues(cages::divide())
    .clues(cages::minus())
    .clues(cages::plus() + #{ length: 1..=param("largest", 4) })
