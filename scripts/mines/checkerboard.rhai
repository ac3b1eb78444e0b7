mines()
    .about("A mine on a dark square of the checkerboard counts as two.")
    .meaning("a mine on a dark square counts as two")
    .weights(|row, column| if (row + column) % 2 == 1 { 2 } else { 1 }, [2, 2])
