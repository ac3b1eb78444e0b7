//! The blocks that take constraints as their arguments.

use anyhow::{Result, ensure};
use gridlet_core::Cell;
use gridlet_core::sudoku::logic::{self, Part};
use gridlet_core::sudoku::{Digits, Style};
use rhai::{Array, Dynamic, Map};

use super::demands::{self, OWN_VALUE};
use super::{Draft, Sort, sort_of};
use crate::games::sudoku::description::{Fixed, Kind, Layout, Place};
use crate::script::{Arg, Call};

/// How deep blocks may lie within each other.
const MAX_DEPTH: usize = 16;

impl Draft {
    pub(super) fn either(&mut self, call: &Call) -> Result<()> {
        let branches = call[0].list()?;
        let branches: Vec<Vec<Fixed>> =
            branches.iter().map(|branch| self.constraints_of(branch)).collect::<Result<_>>()?;
        let passes_value = branches.iter().flatten().any(|part| part.value == OWN_VALUE);
        let (kind, cells) = self.alternatives(branches, self.depth == 0);
        self.fix(call, kind, if passes_value { OWN_VALUE } else { 0 }, Place::Cells(cells))
    }

    /// One constraint which says that one of the `branches` holds. If it `is_seen`, its label spells a few out.
    pub fn alternatives(&self, branches: Vec<Vec<Fixed>>, is_seen: bool) -> (Kind, Vec<Cell>) {
        let part = |Fixed { kind, value, place }: &Fixed| {
            let number = if kind.is_numbered { format!(" {value}") } else { String::new() };
            let Place::Cells(cells) = place else { return kind.label.clone() };
            let names = cells.iter().map(|cell| format!(" {cell}"));
            format!("{}{number} on{}", kind.label, names.collect::<String>())
        };
        let branch = |parts: &Vec<_>| parts.iter().map(part).collect::<Vec<_>>().join(" and ");
        let label = (is_seen && branches.iter().map(Vec::len).sum::<usize>() <= 8).then(|| {
            format!("either {}", branches.iter().map(branch).collect::<Vec<_>>().join(", or "))
        });
        let label = label
            .filter(|it| it.len() <= u8::MAX.into())
            .unwrap_or_else(|| "choice of rules".into());
        let (logic, cells) = self.combined(Vec::new(), branches, false);
        (Kind::new(&label, Style::Hidden, logic), cells)
    }

    pub(super) fn rules(&mut self, call: &Call) -> Result<()> {
        let (make, label) = call.arguments().split_last().expect("it has an argument");
        let label = label.first().map(demands::label).transpose()?;
        for mut fixed in self.constraints_of(&make.call((self.board(),))?)? {
            if let Some(label) = &label {
                let kind = Kind::new(label, Style::Hidden, fixed.kind.logic);
                fixed.kind = Kind { is_general: true, ..kind };
            }
            self.constraints.push(fixed);
        }
        Ok(())
    }

    /// What closures know of the grid.
    pub(super) fn board(&self) -> Map {
        let (size, (lowest, highest)) = (self.size(), self.numbers().into_inner());
        let region =
            |cell| self.region(cell).map_or(Dynamic::UNIT, |it| (i64::from(it) + 1).into());
        let row = |row| {
            Dynamic::from_array((0..size.width()).map(|it| region(Cell::new(row, it))).collect())
        };
        let cells = self.script_cells(&self.cells().collect::<Vec<_>>());
        let fields: [(&str, Dynamic); _] = [
            ("width", i64::from(size.width()).into()),
            ("height", i64::from(size.height()).into()),
            ("lowest", lowest.into()),
            ("highest", highest.into()),
            ("digits", self.numbers().map(Dynamic::from_int).collect::<Array>().into()),
            ("cells", cells.into()),
            ("regions", (0..size.height()).map(row).collect::<Array>().into()),
        ];
        // A jigsaw's regions are not known yet, so to ask for them is an error.
        let known = fields.len() - usize::from(self.layout == Some(Layout::Jigsaw));
        fields.into_iter().take(known).map(|(name, value)| (name.into(), value)).collect()
    }

    /// The constraints of a variant, or of all those in an array. `()` has none.
    pub(super) fn constraints_of(&mut self, rules: &Arg) -> Result<Vec<Fixed>> {
        let outer = std::mem::take(&mut self.constraints);
        let outcome = self.read_within(rules);
        let inner = std::mem::replace(&mut self.constraints, outer);
        outcome.map(|()| inner)
    }

    fn read_within(&mut self, rules: &Arg) -> Result<()> {
        ensure!(self.depth < MAX_DEPTH, rules.error("the rules lie too deep within each other"));
        self.depth += 1;
        if let Some(calls) = rules.calls() {
            for call in &calls {
                match sort_of(call) {
                    Some(Sort::Cells(step) | Sort::Rule(step)) if call.name() != "clues" => {
                        step(self, call)?
                    }
                    _ => {
                        return Err(call
                            .error("within `either` or `rules`, a variant has only constraints"));
                    }
                }
            }
        } else if !rules.is_nothing() {
            let all = rules
                .list()
                .map_err(|_| rules.expected("a variant, such as `sudoku().sum(..)`"))?;
            all.iter().try_for_each(|part| self.read_within(part))?;
        }
        self.depth -= 1;
        Ok(())
    }

    /// The logic which says that all of one of the `branches` hold, and its cells, which begin with `cells`.
    /// A lone part is its own logic, unless the whole `has_value` that the part would take for its own.
    pub(super) fn combined(
        &self,
        mut cells: Vec<Cell>,
        mut branches: Vec<Vec<Fixed>>,
        has_value: bool,
    ) -> (Vec<u8>, Vec<Cell>) {
        if let ([parts], false) = (&branches[..], has_value)
            && let [Fixed { kind, value: 0, place: Place::Cells(own) }] = &parts[..]
            && (cells.is_empty() || cells == *own)
        {
            return (kind.logic.clone(), own.clone());
        }
        // The core has no empty branch and no empty choice, so any cell stands in, with all digits or none.
        let any = Place::Cells(cells.iter().copied().chain(self.cells()).take(1).collect());
        let only = |bits| Fixed {
            kind: self.choice(Digits::from_bits(bits)),
            value: 0,
            place: any.clone(),
        };
        if branches.is_empty() {
            branches.push(vec![only(0)]);
        }
        branches
            .iter_mut()
            .filter(|parts| parts.is_empty())
            .for_each(|parts| parts.push(only(u16::MAX)));
        let mut place_of = |cell: Cell| {
            let known = cells.iter().position(|&other| other == cell);
            known.unwrap_or_else(|| {
                cells.push(cell);
                cells.len() - 1
            }) as u16
        };
        let limit = logic::digits(Digits::default()).next();
        let mut placed = Vec::new();
        for parts in &branches {
            let mut own = Vec::new();
            for fixed in parts {
                let lists = self.cell_lists(&fixed.place).into_iter();
                own.extend(
                    lists.map(|list| {
                        (fixed, list.into_iter().map(&mut place_of).collect::<Vec<_>>())
                    }),
                );
            }
            // The cheapest parts go first, as most branches fail by them.
            own.sort_by_key(|(fixed, _)| fixed.kind.logic.first().copied() != limit);
            placed.push(own);
        }
        let branches = placed.iter().map(|parts| {
            parts.iter().map(|(Fixed { kind, value, .. }, places)| Part {
                logic: &kind.logic,
                places,
                value: Some(*value).filter(|&value| value != OWN_VALUE),
            })
        });
        (logic::either(cells.len() as u16, branches).collect(), cells)
    }

    /// The cells of each constraint that `place` stands for.
    fn cell_lists(&self, place: &Place) -> Vec<Vec<Cell>> {
        match place {
            Place::Cells(cells) => vec![cells.clone()],
            Place::Offsets(offsets) => {
                let pair = |(cell, &offset)| {
                    Some(vec![
                        cell,
                        self.size().step(cell, offset).filter(|it| !self.holes.contains(it))?,
                    ])
                };
                let all =
                    self.cells().flat_map(|cell| offsets.iter().map(move |offset| (cell, offset)));
                // A lone cell is related to nothing, which keeps a part for a grid without any such pair.
                all.filter_map(pair).chain(self.cells().take(1).map(|cell| vec![cell])).collect()
            }
        }
    }
}
