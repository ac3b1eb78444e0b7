//! Renders reports in the format that was asked for.

use std::collections::BTreeSet;
use std::io::{self, IsTerminal, Write};

use anyhow::{Error, Result, bail};
use serde_json::{Value, json};

use super::errors::Exit;
use super::heading::Origin;
use super::print::Item;
use crate::games::{GameInfo, Puzzle, Report};
use crate::render::Medium;
use crate::variant::Id;

/// Whether standard output takes colours.
pub fn is_styled() -> bool {
    let unwanted = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    io::stdout().is_terminal()
        && !unwanted
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Text {
        styled: bool,
    },
    Json,
    Pages(Medium),
    Id,
    /// One of the game's file formats.
    Own(&'static str),
    /// The game's plainest file format, or an ID for a puzzle which that cannot hold.
    Plainest(&'static str),
}

impl Format {
    pub fn named(name: &str, game: &GameInfo) -> Result<Self> {
        let name = name.trim_start_matches('.').to_lowercase();
        Ok(match (name.as_str(), game.formats.iter().find(|&&own| own == name)) {
            ("text", _) => Self::Text { styled: false },
            ("json", _) => Self::Json,
            ("svg", _) => Self::Pages(Medium::Svg),
            #[cfg(feature = "pdf")]
            ("pdf", _) => Self::Pages(Medium::Pdf),
            ("id", _) => Self::Id,
            (_, Some(own)) => Self::Own(own),
            _ => bail!(
                "{} has no format `{name}`; it has text, json, svg, pdf, id, {}",
                game.name,
                game.formats.join(", ")
            ),
        })
    }
}

/// What some puzzles of a batch came to.
#[derive(Default)]
pub(super) struct Output {
    pub bytes: Vec<u8>,
    pub pictures: Vec<Item>,
    /// Results that each need a file to themselves.
    pub files: Vec<Vec<u8>>,
    pub errors: Vec<Error>,
    /// What the format left out, each once.
    pub notes: BTreeSet<&'static str>,
    pub exit: Exit,
    /// How many games were won and lost, for `autoplay`.
    pub wins: u64,
    pub losses: u64,
}

impl Output {
    pub fn report(&mut self, format: &Format, report: &dyn Report) -> Result<()> {
        match format {
            Format::Text { styled } => {
                let text = report.text();
                self.bytes.extend(text.render(*styled).bytes());
                self.bytes.extend((text.height() > 1).then_some(b'\n'));
            }
            Format::Json => self.json(&report.json()),
            Format::Pages(_) => self.pictures.push(report.picture()?.into()),
            Format::Id => bail!("only a puzzle has an ID; `convert` and `generate` print them"),
            Format::Own(name) if report.fills_file(name) => {
                let mut file = Vec::new();
                report.write(name, &mut file)?;
                self.files.push(file);
            }
            Format::Own(name) | Format::Plainest(name) => {
                let length = self.bytes.len();
                report.write(name, &mut self.bytes).inspect_err(|_| self.bytes.truncate(length))?;
            }
        }
        if let Format::Own(name) = format {
            self.notes.extend(report.leaves_out(name));
        }
        if report.is_unsolved() {
            self.exit = self.exit.max(Exit::Unsolved);
        }
        Ok(())
    }

    pub fn puzzle(
        &mut self,
        format: &Format,
        puzzle: Box<dyn Puzzle>,
        origin: Origin<'_>,
    ) -> Result<()> {
        self.notes.extend(puzzle.shortfall());
        let Origin { heading, rules, .. } = origin;
        let id_rules = if rules.is_empty() { &heading.id_rules } else { rules };
        let id = || Id::spell_as(&heading.id_name, id_rules, &*puzzle);
        match format {
            Format::Id => writeln!(self.bytes, "{}", id()?)?,
            Format::Json => {
                let mut json = json!({ "id": id()? });
                if let (Value::Object(keys), Value::Object(own)) = (&mut json, puzzle.json()) {
                    keys.extend(own);
                    keys.extend(origin.seed.map(|seed| ("seed".into(), seed.into())));
                }
                self.json(&json);
            }
            Format::Pages(_) => {
                let (mut picture, rules) = (puzzle.picture()?, rules.to_owned());
                if picture.level.is_empty() {
                    picture.level = origin.level.to_owned();
                }
                self.pictures.push(Item { picture, puzzle: Some(puzzle), rules });
            }
            Format::Plainest(_) => self
                .report(format, &*puzzle)
                .or_else(|_| self.puzzle(&Format::Id, puzzle, origin))?,
            Format::Own(name) => {
                let rules = heading.on_paper(rules, puzzle.basics().as_deref());
                let mut bytes = Vec::new();
                match puzzle.write_titled(name, &heading.title, &rules, &mut bytes) {
                    Some(written) => self.bytes.extend(written.map(|()| bytes)?),
                    None if heading.is_title_asked => bail!("`{name}` has no place for --title"),
                    None => return self.report(format, &*puzzle),
                }
                self.notes.extend(puzzle.leaves_out(name));
            }
            Format::Text { .. } => self.report(format, &*puzzle)?,
        }
        Ok(())
    }

    /// Puts a failure where the puzzle's answer would have stood.
    pub fn failure(&mut self, format: &Format, error: Error) {
        let exit = Exit::of(&error);
        let status = if exit == Exit::Invalid { "invalid" } else { "unknown" };
        match format {
            Format::Json => self.json(&json!({ "status": status, "error": format!("{error:#}") })),
            Format::Text { .. } | Format::Own("line") => {
                self.bytes.extend(format!("{status}\n").bytes())
            }
            _ => {}
        }
        self.exit = self.exit.max(exit);
        self.errors.push(error);
    }

    pub fn json(&mut self, value: &Value) {
        serde_json::to_writer(&mut self.bytes, value).expect("memory takes any JSON");
        self.bytes.push(b'\n');
    }
}
