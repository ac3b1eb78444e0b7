mines()
    .about("A number counts the runs of mines in the ring around it.")
    .default_size(8, 8)
    .mines(26)
    .meaning("a number counts the runs of mines around it")
    .neighbors([[-1, -1], [-1, 0], [-1, 1], [0, 1], [1, 1], [1, 0], [1, -1], [0, -1]])
    .pattern_clue(|m| {
        let starts = 0;
        for place in 0..8 {
            if m[place] == 1 && m[place - 1] == 0 { starts += 1 }
        }
        // A full ring is one run without a start.
        max(starts, m[0])
    })
