import "sudoku/lib/lines" as lines;

sudoku()
    .about("A line holds a run of consecutive digits, in any order.")
    .clues(lines::renban() + #{ length: 3..=param("longest", 6), count: param("lines", 11) })
