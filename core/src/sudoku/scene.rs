//! How a puzzle and a player's digits look.

use super::{Constraint, Kind, Regions, View};
use crate::Cell;
use crate::scene::{Board, Cells, Clue, Face, Figure, Ground, Label, Scene, Style, Tone};
use crate::slices::Slice;

/// Up to so many families of plain lines, every renderer gives each a look of its own.
const DISTINCT_LINES: usize = 3;
/// The signs that stand for the words of a label.
const OPERATORS: [(&str, &str); 4] = [
    ("+", "+ plus sum add addition"),
    ("−", "- − minus difference subtract subtraction"),
    ("×", "* × times product multiply multiplication"),
    ("÷", "/ ÷ divide quotient ratio division"),
];
const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

impl Scene for View<'_> {
    // Inlined, so that a display which draws only stacked clues links none of ours.
    #[inline(always)]
    fn board(&self) -> Board {
        let (rules, size) = (self.rules, self.size());
        let (boxes, has_regions) = match rules.regions() {
            _ if rules.has_holes() => (None, true),
            Regions::Boxes(boxes) => (Some(boxes), false),
            regions => (Some(size), !matches!(regions, Regions::None)),
        };
        let digits = Some((rules.number(1), rules.number(rules.digits)));
        Board { boxes, has_regions, digits, ..Board::new(size) }
    }

    fn face(&self, cell: Cell) -> Face {
        let Some(index) = self.index(cell) else { return Face::EMPTY.on(Ground::Hole) };
        let Some(digit) = self.at(cell) else {
            let notes = self.notes(cell);
            let marks = Face::new(Figure::Candidates(notes.bits()), Tone::Entered);
            return if notes.is_empty() { Face::EMPTY } else { marks };
        };
        let tone = match index {
            index if self.conflicts_at(index, digit) => Tone::Wrong,
            index if self.givens.at(index) != 0 => Tone::Given,
            _ => Tone::Entered,
        };
        Face::new(Figure::Number(self.rules.number(digit).into()), tone)
    }

    fn region(&self, cell: Cell) -> u16 {
        self.regions().map_or(0, |map| map.at(self.size().index(cell)).into())
    }

    /// The clues of a family come together.
    fn clues(&self, visit: &mut dyn FnMut(&Clue<'_>)) {
        for first in self.families() {
            let (style, tag) = (first.style(), self.tag(first));
            let family = self.peers(first).take_while(|peer| peer.id() != first.id()).count() as u8;
            let members = self.constraints().filter(|member| is_alike(member.kind(), first));
            let mut members = members.filter(|member| !member.is_absence());
            if first.is_general() {
                let rule =
                    Clue { name: first.label(), ..Clue::new(Style::Hidden, Cells::Listed(&[])) };
                members.next().inspect(|_| visit(&rule));
                continue;
            }
            let is_outside = style == Style::Outside;
            // A clue whose place beside the grid is taken is left to the key.
            for is_listed in [false, true].into_iter().take(1 + usize::from(is_outside)) {
                for member in members.clone().filter(|it| self.is_crowded_out(it) == is_listed) {
                    let number = Some(member.value());
                    let number = number.filter(|_| member.kind().is_numbered() || is_outside);
                    let cells = member.drawn().as_cells(self.size());
                    visit(&Clue {
                        label: Label { number, text: tag },
                        direction: is_outside.then(|| member.heading()),
                        name: first.label(),
                        family,
                        is_exhaustive: first.is_all_given(),
                        ..Clue::new(if is_listed { Style::Hidden } else { style }, cells)
                    });
                }
            }
        }
    }
}

impl<'a> View<'a> {
    fn is_crowded_out(&self, clue: &Constraint<'_>) -> bool {
        let mut earlier = self.constraints().take_while(|other| other != clue);
        clue.stand().is_some_and(|own| earlier.any(|other| other.stand() == Some(own)))
    }

    /// The first kind of each family: of those that a player takes for one.
    fn families(&self) -> impl Iterator<Item = Kind<'a>> + Clone + use<'a> {
        let kinds = self.rules.kinds();
        let earlier = move |kind: Kind<'_>| kinds.clone().take(kind.id().0.into());
        self.rules.kinds().filter(move |&kind| !earlier(kind).any(|other| is_alike(other, kind)))
    }

    /// The families that are drawn as `kind` is, its own among them.
    fn peers(&self, kind: Kind<'a>) -> impl Iterator<Item = Kind<'a>> + Clone + use<'a> {
        self.families().filter(move |other| other.style() == kind.style())
    }

    /// What tells the family of `kind` from its peers: the digits that end a dot's label, the operator
    /// that a label names, or a letter.
    fn tag(&self, kind: Kind<'a>) -> &'a str {
        if let Some(digits) = shown_digits(kind) {
            return digits;
        }
        let peers = self.peers(kind).filter(|&peer| shown_digits(peer).is_none());
        let is_plain =
            matches!(kind.style(), Style::Line | Style::DirectedLine | Style::RingedLine);
        let told_apart = if is_plain { DISTINCT_LINES } else { 1 };
        if kind.style() == Style::Hidden || kind.is_general() || peers.clone().count() <= told_apart
        {
            return "";
        }
        let is_own =
            |sign: &&str| peers.clone().filter(|&it| operator(it) == Some(sign)).count() == 1;
        let rank = peers.clone().take_while(|peer| peer.id() != kind.id()).count() % LETTERS.len();
        operator(kind).filter(is_own).or(LETTERS.get(rank..=rank)).unwrap_or_default()
    }
}

fn is_alike(a: Kind<'_>, b: Kind<'_>) -> bool {
    a.label() == b.label() && a.style() == b.style() && a.is_general() == b.is_general()
}

fn shown_digits(kind: Kind<'_>) -> Option<&str> {
    let words = kind.label().trim_end_matches(|it: char| it.is_ascii_digit() || it == ' ');
    let digits = kind.label().get(words.len()..)?.trim_ascii_start();
    let is_dot = matches!(kind.style(), Style::WhiteDot | Style::BlackDot);
    (is_dot && (1..8).contains(&digits.len())).then_some(digits)
}

fn operator(kind: Kind<'_>) -> Option<&'static str> {
    let has =
        |name: &str| kind.label().split_ascii_whitespace().any(|it| it.eq_ignore_ascii_case(name));
    let named = OPERATORS.iter().find(|(_, names)| names.split_ascii_whitespace().any(has));
    named.map(|&(sign, _)| sign)
}
