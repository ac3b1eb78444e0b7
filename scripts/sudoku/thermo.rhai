import "sudoku/lib/rules" as rules;

sudoku()
    .about("Digits rise along each thermometer, from its bulb.")
    .clues(rules::thermometer() + #{ length: 3..=6, count: param("lines", 14) })
