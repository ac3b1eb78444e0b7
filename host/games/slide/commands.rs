//! The notation of moves: reading it from commands, and writing solutions in it.

use std::iter::repeat_n;

use anyhow::{Context, Result, bail, ensure};
use gridlet_core::slide::{Direction, Motion, Move, MoveError, WALL};
use gridlet_core::{Cell, Game};

use super::labels::{Alphabet, Layout};
use super::{NOTATION, SlideGame, goal};
use crate::games;
use crate::input::excerpt;
use crate::notation::Words;

/// The most steps in one command.
const MAX_STEPS: usize = 100_000;

/// Tries moves on a copy of the board, so that each sees those before it.
pub struct Rehearsal {
    board: SlideGame,
    pub moves: Vec<games::Move>,
}

impl Rehearsal {
    pub fn new(board: &SlideGame) -> Self {
        Self { board: board.clone(), moves: Vec::new() }
    }

    pub fn take(&mut self, step: Move) -> Result<()> {
        self.moves.push(games::Move::of(&self.board, step));
        Ok(self.board.play(step)?)
    }

    /// Reads what follows `up`, `down`, `left` or `right`.
    pub fn arrow(&mut self, direction: Direction, words: &mut Words) -> Result<()> {
        let (rules, size) = (self.board.rules(), self.board.rules().size());
        let typed = words.rest();
        let words = &mut Words::new(&typed, NOTATION, size);
        let is_number = matches!(&typed[..], [word] if word.parse::<i64>().is_ok());
        match rules.motion() {
            Motion::Lines if words.is_empty() => {
                bail!("name the line that turns, as in `{direction} 1`")
            }
            _ if words.is_empty() => self.follow(None, [direction]),
            Motion::Tiles if is_number && rules.has_one_blank() => {
                let count = words.number("the count", 1..=MAX_STEPS)?;
                self.follow(None, repeat_n(direction, count))
            }
            Motion::Lines if is_number => {
                let lines = [("the column", size.width()), ("the row", size.height())];
                let (what, count) = lines[usize::from(direction.is_horizontal())];
                let line = words.number(what, 1..=count)? - 1;
                let (view, m) = (self.board.view(), Move::new(Cell::new(line, line), direction));
                let cell = view.moved_by(m).find(|&cell| view.at(cell) != WALL);
                self.follow(Some(cell.with_context(|| format!("{what} is all wall"))?), [direction])
            }
            _ => {
                let cell = if typed.len() == 2 { words.cell()? } else { self.subject(words)? };
                words.end()?;
                self.follow(Some(cell), [direction])
            }
        }
    }

    /// Reads what follows `move`.
    pub fn phrases(&mut self, words: &mut Words) -> Result<()> {
        ensure!(!words.is_empty(), "name a tile or some ways, as in `move 5` or `move U2R`");
        let is_blocks = self.board.rules().motion() == Motion::Blocks;
        while let Some(word) = words.peek() {
            // A block may be called U, D, L or R.
            let is_named = ways(word).is_none() || is_blocks && word.len() == 1;
            let subject = is_named.then(|| self.subject(words)).transpose()?;
            if let Some(from) = subject.filter(|_| words.peek() == Some("to")) {
                words.word("")?;
                self.send(from, words.cell()?)?;
            } else if let Some(runs) = words.peek().and_then(ways) {
                words.word("")?;
                self.follow(
                    subject,
                    runs.into_iter().flat_map(|(way, count)| repeat_n(way, count)),
                )?;
            } else if let Some(cell) = subject {
                self.tap(cell)?;
            }
        }
        Ok(())
    }

    /// Takes the one step that leads from a cell to another.
    fn send(&mut self, from: Cell, to: Cell) -> Result<()> {
        let rules = self.board.rules();
        let way = rules.directions().find(|&way| rules.step(from, way) == Some(to));
        self.take(Move::new(
            from,
            way.with_context(|| format!("no step leads from {from} to {to}"))?,
        ))
    }

    fn tap(&mut self, cell: Cell) -> Result<()> {
        let steps: Vec<_> = match self.board.view().push(cell) {
            Err(MoveError::Ambiguous) if self.board.rules().has_leaps() => {
                bail!(
                    "the tile on {cell} can reach several blanks; name one, as in `move {cell} to r1c1`"
                )
            }
            Err(MoveError::NotInLine(_)) if self.board.rules().motion() != Motion::Tiles => {
                bail!("the {} on {cell} cannot move", super::answer::piece_word(&self.board))
            }
            steps => steps?.collect(),
        };
        steps.into_iter().try_for_each(|step| self.take(step))
    }

    /// Moves the tile on `subject` along `ways` or, without one, whichever tile can go each way.
    fn follow(
        &mut self,
        mut subject: Option<Cell>,
        ways: impl IntoIterator<Item = Direction>,
    ) -> Result<()> {
        for direction in ways {
            let step = match subject {
                Some(cell) => Move::new(cell, direction),
                None => self.board.view().toward(direction)?,
            };
            ensure!(self.moves.len() < MAX_STEPS, "a command makes at most {MAX_STEPS} steps");
            self.take(step)?;
            subject = subject.and_then(|cell| self.board.rules().step(cell, direction));
        }
        Ok(())
    }

    /// The cell that the next word names: as a cell, or by its tile or block.
    fn subject(&self, words: &mut Words) -> Result<Cell> {
        if words.peek().is_some_and(|word| word.starts_with('r') && word.contains('c')) {
            return words.cell();
        }
        let word = words.word("the tile")?;
        let layout = Layout::new(self.board.rules(), self.board.view().labels());
        if layout.alphabet == Alphabet::Letters {
            return Ok(layout.cells_of(goal::named(&layout, &word)?)[0]);
        }
        let tile = word.parse().ok().filter(|tile| (1..WALL).contains(tile));
        let cells = tile.map(|tile| layout.cells_of(tile)).unwrap_or_default();
        let can_move = |cell: &&Cell| self.board.view().push(**cell).is_ok();
        match (&cells[..], &cells.iter().filter(can_move).collect::<Vec<_>>()[..]) {
            ([], _) => bail!("there is no tile `{}`", excerpt(&word)),
            (&[cell], _) | (_, &[&cell]) => Ok(cell),
            _ => bail!("there are several tiles {word}; name a cell, such as {}", cells[0]),
        }
    }
}

/// Reads `ULDR`, `U2R3` or `left`, in lower case.
fn ways(word: &str) -> Option<Vec<(Direction, usize)>> {
    if let Some(&direction) = Direction::ALL.iter().find(|way| way.name() == word) {
        return Some(vec![(direction, 1)]);
    }
    let starts = word.match_indices(|c: char| !c.is_ascii_digit()).map(|(start, _)| start);
    let counts = word.split(|c: char| !c.is_ascii_digit()).skip(1);
    let run = |(start, count): (usize, &str)| {
        let way =
            Direction::ALL.into_iter().find(|way| word[start..].starts_with(&way.name()[..1]))?;
        Some((way, if count.is_empty() { 1 } else { count.parse().ok().filter(|&it| it > 0)? }))
    };
    word.starts_with(char::is_alphabetic).then(|| starts.zip(counts).map(run).collect())?
}

/// `steps` from `start` as phrases which, joined, are what `move` takes.
pub fn spell(start: &SlideGame, steps: &[Move]) -> Vec<String> {
    let rules = start.rules();
    if rules.has_one_blank() && !rules.has_leaps() {
        return steps.iter().map(|step| step.direction.letter().into()).collect();
    }
    let (mut board, mut last, mut text) = (start.clone(), None, String::new());
    for &step in steps {
        let layout = Layout::new(rules, board.view().labels());
        let (label, name) = (layout.at(step.cell), layout.alphabet.name(layout.at(step.cell)));
        let is_clear = match layout.alphabet {
            Alphabet::Numbers => layout.cells_of(label).len() == 1,
            _ => goal::named(&layout, &name).is_ok_and(|named| named == label),
        };
        let is_in_block = |cell| layout.alphabet.is_for_blocks() && layout.at(cell) == label;
        let (subject, to) = (
            if is_clear { name } else { step.cell.to_string() },
            rules.step(step.cell, step.direction),
        );
        text += &match to.filter(|_| rules.has_leaps()) {
            Some(_) if rules.has_one_blank() => format!(", {subject}"),
            Some(to) => format!(", {subject} to {to}"),
            None if last.is_some_and(|cell| cell == step.cell || is_in_block(cell)) => {
                step.direction.letter().into()
            }
            None => format!(", {subject} {}", step.direction.letter()),
        };
        last = board.play(step).ok().and(to);
    }
    text.split_inclusive(", ").skip(1).map(String::from).collect()
}
