//! The blocks that set the size, the digits, the regions and the givens.

use anyhow::{Result, bail, ensure};
use gridlet_core::Size;
use gridlet_core::sudoku::{Geometry, MAX_DIGITS, MAX_SIDE};

use super::Draft;
use crate::games::sudoku::description::{Description, Layout};
use crate::input::tidy;
use crate::script::{Arg, Call};

const NEEDS_REGIONS: &str = "a jigsaw's own puzzle needs `regions`";

/// What a script says of its grid.
#[derive(Clone, Copy, Default)]
pub struct Grid {
    size: Option<Size>,
    default_size: Option<Size>,
    /// The side that its givens, regions or boxes suggest.
    implied_side: Option<u8>,
    /// The number of the first digit, and how many there are.
    digits: Option<(u8, u8)>,
    has_no_houses: bool,
}

impl Grid {
    pub(super) fn set_size(&mut self, call: &Call) -> Result<()> {
        self.size = Some(call.size_within(MAX_SIDE)?);
        Ok(())
    }

    pub(super) fn set_default_size(&mut self, call: &Call) -> Result<()> {
        self.default_size = Some(call.size_within(MAX_SIDE)?);
        Ok(())
    }

    pub(super) fn set_digits(&mut self, call: &Call) -> Result<()> {
        let numbers = call[0].list_of(|number| number.int(0..=238_u8))?;
        let is_run = numbers.is_sorted_by(|a, b| a + 1 == *b);
        let fits = is_run && (1..=MAX_DIGITS.into()).contains(&numbers.len());
        ensure!(fits, call.error("the digits are a range of 1 to 16 numbers, such as 0..=8"));
        self.digits = Some((numbers[0], numbers.len() as u8));
        Ok(())
    }

    pub(super) fn drop_houses(&mut self, _call: &Call) -> Result<()> {
        self.has_no_houses = true;
        Ok(())
    }

    /// Notes the side that `call` suggests, if it does.
    pub(super) fn imply(&mut self, call: &Call) -> Result<()> {
        match call.name() {
            "boxes" => {
                let side = call.size_within(MAX_DIGITS)?.area();
                ensure!(side <= MAX_DIGITS.into(), call.error("a box has at most 16 cells"));
                self.implied_side = Some(side as u8);
            }
            "givens" | "regions" => {
                let count = symbols(&call[0], None)?.len();
                let side = (1..=MAX_SIDE).find(|&side| usize::from(side).pow(2) == count);
                self.implied_side = self.implied_side.or(side);
            }
            _ => {}
        }
        Ok(())
    }

    /// Whether the digits are the same at any `--size`.
    pub fn sets_digits(&self) -> bool {
        self.digits.is_some() || self.fixed_size().is_some()
    }

    /// The size, unless the script leaves it open.
    pub fn fixed_size(&self) -> Option<Size> {
        self.size.or_else(|| Size::new(self.implied_side?, self.implied_side?))
    }

    /// The size where nothing else decides.
    pub fn usual_size(&self) -> Size {
        let by_digits = self.digits.and_then(|(_, count)| Size::new(count, count));
        self.fixed_size().or(self.default_size).or(by_digits).unwrap_or(Size::of::<9, 9>())
    }

    /// The grid that is `wanted`, as far as the script leaves it open.
    pub fn geometry(&self, mut wanted: Geometry) -> Result<Geometry> {
        if let Some(fixed) = self.fixed_size().filter(|&fixed| fixed != wanted.size) {
            bail!("this variant is {fixed}, so it cannot be {}", wanted.size);
        }
        (wanted.lowest, wanted.digits) = self.digits.unwrap_or((wanted.lowest, wanted.digits));
        (wanted.has_lines, wanted.hidden) = (wanted.has_lines && !self.has_no_houses, 0);
        let size = wanted.size;
        ensure!(
            wanted.digits <= MAX_DIGITS,
            "a sudoku has at most 16 digits, too few for the rows of {size}"
        );
        Ok(wanted)
    }
}

/// The entries of a grid that is written as a text, as rows of texts, or as numbers.
fn symbols(grid: &Arg, size: Option<Size>) -> Result<Vec<String>> {
    if let Ok(number) = grid.int(i64::MIN..=i64::MAX) {
        return Ok(vec![number.to_string()]);
    }
    let text = match grid.list() {
        Ok(rows) if rows.iter().all(|row| row.text().is_ok()) => grid.list_of(Arg::text)?.join(" "),
        Ok(rows) => {
            let entries = |row: &Arg| row.list().unwrap_or_else(|_| vec![row.clone()]);
            let width = size.map(|size| usize::from(size.width()));
            let is_uneven =
                |row: &&Arg| row.list().is_ok_and(|it| width.is_some_and(|own| own != it.len()));
            if let Some(row) = rows.iter().find(is_uneven) {
                return Err(row.expected(format!("a row of {} numbers", width.unwrap_or(0))));
            }
            let spelled = |entry: Arg| match entry.is_nothing() {
                true => Ok(".".into()),
                false => Ok(entry.int(-1..=255_i16)?.to_string()),
            };
            return rows.iter().flat_map(entries).map(spelled).collect();
        }
        Err(_) => grid.text().map_err(|_| grid.expected("a text or an array of rows"))?,
    };
    Ok(split(&text, size.map(Size::area)))
}

/// The entries of a text that is meant to have `area`, if that is known.
fn split(text: &str, area: Option<usize>) -> Vec<String> {
    let text = tidy(text);
    let is_ruling =
        |word: &str| word.is_empty() || word.len() > 1 && word.chars().all(|c| "+-".contains(c));
    let words = text.split(|c: char| c.is_whitespace() || ",|/".contains(c));
    let words: Vec<_> = words.filter(|word| !is_ruling(word)).collect();
    // Numbers of two characters need spaces between the cells; otherwise each character is a cell.
    let could_be_cells =
        area.map_or(words.len() > 81 || words.contains(&"-1"), |area| area == words.len());
    if could_be_cells && words.iter().all(|word| word.len() <= 2 || area.is_some()) {
        words.into_iter().map(String::from).collect()
    } else {
        words.concat().chars().map(String::from).collect()
    }
}

/// The digits that a `text` gives to the cells of `grid`.
pub fn read_givens(grid: &Description, text: &str) -> Result<Vec<u8>> {
    digits_of(grid, split(text, Some(grid.size().area())))
}

fn digits_of(grid: &Description, symbols: Vec<String>) -> Result<Vec<u8>> {
    let (size, (lowest, highest)) = (grid.size(), grid.numbers().into_inner());
    ensure_one_each(size, &symbols)?;
    let digit = |(cell, symbol): (_, String)| {
        let is_blank =
            matches!(&*symbol, "." | "_" | "*" | "-1" | "#") || symbol == "0" && lowest > 0;
        let letter = || i64::from_str_radix(&symbol, 36).ok().filter(|_| symbol.len() == 1);
        match symbol.parse().ok().or_else(letter).and_then(|number| grid.digit(number).ok()) {
            _ if is_blank => Ok(0),
            _ if grid.holes.contains(&cell) => {
                bail!("{cell} is a hole, so it cannot hold `{symbol}`")
            }
            Some(digit) => Ok(digit),
            None => bail!("`{symbol}` in {cell} is not a digit from {lowest} to {highest}"),
        }
    };
    size.cells().zip(symbols).map(digit).collect()
}

fn ensure_one_each(size: Size, symbols: &[String]) -> Result<()> {
    let (area, count) = (size.area(), symbols.len());
    ensure!(count == area, "a {size} grid has {area} cells, but this has {count}");
    Ok(())
}

impl Draft {
    pub(super) fn boxes(&mut self, call: &Call) -> Result<()> {
        self.lay_out(call, Layout::Boxes(call.size()?))
    }

    pub(super) fn jigsaw(&mut self, call: &Call) -> Result<()> {
        ensure!(self.givens.is_none(), call.error(NEEDS_REGIONS));
        self.lay_out(call, Layout::Jigsaw)
    }

    pub(super) fn no_boxes(&mut self, call: &Call) -> Result<()> {
        self.lay_out(call, Layout::None)
    }

    pub(super) fn region_map(&mut self, call: &Call) -> Result<()> {
        let symbols = symbols(&call[0], Some(self.size()))?;
        ensure_one_each(self.size(), &symbols).map_err(|cause| call.error(cause))?;
        self.lay_out(call, Layout::numbered(&symbols))
    }

    pub(super) fn givens(&mut self, call: &Call) -> Result<()> {
        ensure!(self.layout != Some(Layout::Jigsaw), call.error(NEEDS_REGIONS));
        let mut symbols = symbols(&call[0], Some(self.size()))?;
        if symbols.is_empty() {
            symbols = vec![".".into(); self.size().area()];
        }
        self.givens = Some(digits_of(self, symbols).map_err(|cause| call.error(cause))?);
        Ok(())
    }

    fn lay_out(&mut self, call: &Call, layout: Layout) -> Result<()> {
        let earlier = match &self.layout {
            Some(Layout::None) => "no_boxes",
            Some(Layout::Boxes(_)) => "boxes",
            Some(Layout::Map(_)) => "regions",
            Some(Layout::Jigsaw) if call.name() != "regions" => "jigsaw",
            _ => call.name(),
        };
        ensure!(
            earlier == call.name(),
            call.error(format!("this cannot be combined with `{earlier}`"))
        );
        let alone = Description { layout: Some(layout), ..self.bare() };
        alone.tables().map_err(|cause| call.error(cause))?;
        self.layout = alone.layout;
        Ok(())
    }
}
