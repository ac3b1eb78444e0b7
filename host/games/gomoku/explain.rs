//! Positions in words.

use gridlet_core::gomoku::{Phase, Reason};
use gridlet_core::{Game, Player};

use super::{Position, View, color, name};

/// `Black (X)` or `White (O)`.
pub fn side(player: Player) -> &'static str {
    if player == Player::Black { "Black (X)" } else { "White (O)" }
}

pub fn seat(seat: Player) -> &'static str {
    if seat == Player::Black { "first" } else { "second" }
}

/// How the game ended, or who does what next.
pub fn standing(game: &Position) -> String {
    let view = game.view();
    match (view.losing_foul(), game.winner()) {
        (Some((cell, foul)), _) => {
            format!("White (O) wins: black's {} is forbidden, as {foul}.", name(&view, cell))
        }
        (_, Some(winner)) => victory(&view, winner),
        _ if view.status().is_over() => "A draw: no point is left to play.".to_owned(),
        _ => next_turn(&view),
    }
}

fn victory(view: &View<'_>, winner: Player) -> String {
    let line: Vec<_> = view.deciding_line().collect();
    let Some((&first, &last)) = line.first().zip(line.last()) else {
        return format!("{} wins by capturing {} stones.", side(winner), view.captured_by(winner));
    };
    let run = format!("{} in a row, {} to {}", line.len(), name(view, first), name(view, last));
    if view.at(first) == winner.into() {
        format!("{} wins with {run}.", side(winner))
    } else {
        format!("{} wins: {} made {run}.", side(winner), color(winner.opponent()))
    }
}

fn next_turn(view: &View<'_>) -> String {
    let (player, stone) = (seat(view.seat_to_move()), color(view.to_move()));
    let swap2 = |deed: &str| format!("Swap2: the {player} player {deed}.");
    match (view.phase(), view.stones_left()) {
        (Phase::FirstThree, _) => swap2(&format!("places three stones; a {stone} one is next")),
        (Phase::TwoMore, _) => swap2(&format!("places two stones; a {stone} one is next")),
        (Phase::FirstChoice, _) => swap2("may `take black`, `take white` or `defer`"),
        (Phase::LastChoice, _) => swap2("may `take black` or `take white`"),
        (_, 1) => format!("{} to move.", side(view.to_move())),
        (_, stones) => format!("{} to place {stones} stones.", side(view.to_move())),
    }
}

/// The word for a hint's reason in JSON.
pub fn reason_key(reason: Reason) -> &'static str {
    match reason {
        Reason::Wins => "wins",
        Reason::ForcesWin(_) => "forces win",
        Reason::BlocksWin => "blocks win",
        Reason::BlocksThree => "blocks three",
        Reason::BlocksFourThree => "blocks four three",
        Reason::BlocksDoubleThree => "blocks double three",
        Reason::Captures => "captures",
        Reason::MakesFour => "makes four",
        Reason::MakesThree => "makes three",
        Reason::Resists => "resists",
        Reason::Balances => "balances",
        Reason::BetterColor => "better color",
        _ => "develops",
    }
}
