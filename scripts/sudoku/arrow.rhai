import "sudoku/lib/lines" as lines;

sudoku()
    .about("The digits along an arrow add up to the digit in its circle, and may repeat.")
    .clues(lines::arrow() + #{ length: 3..=5, count: param("lines", 12) })
