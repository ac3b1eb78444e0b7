gomoku()
    .about("A fair opening, after which exactly five win unless another variant is added. The first player places three stones. The second takes a colour, or places two more stones and lets the first choose.")
    .default_wins(|run| run.length == 5)
    .swap2()
