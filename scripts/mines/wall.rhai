mines()
    .about("A clue gives the length of each run of mines in the ring around it, shortest first.")
    .default_size(8, 8)
    .mines(26)
    .meaning("a clue gives the lengths of the runs of mines around it")
    .neighbors([[-1, -1], [-1, 0], [-1, 1], [0, 1], [1, 1], [1, 0], [1, -1], [0, -1]])
    .pattern_clue(|m| {
        // Beginning at a safe cell keeps a run from being cut in two.
        let first = max(m.index_of(0), 0);
        let runs = [0];
        for step in 0..8 {
            if m[(first + step) % 8] == 1 { runs[-1] += 1 } else { runs.push(0) }
        }
        runs.retain(|run| run > 0);
        runs.sort();
        runs.reduce(|text, run| if text == () { run } else { `${text}+${run}` }) ?? 0
    })
