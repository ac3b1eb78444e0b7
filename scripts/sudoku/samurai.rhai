// The top left cell of each of the five grids.
const CORNERS = [[1, 1], [1, 13], [7, 7], [13, 1], [13, 13]];

let rows = [];
let columns = [];
for corner in CORNERS {
    let top = corner[0];
    let left = corner[1];
    for step in 0..9 {
        rows.push(sudoku().distinct(`r${top + step}c${left}-r${top + step}c${left + 8}`));
        columns.push(sudoku().distinct(`r${top}c${left + step}-r${top + 8}c${left + step}`));
    }
}

sudoku()
    .about("Five grids of nine by nine overlap in four boxes. Each of their rows and columns holds every digit once.")
    .grid(21, 21)
    .digits(1..=9)
    .no_houses()
    .boxes(3, 3)
    .holes("r1c10-r6c12 r10c1-r12c6 r10c16-r12c21 r16c10-r21c12")
    .rules("row", |board| rows)
    .rules("column", |board| columns)
