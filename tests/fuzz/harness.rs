//! Feeds any bytes to each parser and decoder. They may refuse them, but never panic or hang.
//!
//! `cargo fuzz` and the seeded mutation test both use this. Checksums are put right first, so that
//! the bytes reach the code behind them.

use std::ops::ControlFlow;
use std::time::Duration;

use gridlet::commands::{Session, is_command};
use gridlet::games::{self, GAMES, GameInfo, Puzzle, Report, Search, join_parts, split_parts};
use gridlet::input::Input;
use gridlet::options::Options;
use gridlet::render::{Booklet, Medium};
use gridlet::script::Allowance;
use gridlet::session::{Round, read_puzzles};
use gridlet::variant::Variant;
use gridlet::work::Work;
use serde_json::{Map, Value};

/// Long enough to start on a puzzle; finishing is not the point.
const TIME: Duration = Duration::from_millis(1);

/// Runs the target called `name`: a game, for its file readers, or one of the others below.
pub fn run(name: &str, bytes: &[u8]) {
    Allowance { operations: 100_000, ..Allowance::default() }.grant();
    match (name, games::find(name), bytes) {
        (_, Some(game), _) => file(game, bytes),
        ("stored", _, [game, bytes @ ..]) => stored(GAMES[usize::from(*game) % GAMES.len()], bytes),
        ("commands", _, [game, bytes @ ..]) => {
            commands(GAMES[usize::from(*game) % GAMES.len()], bytes)
        }
        ("save", ..) => save(bytes),
        #[cfg(feature = "gomoku")]
        ("protocol", ..) => protocol(bytes),
        _ => {}
    }
}

fn file(game: &'static GameInfo, bytes: &[u8]) {
    let mut left = 3;
    let _ = read_puzzles(
        &Variant::classic(game),
        Input::from_bytes("file", bytes),
        &Options::default(),
        &mut |puzzle| {
            if let Ok((puzzle, _)) = puzzle {
                exercise(game, &*puzzle);
                let encoded = puzzle.encode().expect("a puzzle that was read has an ID");
                let again = (game.decode)(&encoded).expect("an ID opens").encode();
                assert_eq!(again.ok(), Some(encoded), "the ID changed the puzzle");
            }
            left -= 1;
            if left > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        },
    );
}

/// The inside of an ID: the core's tables and its save, as an export carries them too.
fn stored(game: &'static GameInfo, bytes: &[u8]) {
    let parts = (split_parts::<2>(bytes).map(Vec::from))
        .or_else(|_| split_parts::<3>(bytes).map(Vec::from))
        .or_else(|_| split_parts::<4>(bytes).map(Vec::from));
    let mended = parts.map(|parts| {
        let mut save = parts[1].to_vec();
        if let Some((checked, checksum)) = save.split_last_chunk_mut() {
            *checksum = crc32fast::hash(&[parts[0], checked].concat()).to_le_bytes();
        }
        join_parts(&[&[parts[0], &save], &parts[2..]].concat())
    });
    if let Ok(puzzle) = (game.decode)(mended.as_deref().unwrap_or(bytes)) {
        exercise(game, &*puzzle);
    }
}

fn exercise(game: &GameInfo, puzzle: &dyn Puzzle) {
    let render = |report: &dyn Report| {
        let page = |picture| Booklet::of(vec![picture], String::new()).write(Medium::Svg);
        let _ = (report.json(), report.text(), report.picture().map(page));
        game.formats.iter().for_each(|format| drop(report.write(format, &mut Vec::new())));
    };
    let (options, work) = (Options::default(), || Work::new(TIME));
    render(puzzle);
    for answer in [
        puzzle.check(&options, &Search::new(&work())),
        puzzle.solve(&options, &Search::new(&work())),
        puzzle.rate(&options, &Search::new(&work())),
    ] {
        answer.iter().for_each(|report| render(&**report));
    }
    if let Ok(mut play) = puzzle.start(&options, 1) {
        if let Ok(hint) = play.hint(&Search::new(&work())) {
            let _ = play.play(hint.next, &work());
        }
        let picture = play.picture();
        let _ = (picture.canvas(), play.caption(), play.game().legal_moves());
        picture.on_screen(picture.zooms((80, 24)).first().copied());
    }
}

fn commands(game: &GameInfo, bytes: &[u8]) {
    // These would read and write whatever file the bytes name, or take a time limit of their own.
    const UNSAFE: [&str; 11] = [
        "save", "write", "draw", "stats", "load", "restore", "resume", "times", "rhai", "from",
        "time",
    ];
    let mut session = Session::default();
    session
        .open(&[game.name.into()], Options::default().with("seed", 1))
        .expect("each game starts");
    for line in String::from_utf8_lossy(bytes).lines().take(20).filter(|line| is_command(line)) {
        let plain = gridlet::input::tidy(line).to_lowercase();
        let Ok(words) = gridlet::notation::split_words(&plain) else { continue };
        let is_plain = plain.is_ascii() && !plain.contains(['/', '.']);
        if is_plain && !UNSAFE.iter().any(|word| plain.contains(word)) {
            let round = session.open_round().expect("a game stays open").clone();
            round.borrow_mut().options.set("time", TIME.as_secs_f64());
            let limit = ["--time".to_owned(), TIME.as_secs_f64().to_string()];
            let limit = if matches!(words[0].as_str(), "new" | "play") { &limit[..] } else { &[] };
            let _ = session.execute(&words[0], &[&words[1..], limit].concat());
            round.borrow().canvas(&Default::default());
        }
    }
}

fn save(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let mended = serde_json::from_str::<Map<String, Value>>(&text).map(|mut keys| {
        keys.shift_remove("checksum");
        let checksum = crc32fast::hash(Value::from(keys.clone()).to_string().as_bytes());
        keys.insert("checksum".into(), format!("{checksum:08x}").into());
        Value::from(keys).to_string()
    });
    if let Ok(mut round) = Round::from_text(mended.as_deref().unwrap_or(&text), &Default::default())
    {
        let _ = (round.canvas(&Default::default()), round.undo(1), round.redo(1), round.to_text());
    }
}

#[cfg(feature = "gomoku")]
fn protocol(bytes: &[u8]) {
    // Whatever time and memory the bytes allow, the engine is told again to take the least.
    const HURRY: &[u8] = b"\nINFO timeout_turn 0\nINFO max_memory 20000000\n";
    let mut input = HURRY.to_vec();
    for line in bytes.split(|byte| b"\r\n".contains(byte)).take(40) {
        let is_setting = line.to_ascii_uppercase().windows(4).any(|word| word == b"INFO");
        input.extend([line, if is_setting { HURRY } else { b"\n" }].concat());
    }
    games::gomoku::serve(&input[..], std::io::sink()).expect("memory can be read and written");
}
