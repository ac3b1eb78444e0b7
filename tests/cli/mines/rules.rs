//! The fourteen rules of "14 Minesweeper Variants", against their definitions, and a user's own.

use serde_json::{Value, json};

use super::numbers;
use crate::support::Sandbox;

const LAYOUT_RULES: [&str; 7] =
    ["quad", "connected", "no-triplet", "outside", "dual", "snake", "balanced"];
const CLUE_RULES: [&str; 7] =
    ["checkerboard", "liar", "wall", "negation", "cross", "partition", "eyesight"];
type Place = (i64, i64);
const SIDES: [Place; 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];
const RING: [Place; 8] = [(-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)];

/// The mines of a square board.
struct Map {
    side: i64,
    mines: Vec<Place>,
}

impl Map {
    fn of(puzzle: &Value) -> Self {
        let rows = numbers(&puzzle["mines"]);
        let mut map = Self { side: rows.len() as i64, mines: Vec::new() };
        map.mines = map.cells().filter(|it| rows[it.0 as usize][it.1 as usize] == 1).collect();
        map
    }

    fn cells(&self) -> impl Iterator<Item = Place> + use<> {
        let side = self.side;
        (0..side * side).map(move |index| (index / side, index % side))
    }

    /// The mines at `steps` from `cell`.
    fn around(&self, cell: Place, steps: &[Place]) -> Vec<Place> {
        let all = steps.iter().map(|step| (cell.0 + step.0, cell.1 + step.1));
        all.filter(|it| self.mines.contains(it)).collect()
    }

    fn keeps(&self, rule: &str) -> bool {
        let degrees = || self.mines.iter().map(|&mine| self.around(mine, &SIDES).len());
        let is_joined = |cells: &[Place], mut joined: Vec<Place>, steps: &[Place]| {
            let touches = |a: &Place, b: &Place| steps.contains(&(a.0 - b.0, a.1 - b.1));
            while let Some(next) =
                cells.iter().find(|a| !joined.contains(a) && joined.iter().any(|b| touches(a, b)))
            {
                joined.push(*next);
            }
            joined.len() == cells.len()
        };
        let (mines, last) = (&self.mines, self.side - 1);
        match rule {
            "quad" => self.cells().all(|it| {
                it.0.max(it.1) == last
                    || !self.around(it, &[(0, 0), (0, 1), (1, 0), (1, 1)]).is_empty()
            }),
            "connected" => is_joined(mines, vec![mines[0]], &RING),
            "no-triplet" => mines.iter().all(|&it| {
                RING.iter().all(|&(a, b)| self.around(it, &[(a, b), (-a, -b)]).len() < 2)
            }),
            "outside" => {
                let safe: Vec<_> = self.cells().filter(|it| !mines.contains(it)).collect();
                let edge = mines.iter().filter(|it| it.0 % last == 0 || it.1 % last == 0);
                is_joined(&safe, vec![safe[0]], &SIDES)
                    && is_joined(mines, edge.copied().collect(), &SIDES)
            }
            "dual" => degrees().all(|it| it == 1),
            "snake" => {
                let is_path = degrees().all(|it| it <= 2)
                    && degrees().sum::<usize>() == 2 * (mines.len() - 1);
                is_path && is_joined(mines, vec![mines[0]], &SIDES)
            }
            _ => (0..self.side).all(|line| {
                let lines = [
                    mines.iter().filter(|it| it.0 == line).count(),
                    mines.iter().filter(|it| it.1 == line).count(),
                ];
                lines == [mines.len() / self.side as usize; 2]
            }),
        }
    }

    fn may_show(&self, rule: &str, cell: Place, shown: &Value) -> bool {
        let ring = self.around(cell, &RING);
        let dark = ring.iter().filter(|it| (it.0 + it.1) % 2 == 1).count();
        let mut signs = RING.map(|step| self.around(cell, &[step]).len());
        let first = signs.iter().position(|&it| it == 0).unwrap_or(0);
        signs.rotate_left(first);
        let mut runs: Vec<_> =
            signs.split(|&it| it == 0).map(<[_]>::len).filter(|&it| it > 0).collect();
        runs.sort_unstable();
        let seen = |step: &Place| {
            let ray = (1..).map(|far| (cell.0 + far * step.0, cell.1 + far * step.1));
            ray.take_while(|it| self.cells().any(|cell| cell == *it) && !self.mines.contains(it))
                .count()
        };
        *shown
            == match rule {
                "liar" => return (shown.as_u64().unwrap() as usize).abs_diff(ring.len()) == 1,
                "checkerboard" => json!(ring.len() + dark),
                "negation" => json!(dark.abs_diff(ring.len() - dark)),
                "cross" => json!(
                    self.around(cell, &[SIDES, SIDES.map(|it| (2 * it.0, 2 * it.1))].concat())
                        .len()
                ),
                "partition" => json!(runs.len()),
                "eyesight" => json!(1 + SIDES.iter().map(seen).sum::<usize>()),
                _ if runs.len() < 2 => json!(ring.len()),
                _ => json!(Vec::from_iter(runs.iter().map(usize::to_string)).join("+")),
            }
    }
}

#[test]
fn any_layout_rule_combines_with_any_clue_rule_and_matters() {
    let sandbox = Sandbox::new();
    for (layout, clue) in
        LAYOUT_RULES.iter().flat_map(|layout| CLUE_RULES.map(|clue| (layout, clue)))
    {
        let made = sandbox
            .run(&format!("generate {layout}+{clue} --size 5x5 --mines 10 --seed 1 --json"))
            .ok();
        let (puzzle, map) = (&made.json()[0], Map::of(&made.json()[0]));
        assert!(map.mines.len() == 10 && map.keeps(layout), "{layout}+{clue}");
        for cell in map.cells().filter(|cell| !map.mines.contains(cell)) {
            let shown = &puzzle["numbers"][cell.0 as usize][cell.1 as usize];
            assert!(shown == "?" || map.may_show(clue, cell, shown), "{layout}+{clue} {cell:?}");
        }
        let rated =
            &sandbox.pipe(&format!("rate {layout}+{clue} --json"), &made.stdout).ok().json()[0];
        assert_eq!([&rated["no_guess"], &rated["rule_matters"]], [true, true], "{layout}+{clue}");
    }
}

#[test]
fn a_layout_rule_allows_just_the_layouts_of_its_definition() {
    for (rule, count) in LAYOUT_RULES.into_iter().flat_map(|rule| [(rule, 4), (rule, 8)]) {
        let map = |set: u32| Map {
            side: 4,
            mines: (0..16).filter(|at| set >> at & 1 == 1).map(|at| (at / 4, at % 4)).collect(),
        };
        let layouts =
            (0..1 << 16).filter(|&set: &u32| set.count_ones() == count && map(set).keeps(rule));
        let position = format!("4x4x{count}\n{}", "????\n".repeat(4));
        let answer = &Sandbox::new().pipe(&format!("solve {rule} --json"), position).json()[0];
        assert_eq!(
            answer["layouts"].as_u64().unwrap_or(0),
            layouts.count() as u64,
            "{rule} {count}"
        );
    }
}

#[test]
fn a_difficulty_is_that_of_the_hardest_step_in_play_and_on_paper() {
    let sandbox = Sandbox::new();
    for name in ["mines", "dual", "wall", "liar", "triangle"] {
        for level in ["easy", "medium", "hard"] {
            for (option, key) in [("", "difficulty"), ("--paper", "paper_difficulty")] {
                let command = format!(
                    "generate {name} --size 6x6 --mines 14 --difficulty {level} --seed 2 {option}"
                );
                let map = sandbox.run(&command).ok().stdout;
                assert_eq!(
                    sandbox.pipe(&format!("rate {name} --json"), map).ok().json()[0][key],
                    level,
                    "{command}"
                );
            }
        }
    }
    sandbox
        .run("generate dual --difficulty hard --guess")
        .refused("a random board has no difficulty");
    sandbox.run("generate dual --mines 25").refused("a multiple of 2");
    for command in ["generate", "export"] {
        sandbox.run(&format!("{command} wall --size 17x16")).refused("256 cells at most");
    }
}

#[test]
fn a_printed_board_has_one_layout() {
    let sandbox = Sandbox::new();
    for name in
        ["mines", "mines --difficulty expert", "snake", "wall", "eyesight", "hidden", "liar", "hex"]
    {
        let variant = name.split(' ').next().unwrap();
        let run =
            |options: &str| sandbox.run(&format!("generate {name} --seed 3 {options}")).ok().stdout;
        let answer = &sandbox
            .pipe(&format!("solve {variant} --json"), run("--paper --format mine"))
            .ok()
            .json()[0];
        assert_eq!(answer["layouts"], 1, "{name}");
        let shown = |svg: &str| svg.matches("<text").count();
        assert_eq!(run("--format svg"), run("--paper --format svg"));
        let printed =
            sandbox.pipe(&format!("convert {variant} --format svg"), run("--guess")).ok().stdout;
        assert!(2 * shown(&printed) > shown(&run("--format svg")), "{name}");
    }
}

#[test]
fn a_hint_names_its_numbers_and_its_rule() {
    let sandbox = Sandbox::new();
    let hint = |name: &str, position: &str| {
        sandbox.write("board", position).repl(&[&format!("load {name} board"), "hint"]).remove(1)
    };
    let dual = hint("dual", "4x3x4\n????\n1???\n????");
    assert_eq!(dual["rules"], json!(["each mine shares a side with exactly one other"]));
    assert_eq!(dual["clues"], json!(["r2c1"]));
    let wall = hint("wall", "3x2x3\n? ? ?\n? @1+1+1 ?\n").to_string();
    assert!(
        wall.contains("would not fit the 1+1+1 at r2c2. Here a clue gives the lengths"),
        "{wall}"
    );
}

#[test]
fn a_script_s_patterns_go_by_the_order_of_its_offsets() {
    let sandbox = Sandbox::new();
    let solved = |blocks: &str, text: &str| {
        sandbox
            .write("v.rhai", format!("mines(){blocks}"))
            .pipe("solve v.rhai --json", text)
            .json()
            .remove(0)
    };
    let sides = ".neighbors([[-1, 0], [0, 1], [1, 0], [0, -1]])";
    let numbers = solved(&format!("{sides}.pattern_clue(|m| m[0] + 2 * m[2])"), "...\n.*.\n...");
    assert_eq!(numbers["numbers"], json!([[0, 2, 0], [0, null, 0], [0, 1, 0]]));
    let texts =
        format!(r#"{sides}.pattern_clue(|m| if m[1] == 1 {{ "to #/" }} else {{ 100 * m[3] }})"#);
    assert_eq!(solved(&texts, ".*..")["numbers"], json!([["to #/", null, 100, 0]]));
    assert_eq!(
        solved(&texts, r#"{"mine_count": 1, "board": [["to #/", null, "?", null]]}"#)["layouts"],
        1
    );
    // Two pairs in a row of six, with a gap between them.
    let pairs = ".pattern([[0, 0], [0, 1], [0, -1]], |m| m[0] == 0 || m[1] + m[2] == 1)";
    assert_eq!(solved(pairs, "6x1x4\n??????")["layouts"], 3);
    // Only the last cell has no mine to its right.
    assert_eq!(solved(".pattern([[0, 1]], |m| m[0] == 1)", "3x1x2\n???")["status"], "none");
}

#[test]
fn a_rule_that_cannot_matter_gets_a_note() {
    let sandbox = Sandbox::new();
    sandbox.write("v.rhai", "mines().size(5).pattern([[0, 0]], |m| true)");
    assert!(
        sandbox.run("generate v.rhai --seed 1").ok().stderr.contains("found no board that needs")
    );
}

#[test]
fn a_question_mark_is_saved_and_outlasts_the_laying_of_the_mines() {
    let lines = [
        "new mines --seed 1",
        "unsure 1 1",
        "open 5 5",
        "undo",
        "save g.json",
        "restore g.json",
        "unsure 1 1",
    ];
    let replies = Sandbox::new().repl(&lines);
    assert_eq!((&replies[5]["unsure"], &replies[5]["mines_left"]), (&json!(["r1c1"]), &json!(10)));
    assert_eq!(replies[6]["unsure"], json!([]));
}
