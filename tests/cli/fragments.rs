//! The fragments of Rust in the manual and in that of release 0.1, word for word, with what they need
//! around them in order to run.

use std::error::Error;

use gridlet_core::sudoku::{Classic, ClassicWorkspace, Generator, Options, Rules};
use gridlet_core::{Budget, Export, Game, GameKind, Progress, Save, Task, random};

use crate::docs::{blocks, pages};
use crate::support::Sandbox;

/// What `gridlet export anti-knight --format rust` wrote.
#[expect(dead_code, reason = "the manual uses only the tables")]
mod variant {
    include!("../fixtures/0.1/anti-knight.rs");
}

#[test]
#[rustfmt::skip]
fn the_fragments_run() -> Result<(), Box<dyn Error>> {
    let exported = Sandbox::new().run("export anti-knight --format bin").ok().bytes;
    // The file exists only once the program has run.
    macro_rules! include_bytes {
        ($path:literal) => { &exported };
    }
    let (mut workspace, mut feeds) = (ClassicWorkspace::new(), 0);
    let mut feed_watchdog = || feeds += 1;

    let export = Export::open(GameKind::Sudoku, include_bytes!("anti-knight.bin"))?;
    let rules = Rules::from_tables(export.tables())?;
    let mut generator = Generator::new(rules, Options::default(), random::seeded(7), &mut workspace);
    let puzzle = loop {
        match generator.advance(&mut Budget::slice()) {
            Progress::Done(puzzle) => break puzzle?,
            Progress::Paused => feed_watchdog(),
        }
    };
    assert!(feeds > 0);

    let mut game = Classic::new(puzzle);
    let givens = game.view().givens().to_vec();
    let mut buffer = [0; Classic::MAX_SAVE];
    let bytes = game.save(&mut buffer)?;
    game.restore(bytes)?;
    assert_eq!(game.view().givens(), givens);

    // As constants, with the output of `--format rust` in src/variant.rs:
    let rules = Rules::from_tables(variant::TABLES)?;
    assert_eq!(rules.size(), game.rules().size());

    // As bytes, which may also be written to flash long after the firmware:
    let export = Export::open(GameKind::Sudoku, include_bytes!("../anti-knight.bin"))?;
    let rules = Rules::from_tables(export.tables())?;
    assert_eq!(rules.tables(), game.rules().tables());
    Ok(())
}

#[test]
fn every_fragment_of_the_manual_is_above() {
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let here = words(include_str!("fragments.rs"));
    for page in pages() {
        let text = std::fs::read_to_string(&page).unwrap();
        // The firmware's check builds the whole programs.
        let fragments = blocks(&text).filter(|(language, block)| {
            language.starts_with("rust") && !block.contains("#![no_main]")
        });
        for paragraph in fragments.flat_map(|(_, block)| block.split("\n\n")) {
            assert!(here.contains(&words(paragraph)), "{}:\n{paragraph}", page.display());
        }
    }
}
