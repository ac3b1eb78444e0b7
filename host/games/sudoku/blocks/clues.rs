//! The blocks for kinds of clue, which the generator places.

use std::cell::Cell;

use anyhow::{Result, bail, ensure};
use gridlet_core::sudoku::{MAX_CLUE_CELLS, Placement, Shape, Style, logic};

use super::{demands, machine};
use crate::games::sudoku::description::{Description, Fixed, Kind, Place};
use crate::script::{Arg, Call};
use crate::suggest::did_you_mean;

/// Each shape, with the style in which it is drawn unless the script says otherwise.
const SHAPES: &[(&str, (Shape, Style))] = &[
    ("cage", (Shape::Cage, Style::Cage)),
    ("line", (Shape::Line, Style::Line)),
    ("edge", (Shape::Edge, Style::WhiteDot)),
    ("lane", (Shape::Lane, Style::Outside)),
    ("cell", (Shape::Cell, Style::Circle)),
    ("corner", (Shape::Corner, Style::WhiteDot)),
];

/// The fields of a kind of clue: six that describe it, and then the rules, of which it has one.
#[rustfmt::skip]
const FIELDS: [&str; 14] = [
    "label", "shape", "style", "length", "count", "all_given",
    "distinct", "candidates", "relate", "sum", "cage", "digit_set", "sandwich", "line",
];
const RULES: &[&str] = FIELDS.split_at(6).1;

impl Description {
    pub(super) fn clue_kind(&mut self, call: &Call) -> Result<()> {
        let kind = self.read_kind(call)?;
        let mut may_hold = false;
        for length in kind.placement.iter().flat_map(|it| it.shortest.min(2)..=it.longest) {
            let place = Place::Cells(self.size().cells().take(length.into()).collect());
            let sample = Fixed { kind: kind.clone(), value: 0, place };
            may_hold = may_hold || self.may_hold(call, sample)? || kind.is_numbered;
        }
        ensure!(may_hold, call.error(demands::unsatisfiable(self.side)));
        if !self.clue_kinds.contains(&kind) {
            self.clue_kinds.push(kind);
        }
        Ok(())
    }

    /// The kind that the map of a call of `clues` describes.
    pub(super) fn read_kind(&self, call: &Call) -> Result<Kind> {
        let [label, shape, style, length, count, all_given, rules @ ..] = call[0].fields(FIELDS)?;
        let mut rules =
            RULES.iter().copied().zip(rules).filter_map(|(name, rule)| Some((name, rule?)));
        let (Some(label), Some(shape), Some((name, rule)), None) =
            (label, shape, rules.next(), rules.next())
        else {
            let needs = "a kind of clue needs a `label`, a `shape`, and one rule of";
            return Err(call.error(format!("{needs} {}", RULES.join(", "))));
        };
        let (shape, usual_style) = shape.choice(SHAPES)?;
        let mut placement = self.placement(shape, length)?;
        placement.count = count.map_or(Ok(0), |count| count.int(1..=u8::MAX))?;
        placement.is_all_given = all_given.map_or(Ok(false), |flag| flag.truth())?;
        let (logic, is_numbered) = self.logic(name, &rule, placement)?;
        // A dot would not show which way round its rule goes.
        let has_direction =
            shape == Shape::Edge && name == "relate" && is_one_way(&logic, self.side);
        let usual_style = if has_direction { Style::Letter(b'>') } else { usual_style };
        let style = style.map_or(Ok(usual_style), |style| demands::style(&style))?;
        let (label, placement) = (demands::label(&label)?, Some(placement));
        let is_tabulated = matches!(name, "digit_set" | "line");
        Ok(Kind { label, style, is_numbered, placement, logic, is_tabulated })
    }

    fn placement(&self, shape: Shape, length: Option<Arg>) -> Result<Placement> {
        let mut placement = Placement::new(shape);
        let own = match shape {
            Shape::Cell => Some(1),
            Shape::Edge => Some(2),
            Shape::Corner => Some(4),
            Shape::Lane => Some(self.side),
            _ => None,
        };
        let lengths = match (own, length) {
            (Some(_), Some(length)) => bail!(length.error("only a cage or a line has a `length`")),
            (own, None) => Vec::from_iter(own),
            (None, Some(length)) => {
                let lengths = length.list().unwrap_or_else(|_| vec![length.clone()]);
                ensure!(!lengths.is_empty(), length.error("the range of lengths is empty"));
                lengths.iter().map(|it| it.int(1..=MAX_CLUE_CELLS)).collect::<Result<_>>()?
            }
        };
        placement.shortest = lengths.iter().copied().min().unwrap_or(placement.shortest);
        placement.longest = lengths.iter().copied().max().unwrap_or(placement.longest);
        Ok(placement)
    }

    /// What the rule called `name` demands, and whether each clue shows a number.
    fn logic(&self, name: &str, rule: &Arg, placement: Placement) -> Result<(Vec<u8>, bool)> {
        let (side, longest) = (self.side, usize::from(placement.longest));
        let on = |logic| if rule.truth()? { Ok(logic) } else { Err(rule.expected("true")) };
        Ok(match name {
            "distinct" => (on(logic::distinct().collect())?, false),
            "candidates" => (logic::digits(demands::digits(rule, side)?).collect(), false),
            "relate" => (demands::relation(rule, side)?, false),
            "cage" => (on(logic::cage().collect())?, true),
            "sum" if rule.truth().is_ok() => (on(logic::sum(&[]).collect())?, true),
            "sum" => {
                let [weights, shown] = rule.fields(["weights", "shown"])?;
                let weights = weights.map_or(Ok(Vec::new()), |list| demands::weights(&list))?;
                (logic::sum(&weights).collect(), shown.map_or(Ok(true), |flag| flag.truth())?)
            }
            "digit_set" => {
                let is_numbered = Cell::new(false);
                let read = |answer: &Arg| {
                    is_numbered.set(is_numbered.get() || answer.value().is_int());
                    demands::verdict(answer)
                };
                let sets = demands::sets(rule, side, placement.shortest.into()..=longest, read)?;
                (sets, is_numbered.get())
            }
            "sandwich" if rule.truth().is_ok() => (on(logic::sandwich([1, side]).collect())?, true),
            "sandwich" => match rule.list_of(|end| end.int(1..=side))?[..] {
                [low, high] if low != high => (logic::sandwich([low, high]).collect(), true),
                _ => return Err(rule.expected("true, or two different digits")),
            },
            _ => machine::compile(rule, side, longest)?,
        })
    }

    pub(super) fn clue(&mut self, call: &Call) -> Result<()> {
        let (label, kinds) = (call[0].text()?, &self.clue_kinds);
        let Some(kind) = kinds.iter().find(|kind| kind.label == label).cloned() else {
            let near = did_you_mean(&label, kinds.iter().map(|kind| kind.label.as_str()));
            return Err(call.error(format!("`clues` has declared no kind `{label}`{near}")));
        };
        let value = call.arguments().get(2).map(demands::value).transpose()?;
        let needs = if kind.is_numbered { "needs a" } else { "takes no" };
        ensure!(
            value.is_some() == kind.is_numbered,
            call.error(format!("`{label}` {needs} number"))
        );
        let cells = self.cells(&call[1])?;
        if let (Some(Placement { shortest, longest, .. }), true) =
            (kind.placement, kind.is_tabulated)
        {
            let fault = format!("`{label}` is declared for {shortest} to {longest} cells");
            ensure!((shortest.into()..=longest.into()).contains(&cells.len()), call.error(fault));
        }
        self.fix(call, kind, value.unwrap_or(0), Place::Cells(cells))
    }
}

fn is_one_way(encoding: &[u8], side: u8) -> bool {
    let holds = |digits| logic::relates(encoding, side, digits);
    (1..=side).any(|a| (1..a).any(|b| holds([a, b]) != holds([b, a])))
}
