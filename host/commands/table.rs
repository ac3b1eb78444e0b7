//! The commands that every game has.

use anyhow::{Result, bail};
use serde_json::json;

use super::{Session, files, flags, help, opening, statistics};
use crate::games::{Effect, Puzzle};
use crate::notation::parse_number;
use crate::options::{Options, Verb};
use crate::session::{Question, Round};

pub struct Command {
    pub name: &'static str,
    /// As the help shows them; empty if it takes none.
    pub arguments: &'static str,
    pub about: &'static str,
    pub example: &'static str,
    pub run: Run,
}

/// What a command needs, and what it does.
pub enum Run {
    /// Replaces the game in progress.
    Open(fn(&Session, &[String]) -> Result<Round>),
    /// Changes the game, which is then shown.
    Change(fn(&mut Round, &[String]) -> Result<Effect>),
    /// Says something about the game.
    Ask(fn(&mut Round, &[String]) -> Result<Effect>),
    /// Says something, with or without a game.
    Tell(fn(Option<&Round>, &[String]) -> Result<Effect>),
    Leave(Leave),
}

/// A command that only the front end can carry out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Leave {
    ForScreen,
    ForGood,
}

pub static COMMANDS: &[Command] = &[
    Command {
        name: "new",
        arguments: "[GAME|ID] [LEVEL] [SIZE] [PUZZLE] [OPTIONS]",
        about: "Start a game; without its name, another of the same kind. `new daily` is today's puzzle.",
        example: "new mines 16x16 --mines 40",
        run: Run::Open(opening::new),
    },
    Command {
        name: "load",
        arguments: "GAME FILE [OPTIONS]",
        about: "Play a puzzle from a file, or one that is pasted in its place.",
        example: "load nonogram dancer.non",
        run: Run::Open(opening::load),
    },
    Command {
        name: "play",
        arguments: "[GAME|ID] [OPTIONS]",
        about: "Play on the full screen, with keys and the mouse; with no game open, choose from a menu.",
        example: "play sudoku",
        run: Run::Leave(Leave::ForScreen),
    },
    Command {
        name: "show",
        arguments: "",
        about: "Show the board.",
        example: "show",
        run: Run::Change(|_, _| Ok(Effect::default())),
    },
    Command {
        name: "check",
        arguments: "",
        about: "Judge the position.",
        example: "check",
        run: Run::Ask(|round, _| round.check()),
    },
    Command {
        name: "hint",
        arguments: "[COUNT]",
        about: "Get advice; ask again for more of it. In gomoku, a count lists the best moves.",
        example: "hint",
        run: Run::Ask(|round, words| match words {
            [] => Ok(round.hint()?.0),
            _ => round.best_moves(count(words)?),
        }),
    },
    Command {
        name: "solve",
        arguments: "[--time SECONDS]",
        about: "Let the computer finish the game. `undo` takes that back.",
        example: "solve",
        run: Run::Change(solve),
    },
    Command {
        name: "undo",
        arguments: "[COUNT]",
        about: "Take back the last turn.",
        example: "undo",
        run: Run::Change(|round, words| round.undo(count(words)?).map(|()| Effect::default())),
    },
    Command {
        name: "redo",
        arguments: "[COUNT]",
        about: "Play an undone turn again.",
        example: "redo",
        run: Run::Change(|round, words| round.redo(count(words)?).map(|()| Effect::default())),
    },
    Command {
        name: "restart",
        arguments: "",
        about: "Go back to the start of this puzzle. `undo` takes that back.",
        example: "restart",
        run: Run::Change(restart),
    },
    Command {
        name: "rate",
        arguments: "",
        about: "Rate the puzzle's difficulty.",
        example: "rate",
        run: Run::Ask(rate),
    },
    Command {
        name: "analyze",
        arguments: "",
        about: "In sudoku, show each cell's true candidates, the givens and clues that could go, and where two solutions differ.",
        example: "analyze",
        run: Run::Ask(analyze),
    },
    Command {
        name: "fix",
        arguments: "",
        about: "Make the digits that you typed into a sudoku its givens, and start on that puzzle.",
        example: "fix",
        run: Run::Open(opening::fix),
    },
    Command {
        name: "review",
        arguments: "",
        about: "In gomoku, name the moves so far that lost or threw away a win, and better ones.",
        example: "review",
        run: Run::Ask(review),
    },
    Command {
        name: "rules",
        arguments: "",
        about: "Give the rules of the game in progress.",
        example: "rules",
        run: Run::Ask(|round, _| Ok(help::says(help::paragraph(&round.rules())))),
    },
    Command {
        name: "id",
        arguments: "",
        about: "Show the puzzle's ID, which `new` accepts.",
        example: "id",
        run: Run::Ask(|round, _| round.id().map(|id| Effect::says(&id, json!({ "id": id })))),
    },
    Command {
        name: "write",
        arguments: "FILE FORMAT [--force]",
        about: "Write the puzzle to a file, as `gridlet convert` would. Only `--force` replaces a file.",
        example: "write puzzle.svg svg",
        run: Run::Ask(files::write),
    },
    Command {
        name: "draw",
        arguments: "FILE [--force]",
        about: "Draw the game as it stands, marks and all, as SVG or, for a name in .pdf, as PDF. Only `--force` replaces a file.",
        example: "draw so-far.svg",
        run: Run::Ask(files::draw),
    },
    Command {
        name: "save",
        arguments: "FILE [--force]",
        about: "Save the game, with its rules and history. Only `--force` replaces a file that is not a save.",
        example: "save monday.json",
        run: Run::Ask(files::save),
    },
    Command {
        name: "restore",
        arguments: "FILE",
        about: "Go on with a saved game.",
        example: "restore monday.json",
        run: Run::Open(|session, words| Round::restore(&files::path(words)?, &session.resources)),
    },
    Command {
        name: "resume",
        arguments: "[AGE]",
        about: "Go on with the game that you left last; `resume 2` takes the one before.",
        example: "resume",
        run: Run::Open(|session, words| {
            Round::resume(
                count(words)? - 1,
                session.round.as_ref().map(|it| it.borrow()).as_deref(),
                &session.resources,
            )
        }),
    },
    Command {
        name: "reload",
        arguments: "",
        about: "Read the variant's script again, and start the same seed under it.",
        example: "reload",
        run: Run::Open(opening::reload),
    },
    Command {
        name: "games",
        arguments: "",
        about: "List the games and their variants.",
        example: "games",
        run: Run::Tell(|_, _| help::games()),
    },
    Command {
        name: "times",
        arguments: "",
        about: "List your best times.",
        example: "times",
        run: Run::Tell(|_, _| statistics::times()),
    },
    Command {
        name: "stats",
        arguments: "",
        about: "Show your record: games played and won, streaks, best times and high scores.",
        example: "stats",
        run: Run::Tell(|_, _| statistics::stats()),
    },
    Command {
        name: "help",
        arguments: "[WORD]",
        about: "Explain a command, a game, a variant or a script's building block.",
        example: "help killer",
        run: Run::Tell(help::help),
    },
    Command {
        name: "quit",
        arguments: "",
        about: "Leave. The game is kept for `resume`.",
        example: "quit",
        run: Run::Leave(Leave::ForGood),
    },
];

fn count(words: &[String]) -> Result<usize> {
    if words.is_empty() {
        Ok(1)
    } else {
        parse_number("the count", &words.join(" "), 1..=1_000_000)
    }
}

fn solve(round: &mut Round, words: &[String]) -> Result<Effect> {
    let (positional, mut given) = flags::parse(Verb::Solve, words)?;
    let time = given.remove("time").or_else(|| round.options.text("time").map(str::to_owned));
    let others = given.iter().map(|(name, _)| format!("--{name}"));
    if let Some(extra) = positional.into_iter().chain(others).next() {
        bail!(
            "in a game, `solve` takes only `--time`; `{extra}` is for `gridlet solve`, in the shell"
        );
    }
    time.into_iter().for_each(|time| given.set("time", time));
    round.solve(&round.resources.work(given.time()?))
}

fn rate(round: &mut Round, _: &[String]) -> Result<Effect> {
    ask(round, Question::Rate, &*round.position.play.puzzle())
}

fn review(round: &mut Round, _: &[String]) -> Result<Effect> {
    ask(round, Question::Review, &*round.position.play.played()).inspect(|_| round.aided = true)
}

fn analyze(round: &mut Round, _: &[String]) -> Result<Effect> {
    let draft = round.position.play.typed_in().filter(|_| round.options.is_on("empty"));
    let puzzle = draft.unwrap_or_else(|| round.position.play.puzzle());
    ask(round, Question::Analyze, &*puzzle).inspect(|_| round.aided = true)
}

fn ask(round: &Round, question: Question, puzzle: &dyn Puzzle) -> Result<Effect> {
    let answer = question.ask_under(&round.variant, puzzle, &Options::default(), &round.work()?)?;
    Ok(Effect::says(answer.text().render(false), answer.json()))
}

fn restart(round: &mut Round, _: &[String]) -> Result<Effect> {
    round.restart()?;
    let text = if round.has_begun() { "`undo` brings the moves back." } else { "" };
    Ok(Effect::says(text, ().into()))
}
