let side = param("side", 5);

// Rows count from 1 at the bottom, and every second one is set half a point to the right.
let is_outside = |row, column| {
    let rows_out = abs(row - side);
    let half_points_out = abs(2 * (column - side) + (row + 1) % 2 - (side + 1) % 2);
    half_points_out + rows_out > 2 * (side - 1)
};

gomoku()
    .about("On a board of hexagons, four in a row win, but three in a row lose unless the same stone makes four.")
    .size(2 * side - 1)
    .hexagonal()
    .blocked(is_outside)
    .wins(|run| run.length >= 4)
    .loses(|run| run.length == 3)
