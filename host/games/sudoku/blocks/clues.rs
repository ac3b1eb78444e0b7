//! The blocks for kinds of clue, which the generator places or a script fixes to cells.

use anyhow::{Context, Result, bail, ensure};
use gridlet_core::Cell;
use gridlet_core::sudoku::{MAX_CLUE_CELLS, Placement, Shape, Style, logic};
use rhai::Dynamic;

use super::constraints::each_once;
use super::{Draft, demands, machine, shapes};
use crate::games::sudoku::description::{Fixed, Kind, Place};
use crate::script::{Arg, Call};
use crate::suggest::did_you_mean;

/// The fields of a kind of clue: seven that describe it, and then the rules, of which it has one.
#[rustfmt::skip]
const FIELDS: [&str; 17] = [
    "label", "shape", "style", "length", "count", "all_given", "segments",
    "distinct", "candidates", "relate", "sum", "cage", "digit_set", "sandwich", "line", "rules", "numbered",
];
const RULES: &[&str] = FIELDS.split_at(7).1;
/// The hidden cells that stand in for those of a clue that has no place yet.
const STAND_INS: &str = "the clue's cells";

/// The map that describes a kind of clue.
struct Fields {
    label: String,
    style: Style,
    has_own_style: bool,
    shape: Option<Arg>,
    length: Option<Arg>,
    count: Option<Arg>,
    all_given: Option<Arg>,
    segments: Option<Arg>,
    /// The name of its rule, and what that says.
    name: &'static str,
    rule: Arg,
}

impl Fields {
    fn read(kind: &Arg) -> Result<Self> {
        let [label, shape, style, length, count, all_given, segments, rules @ ..] =
            kind.fields(FIELDS)?;
        let mut rules = RULES.iter().zip(rules).filter_map(|(&name, rule)| Some((name, rule?)));
        let label = label.ok_or_else(|| kind.error("a kind of clue needs a `label`"))?;
        let (Some((name, rule)), None) = (rules.next(), rules.next()) else {
            return Err(
                kind.error(format!("a kind of clue needs one rule of {}", RULES.join(", ")))
            );
        };
        let (label, has_own_style) = (demands::label(&label)?, style.is_some());
        let style =
            style.map_or_else(|| shapes::usual_style(shape.as_ref()), |it| demands::style(&it))?;
        Ok(Self {
            label,
            style,
            has_own_style,
            shape,
            length,
            count,
            all_given,
            segments,
            name,
            rule,
        })
    }

    /// Whether its rule is made of constraints, which a closure returns.
    fn is_composite(&self) -> bool {
        matches!(self.name, "rules" | "numbered")
    }
}

impl Draft {
    pub(super) fn clue_kind(&mut self, call: &Call) -> Result<()> {
        let fields = Fields::read(&call[0])?;
        let shape = fields.shape.as_ref().ok_or_else(|| {
            call[0].error(format!(
                "`{}` has no `shape`, which says where the generator may place it; add one, as in \
                 `+ #{{ shape: \"line\" }}`, or fix the clue to cells with `clue`",
                fields.label
            ))
        })?;
        let (mut placement, places) = self.placement(shape, fields.length.as_ref())?;
        placement.count = fields.count.as_ref().map_or(Ok(0), |count| count.int(1..=u8::MAX))?;
        placement.is_all_given = fields.all_given.as_ref().map_or(Ok(false), Arg::truth)?;
        if let Some(segments) = &fields.segments {
            set_segments(&mut placement, segments)?;
        }
        let depends_on_place =
            fields.is_composite() || fields.name == "line" && machine::sees_cells(&fields.rule);
        let kinds = match placement.shape {
            Shape::Listed if depends_on_place => {
                self.kind_for_each_place(&fields, placement, places)?
            }
            _ if fields.is_composite() => self.kind_for_each_length(&fields, placement)?,
            _ => {
                let longest = places.iter().map(Vec::len).max().unwrap_or(placement.longest.into());
                let kind = self.simple_kind(&fields, placement.shortest.into()..=longest, None)?;
                vec![Kind { placement: Some(placement), places, ..kind }]
            }
        };
        let mut may_hold = false;
        for kind in kinds {
            let lengths = kind.placement.iter().flat_map(|it| it.shortest..=it.longest);
            let mut samples: Vec<Vec<_>> =
                lengths.map(|it| self.cells().take(it.into()).collect()).collect();
            samples
                .retain(|cells| kind.places.is_empty() && cells.len() >= placement.shortest.into());
            for cells in samples.into_iter().chain(kind.places.iter().take(1).cloned()) {
                let sample = Fixed { kind: kind.clone(), value: 0, place: Place::Cells(cells) };
                may_hold =
                    may_hold || self.may_hold(call, sample).unwrap_or(true) || kind.is_numbered;
            }
            if !self.clue_kinds.contains(&kind) {
                self.clue_kinds.push(kind);
            }
        }
        let is_too_long = self.cells().count() < placement.shortest.into();
        ensure!(may_hold || is_too_long, call.error(self.unsatisfiable()));
        self.declared.entry(fields.label).or_insert_with(|| call[0].clone());
        self.tables().map(drop).map_err(|cause| call.error(cause))
    }

    /// Places whose logic is the same share a kind.
    fn kind_for_each_place(
        &mut self,
        fields: &Fields,
        placement: Placement,
        places: Vec<Vec<Cell>>,
    ) -> Result<Vec<Kind>> {
        let (mut kinds, hidden) = (Vec::<Kind>::new(), self.geometry.hidden);
        for cells in places {
            let (kind, cells) = self.kind_on(fields, cells, None)?;
            match kinds
                .iter_mut()
                .find(|known| (&known.logic, known.drawn) == (&kind.logic, kind.drawn))
            {
                Some(known) => known.places.push(cells),
                None => {
                    kinds.push(Kind { placement: Some(placement), places: vec![cells], ..kind })
                }
            }
        }
        ensure!(
            self.geometry.hidden == hidden,
            fields.rule.error("a generated clue cannot add hidden cells")
        );
        Ok(kinds)
    }

    fn kind_for_each_length(&mut self, fields: &Fields, placement: Placement) -> Result<Vec<Kind>> {
        let (hidden, geometry) = (self.hidden.len(), self.geometry);
        let stand_ins = self.hide(STAND_INS, MAX_CLUE_CELLS.into(), MAX_CLUE_CELLS.into())?;
        let mut kinds = Vec::new();
        for length in (placement.shortest..=placement.longest).rev() {
            let (kind, cells) = self.kind_on(fields, stand_ins[..length.into()].to_vec(), None)?;
            ensure!(cells.len() == usize::from(length), fields.rule.error(NEEDS_PLACES));
            // Regions show where the segments of a line lie.
            let is_plain = placement.crossings == 0;
            let kind = if is_plain { self.showing_way(kind, true, length.into()) } else { kind };
            let mut placement = placement;
            (placement.shortest, placement.longest) = (length, length);
            kinds.push(Kind { placement: Some(placement), ..kind });
        }
        self.hidden.truncate(hidden);
        self.geometry = geometry;
        Ok(kinds)
    }

    /// Refuses a `rule` that goes by where its `cells` lie, if that is not known yet.
    pub(super) fn ensure_placed(&self, rule: &Arg, cells: &[Cell]) -> Result<()> {
        let is_stand_in = |&cell: &Cell| self.locate(cell).0.is_some_and(|it| it.name == STAND_INS);
        if cells.iter().any(is_stand_in) { Err(rule.error(NEEDS_PLACES)) } else { Ok(()) }
    }

    /// The kind of one clue on `cells`, and all the cells that it names. Without a `value`, that is left open.
    fn kind_on(
        &mut self,
        fields: &Fields,
        cells: Vec<Cell>,
        value: Option<i32>,
    ) -> Result<(Kind, Vec<Cell>)> {
        if !fields.is_composite() {
            return Ok((self.simple_kind(fields, cells.len()..=cells.len(), Some(&cells))?, cells));
        }
        let (make, is_numbered) = (&fields.rule, fields.name == "numbered");
        let mut arguments = vec![Dynamic::from_array(self.script_cells(&cells))];
        let number = value.map_or_else(|| demands::NUMBER.into(), |value| i64::from(value).into());
        arguments.extend(is_numbered.then_some(number));
        arguments.extend(make.takes(arguments.len() + 1).then(|| self.board().into()));
        let parts = self.constraints_of(&make.call(arguments)?)?;
        let drawn = cells.len();
        let (logic, cells) = self.combined(cells, vec![parts], is_numbered);
        let drawn = if cells.len() == drawn { 0 } else { drawn as u16 };
        Ok((Kind { is_numbered, drawn, ..Kind::new(&fields.label, fields.style, logic) }, cells))
    }

    /// The kind whose rule is one logic, for so many cells, which may be known.
    fn simple_kind(
        &mut self,
        fields @ Fields { name, rule, .. }: &Fields,
        lengths: std::ops::RangeInclusive<usize>,
        cells: Option<&[Cell]>,
    ) -> Result<Kind> {
        let on = |logic| if rule.truth()? { Ok(logic) } else { Err(rule.expected("true")) };
        let longest = *lengths.end();
        let (logic, is_numbered) = match *name {
            "distinct" => (on(logic::distinct().collect())?, false),
            "candidates" => (logic::digits(self.digits_of(rule)?).collect(), false),
            "relate" => (self.relation(rule)?, false),
            "cage" => (on(logic::cage().collect())?, true),
            "sum" => {
                let (weights, is_shown) = weights(rule)?;
                (logic::sum(&weights).collect(), is_shown)
            }
            "digit_set" => self.sets(rule, lengths)?,
            "sandwich" if rule.truth().is_ok() => (on(self.sandwich_between(None)?)?, true),
            "sandwich" => (self.sandwich_between(Some(rule))?, true),
            _ => (self.machine(rule, longest, cells)?, machine::is_numbered(rule)),
        };
        let sees_cells = *name == "line" && machine::sees_cells(rule);
        let kind = Kind { is_numbered, ..Kind::new(&fields.label, fields.style, logic) };
        Ok(if sees_cells { kind } else { self.showing_way(kind, fields.has_own_style, longest) })
    }

    /// With a style that shows which way round its rule goes on `size` cells, if it has a way. A dot
    /// that `is_chosen` stays, and is read from its upper or left cell.
    pub(super) fn showing_way(&self, kind: Kind, is_chosen: bool, size: usize) -> Kind {
        let style = match kind.style {
            Style::Line => Style::DirectedLine,
            Style::WhiteDot if !is_chosen && size == 2 => Style::Letter(b'>'),
            _ => return kind,
        };
        let size = size.min(MAX_CLUE_CELLS.into()) as u8;
        let is_one_way = logic::is_one_way(&kind.logic, self.geometry.digits, size);
        if is_one_way { Kind { style, ..kind } } else { kind }
    }

    pub(super) fn clue(&mut self, call: &Call) -> Result<()> {
        let kind = match call[0].text() {
            Ok(label) => self.declared.get(&label).cloned().ok_or_else(|| {
                let near = did_you_mean(&label, self.declared.keys().map(String::as_str));
                call.error(format!("`clues` has declared no kind `{label}`{near}"))
            })?,
            Err(_) => call[0].clone(),
        };
        let value = call.arguments().get(2).map(demands::value).transpose()?;
        let Fixed { mut kind, value, place } =
            self.clue_on(&kind, self.cells_of(&call[1])?, value)?;
        // A mark must count as one of those that are all given, or its absence would hold too.
        let is_alike = |known: &&Kind| (&known.label, &known.logic) == (&kind.label, &kind.logic);
        kind = self.clue_kinds.iter().find(is_alike).cloned().unwrap_or(kind);
        self.fix(call, kind, value, place)
    }

    /// One clue of the `kind` that a map describes.
    pub fn clue_on(
        &mut self,
        kind: &Arg,
        mut cells: Vec<Cell>,
        value: Option<i32>,
    ) -> Result<Fixed> {
        let fields = Fields::read(kind)?;
        ensure!(!cells.is_empty(), kind.error("a clue needs a cell"));
        let has_repeats = (1..cells.len()).any(|at| cells[..at].contains(&cells[at]));
        let (mut own, all) = self.kind_on(&fields, cells.clone(), value.or(Some(0)))?;
        if fields.name == "sum" && has_repeats {
            let weights;
            (cells, weights) =
                each_once(cells, self::weights(&fields.rule)?.0).context("in a sum")?;
            own.logic = logic::sum(&weights).collect();
        } else {
            cells = all;
        }
        let needs = if own.is_numbered { "needs a" } else { "takes no" };
        ensure!(
            value.is_some() == own.is_numbered,
            kind.error(format!("`{}` {needs} number", own.label))
        );
        Ok(Fixed { kind: own, value: value.unwrap_or(0), place: Place::Cells(cells) })
    }
}

pub(super) const NEEDS_PLACES: &str =
    "this rule goes by where its cells lie, so its kind's `shape` must list the places for a clue";

/// The weights of the rule `sum`, and whether its total is shown.
fn weights(rule: &Arg) -> Result<(Vec<i8>, bool)> {
    match rule.truth() {
        Ok(true) => return Ok((Vec::new(), true)),
        Ok(false) => bail!(rule.expected("true")),
        Err(_) => {}
    }
    let [weights, shown] = rule.fields(["weights", "shown"])?;
    let weights = weights.map_or(Ok(Vec::new()), |list| demands::weights(&list))?;
    Ok((weights, shown.map_or(Ok(true), |flag| flag.truth())?))
}

/// Makes a line have so many cells in one region after another.
fn set_segments(placement: &mut Placement, segments: &Arg) -> Result<()> {
    let lengths = segments.list_of(|length| length.int(1..=MAX_CLUE_CELLS))?;
    let total: usize = lengths.iter().copied().map(usize::from).sum();
    let fits =
        placement.shape == Shape::Line && lengths.len() > 1 && total <= MAX_CLUE_CELLS.into();
    ensure!(
        fits,
        segments.error("`segments` are two or more lengths of a line, of 16 cells at most")
    );
    (placement.shortest, placement.longest) = (total as u8, total as u8);
    let ends = (1..lengths.len()).map(|count| lengths[..count].iter().sum::<u8>());
    placement.crossings = ends.fold(0, |crossings, end| crossings | 1 << (end - 1));
    Ok(())
}
