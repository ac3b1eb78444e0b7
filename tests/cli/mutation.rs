//! Seeded damage to what our own writers write, through the harness of the fuzz targets.

use gridlet::commands::Session;
use gridlet::games::GAMES;
use gridlet::options::Options;
use gridlet::variant::shipped;
use gridlet_core::random::{XorShiftRng, below, seeded};

use crate::support::{play, project, with_large_stack};

#[path = "../fuzz/harness.rs"]
mod harness;

/// Sound inputs, each with the name of its target.
fn samples() -> Vec<(&'static str, Vec<u8>)> {
    let protocol = b"START 15\nINFO rule 4\nBOARD\n7,7,1\n8,8,2\nDONE\nTURN 1,1\nTAKEBACK 1,1\n\
                     RECTSTART 9,7\nSWAP2BOARD\nDONE\nEND\n";
    let mut samples = vec![("protocol", protocol.to_vec())];
    for (index, game) in (0..).zip(GAMES) {
        let examples: Vec<_> = game.commands.iter().map(|command| command.example).collect();
        let typed = format!(
            "{}\nundo 2\nhint\nnew {} --size 4x4 --seed 2\nsolve",
            examples.join("\n"),
            game.name
        );
        samples.push(("commands", [&[index], typed.as_bytes()].concat()));

        let variants =
            shipped().filter(|(owner, name)| owner.kind == game.kind && *name != "16x16");
        let names = variants.map(|(_, name)| format!("{}/{name}", game.name));
        for name in [game.name.to_owned()].into_iter().chain(names.step_by(2)) {
            let mut session = Session::default();
            session.open(std::slice::from_ref(&name), Options::default().with("seed", 1)).unwrap();
            let mut round = session.open_round().unwrap().borrow().clone();
            for _ in 0..3 {
                let Some(m) = round.legal_moves().unwrap().pop() else { break };
                play(&mut round, m).unwrap();
            }
            let puzzle = round.position.play.puzzle();
            samples.push(("save", round.to_text().unwrap().into()));
            samples.push(("stored", [vec![index], puzzle.encode().unwrap()].concat()));
            for format in game.formats {
                let mut written = Vec::new();
                samples.extend(
                    puzzle.write(format, &mut written).is_ok().then_some((game.name, written)),
                );
            }
        }
    }
    for save in ["built.json", "hooks.json", "challenge.json"] {
        samples.push(("save", std::fs::read(project("tests/fixtures/0.1").join(save)).unwrap()));
    }
    // One file of each format that we read, written for the tests.
    for game in GAMES {
        for file in
            std::fs::read_dir(project("tests/fuzz/samples").join(game.name)).into_iter().flatten()
        {
            samples.push((game.name, std::fs::read(file.unwrap().path()).unwrap()));
        }
    }
    samples
}

fn damage(bytes: &mut Vec<u8>, rng: &mut XorShiftRng) {
    const PIECES: [&[u8]; 12] = [
        b"0",
        b"255",
        b"256",
        b"99999999999999999999",
        b"-1",
        b"\n",
        b" ",
        b",",
        b"[",
        b"\"",
        b"\xFF",
        "５".as_bytes(),
    ];
    let at = below(rng, bytes.len());
    let end = bytes.len().min(at + 1 + below(rng, 20));
    match below(rng, 8) {
        _ if bytes.is_empty() => {}
        0 => bytes.truncate(at),
        1 => drop(bytes.drain(at..end)),
        2 => drop(bytes.splice(at..at, bytes[at..end].to_vec())),
        3 => drop(bytes.splice(at..=at, PIECES[below(rng, PIECES.len())].to_vec())),
        4 => bytes[at] = bytes[below(rng, bytes.len())],
        _ => bytes[at] ^= 1 << below(rng, 8),
    }
}

#[test]
#[ignore = "long"]
fn long_damaged_input_is_refused_or_read_but_never_panics() {
    with_large_stack(|| {
        let mut rng = seeded(1);
        for (index, (target, sample)) in samples().into_iter().enumerate() {
            // The fuzz targets start from the same samples.
            if let Some(corpus) = std::env::var_os("GRIDLET_FUZZ_CORPUS") {
                let folder = project("").join(corpus).join(target);
                std::fs::create_dir_all(&folder).unwrap();
                std::fs::write(folder.join(format!("sample-{index}")), &sample).unwrap();
            }
            for _ in 0..40 {
                let mut bytes = sample.clone();
                (0..=below(&mut rng, 3)).for_each(|_| damage(&mut bytes, &mut rng));
                let outcome = std::panic::catch_unwind(|| harness::run(target, &bytes));
                assert!(outcome.is_ok(), "{target} panicked on b\"{}\"", bytes.escape_ascii());
            }
        }
    });
}

#[test]
fn what_fuzzing_has_found_stays_mended() {
    with_large_stack(|| {
        for finding in std::fs::read_dir(project("tests/fuzz/findings")).unwrap() {
            let path = finding.unwrap().path();
            let name = path.file_name().unwrap().to_str().unwrap();
            let (target, _) = name.split_once('-').unwrap();
            let bytes = std::fs::read(&path).unwrap();
            assert!(std::panic::catch_unwind(|| harness::run(target, &bytes)).is_ok(), "{name}");
        }
    });
}
