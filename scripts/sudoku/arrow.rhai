sudoku()
    .about("The digits along an arrow add up to the digit in its circle, and may repeat.")
    .clues(#{
        label: "arrow",
        shape: "line",
        style: "arrow",
        length: 3..=5,
        count: param("lines", 12),
        // The circle counts against the rest, for a total of 0.
        sum: #{ weights: [-1, 1], shown: false },
    })
