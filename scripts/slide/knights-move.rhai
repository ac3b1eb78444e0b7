slide()
    .about("A tile jumps into the blank from a knight's move away: two cells one way and one across.")
    .default_size(4, 4)
    .neighbors([[1, 2], [2, 1], [1, -2], [2, -1]])
