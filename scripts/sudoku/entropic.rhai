import "sudoku/lib/lines" as lines;

sudoku()
    .about("Every three cells along a line hold a low, a middle and a high digit: one each of 123, 456 and 789 on the usual grid.")
    .clues(lines::entropic() + #{ length: 4..=7, count: param("lines", 8) })
