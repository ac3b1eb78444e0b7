//! A position, with the moves that led to it if they are known.

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use gridlet_core::gomoku::{Foul, Move, MoveError, Point, Rules};
use gridlet_core::{Cell, Game, Player};
use serde_json::{Value, json};

use super::play::GomokuPlay;
use super::{Position, answer, color, draw, explain, formats, name, paint, position};
use crate::games::{
    Play, Puzzle, Report, Search, intern, join_parts, json_grid, save_bytes, split_parts,
};
use crate::options::Options;
use crate::render::{Canvas, Drawing, Style};
use crate::work::Work;

/// In an encoded move, the row that stands for a choice in Swap2.
const CHOICE: u8 = u8::MAX;
const CHOICES: [Move; 3] = [Move::Take(Player::Black), Move::Take(Player::White), Move::Defer];

#[derive(Clone)]
pub struct GomokuPuzzle {
    pub start: Position,
    pub moves: Vec<Move>,
    /// The position after the moves.
    pub end: Position,
    /// A forbidden move with which black lost. Play refuses one, but a record may end with one.
    pub foul: Option<(Cell, Foul)>,
    /// Whether its variant is known to have this one size, which a list of moves then need not name.
    pub has_fixed_size: bool,
}

impl GomokuPuzzle {
    pub fn new(start: Position) -> Self {
        Self { end: start.clone(), start, moves: Vec::new(), foul: None, has_fixed_size: false }
    }

    /// The same start, without the moves.
    pub fn unplayed(&self) -> Self {
        Self { has_fixed_size: self.has_fixed_size, ..Self::new(self.start.clone()) }
    }

    /// The stones of `position` as a puzzle of their own, without the moves.
    pub fn of_stones(game: &Position) -> Result<Self> {
        let view = game.view();
        let stones = view.size().cells().zip(view.points().iter().copied());
        Ok(Self::new(position(game.rules(), stones, Some(view.to_move()))?))
    }

    /// Adds a move that a file gives.
    pub fn push(&mut self, m: Move) -> Result<()> {
        let played = if self.foul.is_some() { Err(MoveError::GameOver) } else { self.end.play(m) };
        match (played, m) {
            (Ok(()), _) => self.moves.push(m),
            (Err(MoveError::Forbidden(foul)), Move::Place(cell)) => self.foul = Some((cell, foul)),
            (Err(error), _) => return Err(self.refusal(m, error)),
        }
        Ok(())
    }

    fn refusal(&self, m: Move, error: MoveError) -> Error {
        let number = self.stones().count() + 1;
        let doubt = if self.is_over() { "; was it played under other rules?" } else { "" };
        match m {
            Move::Place(cell) => {
                anyhow!("move {number}, {}: {error}{doubt}", name(&self.end.view(), cell))
            }
            _ => anyhow!("before move {number}: {error}{doubt}"),
        }
    }

    pub fn is_over(&self) -> bool {
        self.foul.is_some() || self.end.status().is_over()
    }

    pub fn winner(&self) -> Option<Player> {
        self.foul.map(|_| Player::White).or(self.end.winner())
    }

    /// Each stone that was played, a final forbidden one included, and its colour.
    pub fn stones(&self) -> impl Iterator<Item = (Cell, Player)> {
        let (_, later) = self.start.rules().stones_per_turn();
        let view = self.start.view();
        let opening = std::iter::repeat_n(view.to_move(), view.stones_left().into());
        let turns = [view.to_move().opponent(), view.to_move()].into_iter().cycle();
        let colors =
            opening.chain(turns.flat_map(move |player| std::iter::repeat_n(player, later.into())));
        let cells = self
            .moves
            .iter()
            .filter_map(|&m| if let Move::Place(cell) = m { Some(cell) } else { None });
        cells.chain(self.foul.map(|foul| foul.0)).zip(colors)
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
        let (mut record, mut waiting) =
            (Self::new(position(self.start.rules(), [], None)?), self.setup()?);
        while !waiting.is_empty() {
            let is_last = waiting.len() == 1;
            let fits = |&(cell, point): &(Cell, Point)| {
                let mut next = record.end.clone();
                point == next.view().to_move().into()
                    && next.play(Move::Place(cell)).is_ok()
                    && (is_last || !next.status().is_over())
            };
            let (cell, _) = waiting.remove(waiting.iter().rposition(fits).context(NO_ORDER)?);
            record.push(Move::Place(cell))?;
        }
        let (reached, wanted) = (record.end.view(), self.start.view());
        ensure!(
            reached.points() == wanted.points() && reached.to_move() == wanted.to_move(),
            NO_ORDER
        );
        self.all_moves().try_for_each(|m| record.push(m))?;
        Ok(Self { has_fixed_size: self.has_fixed_size, ..record })
    }

    pub fn all_moves(&self) -> impl Iterator<Item = Move> {
        self.moves.iter().copied().chain(self.foul.map(|(cell, _)| Move::Place(cell)))
    }

    pub fn decode(bytes: &[u8]) -> Result<Self> {
        const DAMAGED: &str = "the position is damaged";
        let [tables, to_move, setup, moves] = split_parts(bytes)?;
        let rules = Rules::from_tables(intern(Rules::from_tables(tables)?.tables()))?;
        let ((setup, []), (moves, [])) = (setup.as_chunks(), moves.as_chunks()) else {
            bail!(DAMAGED)
        };
        let point = |&[row, column, code]: &[u8; 3]| {
            let point =
                [Point::Black, Point::White, Point::Blocked].get(usize::from(code).wrapping_sub(1));
            point.map(|&point| (Cell::new(row, column), point)).context(DAMAGED)
        };
        let to_move = match to_move {
            [0] => Player::Black,
            [1] => Player::White,
            _ => bail!(DAMAGED),
        };
        let stones = setup.iter().map(point).collect::<Result<Vec<_>>>()?;
        let mut record = Self::new(position(rules, stones, Some(to_move))?);
        for &[row, column] in moves {
            let choice = CHOICES.get(usize::from(column)).filter(|_| row == CHOICE);
            record.push(choice.copied().unwrap_or(Move::Place(Cell::new(row, column))))?;
        }
        Ok(record)
    }
}

impl Report for GomokuPuzzle {
    fn json(&self) -> Value {
        let view = self.end.view();
        let moves: Vec<_> = self.stones().map(|(cell, _)| name(&view, cell)).collect();
        let board = json_grid(view.size(), |cell| view.at(cell) as u8);
        json!({ "puzzle": board, "to_move": color(view.to_move()), "moves": moves })
    }

    fn text(&self) -> Canvas {
        let mut canvas = paint::board(&self.end.view());
        canvas.push_text(&explain::standing(self), Style::PLAIN);
        canvas
    }

    fn drawing(&self) -> Result<Drawing> {
        Ok(draw::record(self))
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
        Ok(Box::new(answer::Solution::find(self, search)?))
    }

    fn check(&self, options: &Options, work: &Work) -> Result<Box<dyn Report + '_>> {
        self.check_under(options, &Search::new(work))
    }

    fn check_under(&self, _: &Options, search: &Search<'_>) -> Result<Box<dyn Report + '_>> {
        Ok(Box::new(answer::judge(self, search)?))
    }

    fn rate(&self, _: &Options, search: &Search<'_>) -> Result<Box<dyn Report + '_>> {
        Ok(Box::new(answer::Rating(answer::Solution::find(self, search)?)))
    }

    fn start(&self, options: &Options, seed: u64) -> Result<Box<dyn Play>> {
        Ok(Box::new(GomokuPlay::new(self, options, seed)?))
    }

    fn encode(&self) -> Result<Vec<u8>> {
        let setup = self
            .setup()?
            .into_iter()
            .flat_map(|(cell, point)| [cell.row, cell.column, point as u8]);
        let moves = self.all_moves().flat_map(|m| match m {
            Move::Place(cell) => [cell.row, cell.column],
            choice => [CHOICE, CHOICES.iter().take_while(|&&other| other != choice).count() as u8],
        });
        let (setup, moves): (Vec<_>, Vec<_>) = (setup.collect(), moves.collect());
        Ok(join_parts(&[
            self.start.rules().tables(),
            &[self.start.view().to_move() as u8],
            &setup,
            &moves,
        ]))
    }

    fn export(&self) -> Result<Vec<u8>> {
        save_bytes(&self.end)
    }
}
