//! The pages that are made from the tables: the command and script references, and the
//! definitions for editors. A test keeps the shipped copies current.

use super::{COMMANDS, Run, TOOLS, flags};
use crate::games::GAMES;
use crate::options::{Flag, Verb};
use crate::variant::{HOOKS, PROPERTIES};

/// Functions that no table holds: a signature in Rhai's definition syntax, and its meaning.
type Functions = &'static [(&'static str, &'static str)];

const VARIANT_FUNCTIONS: Functions = &[
    (
        "variant(name: String) -> Variant",
        "A shipped variant, or a script in or below this script's folder.",
    ),
    (
        "variant(name: String, parameters: Map) -> Variant",
        "The same, with values for its parameters.",
    ),
    (
        "param(name: String, fallback: ?) -> ?",
        "The value that `--param` or `variant` gave this script, or else `fallback`.",
    ),
    (
        "about(variant: Variant, text: String) -> Variant",
        "The rules in words, for `help` and `games`.",
    ),
    (
        "and(variant: Variant, other: Variant) -> Variant",
        "The rules of both. Settings on which they disagree are refused.",
    ),
    ("get width(variant: Variant) -> int", "The number of columns that the variant has so far."),
    ("get height(variant: Variant) -> int", "The number of rows that the variant has so far."),
];

const GAME_FUNCTIONS: Functions = &[
    (
        "new_game(game: ?) -> Game",
        "Starts a game, given a name, a path, an ID or a variant; given a game, another like it.",
    ),
    (
        "new_game(game: ?, options: Map) -> Game",
        "The same, with the options of `new`: `#{ size: \"16x16\", seed: 7 }`.",
    ),
    ("load_game(game: ?, file: String) -> Game", "Starts the puzzle in a file."),
    (
        "load_game(game: ?, file: String, options: Map) -> Game",
        "The same, with the options of `load`.",
    ),
    ("restore_game(file: String) -> Game", "Opens a save."),
    ("resume_game() -> Game", "Opens the game that was left last."),
    ("games() -> Array", "The games and variants, each a map of `name`, `game` and `about`."),
    ("times() -> Map", "The best times, in seconds."),
    ("stats() -> Map", "For each kind of game, the numbers that `stats` shows."),
    ("help(word: String) -> String", "What `help WORD` says."),
    ("at(game: Game, row: int, column: int) -> ?", "One cell of `board`."),
    (
        "legal_moves(game: Game) -> Array",
        "The moves that the rules allow; outside a hook, only those that the hooks allow too.",
    ),
    (
        "play(game: Game, m: ?)",
        "Makes a move, given as a move, as its command, or as a map of `kind`, `row`, `column` and `value`.",
    ),
    ("play(game: Game)", "Opens the game on the full screen."),
    ("copy(game: Game) -> Game", "An independent copy. Plain assignment shares the game."),
];

const MOVE_PROPERTIES: &[(&str, &str)] = &[
    ("kind", "Its command word."),
    ("row", "Its row, from 1, or `()`."),
    ("column", "Its column, from 1, or `()`."),
    ("value", "Its digit, colour or tile, or `()`."),
    ("player", "\"black\", \"white\" or `()`."),
    ("text", "The command that makes it."),
];

fn table<const N: usize>(
    title: &str,
    head: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let line = |cells: [String; N]| {
        format!("| {} |\n", cells.map(|cell| cell.replace('|', "\\|")).join(" | "))
    };
    let rows: String = rows.into_iter().map(line).collect();
    format!(
        "\n{title}\n\n{}{}{rows}",
        line(head.map(str::to_owned)),
        line(head.map(|_| "---".to_owned()))
    )
}

fn code(text: impl AsRef<str>) -> String {
    format!("`{}`", text.as_ref().trim_end())
}

fn flag_row(flag: &Flag, is_common: bool) -> [String; 3] {
    let in_play = if is_common { flag.verbs.contains(&Verb::New) } else { flag.serves(Verb::New) };
    let tools = TOOLS.iter().filter(|tool| flag.verbs.contains(&tool.verb)).map(|tool| tool.name);
    let users: Vec<_> = in_play.then_some("new").into_iter().chain(tools).collect();
    [code(format!("--{} {}", flag.name, flag.value)), users.join(", "), flag.about.to_owned()]
}

/// The tables of the page on commands.
pub fn commands() -> String {
    const COMMAND: [&str; 3] = ["Command", "Does", "Example"];
    const OPTION: [&str; 3] = ["Option", "For", "Meaning"];
    let row = |name: &str, arguments: &str, about: &str, example: &str| {
        [code(format!("{name} {arguments}")), about.to_owned(), code(example)]
    };
    let tools = TOOLS.iter().map(|it| {
        row(it.name, if it.takes_files { "GAME [FILE...]" } else { "GAME" }, it.about, it.example)
    });
    let mut page = table("## Batch commands", COMMAND, tools);
    page.push_str(&table(
        "## Options of every game",
        OPTION,
        flags::common().map(|flag| flag_row(flag, true)),
    ));
    page.push_str(&table(
        "## Commands of every game",
        COMMAND,
        COMMANDS.iter().map(|it| row(it.name, it.arguments, it.about, it.example)),
    ));
    for game in GAMES {
        let title = format!(
            "## {}\n\nOther names: {}. Formats: {}.",
            game.name,
            game.aliases.join(", "),
            game.formats.join(", ")
        );
        page.push_str(&table(
            &title,
            COMMAND,
            game.commands.iter().map(|it| row(it.name, it.arguments, it.about, it.example)),
        ));
        page.push_str(&table(
            &format!("Options of {}:", game.name),
            OPTION,
            game.flags.iter().map(|flag| flag_row(flag, false)),
        ));
    }
    page
}

/// The tables of the script reference.
pub fn scripts() -> String {
    let pairs = |title, head, pairs: Functions| {
        table(
            title,
            [head, "Meaning"],
            pairs.iter().map(|(name, about)| [code(name), (*about).to_owned()]),
        )
    };
    let mut page = pairs("## Every variant", "Function", VARIANT_FUNCTIONS);
    for game in GAMES {
        let blocks = (game.blocks)()
            .into_iter()
            .map(|block| [code(block.signature), block.about.to_owned()]);
        page.push_str(&table(
            &format!("## Building blocks of `{}()`", game.name),
            ["Block", "Meaning"],
            blocks,
        ));
    }
    let hooks = HOOKS
        .iter()
        .map(|hook| [code(format!("{}({})", hook.name, hook.parameter)), hook.about.to_owned()]);
    page.push_str(&table("## Hooks", ["Hook", "Meaning"], hooks));
    page.push_str(&pairs("## Playing", "Function", GAME_FUNCTIONS));
    page.push_str(&pairs("## Properties of a game", "Property", PROPERTIES));
    page.push_str(&pairs("## Properties of a move", "Property", MOVE_PROPERTIES));
    page
}

/// A Rhai definition file, which editors read for completion and help.
pub fn definitions() -> String {
    let mut file = String::from(
        "// The functions of gridlet, for editors. `gridlet definitions` prints this file.\n\nmodule static;\n",
    );
    let mut define = |signature: String, about: &str| {
        file.push_str(&format!("\n/// {about}\nfn {signature};\n"))
    };
    let untyped =
        |names: Vec<&str>| names.iter().map(|name| format!(", {name}: ?")).collect::<String>();
    for (signature, about) in VARIANT_FUNCTIONS.iter().chain(GAME_FUNCTIONS) {
        define((*signature).to_owned(), about);
    }
    for (owner, properties) in [("game: Game", PROPERTIES), ("m: Move", MOVE_PROPERTIES)] {
        properties
            .iter()
            .for_each(|(name, about)| define(format!("get {name}({owner}) -> ?"), about));
    }
    for hook in HOOKS {
        define(
            format!("{}(variant: Variant, {}: ?) -> Variant", hook.name, hook.parameter),
            hook.about,
        );
    }
    let method = |name: &str, arguments: &str| {
        let needed =
            arguments.split('[').next().unwrap_or("").to_lowercase().replace("cell", "row column");
        let names = needed
            .split_whitespace()
            .map(|word| word.split(|c: char| !c.is_alphabetic()).next().unwrap_or(word));
        format!("{name}(game: Game{}) -> ?", untyped(names.collect()))
    };
    for command in
        COMMANDS.iter().filter(|command| matches!(command.run, Run::Change(_) | Run::Ask(_)))
    {
        define(method(command.name, command.arguments), command.about);
    }
    for game in GAMES {
        define(format!("{}() -> Variant", game.name), game.about);
        for block in (game.blocks)() {
            define(
                format!(
                    "{}(variant: Variant{}) -> Variant",
                    block.name(),
                    untyped(block.parameters())
                ),
                &format!("{}: {}", game.name, block.about),
            );
        }
        for command in game.commands {
            define(
                method(command.name, command.arguments),
                &format!("{}: {}", game.name, command.about),
            );
        }
    }
    file
}
