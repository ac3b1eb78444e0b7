gomoku()
    .about("Four stones in a 2x2 square win, and so do five in a row.")
    .size(param("side", 7))
    .wins_shape([[0, 0], [0, 1], [1, 0], [1, 1]])
