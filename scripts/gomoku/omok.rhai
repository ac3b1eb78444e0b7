gomoku()
    .about("Exactly five in a row win. Neither player may make two open threes with one stone. Forbidden points are marked `!`.")
    .wins(|run| run.length == 5)
    .no_double_three()
