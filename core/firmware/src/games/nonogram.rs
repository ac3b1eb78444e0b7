//! Nonogram, 15x15 in black and white.

use gridlet_core::nonogram::{Classic, ClassicWorkspace, Hinter, Line, Move, Options, Rules};
use gridlet_core::{Game, GameKind, random};

use super::{Cartridge, run};
use crate::console::{Words, print, print_cell, print_grid, print_number};

pub struct NonogramCartridge;

impl Cartridge for NonogramCartridge {
    const NAME: &str = "nonogram";
    const KIND: GameKind = GameKind::Nonogram;
    const HELP: &str = "fill ROW COLUMN, cross ROW COLUMN, erase ROW COLUMN";
    const VARIANT: (&str, &[u8]) = ("wide-gap", include_bytes!("../../variants/wide-gap.bin"));

    type Game = Classic<'static>;
    type Workspace = ClassicWorkspace;
    const WORKSPACE: Self::Workspace = ClassicWorkspace::new();

    fn classic() -> Self::Game {
        Classic::default()
    }

    fn with_rules(tables: &'static [u8]) -> Option<Self::Game> {
        Rules::from_tables(tables).ok().map(Classic::empty)
    }

    fn generate(game: &mut Self::Game, seed: u64, workspace: &mut Self::Workspace) -> Option<()> {
        run(&mut game.generate(Options::default(), random::seeded(seed), workspace)).ok()
    }

    fn hint(game: &Self::Game, workspace: &mut Self::Workspace) -> Option<Move> {
        run(&mut Hinter::new(game.view(), workspace)).ok().map(|hint| hint.next)
    }

    fn parse(_: &Self::Game, mut words: Words<'_>) -> Option<Move> {
        match words.word() {
            b"fill" => Some(Move::Fill(words.cell()?, 1)),
            b"cross" => Some(Move::Cross(words.cell()?)),
            b"erase" => Some(Move::Erase(words.cell()?)),
            _ => None,
        }
    }

    fn print_move(_: &Self::Game, m: Move) {
        print(match m.mark() {
            None => "erase",
            Some(0) => "cross",
            Some(_) => "fill",
        });
        print_cell(m.cell());
    }

    fn draw(game: &Self::Game) {
        let view = game.view();
        let print_clue = |line| {
            for run in view.clues().runs(line) {
                match run.length() {
                    Some(length) => print_number(length.into(), 3),
                    None => print("  ?"),
                }
            }
        };
        print_grid(view.size(), |cell| {
            print(match view.at(cell) {
                None => "  .",
                Some(0) => "  x",
                Some(_) => "  #",
            });
            if cell.column + 1 == view.size().width() {
                print("  |");
                print_clue(Line::Row(cell.row));
            }
        });
        for column in 0..view.size().width() {
            print("column");
            print_number(u32::from(column) + 1, 3);
            print(":");
            print_clue(Line::Column(column));
            print("\n");
        }
    }
}
