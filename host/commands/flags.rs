//! The options of commands: which there are, and reading them from words.

use anyhow::{Result, anyhow, bail};
use clap::{Arg, ArgAction, ArgMatches};

use crate::games::{GAMES, GameInfo};
use crate::input::tidy;
use crate::options::Verb::{Autoplay, Check, Convert, Export, Generate, New, Rate, Solve};
use crate::options::{Flag, Options, Verb};
use crate::suggest::did_you_mean;
use crate::variant::{self, Variant, parse_parameters};

/// The options that every game takes.
static COMMON: &[Flag] = &[
    Flag {
        name: "size",
        value: "WxH",
        about: "The size of the board, width first.",
        verbs: &[New, Generate, Solve, Check, Rate, Convert, Autoplay, Export],
    },
    Flag {
        name: "seed",
        value: "N",
        about: "The same seed gives the same puzzle. A batch counts up from it.",
        verbs: &[New, Generate, Autoplay, Export],
    },
    Flag {
        name: "id",
        value: "ID",
        about: "The puzzle that this ID spells out.",
        verbs: &[New, Solve, Check, Rate, Convert],
    },
    Flag {
        name: "puzzle",
        value: "N",
        about: "Which puzzle of the file `load` takes; the first by default.",
        verbs: &[New],
    },
    Flag {
        name: "param",
        value: "NAME=VALUE",
        about: "Set a parameter of the variant's script. It may be repeated.",
        verbs: &[New, Generate, Solve, Check, Rate, Convert, Autoplay, Export],
    },
    Flag {
        name: "count",
        value: "N",
        about: "How many puzzles to make; 1 by default, and none for export.",
        verbs: &[Generate, Export],
    },
    Flag {
        name: "games",
        value: "N",
        about: "How many games to play; 1000 by default.",
        verbs: &[Autoplay],
    },
    Flag {
        name: "limit",
        value: "N",
        about: "Count solutions up to this many; 2 by default.",
        verbs: &[Solve],
    },
    Flag {
        name: "time",
        value: "SECONDS",
        about: "The limit on the work for each puzzle; 60 by default.",
        verbs: &[New, Generate, Solve, Check, Rate, Convert, Autoplay, Export],
    },
    Flag {
        name: "jobs",
        value: "N",
        about: "How many threads to use; 1 by default. Output keeps its order.",
        verbs: &[Generate, Solve, Check, Rate, Convert, Autoplay],
    },
    Flag {
        name: "format",
        value: "FORMAT",
        about: "text, json, svg, pdf, id or one of the game's file formats; for export, rust, c, bin or json.",
        verbs: &[Generate, Solve, Check, Rate, Convert, Export],
    },
    Flag {
        name: "json",
        value: "",
        about: "Print one JSON object a line.",
        verbs: &[Generate, Solve, Check, Rate, Convert, Autoplay, Export],
    },
];

/// The options of a booklet, which every game takes too.
pub static PRINTING: &[Flag] = &[
    Flag {
        name: "solutions",
        value: "",
        about: "Print the answers at the back, under the same numbers.",
        verbs: &[Generate, Convert],
    },
    Flag {
        name: "title",
        value: "TEXT",
        about: "The heading of each printed page.",
        verbs: &[Generate, Solve, Convert],
    },
    Flag {
        name: "per-page",
        value: "N",
        about: "How many to print on a page; by default, as many as leave room to write in.",
        verbs: &[Generate, Solve, Convert],
    },
    Flag {
        name: "page",
        value: "SIZE",
        about: "The size of a printed page: a4, the default, or letter.",
        verbs: &[Generate, Solve, Convert],
    },
];

pub fn common() -> impl Iterator<Item = &'static Flag> {
    COMMON.iter().chain(PRINTING)
}

/// The options of `game` for `verb`, the common ones first.
pub fn of(game: &'static GameInfo, verb: Verb) -> impl Iterator<Item = &'static Flag> {
    let common = common().filter(move |flag| flag.verbs.contains(&verb));
    common.chain(game.flags.iter().filter(move |flag| flag.serves(verb)))
}

/// The arguments of `verb` for any game. Which game it is, is known only once they are read.
pub fn arguments(verb: Verb) -> Vec<Arg> {
    let mut arguments: Vec<(Arg, Vec<String>)> = Vec::new();
    for &game in GAMES {
        for flag in of(game, verb) {
            let is_common = common().any(|common| std::ptr::eq(common, flag));
            let help = if is_common {
                flag.about.to_owned()
            } else {
                format!("{}: {}", game.name, flag.about)
            };
            match arguments.iter_mut().find(|(argument, _)| argument.get_id() == flag.name) {
                Some(_) if is_common => {}
                Some((_, helps)) => helps.push(help),
                None => arguments.push((argument(flag), vec![help])),
            }
        }
    }
    arguments.into_iter().map(|(argument, helps)| argument.help(helps.join("\n"))).collect()
}

fn argument(flag: &Flag) -> Arg {
    let argument = Arg::new(flag.name).long(flag.name).action(ArgAction::Append);
    match flag.value {
        "" => argument.num_args(0).default_missing_value("true"),
        value => argument.value_name(value).allow_negative_numbers(true),
    }
}

/// The options among `matches`. The last of a repeated one counts, but every `--param` does.
pub fn options(verb: Verb, matches: &ArgMatches) -> Options {
    let mut options = Options::default();
    for flag in GAMES.iter().flat_map(|game| of(game, verb)) {
        let values: Vec<_> =
            matches.get_many::<String>(flag.name).into_iter().flatten().cloned().collect();
        if let Some(last) = values.last() {
            options.set(
                flag.name,
                if flag.name == "param" { values.join("\n") } else { last.clone() },
            );
        }
    }
    options
}

/// `word`, with the name of an option in ASCII and lower case. Anything else may be a file's name.
pub fn spelled(word: &str) -> String {
    let (name, value) = word.split_once(['=', '＝']).map_or((word, None), |(a, b)| (a, Some(b)));
    match (tidy(name).to_lowercase(), value) {
        (name, None) if name.starts_with("--") => name,
        (name, Some(value)) if name.starts_with("--") => format!("{name}={value}"),
        _ => word.to_owned(),
    }
}

/// Splits the words of a typed command into those that stand alone, and options.
pub(super) fn parse(verb: Verb, words: &[String]) -> Result<(Vec<String>, Options)> {
    let parser = clap::Command::new("").no_binary_name(true).disable_help_flag(true);
    let parser = parser.arg(Arg::new("words").num_args(0..)).args(arguments(verb));
    let matches =
        parser.try_get_matches_from(words.iter().map(|word| spelled(word))).map_err(one_line)?;
    let positional = matches.get_many("words").into_iter().flatten().cloned().collect();
    Ok((positional, options(verb, &matches)))
}

/// clap's message without its usage text, which is about the shell.
fn one_line(error: clap::Error) -> anyhow::Error {
    let text = error.to_string();
    let cause = text.lines().next().unwrap_or("").trim_start_matches("error: ").replace('\'', "`");
    let near = error
        .get(clap::error::ContextKind::SuggestedArg)
        .map(|near| format!("; did you mean `{near}`?"));
    anyhow!("{cause}{}", near.unwrap_or_default())
}

/// Refuses an option that `game` does not take.
pub(super) fn check(game: &'static GameInfo, verb: Verb, options: &Options) -> Result<()> {
    let names = || of(game, verb).map(|flag| flag.name);
    if let Some((stranger, _)) =
        options.iter().find(|(name, _)| !names().any(|known| known == *name))
    {
        bail!("{} takes no option `{stranger}` here{}", game.name, did_you_mean(stranger, names()));
    }
    options.time()?;
    options.size_within(game.max_side).map(drop)
}

/// Loads the variant that `request` names, and checks that it takes `options` and compiles.
pub(super) fn variant(request: &str, verb: Verb, options: &Options) -> Result<Variant> {
    let variant = variant::load(request, &parse_parameters(options.text("param").unwrap_or(""))?)?;
    check(variant.game, verb, options)?;
    // Where a file or an ID brings the size, the rules are compiled when it is read.
    if matches!(verb, New | Generate | Autoplay | Export) && options.text("id").is_none() {
        variant.adapter.tables(options)?;
    }
    Ok(variant)
}

#[test]
fn games_agree_on_which_flags_take_a_value() {
    let flags = || common().chain(GAMES.iter().flat_map(|game| game.flags));
    for (a, b) in
        flags().flat_map(|a| flags().map(move |b| (a, b))).filter(|(a, b)| a.name == b.name)
    {
        assert_eq!(a.value.is_empty(), b.value.is_empty(), "--{}", a.name);
    }
}
