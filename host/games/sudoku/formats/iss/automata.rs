//! The constraints that carry their own rule in base 64: relations, automata and regular expressions.

use anyhow::{Context, Result, ensure};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use gridlet_core::Cell;
use gridlet_core::sudoku::{Style, logic};
use rhai::{Array, Dynamic};

use super::super::marks::{ensure_room, percent_decoded};
use super::Reader;
use crate::games::sudoku::blocks::Module::Lines;
use crate::games::sudoku::blocks::states::{self, Machine};
use crate::games::sudoku::description::Kind;

const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// Six bits for each character, the lowest first.
pub(super) fn bits(text: &str) -> Result<Vec<bool>> {
    let sextets =
        text.chars().map(|symbol| ALPHABET.find(symbol).context("its key is not in base 64"));
    let sextets = sextets.collect::<Result<Vec<_>>>()?;
    Ok(sextets
        .into_iter()
        .flat_map(|sextet| (0..6).map(move |bit| sextet >> bit & 1 == 1))
        .collect())
}

fn bytes(text: &str) -> Result<Vec<u8>> {
    URL_SAFE_NO_PAD.decode(text.trim_end_matches('=')).context("its key is not in base 64")
}

impl Reader<'_> {
    /// After the key come lines of cells, parted by empty arguments, or by a `_name` for those after it.
    pub(super) fn add_encoded(&mut self, name: &str, key: &str, arguments: &[&str]) -> Result<()> {
        let (mut label, is_break) =
            (String::new(), |word: &&str| word.is_empty() || word.starts_with('_'));
        for line in arguments.chunk_by(|_, next| !is_break(next)) {
            if let Some(own) = line[0].strip_prefix('_') {
                label =
                    percent_decoded(own).chars().filter(|it| !it.is_control()).take(60).collect();
            }
            let segments = line[usize::from(is_break(&line[0]))..].split(|&word| word == "-");
            let segments = segments.map(|names| self.cells(names)).collect::<Result<Vec<_>>>()?;
            if segments.iter().any(|cells| !cells.is_empty()) {
                ensure_room(self.puzzle)?;
                self.add_line(
                    name,
                    key,
                    if label.trim().is_empty() { "custom rule" } else { &label },
                    &segments,
                )?;
            }
        }
        Ok(())
    }

    fn add_line(
        &mut self,
        name: &str,
        key: &str,
        label: &str,
        segments: &[Vec<Cell>],
    ) -> Result<()> {
        let (cells, size, digits) =
            (segments.concat(), self.puzzle.size(), self.puzzle.geometry.digits);
        let touch =
            |[a, b]: &[Cell; 2]| a.row.abs_diff(b.row).max(a.column.abs_diff(b.column)) == 1;
        let is_line =
            cells.array_windows().all(touch) && cells.iter().all(|&cell| size.contains(cell));
        let style = if is_line { Style::Line } else { Style::Hidden };
        if name == "Regex" {
            let pattern = if key.contains('%') {
                percent_decoded(key)
            } else {
                String::from_utf8(bytes(key)?)?
            };
            let kind =
                Lines.call("regex", [pattern.split_whitespace().collect::<String>().into()])?;
            return self.puzzle.place(&kind, cells, None).map(|kind| kind.style = style);
        }
        if name == "NFA" {
            let ends = segments.iter().scan(0, |end, cells| {
                *end += cells.len();
                Some(*end)
            });
            let question =
                (key.to_owned(), if segments.len() > 1 { ends.collect() } else { Vec::new() });
            if !self.machines.contains_key(&question) {
                let automaton = Automaton::decode(&bytes(key)?, digits, &question.1)
                    .context("it is damaged")?;
                let length = question.1.last().copied().unwrap_or(usize::MAX);
                self.machines
                    .insert(question.clone(), states::tabulate(&automaton, digits, length)?.logic);
            }
            self.puzzle.constrain(
                Kind::new(label, style, self.machines[&question].clone()),
                0,
                cells,
            );
            return Ok(());
        }
        // The older names had two characters of the alphabet the other way round.
        let swapped = |symbol| {
            if symbol == '-' {
                '_'
            } else if symbol == '_' {
                '-'
            } else {
                symbol
            }
        };
        let table = bits(&if name.starts_with("Binary") {
            key.chars().map(swapped).collect()
        } else {
            key.to_owned()
        })?;
        let holds = |a: u8, b: u8| {
            table.get(usize::from(a - 1) * usize::from(digits) + usize::from(b - 1)) == Some(&true)
        };
        if !name.ends_with('X') {
            self.puzzle.constrain(
                Kind::new(label, style, logic::relation(digits, holds)),
                0,
                cells,
            );
            return Ok(());
        }
        let followers = |number| {
            let (first, all) = (self.puzzle.digit(number).ok(), 1..=digits);
            let fitting = all.filter(|&second| {
                first.is_some_and(|first| holds(first, second) && holds(second, first))
            });
            Dynamic::from_array(fitting.map(|second| self.puzzle.number(second).into()).collect())
        };
        let table: Array = (0..=*self.puzzle.numbers().end()).map(followers).collect();
        self.puzzle
            .place(&Lines.call("all_listed_pairs", [label.into(), table.into()])?, cells, None)
            .map(|kind| kind.style = style)
    }
}

/// An automaton whose symbols are the digits from 0, and then one for the gap between two segments.
struct Automaton<'a> {
    starts: Vec<usize>,
    is_final: Box<dyn Fn(usize) -> bool>,
    /// The symbol and the end of each state's edges.
    edges: Vec<Vec<(usize, usize)>>,
    gap: usize,
    /// The cells up to the end of each segment, if there are several.
    ends: &'a [usize],
}

impl<'a> Automaton<'a> {
    /// Numbers have their highest bit first. After the header, each state has a count of edges and those
    /// or, if it is packed, a set of symbols and the state after each.
    fn decode(bytes: &[u8], digits: u8, ends: &'a [usize]) -> Option<Self> {
        let mut bits =
            bytes.iter().flat_map(|byte| (0..8).rev().map(move |bit| usize::from(byte >> bit & 1)));
        let mut take = |count: usize| {
            (0..count).try_fold(0_usize, |number, _| Some(number << 1 | bits.next()?))
        };
        let (format, state_bits, symbols) =
            (take(2).filter(|&it| it <= 1)?, take(4)? + 1, take(4)? + 1);
        let (starts, finals) = (take(state_bits).filter(|&it| it <= 32)?, take(state_bits)?);
        let (final_starts, count_bits) =
            (take(starts)?, if format == 0 { take(4)? } else { symbols });
        let symbol_bits = (symbols - 1).checked_ilog2().map_or(1, |bits| bits as usize + 1);
        let mut edges = Vec::new();
        while let Some(head) = take(count_bits).filter(|_| count_bits > 0) {
            let own: Option<Vec<_>> = match format {
                0 => (0..head).map(|_| take(symbol_bits).zip(take(state_bits))).collect(),
                _ => (0..symbols)
                    .filter(|it| head >> it & 1 == 1)
                    .map(|it| Some((it, take(state_bits)?)))
                    .collect(),
            };
            edges.push(own?);
        }
        let is_final = move |state| {
            if state < starts { final_starts >> state & 1 == 1 } else { state < starts + finals }
        };
        Some(Self {
            starts: (0..starts).collect(),
            is_final: Box::new(is_final),
            edges,
            gap: digits.into(),
            ends,
        })
    }

    fn after(&self, states: &[usize], symbol: usize) -> Vec<usize> {
        let edges = states.iter().filter_map(|&state| self.edges.get(state)).flatten();
        let mut ends: Vec<_> = edges.filter(|edge| edge.0 == symbol).map(|edge| edge.1).collect();
        ends.sort_unstable();
        ends.dedup();
        ends
    }

    /// Passes the gaps that come after so many `cells`.
    fn past_gaps(&self, states: Vec<usize>, cells: usize) -> Vec<usize> {
        let gaps = self.ends.iter().rev().skip(1).filter(|&&end| end == cells);
        gaps.fold(states, |states, _| self.after(&states, self.gap))
    }
}

impl Machine for Automaton<'_> {
    type State = usize;

    fn starts(&self) -> Result<Vec<usize>> {
        ensure!(self.edges.len() <= 1 << 16, "it has too many states");
        Ok(self.past_gaps(self.starts.clone(), 0))
    }

    fn step(&self, &state: &usize, digit: u8, place: usize) -> Result<Vec<usize>> {
        Ok(self.past_gaps(self.after(&[state], usize::from(digit) - 1), place + 1))
    }

    fn end(&self, &state: &usize) -> Result<Option<i32>> {
        Ok((self.is_final)(state).then_some(0))
    }

    fn is_unrolled(&self) -> bool {
        !self.ends.is_empty()
    }
}
