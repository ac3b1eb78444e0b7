//! A position, with the moves that led to it if they are known.

use std::collections::HashSet;

use anyhow::{Context, Result, bail, ensure};
use gridlet_core::gomoku::{Move, Point, Rules};
use gridlet_core::scene::{Face, Figure};
use gridlet_core::{Cell, Game, Player};
use serde_json::{Value, json};

use super::play::GomokuPlay;
use super::think::Reach;
use super::{
    COLORS, Position, answer, color, explain, formats, grade, lasting, name, position, review, word,
};
use crate::games::{Play, Puzzle, Report, Search, join_parts, json_grid, save_bytes, split_parts};
use crate::options::Options;
use crate::render::{Canvas, Picture, style};

/// The moves that are tried in search of an order for the stones of a position.
const ORDER_TRIES: u32 = 50_000;
/// In an encoded move, the row that stands for a choice in Swap2.
const CHOICE: u8 = u8::MAX;
/// The bit of a row that says that the stone was chosen to be white.
const WHITE: u8 = 0x80;
pub const CHOICES: [(&str, Move); 3] = [
    ("black", Move::Take(Player::Black)),
    ("white", Move::Take(Player::White)),
    ("defer", Move::Defer),
];

#[derive(Clone)]
pub struct GomokuPuzzle {
    pub start: Position,
    /// The last may be a foul, with which black lost.
    pub moves: Vec<Move>,
    /// The position after the moves.
    pub end: Position,
    /// Whether its variant is known to have this one size, which a list of moves then need not name.
    pub has_fixed_size: bool,
    /// If it was made as a problem, the stones within which the side to move wins from its start.
    pub problem: Option<u16>,
}

impl GomokuPuzzle {
    pub fn new(start: Position, has_fixed_size: bool) -> Self {
        Self { end: start.clone(), start, moves: Vec::new(), has_fixed_size, problem: None }
    }

    /// The same start, without the moves.
    pub fn unplayed(&self) -> Self {
        Self { problem: self.problem, ..Self::new(self.start.clone(), self.has_fixed_size) }
    }

    /// Adds a move that a file gives.
    pub fn push(&mut self, m: Move) -> Result<()> {
        if let Err(error) = self.end.replay(m) {
            let number = self.stones().count() + 1;
            let doubt = if self.is_over() { "; was it played under other rules?" } else { "" };
            let Some(cell) = m.cell() else { bail!("before move {number}: {error}{doubt}") };
            bail!("move {number}, {}: {error}{doubt}", name(&self.end.view(), cell));
        }
        self.moves.push(m);
        Ok(())
    }

    pub fn is_over(&self) -> bool {
        self.end.status().is_over()
    }

    /// Each stone that was played, a final forbidden one included, and who played it.
    pub fn stones(&self) -> impl Iterator<Item = (Cell, Player)> {
        let (_, later) = self.start.rules().stones_per_turn();
        let view = self.start.view();
        let opening = std::iter::repeat_n(view.to_move(), view.stones_left().into());
        let turns = [view.to_move().opponent(), view.to_move()].into_iter().cycle();
        let colors =
            opening.chain(turns.flat_map(move |player| std::iter::repeat_n(player, later.into())));
        self.moves.iter().filter_map(|m| m.cell()).zip(colors)
    }

    /// The moves, as a list has them.
    pub fn words(&self) -> Vec<String> {
        self.moves.iter().map(|&m| word(&self.end.view(), m)).collect()
    }

    /// What stands on the start's board beyond what the rules put there.
    pub fn setup(&self) -> Result<Vec<(Cell, Point)>> {
        let (view, empty) = (self.start.view(), position(self.start.rules(), [], None)?);
        let differs = |&cell: &Cell| view.at(cell) != empty.view().at(cell);
        Ok(view.size().cells().filter(differs).map(|cell| (cell, view.at(cell))).collect())
    }

    /// The same game from an empty board. Stones that were set up are played in an order that the
    /// rules allow, if that is easily found.
    pub fn without_setup(&self) -> Result<Self> {
        const NO_ORDER: &str = "this position cannot be written as moves; `grid` can hold it";
        let mut record = Self::new(position(self.start.rules(), [], None)?, self.has_fixed_size);
        let (mut waiting, mut tries) =
            (self.setup()?, if self.start.view().follows_from_turns() { ORDER_TRIES } else { 0 });
        let order =
            order(&record.end, &mut waiting, &mut HashSet::new(), &mut tries).context(NO_ORDER)?;
        order.into_iter().rev().try_for_each(|m| record.push(m))?;
        // Stones that were set up leave nothing of Swap2 to choose.
        if record.end.view().phase().is_choice() {
            record.push(Move::Take(Player::White))?;
        }
        let [reached, wanted] = [record.end.view(), self.start.view()]
            .map(|view| (view.points(), view.to_move(), view.stones_left(), view.phase()));
        ensure!(reached == wanted, NO_ORDER);
        self.moves.iter().try_for_each(|&m| record.push(m))?;
        Ok(record)
    }

    /// What it asks, or else how it stands.
    fn heading(&self) -> String {
        match self.problem.filter(|_| self.moves.is_empty()) {
            Some(stones) => explain::task(&self.start.view(), stones),
            None => explain::standing(&self.end),
        }
    }

    pub fn decode(bytes: &[u8]) -> Result<Self> {
        const DAMAGED: &str = "the position is damaged";
        let [tables, &[to_move @ (0 | 1)], setup, moves] = split_parts(bytes)? else {
            bail!(DAMAGED)
        };
        let (rules, to_move) =
            (lasting(Rules::from_tables(tables)?)?, COLORS[usize::from(to_move)].1);
        let ((setup, []), (moves, [])) = (setup.as_chunks(), moves.as_chunks()) else {
            bail!(DAMAGED)
        };
        let point = |&[row, column, code]: &[u8; 3]| {
            ensure!((1..=3).contains(&code), DAMAGED);
            Ok((Cell::new(row, column), Point::from_code(code)))
        };
        let stones = setup.iter().map(point).collect::<Result<Vec<_>>>()?;
        let mut record = Self::new(position(rules, stones, Some(to_move))?, false);
        for &[row, column] in moves {
            record.push(match CHOICES.get(usize::from(column)) {
                Some(choice) if row == CHOICE => choice.1,
                _ if row & WHITE != 0 => Move::PlaceWhite(Cell::new(row ^ WHITE, column)),
                _ => Move::Place(Cell::new(row, column)),
            })?;
        }
        Ok(record)
    }
}

/// The moves, last first, that put the `waiting` stones on `game` without ending it before the
/// last. It gives up after so many `tries`.
fn order(
    game: &Position,
    waiting: &mut Vec<(Cell, Point)>,
    seen: &mut HashSet<Vec<Point>>,
    tries: &mut u32,
) -> Option<Vec<Move>> {
    if waiting.is_empty() || !seen.insert(game.view().points().to_vec()) {
        return waiting.is_empty().then(Vec::new);
    }
    (0..waiting.len()).rev().find_map(|index| {
        let (cell, point) = waiting[index];
        let m = game
            .view()
            .placing(cell, point.player()?)
            .filter(|_| game.view().check(cell).is_ok())?;
        *tries = tries.checked_sub(1)?;
        let mut next = game.clone();
        next.play(m).ok().filter(|()| !next.view().has_captured())?;
        waiting.remove(index);
        let rest = order(&next, waiting, seen, tries);
        waiting.insert(index, (cell, point));
        rest.map(|rest| [rest, vec![m]].concat())
    })
}

impl Report for GomokuPuzzle {
    fn json(&self) -> Value {
        let view = self.end.view();
        let moves: Vec<_> =
            self.moves.iter().filter(|m| m.cell().is_some()).map(|&m| word(&view, m)).collect();
        let board = json_grid(view.size(), |cell| view.at(cell) as u8);
        json!({ "puzzle": board, "to_move": color(view.to_move()), "moves": moves })
    }

    fn text(&self) -> Canvas {
        let mut canvas = Picture::of(&self.end.view()).canvas();
        canvas.push_text(&self.heading(), style::PLAIN);
        canvas
    }

    /// A diagram, with the stones numbered in the order of play.
    fn picture(&self) -> Result<Picture> {
        let played: Vec<_> = self.stones().collect();
        let picture = Picture::of(&self.end.view()).with_faces(|cell, face| {
            match (face.figure, played.iter().rposition(|stone| stone.0 == cell)) {
                (Figure::Stone(player, _), Some(index)) => {
                    Face { figure: Figure::Stone(player, index as u16 + 1), ..face }
                }
                _ => face,
            }
        });
        let picture = self.problem.map(grade).into_iter().fold(picture, Picture::at_level);
        Ok(picture.titled(self.heading().replace(" (X)", "").replace(" (O)", "")))
    }

    fn write(&self, format: &str, out: &mut Vec<u8>) -> Result<()> {
        out.extend(formats::write(self, format)?.bytes());
        Ok(())
    }

    fn fills_file(&self, format: &str) -> bool {
        format == "psq"
    }
}

impl Puzzle for GomokuPuzzle {
    fn solve(&self, _: &Options, search: &Search<'_>) -> Result<Box<dyn Report + '_>> {
        Ok(Box::new(answer::Solution::find(self, Reach::ANY_VALUE, search)?))
    }

    fn check(&self, _: &Options, search: &Search<'_>) -> Result<Box<dyn Report + '_>> {
        Ok(Box::new(answer::judge(self, search)?))
    }

    fn rate(&self, _: &Options, search: &Search<'_>) -> Result<Box<dyn Report + '_>> {
        Ok(Box::new(answer::Rating(answer::Solution::find(self, Reach::QUICKEST, search)?)))
    }

    fn review(&self, search: &Search<'_>) -> Result<Box<dyn Report + '_>> {
        Ok(Box::new(review::review(self, search)?))
    }

    fn start(&self, options: &Options, seed: u64) -> Result<Box<dyn Play>> {
        Ok(Box::new(GomokuPlay::new(self, options, seed)?))
    }

    fn encode(&self) -> Result<Vec<u8>> {
        let stone = |(cell, point): (Cell, Point)| [cell.row, cell.column, point as u8];
        let code = |&m: &Move| match m {
            Move::Place(cell) => [cell.row, cell.column],
            Move::PlaceWhite(cell) => [cell.row | WHITE, cell.column],
            choice => [CHOICE, CHOICES.iter().take_while(|other| other.1 != choice).count() as u8],
        };
        let setup: Vec<_> = self.setup()?.into_iter().flat_map(stone).collect();
        let moves: Vec<_> = self.moves.iter().flat_map(code).collect();
        let start = self.start.view();
        Ok(join_parts(&[start.rules().tables(), &[start.to_move() as u8], &setup, &moves]))
    }

    fn tables(&self) -> &[u8] {
        self.end.rules().tables()
    }

    fn export(&self) -> Result<Vec<u8>> {
        save_bytes(&self.end)
    }
}
