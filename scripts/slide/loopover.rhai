slide()
    .about("Whole rows and columns turn, and there is no blank. A move turns one by one cell: the tile that leaves one end enters at the other.")
    .default_size(4, 4)
    .rotate()
