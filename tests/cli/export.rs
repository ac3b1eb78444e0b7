//! What `export` writes. `core/firmware/check` builds it for a chip, and plays it there.

use gridlet::games::GAMES;
use gridlet_core::Export;

use crate::support::{Sandbox, variants_of};

#[test]
fn every_export_has_its_name_its_words_and_its_size() {
    let sandbox = Sandbox::new();
    for (game, name) in GAMES.iter().flat_map(|game| variants_of(game).map(move |it| (game, it))) {
        let ran = sandbox.run(&format!("export {name} --format bin"));
        if ran.stderr.contains("hooks") {
            continue;
        }
        let bytes = ran.ok().bytes;
        let export = Export::open(game.kind, &bytes).unwrap();
        assert_eq!(Some(export.name()), name.rsplit('/').next());
        assert!(export.about().len() > 20, "{name} has no words");
        let costs = &sandbox.run(&format!("export {name} --format json")).ok().json()[0];
        assert_eq!(costs["bytes"], bytes.len());
        assert!(costs["ram"].as_u64() > costs["workspace"].as_u64(), "{name}");
    }
}

#[test]
fn a_pack_holds_the_puzzles_of_its_seeds() {
    let sandbox = Sandbox::new();
    for game in GAMES {
        let pack = |count: usize, seed: u64| {
            let size = if game.name == "sudoku" { "6x6" } else { "8x8" };
            let request =
                format!("export {} --size {size} --count {count} --seed {seed}", game.name);
            let bytes = sandbox.run(&format!("{request} --format bin")).ok().bytes;
            Vec::from_iter(Export::open(game.kind, &bytes).unwrap().puzzles().map(<[u8]>::to_vec))
        };
        let three = pack(3, 5);
        assert!(three.len() == 3 && three[0] != three[1], "{}", game.name);
        assert_eq!(pack(1, 7), three[2..], "{}", game.name);
        sandbox.run(&format!("export {} --seed 1", game.name)).refused("--count N");
    }
}

#[test]
#[cfg(all(unix, feature = "mines"))]
fn exported_c_keeps_a_scripts_words_and_name_as_text() {
    const WORDS: &str = "\"; */ ??/ \\ 數1\n#error";
    let sandbox = Sandbox::new();
    sandbox.write("1 a*.rhai", format!("mines().about({WORDS:?})"));
    sandbox.write(
        "main.c",
        "#include <stdio.h>\n#include \"v.h\"\nint main(void) { fputs(MINES_1_A__NAME MINES_1_A__ABOUT, stdout); }",
    );
    let build = "gridlet export './1 a*.rhai' --format c > v.h && cc -std=c11 -Wall -Werror main.c";
    assert_eq!(sandbox.shell(&format!("{build} && ./a.out")).ok().stdout, format!("1 a*{WORDS}"));
}
