//! A position, with the moves that led to it if they are known.

use anyhow::{Context, Result, bail, ensure};
use gridlet_core::gomoku::{Move, Point, Rules};
use gridlet_core::scene::{Face, Figure};
use gridlet_core::{Cell, Game, Player};
use serde_json::{Value, json};

use super::play::GomokuPlay;
use super::{COLORS, Position, answer, color, explain, formats, lasting, name, position};
use crate::games::{Play, Puzzle, Report, Search, join_parts, json_grid, save_bytes, split_parts};
use crate::options::Options;
use crate::render::{Canvas, Picture, style};

/// In an encoded move, the row that stands for a choice in Swap2.
const CHOICE: u8 = u8::MAX;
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
}

impl GomokuPuzzle {
    pub fn new(start: Position, has_fixed_size: bool) -> Self {
        Self { end: start.clone(), start, moves: Vec::new(), has_fixed_size }
    }

    /// The same start, without the moves.
    pub fn unplayed(&self) -> Self {
        Self::new(self.start.clone(), self.has_fixed_size)
    }

    /// Adds a move that a file gives.
    pub fn push(&mut self, m: Move) -> Result<()> {
        if let Err(error) = self.end.replay(m) {
            let number = self.stones().count() + 1;
            let doubt = if self.is_over() { "; was it played under other rules?" } else { "" };
            let Move::Place(cell) = m else { bail!("before move {number}: {error}{doubt}") };
            bail!("move {number}, {}: {error}{doubt}", name(&self.end.view(), cell));
        }
        self.moves.push(m);
        Ok(())
    }

    pub fn is_over(&self) -> bool {
        self.end.status().is_over()
    }

    /// Each stone that was played, a final forbidden one included, and its colour.
    pub fn stones(&self) -> impl Iterator<Item = (Cell, Player)> {
        let (_, later) = self.start.rules().stones_per_turn();
        let view = self.start.view();
        let opening = std::iter::repeat_n(view.to_move(), view.stones_left().into());
        let turns = [view.to_move().opponent(), view.to_move()].into_iter().cycle();
        let colors =
            opening.chain(turns.flat_map(move |player| std::iter::repeat_n(player, later.into())));
        self.moves.iter().filter_map(|m| m.cell()).zip(colors)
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
        let mut waiting = self.setup()?;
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
            let choice = CHOICES.get(usize::from(column)).filter(|_| row == CHOICE);
            record.push(choice.map_or(Move::Place(Cell::new(row, column)), |choice| choice.1))?;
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
        let mut canvas = Picture::of(&self.end.view()).canvas();
        canvas.push_text(&explain::standing(&self.end), style::PLAIN);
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
        Ok(picture.titled(explain::standing(&self.end).replace(" (X)", "").replace(" (O)", "")))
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

    fn check(&self, _: &Options, search: &Search<'_>) -> Result<Box<dyn Report + '_>> {
        Ok(Box::new(answer::judge(self, search)?))
    }

    fn rate(&self, _: &Options, search: &Search<'_>) -> Result<Box<dyn Report + '_>> {
        Ok(Box::new(answer::Rating(answer::Solution::find(self, search)?)))
    }

    fn start(&self, options: &Options, seed: u64) -> Result<Box<dyn Play>> {
        Ok(Box::new(GomokuPlay::new(self, options, seed)?))
    }

    fn encode(&self) -> Result<Vec<u8>> {
        let stone = |(cell, point): (Cell, Point)| [cell.row, cell.column, point as u8];
        let code = |&m: &Move| match m {
            Move::Place(cell) => [cell.row, cell.column],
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
