//! What `analyze` tells a setter.

use anyhow::Result;
use gridlet_core::sudoku::{Constraint, Digits, Rules, Style, View, logic};
use gridlet_core::{Cell, Game};
use serde_json::{Value, json};

use super::count::{Count, solve_with};
use super::description::{Description, stated};
use super::listing::{some_names, spaced};
use super::puzzle::{SudokuPuzzle, json_digits};
use super::{CoreGame, CorePuzzle};
use crate::games::{Report, Search, json_grid};
use crate::render::{Canvas, Picture, style, wrap};
use crate::work::Work;

const LINE: usize = 76;

pub struct Analysis<'a> {
    puzzle: &'a SudokuPuzzle,
    /// None, the one, or two that are as alike as any that were met.
    solutions: Vec<Vec<u8>>,
    /// The digits that each cell has in some solution.
    candidates: Vec<Digits>,
    /// Of a unique puzzle, what could go: givens, and the label and the cells of clues.
    spare_givens: Vec<Cell>,
    spare_clues: Vec<(String, Vec<Cell>)>,
    has_hooks: bool,
}

impl<'a> Analysis<'a> {
    pub fn of(puzzle: &'a SudokuPuzzle, search: &Search<'_>) -> Result<Self> {
        let (start, work) = (CoreGame::new(puzzle.core()), search.work);
        let mut analysis = Self {
            puzzle,
            solutions: Vec::new(),
            candidates: vec![Digits::default(); puzzle.size().area()],
            spare_givens: Vec::new(),
            spare_clues: Vec::new(),
            has_hooks: search.referee.is_some(),
        };
        let count = solve_with(&start, &[], 2, work)?;
        if count.found > 0 {
            analysis.admit(count.digits);
        }
        match count.found {
            0 => {}
            1 => analysis.find_spare(start.view(), work)?,
            _ => analysis.find_candidates(&start, work)?,
        }
        Ok(analysis)
    }

    fn admit(&mut self, solution: Vec<u8>) {
        for (digits, &digit) in self.candidates.iter_mut().zip(&solution) {
            *digits = digits.iter().chain([digit]).collect();
        }
        let distance =
            |grid: &[u8]| grid.iter().zip(&self.solutions[0]).filter(|(a, b)| a != b).count();
        match &self.solutions[..] {
            [_, second] if distance(second) <= distance(&solution) => {}
            [_, _] => self.solutions[1] = solution,
            _ => self.solutions.push(solution),
        }
    }

    /// Tries each candidate that no solution so far has.
    fn find_candidates(&mut self, start: &CoreGame<'_>, work: &Work) -> Result<()> {
        let view = start.view();
        for (index, cell) in view.size().cells().enumerate().filter(|it| view.at(it.1).is_none()) {
            work.note(format!("trying {cell}"));
            for digit in view.candidates(cell).iter() {
                if !self.candidates[index].contains(digit)
                    && let Count { found: 1.., digits, .. } =
                        solve_with(start, &[(cell, digit)], 1, work)?
                {
                    self.admit(digits);
                }
            }
        }
        Ok(())
    }

    fn find_spare(&mut self, view: View<'_>, work: &Work) -> Result<()> {
        let is_unique = |tables: &[u8], givens: &[u8]| -> Result<bool> {
            work.check()?;
            let count = Count::in_time(
                CorePuzzle::with_givens(Rules::from_tables(tables)?, givens)?.view(),
                2,
                work,
            )?;
            Ok(count.found == 1 && count.digits == self.solutions[0])
        };
        let whole = Description::of(view);
        let tables = whole.tables()?;
        for (index, cell) in view.size().cells().enumerate().filter(|it| view.is_given(it.1)) {
            let mut givens = view.givens().to_vec();
            givens[index] = 0;
            if is_unique(&tables, &givens)? {
                self.spare_givens.push(cell);
            }
        }
        for (index, clue) in stated(view).enumerate().filter(|it| is_clue(view, &it.1)) {
            let mut without = whole.clone();
            without.constraints.remove(index);
            if is_unique(&without.tables()?, view.givens())? {
                self.spare_clues.push((clue.kind().label().into(), clue.drawn_cells().collect()));
            }
        }
        Ok(())
    }

    const fn status(&self) -> &'static str {
        ["none", "unique", "multiple"][self.solutions.len()]
    }

    fn numbers(&self, cell: Cell) -> Vec<u8> {
        let digits = self.candidates[self.puzzle.size().index(cell)];
        digits.iter().map(|digit| digit + self.puzzle.geometry.lowest - 1).collect()
    }

    /// The cells in which the two solutions differ.
    fn differences(&self) -> Vec<Cell> {
        let [first, second] = &self.solutions[..] else { return Vec::new() };
        let cells = self.puzzle.size().cells().zip(first.iter().zip(second));
        cells.filter(|(_, (a, b))| a != b).map(|(cell, _)| cell).collect()
    }

    fn clue_names(&self) -> impl Iterator<Item = String> {
        self.spare_clues.iter().map(|(label, cells)| format!("{label} {}", spaced(cells.iter())))
    }

    /// A line of candidates for each row, in columns.
    fn table(&self) -> Vec<String> {
        let (size, geometry) = (self.puzzle.size(), self.puzzle.geometry);
        let gap = if geometry.lowest + geometry.digits > 10 { "," } else { "" };
        let entry = |row, column| {
            Vec::from_iter(self.numbers(Cell::new(row, column)).iter().map(u8::to_string)).join(gap)
        };
        let width =
            |column| (0..size.height()).map(|row| entry(row, column).len()).max().unwrap_or(0);
        let line = |row| {
            spaced((0..size.width()).map(|it| format!("{:1$}", entry(row, it), width(it) + 1)))
        };
        (0..size.height()).map(|row| line(row).trim_end().to_owned()).collect()
    }

    fn findings(&self) -> Vec<String> {
        let or_none = |list: String| if list.is_empty() { "none".into() } else { list };
        let mut lines = match self.status() {
            "none" => vec!["No solution.".to_owned()],
            "unique" => vec![
                "The solution is unique.".into(),
                format!(
                    "Givens that could go, each alone: {}.",
                    or_none(spaced(self.spare_givens.iter()))
                ),
            ],
            _ => {
                let open = self.candidates.iter().filter(|it| it.iter().count() > 1).count();
                vec![
                    format!("There are several solutions, which leave {open} cells open."),
                    format!(
                        "Two of them differ in just the marked cells: {}.",
                        some_names(&self.differences())
                    ),
                ]
            }
        };
        let has_clues = self.puzzle.with_view(|view| stated(view).any(|it| is_clue(view, &it)));
        if has_clues && self.status() == "unique" {
            lines.push(format!(
                "Clues that could go, each alone: {}.",
                or_none(Vec::from_iter(self.clue_names()).join("; "))
            ));
        }
        lines.extend(
            self.has_hooks.then(|| "Only the constraints count here, not the hooks.".into()),
        );
        lines
    }

    /// The digits that are certain, with what could go or what is in doubt marked.
    fn grid(&self) -> Picture {
        let only =
            |digits: &Digits| if digits.iter().count() == 1 { digits.iter().sum() } else { 0 };
        let certain: Vec<u8> = self.candidates.iter().map(only).collect();
        let picture =
            self.puzzle.filled(self.puzzle.with_view(|view| Picture::of(&view)), &certain);
        picture.highlighting(&self.differences()).highlighting(&self.spare_givens)
    }
}

impl Report for Analysis<'_> {
    fn json(&self) -> Value {
        let candidates = json_grid(self.puzzle.size(), |cell| self.numbers(cell));
        let mut json = json!({ "status": self.status(), "candidates": candidates });
        match self.status() {
            "unique" => {
                json["redundant"] = self
                    .spare_givens
                    .iter()
                    .map(Cell::to_string)
                    .chain(self.clue_names())
                    .collect();
            }
            "multiple" => {
                json["solutions"] =
                    self.solutions.iter().map(|it| json_digits(self.puzzle.geometry, it)).collect();
                json["differences"] = self.differences().iter().map(Cell::to_string).collect();
            }
            _ => {}
        }
        if self.has_hooks {
            json["ignores_hooks"] = true.into();
        }
        json
    }

    fn text(&self) -> Canvas {
        let (mut canvas, mut lines) =
            (self.grid().canvas(), wrap(&self.findings().join("\n"), LINE));
        if self.status() == "multiple" {
            lines.push("The digits that each cell has in some solution:".into());
            lines.extend(self.table());
        }
        canvas.push_text(&lines.join("\n"), style::PLAIN);
        canvas
    }

    fn picture(&self) -> Result<Picture> {
        Ok(self.grid().with_words(self.findings()))
    }

    fn is_unsolved(&self) -> bool {
        self.solutions.is_empty()
    }
}

/// Whether a setter has placed it, rather than its being a house or a rule of the whole grid.
fn is_clue(view: View<'_>, constraint: &Constraint<'_>) -> bool {
    let (kind, size) = (constraint.kind(), constraint.cells().count());
    let is_house =
        kind.logic().eq(logic::distinct()) && size == usize::from(view.rules().digit_count());
    let is_everywhere = || {
        kind.style() == Style::Hidden
            && size == 2
            && stated(view).filter(|it| it.kind() == kind).count() > view.size().area() / 2
    };
    kind.placement().is_some() || !kind.is_general() && !is_house && !is_everywhere()
}
