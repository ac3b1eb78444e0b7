import "sudoku/lib/cages" as cages;

// Rows parted by `/`, with `#` for a hole.
let rows = param("pattern", "..##..##/..#....#/#....#../##...#../..#...##/..#....#/#....#../##..##..").split("/");

sudoku()
    .about("The digits of each run, across or down, differ and add up to the number before it.")
    .grid(rows[0].len(), rows.len())
    .digits(1..=9)
    .no_houses()
    .holes(|row, column| rows[row - 1][column - 1] == '#')
    .clues(cages::killer() + #{ label: "run", shape: "run" })
