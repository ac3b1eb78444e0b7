mines()
    .about("The cells are triangles, and a number counts the mines in the twelve that touch it.")
    .default_size(15, 8)
    .mines(20)
    .triangles()
    .neighbors(|row, column| {
        // Five cells touch a triangle's base, and three its tip.
        let base = if (row + column) % 2 == 0 { 1 } else { -1 };
        [[0, -2], [0, -1], [0, 1], [0, 2], [-base, -1], [-base, 0], [-base, 1],
         [base, -2], [base, -1], [base, 0], [base, 1], [base, 2]]
    }, [2, 2])
