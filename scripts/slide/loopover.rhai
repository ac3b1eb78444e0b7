slide()
    .about("Whole rows and columns turn, and there is no blank. `left 2` turns row 2 by one cell, and `up 3` column 3; the tile that leaves one end enters at the other.")
    .default_size(4, 4)
    .rotate()
