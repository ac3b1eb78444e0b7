mines()
    .about("The mines form dominoes, and no two dominoes share a side.")
    .default_size(8, 8)
    .mines(26)
    .mines_multiple(2)
    .pattern(
        [[0, 0], [-1, 0], [0, 1], [1, 0], [0, -1]],
        |m| m[0] == 0 || m[1] + m[2] + m[3] + m[4] == 1,
        "each mine shares a side with exactly one other"
    )
