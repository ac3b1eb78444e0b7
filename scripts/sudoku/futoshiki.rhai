import "sudoku/lib/marks" as marks;

sudoku()
    .default_size(5, 5)
    .no_boxes()
    .about("A sign between two cells opens towards the greater digit.")
    .clues(marks::greater_than() + #{ count: param("clues", 16) })
