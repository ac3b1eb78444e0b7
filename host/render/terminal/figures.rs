//! The characters that stand for what is in a cell.

use std::collections::BTreeSet;

use gridlet_core::scene::{Face, Figure, Ground, Rgb, Scene, Tone};
use gridlet_core::{Cell, Player};
use unicode_width::UnicodeWidthStr;

use super::{Span, grounds};
use crate::render::{Picture, style};

/// Pencil marks are raised, so that a lone one does not pass for a digit.
const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹abcdefghijklmnopqrstuvwxyz";
/// What covers a cell whose mine would count as other than 1, for each such weight in order.
const HEAVY: &str = "%&@$=~";
/// Up to so many columns, risks fit a terminal with percent signs, and then with spaces.
const NARROW: u8 = 19;
const WIDE: u8 = 25;

fn raised(digit: usize) -> char {
    RAISED.chars().nth(digit).unwrap_or('?')
}

pub(super) struct Figures<'a> {
    picture: &'a Picture,
    /// The weights of covers, other than 1.
    weights: BTreeSet<i8>,
    /// Whether what comes and goes in play must make do with the room that the rest needs.
    pub is_steady: bool,
}

impl<'a> Figures<'a> {
    pub fn of(picture: &'a Picture) -> Self {
        let weight = |face: &Face| match face.ground {
            Ground::Cover(weight) if weight != 1 => Some(weight),
            _ => None,
        };
        let weights = picture.faces().iter().filter_map(weight).collect();
        Self { picture, weights, is_steady: false }
    }

    pub fn steady(picture: &'a Picture) -> Self {
        Self { is_steady: true, ..Self::of(picture) }
    }

    /// The columns that the widest figure takes.
    pub fn widest(&self) -> usize {
        let size = self.picture.board.size;
        let width = |cell| match self.picture.face(cell).figure {
            Figure::Candidates(_) | Figure::Risk(_) if self.is_steady => 1,
            Figure::Candidates(digits) => digits.count_ones() as usize,
            Figure::Risk(_) => {
                1 + usize::from(size.width() <= WIDE) + usize::from(self.is_narrow())
            }
            _ => self.span(cell, 1).0.width(),
        };
        let greatest = self.picture.board.digits.map_or(1, |(_, most)| most.to_string().len());
        let reserved = if self.is_steady { self.picture.figure_room } else { 0 };
        size.cells().map(width).fold(greatest.max(reserved), usize::max)
    }

    /// Each of `digits` as a pencil mark, after its place among the game's digits.
    pub fn marks(&self, digits: u16) -> impl Iterator<Item = (usize, char)> + use<> {
        let least = self.picture.board.digits.map_or(1, |(least, _)| usize::from(least));
        (0..16)
            .filter(move |index| digits >> index & 1 == 1)
            .map(move |it| (it, raised(least + it)))
    }

    /// The text of `cell`. What fills a cell is `width` wide.
    pub fn span(&self, cell: Cell, width: usize) -> Span {
        let Face { figure, tone, ground, .. } = self.picture.face(cell);
        let (is_given, toned) = (tone == Tone::Given, style::of(tone, |it| self.picture.color(it)));
        let cover = self.covers().find(|&(weight, _)| ground == Ground::Cover(weight));
        let (text, style) = match (figure, ground) {
            (_, Ground::Hole) | (Figure::Clear, _) => ("", style::PLAIN),
            (Figure::Empty, Ground::Cover(1)) => ("#", style::PLAIN),
            (Figure::Empty, Ground::Cover(_)) => {
                return (cover.map_or('?', |(_, sign)| sign).into(), style::TEAL);
            }
            (Figure::Number(number), Ground::Block { is_target }) => {
                return (number.to_string(), style::black_on(grounds::block(number, is_target)));
            }
            (Figure::Letter(letter), Ground::Block { is_target }) => {
                let tint = grounds::block(letter.into(), is_target);
                return (char::from(letter).into(), style::black_on(tint));
            }
            // The player's mark, which must not pass for a hidden number.
            (Figure::Letter(b'?'), Ground::Cover(_)) => ("¿", style::ORANGE.bold()),
            (Figure::Number(number), _) => return (number.to_string(), toned),
            (Figure::Letter(letter), _) => return (char::from(letter).into(), toned),
            (Figure::Text(text), _) => return (text.as_str().into(), toned),
            (Figure::Candidates(digits), _) => {
                let mut marks: Vec<_> = self.marks(digits).map(|(_, mark)| mark).collect();
                if marks.len() > width {
                    marks.splice(width - 1.., ['…']);
                }
                return (marks.into_iter().collect(), style::TEAL);
            }
            (Figure::Ink(0), _) => {
                return ((if is_given { "▓" } else { "█" }).repeat(width), style::PLAIN);
            }
            (Figure::Ink(color), _) => {
                let letter = char::from(if is_given { b'A' } else { b'a' } + color - 1);
                return (
                    letter.to_string().repeat(width),
                    style::swatch(self.picture.color(color)),
                );
            }
            (Figure::Risk(percent), _) => {
                return (risk(cell, percent, width), style::pale(Rgb::heat(percent)));
            }
            (Figure::Wall, _) => return ("#".repeat(width), style::FAINT),
            (Figure::Cross, _) => (if is_given { "X" } else { "x" }, toned),
            (Figure::Flag, _) if tone == Tone::Wrong => ("f", toned),
            (Figure::Flag, _) => (if cover.is_some() { "P" } else { "F" }, style::ORANGE.bold()),
            (Figure::Mine, _) => (if tone == Tone::Fatal { "X" } else { "*" }, toned),
            (Figure::Start, _) => ("o", toned.bold()),
            (Figure::Stone(Player::Black, _), _) => {
                ("X", style::ON_BLACK.bold() | toned.get_effects())
            }
            (Figure::Stone(Player::White, _), _) => {
                ("O", style::ON_PAPER.bold() | toned.get_effects())
            }
            (Figure::Forbidden, _) => ("!", style::RED),
            _ => (".", style::FAINT),
        };
        (text.into(), style)
    }

    /// A line for each sort of sign in use that a player would not guess.
    pub fn legend(&self) -> String {
        let counts = |(weight, sign)| format!("a mine under {sign} counts {weight}");
        let has_risks =
            self.picture.faces().iter().any(|face| matches!(face.figure, Figure::Risk(_)));
        match has_risks {
            true if self.is_narrow() && !self.is_steady => {
                "ok is certainly safe, ** certainly a mine".into()
            }
            true => {
                "ok is certainly safe, ** certainly a mine; two digits are a risk in percent".into()
            }
            false => self.covers().map(counts).collect::<Vec<_>>().join("; "),
        }
    }

    fn covers(&self) -> impl Iterator<Item = (i8, char)> {
        self.weights.iter().copied().zip(HEAVY.chars())
    }

    fn is_narrow(&self) -> bool {
        self.picture.board.size.width() <= NARROW
    }
}

fn risk(cell: Cell, percent: u8, width: usize) -> String {
    match (percent, width) {
        (0, _) => "ok".into(),
        (100, _) => "**".into(),
        (_, 3..) => format!("{percent}%"),
        // With no space between them, every second one is raised.
        (_, 1) if cell.column.is_multiple_of(2) => {
            [percent / 10, percent % 10].map(|digit| raised(digit.into())).into_iter().collect()
        }
        _ => format!("{percent:02}"),
    }
}
