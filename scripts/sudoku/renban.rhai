import "sudoku/lib/rules" as rules;

sudoku()
    .about("A line holds a run of consecutive digits, in any order.")
    .clues(rules::renban() + #{ length: 3..=param("longest", 6), count: param("lines", 11) })
