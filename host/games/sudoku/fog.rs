//! Fog of war: the givens and the clues show only near digits that the player has got right.

use anyhow::{Result, ensure};
use gridlet_core::scene::{Face, Ground};
use gridlet_core::sudoku::{Constraint, Deducer, Move, Reason, Rules, Style, View, logic};
use gridlet_core::{Budget, Cell, Game, Progress, Size, Task};

use super::count::{Count, open_cells};
use super::description::{Description, Kind};
use super::{CoreGame, CorePuzzle, MEMORY};
use crate::render::Picture;
use crate::work::Work;

/// The steps of thought after which a player is taken to be stuck, and is given another light.
const PATIENCE: u32 = 2_000_000;

/// The cells up to `reach` king's moves from `cell`.
pub fn around(size: Size, cell: Cell, reach: u8) -> impl Iterator<Item = Cell> {
    size.cells()
        .filter(move |it| it.row.abs_diff(cell.row).max(it.column.abs_diff(cell.column)) <= reach)
}

#[derive(Clone)]
pub struct Fog {
    pub solution: Vec<u8>,
    /// The cells that are clear from the start, by their place in reading order.
    pub lights: Vec<usize>,
    /// The cells that have to be given as well, so that half of the grid can stay covered.
    pub gifts: Vec<Cell>,
    /// What the player has written on covered givens, which pass for empty cells.
    guesses: Box<CoreGame<'static>>,
}

impl Fog {
    /// Fog over the puzzle of `game`. Unless its `lights` are given, it gets enough to be solved by reasoning.
    pub fn over(game: &CoreGame<'static>, lights: Option<Vec<usize>>, work: &Work) -> Result<Self> {
        let count = Count::of(game.view(), 2, work)?;
        ensure!(
            count.status() == "unique",
            "fog needs a puzzle that is known to have one solution"
        );
        let (mut game, is_lit) = (game.clone(), lights.is_some());
        let mut fog = Self {
            solution: count.digits,
            lights: lights.unwrap_or_default(),
            gifts: Vec::new(),
            guesses: Box::new(CoreGame::empty(game.rules())?),
        };
        while !is_lit && !game.view().is_complete() {
            work.check()?;
            match fog
                .with_seen(game.view(), |seen| fog.deduce(seen.view(), game.view(), work))??
            {
                Some(next) => game.play(next)?,
                None if let Some(cell) = fog.next_gift(game.view()) => {
                    fog.gifts.push(cell);
                    game.play(Move::Set(cell, fog.solution[game.view().size().index(cell)]))?;
                }
                None => fog.light(&mut game)?,
            }
        }
        Ok(fog)
    }

    /// A digit for an empty cell of `view` that follows from what is `seen` of it, if one soon does.
    fn deduce(&self, seen: View<'_>, view: View<'_>, work: &Work) -> Result<Option<Move>> {
        work.lend(MEMORY, |arena| {
            let (mut deducer, mut budget) = (Deducer::new(seen, arena), Budget::new(PATIENCE));
            loop {
                let Progress::Done(Ok(deduction)) = deducer.advance(&mut budget) else {
                    return None;
                };
                match deduction.to_move() {
                    _ if deduction.reason() == Reason::Trial => return None,
                    Some(next @ Move::Set(cell, _)) if view.at(cell).is_none() => {
                        return Some(next);
                    }
                    _ => {}
                }
            }
        })
    }

    /// Once half of the cells are lights, the clear, empty cell in which a digit would clear the least.
    fn next_gift(&self, view: View<'_>) -> Option<Cell> {
        let (size, is_clear) = (view.size(), self.clear(view));
        let cells = || size.cells().filter(|&cell| !view.rules().is_hole(cell));
        let is_open = |&cell: &Cell| is_clear[size.index(cell)] && view.at(cell).is_none();
        let fogged =
            |&cell: &Cell| around(size, cell, 1).filter(|&it| !is_clear[size.index(it)]).count();
        cells()
            .filter(is_open)
            .min_by_key(fogged)
            .filter(|_| 2 * self.lights.len() >= cells().count())
    }

    /// Clears the fog where that shows the most givens and clues. Where none is left, it fills the grid.
    fn light(&mut self, game: &mut CoreGame<'_>) -> Result<()> {
        let (view, size) = (game.view(), game.view().size());
        let (is_clear, mut worths) = (self.clear(view), vec![1; size.area()]);
        size.cells()
            .filter(|&cell| view.is_given(cell))
            .for_each(|cell| worths[size.index(cell)] += 8);
        for clue in view
            .constraints()
            .filter(|clue| clue.kind().style() != Style::Hidden && !clue.is_absence())
        {
            clue.drawn_cells().for_each(|cell| worths[size.index(cell)] += 3);
        }
        let fogged =
            |cell| around(size, cell, 1).map(|it| size.index(it)).filter(|&it| !is_clear[it]);
        let best = size.cells().max_by_key(|&cell| fogged(cell).map(|it| worths[it]).sum::<u32>());
        let before = self.lights.len();
        self.lights.extend(best.into_iter().flat_map(fogged));
        let open: Vec<_> = open_cells(view).collect();
        for cell in open.into_iter().filter(|_| self.lights.len() == before) {
            game.play(Move::Set(cell, self.solution[size.index(cell)]))?;
        }
        Ok(())
    }

    /// Makes a move that is aimed at a covered given, which must not be refused. Says whether it is one.
    pub fn guess(&mut self, view: View<'_>, m: Move) -> Result<bool> {
        let (Move::Set(cell, _) | Move::Erase(cell) | Move::Note(cell, _)) = m else {
            if m == Move::ClearNotes {
                self.guesses.play(m)?;
            }
            return Ok(false);
        };
        let is_covered = self.covers_given(view, cell);
        is_covered.then(|| self.guesses.play(m)).transpose()?;
        Ok(is_covered)
    }

    fn covers_given(&self, view: View<'_>, cell: Cell) -> bool {
        let size = view.size();
        size.contains(cell) && view.is_given(cell) && !self.clear(view)[size.index(cell)]
    }

    /// The digit that the player sees in `cell`.
    pub fn digit(&self, view: View<'_>, cell: Cell) -> Option<u8> {
        if self.covers_given(view, cell) { self.guesses.view().at(cell) } else { view.at(cell) }
    }

    /// Whether each cell is clear.
    pub fn clear(&self, view: View<'_>) -> Vec<bool> {
        let size = view.size();
        let mut clear: Vec<_> = size.cells().map(|cell| view.rules().is_hole(cell)).collect();
        let is_right = |&cell: &Cell| {
            let own = if view.is_given(cell) { self.guesses.view() } else { view };
            own.at(cell) == Some(self.solution[size.index(cell)]) && !self.gifts.contains(&cell)
        };
        let lit = size
            .cells()
            .filter(is_right)
            .flat_map(|cell| around(size, cell, 1))
            .map(|it| size.index(it));
        lit.chain(self.lights.iter().copied())
            .filter(|&it| it < size.area())
            .for_each(|it| clear[it] = true);
        if view.is_complete() && view.digits() == self.solution {
            vec![true; size.area()]
        } else {
            clear
        }
    }

    /// Lends the game that a player of `view` can see: without the givens in the fog, and without the
    /// clues that are not wholly clear of it.
    pub fn with_seen<T>(&self, view: View<'_>, look: impl FnOnce(&CoreGame<'_>) -> T) -> Result<T> {
        let (rules, size, is_clear) = (view.rules(), view.size(), self.clear(view));
        let mut seen = Description::grid_of(view);
        for clue in view.constraints() {
            let is_known =
                clue.kind().style() == Style::Hidden && clue.kind().placement().is_none();
            // A clue outside the grid shows as soon as its first cell does.
            let needed = if clue.kind().style() == Style::Outside { 1 } else { usize::MAX };
            if is_known || clue.drawn_cells().take(needed).all(|cell| is_clear[size.index(cell)]) {
                seen.constrain(kind_of(&clue, rules), clue.value(), clue.cells().collect());
            }
        }
        let (tables, givens) = (seen.tables()?, view.givens().iter().zip(&is_clear));
        let givens: Vec<_> = givens.map(|(&given, &is_clear)| given * u8::from(is_clear)).collect();
        let mut game =
            CoreGame::new(CorePuzzle::with_givens(Rules::from_tables(&tables)?, &givens)?);
        for cell in size.cells() {
            let own = if view.is_given(cell) { self.guesses.view() } else { view };
            // The moves that cannot be made are those on givens, and those that have nothing to copy.
            _ = game.play(
                own.at(cell).map_or(Move::Note(cell, own.notes(cell)), |it| Move::Set(cell, it)),
            );
        }
        Ok(look(&game))
    }

    /// What is seen of `view`, under covers. Of a clue that reaches into the fog, a tint shows the rest.
    pub fn picture(&self, view: View<'_>, mut seen: Picture) -> Picture {
        let (size, is_clear) = (view.size(), self.clear(view));
        for mut clue in Picture::of(&view).clues {
            let is_spread = clue.look.style == Style::Cage || clue.look.style.is_line();
            if !is_spread || clue.cells.iter().all(|&cell| is_clear[size.index(cell)]) {
                continue;
            }
            let (cells, style) = (std::mem::take(&mut clue.cells), clue.look.style);
            let start = if style == Style::Cage { cells.iter().min() } else { cells.first() };
            let shows_start = start.is_some_and(|&cell| is_clear[size.index(cell)]);
            clue.name = format!("part of a {}", clue.name);
            clue.look.label.number.take_if(|_| !shows_start);
            let mut add = |style, cells: &[Cell]| {
                clue.look.style = style;
                seen.clues.push(crate::render::OwnedClue { cells: cells.to_vec(), ..clue.clone() });
                clue.look.label.number = None;
            };
            if style == Style::Cage {
                let mut clear: Vec<_> =
                    cells.iter().copied().filter(|&cell| is_clear[size.index(cell)]).collect();
                clear.sort_unstable();
                Some(clear).filter(|it| !it.is_empty()).inspect(|clear| add(Style::Shade, clear));
                continue;
            }
            if shows_start && !matches!(style, Style::Line | Style::DirectedLine) {
                add(Style::Circle, &cells[..1]);
            }
            let end = cells.last().filter(|&&cell| is_clear[size.index(cell)]);
            if let (Style::RingedLine, Some(&end)) = (style, end) {
                add(Style::Circle, &[end]);
            }
            let style = if style == Style::DirectedLine { style } else { Style::Line };
            let steps =
                cells.windows(2).filter(|step| step.iter().any(|&cell| is_clear[size.index(cell)]));
            steps.for_each(|step| add(style, step));
        }
        seen.clues.sort_by_cached_key(|clue| (clue.name.clone(), format!("{:?}", clue.look.style)));
        let cover = |cell, face: Face| {
            if is_clear[size.index(cell)] { face } else { face.on(Ground::Cover(1)) }
        };
        seen.with_faces(cover)
    }
}

/// The kind of a clue that stands by itself: the lack of a mark is a relation of its own.
fn kind_of(clue: &Constraint<'_>, rules: Rules<'_>) -> Kind {
    let (kind, digits) = (clue.kind(), rules.digit_count());
    let own = Kind::new(kind.label(), kind.style(), kind.logic());
    if clue.is_absence() {
        let lacks = logic::relation(digits, |a, b| !logic::relates(&own.logic, digits, [a, b]));
        return Kind {
            is_general: true,
            ..Kind::new(&format!("lack of a {}", own.label), Style::Hidden, lacks)
        };
    }
    Kind {
        is_numbered: kind.is_numbered(),
        is_general: kind.is_general(),
        drawn: kind.drawn(),
        ..own
    }
}
