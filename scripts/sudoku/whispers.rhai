import "sudoku/lib/lines" as lines;

let gap = param("gap", 5);

sudoku()
    .about(`Neighbours on a line differ by ${gap} or more.`)
    .clues(lines::whispers(gap) + #{ length: 3..=7, count: param("lines", 10) })
