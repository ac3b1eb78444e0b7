//! Booklets, as another program reads them.

use std::process::Command;

use gridlet::games::GAMES;

use crate::support::Sandbox;

/// Runs a tool of Poppler's on what `arguments` print, and returns what it says.
fn read(sandbox: &Sandbox, arguments: &str, tool: &[&str]) -> String {
    sandbox.write("out.pdf", sandbox.run(arguments).ok().bytes);
    let output = Command::new(tool[0]).args(&tool[1..]).current_dir(sandbox.path("")).output();
    let output = output.expect("poppler-utils is installed");
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn pages(sandbox: &Sandbox, arguments: &str) -> Vec<String> {
    let text = read(sandbox, arguments, &["pdftotext", "-raw", "out.pdf", "-"]);
    text.split_terminator('\u{C}').map(str::to_owned).collect()
}

#[test]
#[ignore = "needs poppler-utils"]
fn every_game_makes_a_booklet_with_answers_under_the_same_numbers() {
    for game in GAMES {
        let level = if game.name == "gomoku" { "--difficulty easy" } else { "" };
        let options =
            "--count 5 --seed 1 --format pdf --solutions --per-page 4 --title 'Größe (1) \\ Ω'";
        let pages = pages(&Sandbox::new(), &format!("generate {} {level} {options}", game.name));
        let has =
            |page: &str, number| page.split_whitespace().any(|word| word == format!("{number}."));
        assert!(pages.iter().all(|page| page.contains("Größe (1) \\ Ω")), "{pages:?}");
        assert!((1..=4).all(|number| has(&pages[0], number)) && has(&pages[1], 5), "{pages:?}");
        assert!(!pages[1].contains("answers") && pages[2].contains("answers"), "{pages:?}");
        assert!((1..=5).all(|number| has(&pages[2..].concat(), number)), "{pages:?}");
        assert!(pages[1].contains(&format!("Page 2 of {}", pages.len())));
    }
}

#[cfg(feature = "sudoku")]
#[test]
#[ignore = "needs poppler-utils"]
fn levels_share_the_count_and_pages_have_their_size() {
    let (sandbox, command) = (Sandbox::new(), "generate sudoku --count 5 --seed 1 --format pdf");
    let page = pages(&sandbox, &format!("{command} --difficulty easy,hard")).concat();
    for heading in
        ["1. easy", "3. easy", "4. hard", "5. hard", "Sudoku", "a row, a column or a box"]
    {
        assert!(page.replace('\n', " ").contains(heading), "{heading}: {page}");
    }
    for (option, size) in [("", "(A4)"), ("--page Letter", "(letter)")] {
        assert!(
            read(&sandbox, &format!("{command} {option}"), &["pdfinfo", "out.pdf"]).contains(size)
        );
    }
}

#[test]
fn what_cannot_be_printed_is_refused() {
    let (sandbox, command) = (Sandbox::new(), format!("generate {}", GAMES[0].name));
    for (options, cause) in [
        ("--format pdf --title \u{10FFFD}", "no font here has"),
        ("--format pdf --title שלום", "from right to left"),
        ("--format pdf --per-page 0", "--per-page must be"),
        ("--format pdf --page a9", "--page must be one of a4, letter"),
        ("--solutions", "--solutions needs `--format pdf`"),
    ] {
        assert!(sandbox.run(&format!("{command} {options}")).refused(cause).bytes.is_empty());
    }
    assert!(sandbox.run(&format!("{command} --format pdf")).ok().bytes.starts_with(b"%PDF-"));
}
