import "sudoku/lib/lines" as lines;

let rules = sudoku().about("A line reads the same from both ends.");
for length in [7, 5, 3] {
    rules = rules.clues(lines::palindrome() + #{ length: length, count: param("lines", 7) });
}
rules
