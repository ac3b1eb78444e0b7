//! Positions in words.

use gridlet_core::gomoku::{Colors, Outcome, Phase, Reason, Win};
use gridlet_core::{Game, Player};

use super::{Position, View, color, name, names};

pub const SIDES: [&str; 2] = ["Black (X)", "White (O)"];

/// One of [`SIDES`], without its mark where the stones do not tell the players apart.
pub fn side(view: &View<'_>, player: Player) -> &'static str {
    let side = SIDES[player as usize];
    if view.rules().colors() == Colors::Own { side } else { &side[.."Black".len()] }
}

pub fn seat(seat: Player) -> &'static str {
    if seat == Player::Black { "first" } else { "second" }
}

/// How the game ended, or who does what next.
pub fn standing(game: &Position) -> String {
    let view = game.view();
    match (view.losing_foul(), game.winner()) {
        (Some((cell, foul)), _) => {
            let (loser, point) = (view.to_move(), name(&view, cell));
            format!(
                "{} wins: {}'s {point} is forbidden, as {foul}.",
                side(&view, loser.opponent()),
                color(loser)
            )
        }
        (_, Some(winner)) => victory(&view, winner),
        _ if view.status().is_over() => "A draw: no point is left to play.".to_owned(),
        _ => next_turn(&view),
    }
}

fn victory(view: &View<'_>, winner: Player) -> String {
    let (line, side) = (names(view, view.deciding_line()), side(view, winner));
    let made = match &line[..] {
        [] if view
            .rules()
            .capture_goal()
            .is_some_and(|goal| view.captured_by(winner) >= goal.into()) =>
        {
            return format!("{side} wins by capturing {} stones.", view.captured_by(winner));
        }
        [] => return format!("{side} wins: no point is left to play."),
        _ if view.is_decided_by_shape() => format!("the shape {}", line.join(" ")),
        _ => format!("{} in a row, {} to {}", line.len(), line[0], line[line.len() - 1]),
    };
    let is_own = view.deciding_line().any(|cell| view.at(cell) == winner.into());
    let is_last_mover = (view.to_move() == winner) == view.is_within_turn();
    match if view.rules().colors() == Colors::Own { is_own } else { is_last_mover } {
        true => format!("{side} wins with {made}."),
        false => format!("{side} wins: {} made {made}.", color(winner.opponent())),
    }
}

/// What a problem asks.
pub fn task(view: &View<'_>, stones: u16) -> String {
    let limit = match (view.rules().stones_per_turn().1, stones.div_ceil(2)) {
        (1, 1) => "in one move".to_owned(),
        (1, moves) => format!("in at most {moves} moves"),
        _ => format!("before more than {stones} stones are placed"),
    };
    format!("{} to play and win, {limit}.", side(view, view.to_move()))
}

pub fn wins(win: Win) -> String {
    if win.stones == 1 {
        "wins at once".into()
    } else {
        format!("wins within {} stones", win.stones)
    }
}

pub fn loses(stones: u16) -> String {
    match stones {
        1 => "loses by any move".into(),
        _ => format!("loses against the best play, within {stones} stones"),
    }
}

/// The word for an outcome in JSON, and the most stones that it takes.
pub fn status(outcome: Option<Outcome>) -> (&'static str, Option<u16>) {
    match outcome {
        Some(Outcome::Win(win)) => ("win", Some(win.stones)),
        Some(Outcome::Draw) => ("draw", None),
        Some(Outcome::Loss(stones)) => ("loss", Some(stones)),
        None => ("unknown", None),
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
        (_, 1) => format!("{} to move.", side(view, view.to_move())),
        (_, stones) => format!("{} to place {stones} stones.", side(view, view.to_move())),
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
        Reason::Loses => "loses",
        Reason::HoldsDraw => "holds draw",
        Reason::Balances => "balances",
        Reason::BetterColor => "better color",
        _ => "develops",
    }
}
