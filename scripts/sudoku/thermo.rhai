import "sudoku/lib/lines" as lines;

sudoku()
    .about("Digits rise along each thermometer, from its bulb.")
    .clues(lines::thermometer() + #{ length: 3..=6, count: param("lines", 14) })
