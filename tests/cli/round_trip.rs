//! Whatever gridlet writes, it reads back as the same puzzle under the same rules.

use gridlet::games::{self, GAMES, GameInfo};
use gridlet::variant::Id;

use crate::support::{Sandbox, variants_of};

/// Puzzles to a file. Small boards are the ones that pass for something else.
const COUNT: usize = 6;

/// Writes puzzles of every variant of `game`, at its own size and with each of `options`, in every
/// format. A variant may refuse options and a format may refuse puzzles, but not all of them.
#[allow(dead_code, reason = "a build with one game may not use it")]
pub fn assert_read_back(game: &str, options: &[&str]) {
    assert_read_back_except(game, options, &[]);
}

/// Leaves out the `partial` formats, which by their definition hold only a part of a puzzle.
pub fn assert_read_back_except(game: &str, options: &[&str], partial: &[&str]) {
    let (game, mut faults) = (games::find(game).unwrap(), Vec::new());
    let mut unused: Vec<_> =
        game.formats.iter().chain(options).filter(|it| !partial.contains(it)).collect();
    for name in variants_of(game) {
        for (option, count) in [(&"", 2)].into_iter().chain(options.iter().map(|it| (it, COUNT))) {
            let sandbox = Sandbox::new();
            let made = sandbox
                .run(&format!("generate {name} {option} --seed 1 --count {count} --format id"));
            assert!(made.code == 0 || !option.is_empty(), "{name}: {}", made.stderr);
            if made.stdout.is_empty() {
                continue;
            }
            let first = format!("{}\n", made.stdout.lines().next().unwrap());
            for (format, ids) in formats(game)
                .filter(|it| !partial.contains(it))
                .flat_map(|it| [(it, &first), (it, &made.stdout)])
            {
                let written = sandbox.pipe(&format!("convert {name} - --format {format}"), ids);
                if written.code != 0 {
                    continue;
                }
                unused.retain(|&it| it != option && *it != format);
                let read = sandbox.pipe(&format!("convert {name} - --format id"), &written.bytes);
                // Text is a picture for people. It need not be read, but must never be misread.
                let is_refused = format == "text" && read.code == 2 && read.stdout.is_empty();
                if !is_refused && (!are_same(game, &read.stdout, ids) || !read.stderr.is_empty()) {
                    faults.push(format!(
                        "{name} {option} as {format}:\n{}{}",
                        written.stdout, read.stderr
                    ));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{} faults, such as {}", faults.len(), faults[0]);
    assert!(unused.is_empty(), "nothing was written with {unused:?}");
}

fn formats(game: &GameInfo) -> impl Iterator<Item = &'static str> {
    game.formats.iter().copied().chain(["json", "id", "text"])
}

/// Whether two lists of IDs are of the same puzzles. A generator's note of the level is no part of one.
fn are_same(game: &GameInfo, read: &str, written: &str) -> bool {
    let is_same = |(read, written): (&str, &str)| {
        let [a, b] = [read, written].map(|id| Id::open(id, game).unwrap().0);
        b.json()["difficulty"].is_string()
            && (a.tables(), a.export().unwrap()) == (b.tables(), b.export().unwrap())
    };
    read == written
        || read.lines().count() == written.lines().count()
            && read.lines().zip(written.lines()).all(is_same)
}

#[test]
fn json_is_read_as_people_pass_it_on() {
    let sandbox = Sandbox::new();
    for game in GAMES.iter().map(|game| game.name) {
        let json = sandbox.run(&format!("generate {game} --seed 1 --json")).ok().stdout;
        let id =
            |text: String| sandbox.pipe(&format!("convert {game} --format id"), text).ok().stdout;
        let (head, rest) = json.split_once(",\"").unwrap();
        let with_points = format!("{head},\"{}", rest.replace("0,", "0.0,"));
        for copy in [format!("```json\n{json}```\n"), format!("// Today's\n{json}"), with_points] {
            assert_eq!(id(copy), id(json.clone()), "{game}");
        }
    }
}

#[test]
#[cfg(feature = "nonogram")]
fn a_rule_in_json_is_never_passed_over() {
    let (sandbox, keys) = (Sandbox::new(), r#""rows": [[1, 1]], "columns": [[1], [], [], [1]]"#);
    let convert = |text: String| sandbox.pipe("convert nonogram --format non", text);
    assert!(convert(format!("# Mine\n{{{keys}, \"gap\": 2.0}}")).ok().stdout.contains("gap 2"));
    convert(format!("{{{keys}, \"gap\": 2,}}")).refused("`gap` is read only from valid JSON");
}
