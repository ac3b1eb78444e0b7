let overlines = param("overlines", false);

gomoku()
    .about("Exactly five in a row win, unless opposing stones touch both ends." + if overlines { " Six or more win too." } else { "" })
    .wins(|run| (run.length == 5 && run.blocked < 2) || (overlines && run.length > 5))
