//! Makes a booklet of what a command has come to.

use std::rc::Rc;

use anyhow::{Result, ensure};

use super::flags::PRINTING;
use super::heading::Heading;
use crate::games::Puzzle;
use crate::options::Options;
use crate::render::{Booklet, MOST_PER_PAGE, Medium, PageSize, Picture};
use crate::session::Question;
use crate::variant::Variant;
use crate::work::Work;

/// Something for a page.
pub(super) struct Item {
    pub picture: Picture,
    /// What it shows, if that has an answer to print.
    pub puzzle: Option<Box<dyn Puzzle>>,
    /// The rules that came with it, in words.
    pub rules: String,
}

impl From<Picture> for Item {
    fn from(picture: Picture) -> Self {
        Self { picture, puzzle: None, rules: String::new() }
    }
}

/// The booklet that `options` ask for, as yet without its pictures.
pub(super) fn blank(variant: &Variant, options: &Options, medium: Medium) -> Result<Booklet> {
    let (is_picture, heading) = (medium == Medium::Svg, Heading::of(variant, options));
    let sizes = [("a4", PageSize::A4), ("letter", PageSize::LETTER)];
    Ok(Booklet {
        title: if is_picture && !heading.is_title_asked {
            String::new()
        } else {
            heading.title.clone()
        },
        page: options.choice("page", &sizes)?.unwrap_or(PageSize::A4),
        per_page: options.number("per-page", 1..=MOST_PER_PAGE)?,
        ..Booklet::of(
            Vec::new(),
            if is_picture { variant.about() } else { heading.on_paper("", None) },
        )
    })
}

/// Refuses the options of a booklet where none is made.
pub(super) fn refuse_options(options: &Options, may_have_title: bool) -> Result<()> {
    for flag in PRINTING.iter().filter(|flag| !may_have_title || flag.name != "title") {
        let name = flag.name;
        ensure!(options.text(name).is_none(), "--{name} needs `--format pdf` or `--format svg`");
    }
    Ok(())
}

pub(super) fn print(
    variant: &Rc<Variant>,
    options: &Options,
    medium: Medium,
    items: Vec<Item>,
    work: &Work,
) -> Result<Vec<u8>> {
    let mut booklet = blank(variant, options, medium)?;
    let basics = Vec::from_iter(items.iter().map(|item| item.puzzle.as_ref()?.basics()));
    let is_shared = items.iter().all(|item| item.rules == items[0].rules)
        && basics.iter().all(|it| *it == basics[0]);
    let heading = Heading::of(variant, options);
    for ((number, Item { mut picture, puzzle, rules }), basics) in (1..).zip(items).zip(basics) {
        if let Some(puzzle) = puzzle.filter(|_| options.is_on("solutions")) {
            let work = work.another(options.time()?);
            let answer = Question::Solve.ask_under(variant, &*puzzle, options, &work)?;
            ensure!(!answer.is_unsolved(), "puzzle {number} has no answer to print");
            booklet.answers.push(answer.picture()?.at_level(&picture.level));
        }
        let rules = if rules == variant.about() { String::new() } else { rules };
        if !is_shared {
            picture.words.extend(Some(rules).filter(|it| !it.is_empty()).into_iter().chain(basics));
        } else if !rules.is_empty() || basics.is_some() {
            booklet.rules = heading.on_paper(&rules, basics.as_deref());
        }
        booklet.puzzles.push(picture);
    }
    booklet.write(medium)
}
