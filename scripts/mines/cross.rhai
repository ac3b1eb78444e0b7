mines()
    .about("A number counts the mines up to two cells away in its row and its column.")
    .meaning("a number counts up to two cells along its row and column")
    .neighbors([[-2, 0], [-1, 0], [1, 0], [2, 0], [0, -2], [0, -1], [0, 1], [0, 2]])
