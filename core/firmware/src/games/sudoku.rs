//! Sudoku.

use gridlet_core::sudoku::{Classic, ClassicWorkspace, Generator, Hinter, Move, Options, Rules};
use gridlet_core::{Game, GameKind, random};

use super::{Cartridge, run};
use crate::console::{Words, print, print_cell, print_grid, print_number};

pub struct SudokuCartridge;

impl Cartridge for SudokuCartridge {
    const NAME: &str = "sudoku";
    const KIND: GameKind = GameKind::Sudoku;
    const HELP: &str = "set ROW COLUMN DIGIT, erase ROW COLUMN";
    const VARIANT: (&str, &[u8]) =
        ("anti-knight", include_bytes!("../../variants/anti-knight.bin"));

    type Game = Classic<'static>;
    type Workspace = ClassicWorkspace;
    const WORKSPACE: ClassicWorkspace = ClassicWorkspace::new();

    fn classic() -> Self::Game {
        Classic::default()
    }

    fn with_rules(tables: &'static [u8]) -> Option<Self::Game> {
        Classic::empty(Rules::from_tables(tables).ok()?).ok()
    }

    fn generate(game: &mut Self::Game, seed: u64, workspace: &mut ClassicWorkspace) -> Option<()> {
        let (rules, rng) = (game.rules(), random::seeded(seed));
        let puzzle = run(&mut Generator::new(rules, Options::default(), rng, workspace)).ok()?;
        *game = Classic::new(puzzle);
        Some(())
    }

    fn hint(game: &Self::Game, workspace: &mut ClassicWorkspace) -> Option<Move> {
        run(&mut Hinter::new(game.view(), workspace)).ok().map(|hint| hint.next)
    }

    fn parse(_game: &Self::Game, mut words: Words<'_>) -> Option<Move> {
        match words.word() {
            b"set" => Some(Move::Set(words.cell()?, words.number()?)),
            b"erase" => Some(Move::Erase(words.cell()?)),
            _ => None,
        }
    }

    fn print_move(_game: &Self::Game, m: Move) {
        if let Move::Set(cell, digit) = m {
            print("set");
            print_cell(cell);
            print_number(digit.into(), 2);
        } else if let Move::Erase(cell) = m {
            print("erase");
            print_cell(cell);
        }
    }

    fn draw(game: &Self::Game) {
        let view = game.view();
        print_grid(view.size(), |cell| match view.at(cell) {
            Some(digit) => print_number(digit.into(), 3),
            None => print("  ."),
        });
    }
}
