//! What is written with a puzzle that it does not know itself.

use crate::games::GameInfo;
use crate::options::Options;
use crate::variant::Variant;

/// The same for each puzzle of a batch.
pub(super) struct Heading {
    /// What an ID calls the variant, and the words for whatever rules that name does not tell.
    pub id_name: String,
    pub id_rules: String,
    pub title: String,
    pub is_title_asked: bool,
    game: &'static GameInfo,
    about: String,
    /// For the variant's own puzzles, and for those that bring other rules.
    paper_rules: [Option<String>; 2],
}

impl Heading {
    pub fn of(variant: &Variant, options: &Options) -> Self {
        let ((id_name, id_rules), asked) = (variant.id_head(), options.text("title"));
        Self {
            id_name: id_name.to_owned(),
            id_rules,
            title: asked.map_or_else(|| variant.title(), str::to_owned),
            is_title_asked: asked.is_some(),
            game: variant.game,
            about: variant.about(),
            paper_rules: [variant.is_stand_in, true].map(|it| variant.adapter.paper_rules(it)),
        }
    }

    /// All the rules for a reader, with the words that came with the puzzle, if any did, and with its
    /// own `basics`.
    pub fn on_paper(&self, own: &str, basics: Option<&str>) -> String {
        let own = if own.is_empty() { &self.about } else { own };
        match basics.or(self.paper_rules[usize::from(own != self.about)].as_deref()) {
            Some(basics) => format!("{own} {basics}").trim().to_owned(),
            None => self.game.rules_with(own),
        }
    }
}

/// What differs from one puzzle to the next.
#[derive(Clone, Copy)]
pub(super) struct Origin<'a> {
    pub heading: &'a Heading,
    /// The rules that came with it, in words.
    pub rules: &'a str,
    pub seed: Option<u64>,
    pub level: &'a str,
}

impl<'a> Origin<'a> {
    pub const fn under(heading: &'a Heading) -> Self {
        Self { heading, rules: "", seed: None, level: "" }
    }
}
