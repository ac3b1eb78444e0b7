slide()
    .about("A wall stands in the middle, and the tiles must go round it.")
    .default_size(4, 4)
    .walls(|width, height| [[(height + 1) / 2, (width + 1) / 2]])
