//! Line editing: history, completion, and Rhai that spans lines.

use std::io;
use std::path::PathBuf;

use anyhow::Result;
use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::error::ReadlineError;
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::history::FileHistory;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{CompletionType, Config, Context, Helper};

use crate::commands::{Program, command_names, flags, is_command};
use crate::games::GAMES;
use crate::options::Verb;
use crate::store::{data_folder, lock};
use crate::variant::shipped;

const HISTORY_LINES: usize = 1000;

pub(super) struct Editor {
    inner: rustyline::Editor<Assistant, FileHistory>,
    /// `None` where there is no folder to keep it in; typing works all the same.
    history: Option<PathBuf>,
}

impl Editor {
    pub fn new() -> Result<Self> {
        let config = Config::builder()
            .completion_type(CompletionType::List)
            .max_history_size(HISTORY_LINES)?;
        let mut inner = rustyline::Editor::with_config(config.build())?;
        inner.set_helper(Some(Assistant::default()));
        let history = data_folder().ok().map(|folder| folder.join("history.txt"));
        if let Some(path) = &history {
            // On the first run there is none.
            let _ = inner.load_history(path);
        }
        Ok(Self { inner, history })
    }

    /// Sets the names that Rhai has so far, for completion.
    pub fn offer(&mut self, names: Vec<String>) {
        if let Some(assistant) = self.inner.helper_mut() {
            assistant.script_names = names;
        }
    }

    /// The next input, or `None` when the user leaves. Ctrl-C drops the line; twice, it leaves.
    pub fn read(&mut self, prompt: &str) -> Result<Option<String>> {
        let mut outcome = self.inner.readline(prompt);
        if matches!(outcome, Err(ReadlineError::Interrupted)) {
            eprintln!("(Ctrl-C again, Ctrl-D or `quit` leaves. The game is kept for `resume`.)");
            outcome = self.inner.readline(prompt);
        }
        match outcome {
            Ok(input) => {
                self.remember(&input)?;
                Ok(Some(input))
            }
            Err(ReadlineError::Interrupted | ReadlineError::Eof) => Ok(None),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                eprintln!(
                    "error: the line is not UTF-8, and is dropped; is the terminal set to it?"
                );
                Ok(Some(String::new()))
            }
            Err(error) => Err(error.into()),
        }
    }

    /// Appends at once and under a lock, so that two running copies keep each other's lines.
    fn remember(&mut self, input: &str) -> Result<()> {
        self.inner.add_history_entry(input)?;
        if let Some(path) = &self.history
            && let Ok(_lock) = lock(path)
        {
            // A full disk must not cost the user the command.
            let _ = self.inner.append_history(path);
        }
        Ok(())
    }
}

#[derive(Default)]
struct Assistant {
    files: FilenameCompleter,
    script_names: Vec<String>,
}

impl Assistant {
    /// The words that can follow `before`, and whether a file's name can too.
    fn choices(&self, before: &str, word: &str) -> (Vec<String>, bool) {
        let commands = || command_names().map(str::to_owned);
        let games = || {
            let variants = shipped()
                .flat_map(|(game, name)| [name.to_owned(), format!("{}/{name}", game.name)]);
            let games = GAMES.iter().map(|game| game.name.to_owned());
            games.chain(variants.filter(|name| word.contains('/') || !name.contains('/')))
        };
        match before.split_whitespace().collect::<Vec<_>>()[..] {
            [] => (commands().collect(), false),
            ["new" | "play" | "load", ..] if word.starts_with('-') => {
                let flags = GAMES.iter().flat_map(|game| flags::of(game, Verb::New));
                (flags.map(|flag| format!("--{}", flag.name)).collect(), false)
            }
            ["new" | "play" | "load"] => (games().collect(), word.contains(['.', '/'])),
            ["help"] => (commands().chain(games()).collect(), false),
            ["load" | "save" | "restore" | "write" | "draw", ..] => (Vec::new(), true),
            _ => (commands().chain(self.script_names.iter().cloned()).collect(), false),
        }
    }
}

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        end: usize,
        context: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let is_part =
            |c: char| c.is_alphanumeric() || c == '_' || (is_command(line) && "-/.".contains(c));
        let start = line[..end].trim_end_matches(is_part).len();
        let word = &line[start..end];
        let (mut names, takes_files) = self.choices(
            line[..start].trim_end_matches(|c| c != ' ' && line[..start].ends_with('+')),
            word,
        );
        names.retain(|name| name.starts_with(word));
        names.sort();
        names.dedup();
        if names.is_empty() && takes_files {
            return self.files.complete(line, end, context);
        }
        Ok((
            start,
            names
                .into_iter()
                .map(|name| Pair { display: name.clone(), replacement: name })
                .collect(),
        ))
    }
}

impl Validator for Assistant {
    fn validate(&self, context: &mut ValidationContext<'_>) -> rustyline::Result<ValidationResult> {
        let is_unfinished = !is_command(context.input()) && Program::is_unfinished(context.input());
        Ok(if is_unfinished { ValidationResult::Incomplete } else { ValidationResult::Valid(None) })
    }
}

impl Hinter for Assistant {
    type Hint = String;
}

impl Highlighter for Assistant {}

impl Helper for Assistant {}
