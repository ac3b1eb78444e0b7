//! What `help` and `games` say.

use anyhow::{Result, anyhow};
use serde_json::{Value, json};

use super::{COMMANDS, TOOLS, command_names, flags};
use crate::games::{Effect, GAMES, GameInfo};
use crate::input::tidy;
use crate::options::Verb;
use crate::render::wrap;
use crate::session::Round;
use crate::suggest::did_you_mean;
use crate::synonyms;
use crate::variant::{self, Function, HOOKS, Parameters, Variant, shipped};

const WIDTH: usize = 79;

/// A name on the left, and its meaning wrapped on the right.
fn entry(name: &str, about: &str) -> String {
    const INDENT: usize = 28;
    let mut lines = wrap(about, WIDTH - INDENT);
    if name.len() + 4 > INDENT {
        lines.insert(0, String::new());
    }
    format!("  {name:<width$}{}\n", lines.join(&format!("\n{:INDENT$}", "")), width = INDENT - 2)
        .replace(" \n", "\n")
}

pub(super) fn paragraph(text: &str) -> String {
    wrap(text, WIDTH).into_iter().map(|line| format!("{line}\n")).collect()
}

pub(super) fn first_sentence(text: &str) -> &str {
    text.find(". ").map_or(text, |end| &text[..=end])
}

pub(super) fn says(text: String) -> Effect {
    Effect::says(text.trim_end(), json!({ "help": text }))
}

pub(super) fn games() -> Result<Effect> {
    let (mut text, mut list) = (String::new(), Vec::new());
    for &game in GAMES {
        text.push_str(&paragraph(&format!("{}: {}", game.name, first_sentence(game.about))));
        list.push(json!({ "name": game.name, "game": game.name, "about": game.about }));
        for (_, name) in shipped().filter(|(owner, _)| owner.kind == game.kind) {
            let variant = variant::load(&format!("{}/{name}", game.name), &Parameters::new())?;
            text.push_str(&entry(name, first_sentence(&variant.about())));
            list.push(json!({ "name": variant.name, "game": game.name, "about": variant.about() }));
        }
        text.push('\n');
    }
    text.push_str("`new NAME` starts one, `help NAME` gives its rules, and `+` combines variants.");
    Ok(Effect::says(text, json!({ "games": Value::from(list) })))
}

pub(super) fn help(round: Option<&Round>, words: &[String]) -> Result<Effect> {
    if words.is_empty() {
        return Ok(says(overview(round)));
    }
    let topic = words.join(" ");
    let word = synonyms::command(&topic).map_or_else(|| tidy(&topic).to_lowercase(), Into::into);
    let mut sections = Vec::new();
    let variant = variant::load(&topic, &Parameters::new());
    sections.extend(variant.as_ref().ok().map(about_variant));
    // A word such as `cross` is a command, a variant and a building block at once.
    if variant.is_err() {
        let namesakes = shipped()
            .filter(|&(_, name)| name == word)
            .map(|(game, name)| format!("{}/{name}", game.name));
        for name in namesakes {
            sections.push(about_variant(&variant::load(&name, &Parameters::new())?));
        }
    }
    sections.extend(about_command(&word, round));
    sections.extend(about_block(&word));
    sections.extend(about_library(&word));
    let topics: Vec<_> = GAMES.iter().flat_map(|game| (game.classic)().topics()).collect();
    let meant = topics.iter().filter(|(name, _)| synonyms::is_same(name, &word));
    sections.extend(meant.map(|(name, text)| paragraph(&format!("{name}: {text}"))));
    match variant {
        _ if !sections.is_empty() => Ok(says(sections.join("\n"))),
        Err(error) if word.contains(['.', '/', '+']) => Err(error),
        _ => {
            let names = (topics.iter().map(|(name, _)| name.as_str()))
                .chain(command_names().map(|name| name as &str))
                .chain(GAMES.iter().map(|game| game.name as &str))
                .chain(shipped().map(|(_, name)| name as &str));
            Err(anyhow!("there is no help on `{word}`{}", did_you_mean(&word, names)))
        }
    }
}

/// The library's functions called `word`, or all those of a module: `sudoku/lib/lines`, `sudoku/lib`.
fn about_library(word: &str) -> Option<String> {
    let start = format!("{}(", word.replace(['-', ' '], "_"));
    let is_meant = |function: &Function| {
        function.signature.starts_with(&start)
            || word.contains("/lib") && function.module.starts_with(word)
    };
    let functions: Vec<_> = variant::library().filter(is_meant).collect();
    let modules = functions.chunk_by(|a, b| a.module == b.module).map(|module| {
        let entries: String = module.iter().map(|it| entry(it.signature, &it.about)).collect();
        format!("After `import \"{}\"`:\n{entries}", module[0].module)
    });
    (!functions.is_empty()).then(|| modules.collect::<Vec<_>>().join("\n"))
}

fn overview(round: Option<&Round>) -> String {
    let mut text = String::from("In every game:\n");
    text.extend(
        COMMANDS.iter().map(|command| {
            entry(&format!("{} {}", command.name, command.arguments), command.about)
        }),
    );
    match round {
        Some(round) => text.push_str(&format!("\n{}", own_commands(round.variant.game))),
        None => {
            text.push_str("\nIn one game:\n");
            for game in GAMES {
                let names: Vec<_> = game.commands.iter().map(|command| command.name).collect();
                text.push_str(&entry(game.name, &names.join(", ")));
            }
        }
    }
    text.push_str(
        "\nA bare cell is the usual move there, and h u y r s n q ? stand for commands.\n\
         `help WORD` gives an example. Any other line is Rhai, where `game` is the game.\n",
    );
    text
}

fn own_commands(game: &GameInfo) -> String {
    let entries = game.commands.iter().map(|command| {
        entry(
            &format!("{} {}", command.name, command.arguments),
            &format!("{} Example: `{}`", command.about, command.example),
        )
    });
    format!("In {}:\n{}", game.name, entries.collect::<String>())
}

fn options(game: &'static GameInfo) -> String {
    let entries = flags::of(game, Verb::New)
        .map(|flag| entry(&format!("--{} {}", flag.name, flag.value), flag.about));
    format!("Options of `new {}`:\n{}", game.name, entries.collect::<String>())
}

fn about_variant(variant: &Variant) -> String {
    let game = variant.game;
    let mut text = paragraph(&format!("{}: {}", variant.name, variant.rules()));
    let export = if variant.hooks.names().is_none() { ", export to firmware" } else { "" };
    let caveats = variant.caveats();
    let except = if caveats.is_empty() { "" } else { " But:" };
    text.push_str(&paragraph(&format!(
        "\nSupports: play, hints, solving, generating{export}.{except} {}",
        caveats.join(" ")
    )));
    format!("{text}\n{}\n{}", own_commands(game), options(game))
}

fn about_command(name: &str, round: Option<&Round>) -> Vec<String> {
    let section = |usage: String, about, example| {
        format!("{}\n{}Example: {example}\n", usage.trim_end(), paragraph(about))
    };
    let common = COMMANDS.iter().filter(|command| command.name == name);
    let mut sections: Vec<_> = common
        .map(|it| section(format!("{name} {}", it.arguments), it.about, it.example))
        .collect();
    for game in GAMES {
        let own = game.commands.iter().filter(|command| command.name == name);
        sections.extend(own.map(|it| {
            section(format!("{name} {} (in {})", it.arguments, game.name), it.about, it.example)
        }));
    }
    if sections.is_empty() {
        let tools = TOOLS.iter().filter(|tool| tool.name == name);
        sections.extend(tools.map(|tool| {
            section(format!("gridlet {name} (in the shell)"), tool.about, tool.example)
        }));
    }
    if matches!(name, "new" | "load" | "play") {
        sections.push(round.map_or("`help GAME` lists the options of a game.\n".into(), |round| {
            options(round.variant.game)
        }));
    }
    sections
}

fn about_block(name: &str) -> Vec<String> {
    let mut sections = Vec::new();
    for game in GAMES {
        for block in (game.blocks)().iter().filter(|block| block.name() == name) {
            sections.push(format!(
                "{}().{} (in a script)\n{}",
                game.name,
                block.signature,
                paragraph(block.about)
            ));
        }
    }
    let hooks = HOOKS.iter().filter(|hook| hook.name == name);
    sections.extend(hooks.map(|hook| {
        format!(".{name}({}) (a hook, in a script)\n{}", hook.parameter, paragraph(hook.about))
    }));
    sections
}
