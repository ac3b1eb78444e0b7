//! The characters that stand for what is in a cell.

use std::collections::BTreeSet;

use gridlet_core::scene::{Face, Figure, Ground, Rgb, Scene, Tone};
use gridlet_core::{Cell, Player};
use unicode_width::UnicodeWidthStr;

use super::Span;
use crate::render::{Picture, style};

/// Pencil marks are raised, so that a lone one does not pass for a digit.
const MARKS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹abcdefghijklmnopqrstuvwxyz";
/// What covers a cell whose mine would count as other than 1, for each such weight in order.
const HEAVY: &str = "%&@$=~";
/// Pale backgrounds that tell neighbouring blocks apart. Their letters do so too.
const TINTS: [u8; 7] = [153, 157, 183, 187, 152, 225, 252];
const TARGET_TINT: u8 = 210;
/// Up to this many columns, risks with percent signs fit a terminal.
const NARROW: u8 = 19;

fn tint(block: u16, is_target: bool) -> anstyle::Style {
    style::black_on(if is_target { TARGET_TINT } else { TINTS[usize::from(block) % TINTS.len()] })
}

pub(super) struct Figures<'a> {
    picture: &'a Picture,
    /// The weights of covers, other than 1.
    weights: BTreeSet<i8>,
}

impl<'a> Figures<'a> {
    pub fn of(picture: &'a Picture) -> Self {
        let weight = |face: &Face| match face.ground {
            Ground::Cover(weight) if weight != 1 => Some(weight),
            _ => None,
        };
        Self { picture, weights: picture.faces().iter().filter_map(weight).collect() }
    }

    /// The columns that the widest figure takes.
    pub fn widest(&self) -> usize {
        self.picture.board.size.cells().map(|cell| self.span(cell, 1).0.width()).max().unwrap_or(1)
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
                return (number.to_string(), tint(number, is_target));
            }
            (Figure::Letter(letter), Ground::Block { is_target }) => {
                return (char::from(letter).into(), tint(letter.into(), is_target));
            }
            (Figure::Number(number), _) => return (number.to_string(), toned),
            (Figure::Letter(letter), _) => return (char::from(letter).into(), toned),
            (Figure::Text(text), _) => return (text.as_str().into(), toned),
            (Figure::Candidates(digits), _) => {
                let least = self.picture.board.digits.map_or(1, |(least, _)| least.into());
                let marks = (0..16).zip(MARKS.chars().skip(least));
                let marks = marks.filter(|(index, _)| digits >> index & 1 == 1);
                return (marks.map(|(_, mark)| mark).collect(), style::TEAL);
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
                return (self.risk(percent), style::pale(Rgb::heat(percent)));
            }
            (Figure::Wall, _) => return ("#".repeat(width), style::FAINT),
            (Figure::Cross, _) => (if is_given { "X" } else { "x" }, toned),
            (Figure::Flag, _) if tone == Tone::Wrong => ("f", toned),
            (Figure::Flag, _) => (if cover.is_some() { "P" } else { "F" }, style::ORANGE.bold()),
            (Figure::Mine, _) => (if tone == Tone::Fatal { "X" } else { "*" }, toned),
            (Figure::Start, _) => ("o", toned.bold()),
            (Figure::Stone(Player::Black, _), _) => ("X", style::BLUE.bold() | toned.get_effects()),
            (Figure::Stone(Player::White, _), _) => {
                ("O", style::ORANGE.bold() | toned.get_effects())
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
            true if self.is_narrow() => "ok is certainly safe, ** certainly a mine".into(),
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

    fn risk(&self, percent: u8) -> String {
        match percent {
            0 => "ok".into(),
            100 => "**".into(),
            _ if self.is_narrow() => format!("{percent}%"),
            _ => format!("{percent:02}"),
        }
    }
}
