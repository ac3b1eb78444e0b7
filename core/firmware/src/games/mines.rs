//! Minesweeper on the expert board. The cell marked `o` starts a game that needs no guess.

use gridlet_core::mines::{Classic, Hinter, Minelayer, Move, Options, Rules, Tile, Workspace};
use gridlet_core::{Cell, Game, GameKind, Size, random};

use super::{Cartridge, run};
use crate::console::{Words, print, print_cell, print_grid, print_number};

pub struct MinesCartridge;

impl Cartridge for MinesCartridge {
    const NAME: &str = "mines";
    const KIND: GameKind = GameKind::Mines;
    const HELP: &str = "open, flag or chord ROW COLUMN";
    const VARIANT: (&str, &[u8]) = ("knight", include_bytes!("../../variants/knight.bin"));

    type Game = Classic<'static>;
    type Workspace = [u32; Workspace::words(Size::of::<30, 16>())];
    const WORKSPACE: Self::Workspace = [0; _];

    fn classic() -> Self::Game {
        Classic::default()
    }

    fn with_rules(tables: &'static [u8]) -> Option<Self::Game> {
        Rules::from_tables(tables).ok().map(Classic::empty)
    }

    fn generate(game: &mut Self::Game, seed: u64, workspace: &mut Self::Workspace) -> Option<()> {
        let rules = game.rules();
        let size = rules.usual_size();
        let centre = Cell::new(size.height() / 2, size.width() / 2);
        let usual = Options::new(size, rules.usual_mines(), centre);
        let options = if rules == Rules::CLASSIC { Options::default() } else { usual };
        run(&mut Minelayer::new(game, options, random::seeded(seed), Workspace::new(workspace)))
            .ok()
    }

    fn hint(game: &Self::Game, workspace: &mut Self::Workspace) -> Option<Move> {
        Some(run(&mut Hinter::new(game.view(), Workspace::new(workspace))).ok()?.next)
    }

    fn parse(_: &Self::Game, mut words: Words<'_>) -> Option<Move> {
        let kind = match words.word() {
            b"open" => Move::Open,
            b"flag" => Move::Flag,
            b"chord" => Move::Chord,
            _ => return None,
        };
        words.cell().map(kind)
    }

    fn print_move(_: &Self::Game, m: Move) {
        print(match m {
            Move::Flag(_) => "flag",
            Move::Chord(_) => "chord",
            _ => "open",
        });
        print_cell(m.cell());
    }

    fn draw(game: &Self::Game) {
        let view = game.view();
        print_grid(view.size(), |cell| match view.at(cell) {
            Tile::Open(0) => print("  ."),
            Tile::Open(shown) => print_number(shown.into(), 3),
            Tile::Covered if view.start() == Some(cell) => print("  o"),
            Tile::Covered => print("  #"),
            Tile::Flagged | Tile::WrongFlag => print("  F"),
            Tile::Mine | Tile::Exploded => print("  *"),
            _ => print("   "),
        });
    }
}
