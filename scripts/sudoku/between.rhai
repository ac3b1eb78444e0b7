import "sudoku/lib/lines" as lines;

sudoku()
    .about("The digits along a line lie strictly between those at its two ends.")
    .clues(lines::between() + #{ length: 3..=6, count: param("lines", 10) })
