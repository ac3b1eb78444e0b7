//! The words after `new`, as people say them: `killer sudoku hard`, `nonogram 15x15`, `daily`.

use std::path::Path;
use std::time::SystemTime;

use anyhow::{Result, ensure};

use crate::input::{size_title, tidy};
use crate::notation::Notation;
use crate::options::Options;
use crate::suggest::did_you_mean;
use crate::synonyms;
use crate::variant::{self, Variant};

/// The day's puzzle, from Monday on. The seed and these words must fix the board.
const DAILY: [&str; 7] = [
    "sudoku",
    "nonogram --size 15x15",
    "mines --size 16x16 --mines 40 --start r8c8",
    "killer",
    "gomoku --difficulty medium",
    "slide --size 4x4",
    "thermo",
];

/// The words for today's puzzle, which changes at midnight in UTC.
pub fn daily() -> Vec<String> {
    let day = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() / (24 * 60 * 60);
    // Day 0 was a Thursday.
    let words = format!("{} --seed {day}", DAILY[(day as usize + 3) % DAILY.len()]);
    words.split(' ').map(str::to_owned).collect()
}

#[derive(Default)]
pub(super) struct Wish {
    /// The game and its variants, joined by `+`.
    pub game: Option<String>,
    level: Option<String>,
    size: Option<String>,
    /// A file, or a puzzle that is pasted in its place.
    pub puzzle: Option<String>,
}

impl Wish {
    pub fn read(mut words: &[String]) -> Self {
        /// As in `tic tac toe`.
        const LONGEST_NAME: usize = 4;
        let mut wish = Self::default();
        while let Some(word) = words.first() {
            let named = |count: &usize| variant::is_known(&tidy(&words[..*count].join(" ")));
            let name_length = (1..=words.len().min(LONGEST_NAME)).rev().find(named);
            let is_size = size_title(&tidy(word)).is_some();
            let mut taken = 1;
            match (name_length, &mut wish.game) {
                // In the first place, `6x6` is the variant of that name.
                (None, _) | (_, Some(_)) if is_size => wish.size = Some(word.clone()),
                _ if synonyms::levels(word).next().is_some() => wish.level = Some(word.clone()),
                (Some(count), game) => {
                    let name = words[..count].join(" ");
                    let joined = game.as_ref().map(|game| format!("{game}+{name}"));
                    (*game, taken) = (joined.or(Some(name)), count);
                }
                (None, game @ None) => *game = Some(word.clone()),
                (None, Some(_)) => (wish.puzzle, taken) = (Some(words.join(" ")), words.len()),
            }
            words = &words[taken..];
        }
        wish
    }

    /// Refuses a last word that is no file and no puzzle, but a slip.
    pub fn check_puzzle(&self, variant: &Variant) -> Result<()> {
        let word = self.puzzle.as_deref().filter(|word| !Path::new(word).exists());
        let (Some(word), Notation::RowColumn) = (word, variant.game.notation) else {
            return Ok(());
        };
        ensure!(
            word.len() > 3 || word.parse::<u16>().is_err(),
            "say what `{word}` is: a size is written as `{word}x{word}`, and `help {}` lists the options",
            variant.game.name
        );
        let known = variant.adapter.levels().names.iter().copied();
        ensure!(
            !word.chars().all(|c| c.is_ascii_lowercase()) || word.len() > 20,
            "`{word}` is no level, variant or file{}",
            did_you_mean(word, known.chain(["easy", "medium", "hard"]))
        );
        Ok(())
    }

    /// `options` with the size, which must be known before the variant is.
    pub fn sized(&self, options: Options) -> Result<Options> {
        self.size.iter().try_fold(options, |options, size| with_new(options, "size", size))
    }

    pub fn at_level(&self, options: Options, variant: &Variant) -> Result<Options> {
        let Some(word) = &self.level else { return Ok(options) };
        let levels = variant.adapter.levels();
        let level = synonyms::level_among(word, levels.names);
        let option = if levels.names.contains(&&*level) { levels.option } else { "difficulty" };
        with_new(options, option, &level)
    }
}

fn with_new(options: Options, name: &str, value: &str) -> Result<Options> {
    ensure!(options.text(name).is_none(), "`{value}` and `--{name}` say the same thing; give one");
    Ok(options.with(name, value))
}
