import "sudoku/lib/marks" as marks;

let all_given = param("all_given", true);

sudoku()
    .about(
        "An X joins digits that add up to 10, and a V digits that add up to 5." +
        if all_given { " Neighbours without a mark add up to neither." } else { "" }
    )
    .clues(marks::x() + #{ all_given: all_given })
    .clues(marks::v() + #{ all_given: all_given })
