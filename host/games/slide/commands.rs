//! The notation of moves: reading it from commands, and writing solutions in it.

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
                self.follow(None, std::iter::repeat_n(direction, count))
            }
            Motion::Lines if is_number => {
                let (what, count, line): (_, _, fn(&Cell) -> u8) = match direction.is_horizontal() {
                    true => ("the row", size.height(), |cell| cell.row),
                    false => ("the column", size.width(), |cell| cell.column),
                };
                let number = words.number(what, 1..=count)?;
                let mut cells = size.cells().filter(|cell| line(cell) + 1 == number);
                let cell = cells.find(|&cell| self.board.view().at(cell) != WALL);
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
            match (words.peek().and_then(ways), subject) {
                (Some(ways), _) => {
                    words.word("")?;
                    self.follow(
                        subject,
                        ways.into_iter().flat_map(|(way, count)| std::iter::repeat_n(way, count)),
                    )?;
                }
                (None, Some(cell)) => self.tap(cell)?,
                (None, None) => break,
            }
        }
        Ok(())
    }

    fn tap(&mut self, cell: Cell) -> Result<()> {
        let steps: Vec<_> = match self.board.view().push(cell) {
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
    let (mut ways, mut rest) = (Vec::new(), word);
    while !rest.is_empty() {
        let direction =
            Direction::ALL.into_iter().find(|way| rest.starts_with(&way.name()[..1]))?;
        let end =
            rest[1..].find(|c: char| !c.is_ascii_digit()).map_or(rest.len(), |digits| digits + 1);
        ways.push((
            direction,
            if end == 1 { 1 } else { rest[1..end].parse().ok().filter(|&count| count > 0)? },
        ));
        rest = &rest[end..];
    }
    Some(ways)
}

/// `steps` from `start` as phrases which, joined, are what `move` takes.
pub fn spell(start: &SlideGame, steps: &[Move]) -> Vec<String> {
    let rules = start.rules();
    if rules.has_one_blank() {
        return steps.iter().map(|step| step.direction.letter().into()).collect();
    }
    let mut board = start.clone();
    let mut phrases: Vec<String> = Vec::new();
    let mut last = None;
    for &step in steps {
        let layout = Layout::new(rules, board.view().labels());
        let label = layout.at(step.cell);
        let goes_on = last.is_some_and(|cell| {
            cell == step.cell || layout.alphabet == Alphabet::Letters && layout.at(cell) == label
        });
        let name = layout.alphabet.name(label);
        let is_clear = match layout.alphabet {
            Alphabet::Numbers => layout.cells_of(label).len() == 1,
            _ => goal::named(&layout, &name).is_ok_and(|named| named == label),
        };
        match phrases.last_mut() {
            Some(phrase) if goes_on => phrase.insert(phrase.len() - 2, step.direction.letter()),
            _ => {
                let subject = if is_clear { name } else { step.cell.to_string() };
                phrases.push(format!("{subject} {}, ", step.direction.letter()));
            }
        }
        last = board.play(step).ok().and_then(|()| rules.step(step.cell, step.direction));
    }
    if let Some(phrase) = phrases.last_mut() {
        phrase.truncate(phrase.len() - 2);
    }
    phrases
}
