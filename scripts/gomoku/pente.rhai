let pente = gomoku()
    .about("Bracket exactly two opposing stones to capture them. Five in a row or five captured pairs win. The first stone goes on the centre.")
    .size(param("side", 19))
    .captures(2)
    .capture_goal(10)
    .opening(1, #{ most: 0 });

if param("tournament", false) { pente.about("Black's second stone goes at least 3 away from it.").opening(3, #{ least: 3 }) } else { pente }
