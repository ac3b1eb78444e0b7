mines()
    .about("The mines form one path, joined by their sides, that never touches itself by a side.")
    .default_size(8, 8)
    .mines(26)
    .connected("mines", #{ label: "the mines form one snake" })
    .pattern(
        [[0, 0], [-1, 0], [0, 1], [1, 0], [0, -1]],
        |m| m[0] == 0 || m[1] + m[2] + m[3] + m[4] <= 2,
        "the snake never branches or touches itself"
    )
    // A loop would fill a square, or else shut a safe cell in.
    .limit([[0, 0], [0, 1], [1, 0], [1, 1]], 0..=3, "the snake is no loop")
    .connected("safe", #{ diagonal: true, edge: true, label: "the snake is no loop" })
