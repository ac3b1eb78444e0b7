import "sudoku/lib/rules" as rules;

let gap = param("gap", 5);

sudoku()
    .about(`Neighbours on a line differ by ${gap} or more.`)
    .clues(rules::whispers(gap) + #{ length: 3..=7, count: param("lines", 10) })
