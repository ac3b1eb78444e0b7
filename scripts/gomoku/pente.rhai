let tournament = param("tournament", false);
let second_stone = if tournament { " Black's second goes at least 3 away." } else { "" };

let pente = gomoku()
    .about("Bracket exactly two opposing stones to capture them. Five in a row or five captured pairs win. The first stone goes on the centre." + second_stone)
    .size(param("side", 19))
    .captures(2)
    .capture_goal(10)
    .opening(1, #{ most: 0 });

if tournament { pente.opening(3, #{ least: 3 }) } else { pente }
