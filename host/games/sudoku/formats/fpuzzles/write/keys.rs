//! Which of the format's keys a constraint comes under.
//!
//! A label proves nothing, so each likely key is tried on the reader, and is taken only if what that
//! makes of it means the same as the constraint.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use gridlet_core::sudoku::{Constraint, Rules, Solver, Style, View, logic};
use gridlet_core::{Cell, random};
use serde_json::{Value, json};

use super::{Object, add, is_latin, names, outside};
use crate::games::sudoku::description::{Description, stated};
use crate::games::sudoku::formats::{Settings, fpuzzles};
use crate::games::sudoku::{CorePuzzle, MEMORY};
use crate::render::OwnedClue;
use crate::work::Work;

const LINES: [&str; 9] = [
    "renban",
    "palindrome",
    "betweenline",
    "regionsumline",
    "entropicline",
    "modularline",
    "zipperline",
    "nabner",
    "doublearrow",
];
/// The keys of marks, without which the lack of one cannot be stated.
const MARKS: [&str; 3] = ["difference", "ratio", "xv"];
const SWITCHES: [&str; 4] = ["antiknight", "antiking", "disjointgroups", "nonconsecutive"];

/// One rule can have many tables. Two are taken for one rule if each accepts so many random grids of the other.
const SAMPLES: u64 = 100;

/// What some constraints demand, in a form that can be compared.
#[derive(Default, PartialEq)]
struct Meaning {
    /// For two cells in reading order, whether each pair of digits is allowed.
    pairs: BTreeMap<[Cell; 2], Vec<bool>>,
    /// The logic, the value and the cells of every other.
    others: HashSet<(Vec<u8>, i32, Vec<Cell>)>,
}

impl Meaning {
    fn of<'a>(constraints: impl Iterator<Item = Constraint<'a>>, digits: u8) -> Self {
        let mut meaning = Self::default();
        let pairs = || (1..=digits).flat_map(|a| (1..=digits).map(move |b| [a, b]));
        for constraint in constraints {
            let (encoding, mut cells) =
                (Vec::from_iter(constraint.kind().logic()), Vec::from_iter(constraint.cells()));
            if let (&[first, second], 0) = (&cells[..], constraint.value()) {
                let allowed = meaning.pairs.entry([first.min(second), first.max(second)]);
                for (allowed, [a, b]) in
                    allowed.or_insert(vec![true; pairs().count()]).iter_mut().zip(pairs())
                {
                    let pair = if first < second { [a, b] } else { [b, a] };
                    *allowed &= logic::relates(&encoding, digits, pair) != constraint.is_absence();
                }
                continue;
            }
            if encoding.iter().copied().eq(logic::distinct())
                || encoding.iter().copied().eq(logic::cage())
            {
                cells.sort_unstable();
            }
            meaning.others.insert((encoding, constraint.value(), cells));
        }
        meaning
    }

    fn implies(&self, weaker: &Self) -> bool {
        let is_within =
            |ours: &Vec<bool>, theirs: &Vec<bool>| ours.iter().zip(theirs).all(|(a, b)| a <= b);
        weaker.others.is_subset(&self.others)
            && weaker.pairs.iter().all(|(cells, theirs)| {
                self.pairs.get(cells).is_some_and(|it| is_within(it, theirs))
            })
    }
}

pub(super) struct Keys<'a> {
    view: View<'a>,
    /// The size and the grid.
    bare: Object,
    /// The key that the last clue came under, which is tried first.
    last: &'static str,
}

impl<'a> Keys<'a> {
    pub(super) fn new(view: View<'a>, bare: &Object) -> Self {
        Self { view, bare: bare.clone(), last: "" }
    }

    /// The tables that the reader makes of the grid with `entries`.
    fn tables(&self, entries: impl IntoIterator<Item = (String, Value)>) -> Option<Vec<u8>> {
        let object = self.bare.clone().into_iter().chain(entries).collect();
        is_latin(self.view)
            .then(|| fpuzzles::from_json(&object, Settings::default()).ok()?.tables().ok())?
    }

    fn meaning(&self, tables: &[u8]) -> Option<Meaning> {
        let puzzle = CorePuzzle::new(Rules::from_tables(tables).ok()?).ok()?;
        Some(Meaning::of(puzzle.view().constraints(), self.view.rules().digit_count()))
    }

    fn read(&self, entries: impl IntoIterator<Item = (String, Value)>) -> Option<Meaning> {
        self.meaning(&self.tables(entries)?)
    }

    /// Whether the grid with `constraint` alone behaves as the `tables` do.
    fn behaves_as(&self, constraint: &Constraint<'_>, tables: &[u8]) -> Option<bool> {
        let mut alone = Description::of(self.view);
        let own =
            alone.constraints.swap_remove(stated(self.view).position(|it| it == *constraint)?);
        (alone.constraints, alone.clue_kinds) = (vec![own], Vec::new());
        let (alone, work) = (alone.tables().ok()?, Work::default());
        let both = [Rules::from_tables(&alone).ok()?, Rules::from_tables(tables).ok()?];
        let solution = |puzzle: CorePuzzle<'_>, seed| {
            let solve = |arena: gridlet_core::Arena<'_>| {
                let rng = &mut random::seeded(seed);
                let mut solver =
                    Solver::new(puzzle.view(), arena).with_limit(1).with_random_order(rng);
                work.run(&mut solver).ok()?.ok()?;
                solver.digits().map(<[u8]>::to_vec)
            };
            work.lend(MEMORY, solve).ok()?
        };
        let agree = |seed: u64| {
            let [from, to] = [seed, seed + 1].map(|side| both[side as usize % 2]);
            let grid = solution(CorePuzzle::new(from).ok()?, seed)?;
            solution(CorePuzzle::with_givens(to, &grid).ok()?, seed)
        };
        Some((0..2 * SAMPLES).all(|seed| agree(seed).is_some()))
    }

    /// The key of `constraint`, which is drawn as `clue`, and its entry there. That of a switch is `true`.
    pub(super) fn of_clue(
        &mut self,
        constraint: &Constraint<'_>,
        clue: &OwnedClue,
    ) -> Option<(&'static str, Value)> {
        let digits = self.view.rules().digit_count();
        let ours = Meaning::of([*constraint].into_iter(), digits);
        let mut entries = likely(constraint, clue, digits);
        entries.sort_by_key(|&(key, _)| key != self.last);
        let found = entries.into_iter().find(|(key, entry)| {
            let listed = if entry.is_boolean() { entry.clone() } else { json!([entry]) };
            self.tables([(key.to_string(), listed)]).is_some_and(|theirs| {
                self.meaning(&theirs).is_some_and(|it| it == ours)
                    || ours.pairs.is_empty() && self.behaves_as(constraint, &theirs) == Some(true)
            })
        });
        found.inspect(|&(key, _)| self.last = key)
    }

    /// The labels of those `constraints` that the marks and the general rules in `object` do not imply.
    pub(super) fn lacking(
        &self,
        object: &Object,
        constraints: impl Iterator<Item = Constraint<'a>>,
    ) -> BTreeSet<&'a str> {
        let keys = [&MARKS[..], &SWITCHES, &["negative"]].concat();
        let entries = object.clone().into_iter().filter(|it| keys.contains(&&*it.0));
        let (written, digits) =
            (self.read(entries).unwrap_or_default(), self.view.rules().digit_count());
        let lacking =
            constraints.filter(|&it| !written.implies(&Meaning::of([it].into_iter(), digits)));
        lacking.map(|it| it.kind().label()).collect()
    }

    /// Adds each rule of the whole grid that the puzzle's rules imply.
    pub(super) fn add_general(&self, object: &mut Object) {
        let ours = Meaning::of(self.view.constraints(), self.view.rules().digit_count());
        let marks: Vec<_> =
            object.clone().into_iter().filter(|it| MARKS.contains(&&*it.0)).collect();
        let holds = |key: &str, value| {
            let with = self.read(marks.iter().cloned().chain([(key.into(), value)]));
            with.is_some_and(|it| {
                ours.implies(&it) && self.read(marks.clone()).is_some_and(|without| without != it)
            })
        };
        for key in SWITCHES {
            object.extend(holds(key, true.into()).then(|| (key.into(), true.into())));
        }
        for mark in ["ratio", "xv"].into_iter().filter(|&mark| holds("negative", json!([mark]))) {
            add(object, "negative", mark.into());
        }
    }
}

/// The entries that would look like `clue`.
fn likely(constraint: &Constraint<'_>, clue: &OwnedClue, digits: u8) -> Vec<(&'static str, Value)> {
    let (cells, number) = (names(&clue.cells), constraint.value().to_string());
    let Some(first) = cells.first() else { return Vec::new() };
    let (line, group) = (json!({ "lines": [cells] }), json!({ "cells": cells }));
    let with = |entry: &Value, key: &str, value: Value| {
        let mut entry = entry.clone();
        entry[key] = value;
        entry
    };
    let valued = |key, entry: &Value, least: u8| {
        Vec::from_iter(
            (least..digits).map(|value| (key, with(entry, "value", value.to_string().into()))),
        )
    };
    let shown = clue.label().to_string();
    let shown = Value::from_iter(shown.chars().filter_map(|it| it.to_digit(10)));
    match clue.look.style {
        _ if cells.len() == 4
            && clue.look.style != Style::Cage
            && is_corner(&clue.cells)
            && shown != json!([]) =>
        {
            vec![("quadruple", with(&group, "values", shown))]
        }
        // Where cages have operators, each shows its own.
        Style::Cage if !clue.text.is_empty() => Vec::new(),
        Style::Cage if constraint.kind().is_numbered() => {
            vec![("killercage", with(&group, "value", number.into()))]
        }
        Style::Cage => vec![("killercage", group)],
        Style::Shade => vec![("extraregion", group)],
        Style::Thermometer => vec![("thermometer", line.clone()), ("slowthermometer", line)],
        Style::Arrow => vec![("arrow", with(&line, "cells", json!([first])))],
        Style::Pill(length) => {
            let (pill, shaft) = cells.split_at(cells.len().min(length.into()));
            let shaft = [&pill[pill.len() - 1..], shaft].concat();
            vec![("arrow", json!({ "cells": pill, "lines": [shaft] }))]
        }
        Style::Line | Style::RingedLine => {
            let plain = LINES.into_iter().chain(["whispers"]).map(|key| (key, line.clone()));
            let diagonals = ["diagonal+", "diagonal-"].map(|key| (key, Value::Bool(true)));
            diagonals.into_iter().chain(plain).chain(valued("whispers", &line, 2)).collect()
        }
        Style::WhiteDot => {
            [vec![("difference", group.clone())], valued("difference", &group, 2)].concat()
        }
        Style::BlackDot => [vec![("ratio", group.clone())], valued("ratio", &group, 3)].concat(),
        Style::Letter(letter @ (b'X' | b'V')) => {
            vec![("xv", with(&group, "value", char::from(letter).to_string().into()))]
        }
        Style::Circle | Style::Square if cells.len() == 1 => {
            vec![(
                if clue.look.style == Style::Circle { "odd" } else { "even" },
                json!({ "cell": first }),
            )]
        }
        Style::Outside => {
            let Some((cell, [down, right])) = outside(clue) else { return Vec::new() };
            let entry = json!({ "cell": cell, "value": number });
            if down * right == 0 {
                return ["sandwichsum", "xsum", "skyscraper"]
                    .map(|key| (key, entry.clone()))
                    .into();
            }
            let way =
                [if down < 0 { "U" } else { "D" }, if right < 0 { "L" } else { "R" }].concat();
            vec![(
                "littlekillersum",
                with(&with(&entry, "direction", way.into()), "cells", json!(cells)),
            )]
        }
        _ => Vec::new(),
    }
}

/// Whether the cells lie around one corner.
fn is_corner(cells: &[Cell]) -> bool {
    cells
        .iter()
        .all(|a| cells.iter().all(|b| a.row.abs_diff(b.row) < 2 && a.column.abs_diff(b.column) < 2))
}
