import "sudoku/lib/lines" as lines;

let rules = sudoku().about("The borders of the boxes cut each line into parts, which have the same sum.");
for parts in [[2, 2, 2], [2, 1, 2], [3, 3], [3, 2], [2, 2], [3, 1], [2, 1]] {
    let shape = #{ label: "region sum line", shape: "line", segments: parts, count: param("lines", 9) };
    rules = rules.clues(lines::equal_sums(parts) + shape);
}
rules
