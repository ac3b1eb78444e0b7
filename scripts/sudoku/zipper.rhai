import "sudoku/lib/lines" as lines;

let rules = sudoku().about("Every two digits at one distance from the middle of a line add up to the digit in its middle.");
for length in [7, 5, 3] {
    rules = rules.clues(lines::zipper() + #{ length: length, count: param("lines", 9) });
}
rules
