import "sudoku/lib/marks" as marks;

let all_given = param("all_given", true);

sudoku()
    .about(
        "A white dot joins digits that differ by 1, and a black dot a digit and its double." +
        if all_given { " Neighbours without a mark are neither." } else { "" }
    )
    .clues(marks::white_dot(1) + #{ all_given: all_given })
    .clues(marks::black_dot(2) + #{ all_given: all_given })
