//! The fifteen puzzle.

use gridlet_core::slide::{
    BLANK, Classic, Direction, Generator, Move, Options, QuickHinter, QuickWorkspace, Rules, WALL,
};
use gridlet_core::{Game, GameKind, random};

use super::{Cartridge, run};
use crate::console::{Words, print, print_grid, print_number};

pub struct SlideCartridge;

impl Cartridge for SlideCartridge {
    const NAME: &str = "slide";
    const KIND: GameKind = GameKind::Slide;
    const HELP: &str = "up, down, left, right: the way that a tile goes";
    const VARIANT: (&str, &[u8]) =
        ("slide/torus", include_bytes!("../../variants/slide-torus.bin"));

    type Game = Classic<'static>;
    type Workspace = QuickWorkspace<16>;
    const WORKSPACE: Self::Workspace = QuickWorkspace::new();

    fn classic() -> Self::Game {
        Classic::default()
    }

    fn with_rules(tables: &'static [u8]) -> Option<Self::Game> {
        Classic::empty(Rules::from_tables(tables).ok()?).ok()
    }

    fn generate(game: &mut Self::Game, seed: u64, workspace: &mut Self::Workspace) -> Option<()> {
        let mut generator =
            Generator::new(game.rules(), Options::default(), random::seeded(seed), workspace);
        *game = Classic::new(run(&mut generator).ok()?);
        Some(())
    }

    /// A `Hinter` finds shorter solutions, for over 20 KB more of flash.
    fn hint(game: &Self::Game, workspace: &mut Self::Workspace) -> Option<Move> {
        run(&mut QuickHinter::new(game.view(), workspace)).ok().map(|hint| hint.next)
    }

    fn parse(game: &Self::Game, mut words: Words<'_>) -> Option<Move> {
        let word = words.word();
        let direction = Direction::ALL.into_iter().find(|way| way.name().as_bytes() == word)?;
        game.view().toward(direction).ok()
    }

    fn print_move(_: &Self::Game, m: Move) {
        print(m.direction.name());
    }

    fn draw(game: &Self::Game) {
        let view = game.view();
        print_grid(view.size(), |cell| match view.at(cell) {
            BLANK => print("  ."),
            WALL => print("  #"),
            tile => print_number(tile.into(), 3),
        });
        print("moves: ");
        print_number(view.moves(), 0);
        print("\n");
    }
}
