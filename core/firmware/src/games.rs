//! The games of this firmware. Nothing else in it knows one from another.

use core::fmt;
use core::mem::MaybeUninit;

use gridlet_core::handheld::{AnyRound, OpenError, Round};
use gridlet_core::{Export, GameKind, Save, Workspace, parts};

/// Exports, one after another. `gridlet export NAME --format bin >> variants.bin` adds one to the menu.
static VARIANTS: &[u8] = include_bytes!("../variants.bin");

/// The most bytes of a save.
pub const SAVE_ROOM: usize = 1024;

const HAS_ALL_RULES: bool = cfg!(feature = "all-rules");
const PARTS: u32 = if HAS_ALL_RULES { parts::ALL } else { parts::GENERATOR };

type Player<'p> = &'p mut dyn FnMut(&mut dyn AnyRound);

struct Game {
    kind: GameKind,
    name: &'static str,
    open: fn(&'static [u8], Player<'_>) -> Result<(), OpenError>,
}

/// The game and its `$bytes` of workspace are on the stack only while it is played.
macro_rules! game {
    ($name:ident, $game:ident $(<$($capacity:literal),*>)?, $bytes:expr) => {{
        use gridlet_core::$name::*;
        type Played<'a> = $game<'a, $($($capacity),*)?>;
        Game {
            kind: kind::<Played<'_>>(),
            name: stringify!($name),
            open: |export, play| {
                let mut workspace = const { Workspace::<{ $bytes }>::new() };
                let mut place = MaybeUninit::uninit();
                play(Round::<Played<'_>, PARTS>::open(&mut place, export, (&mut workspace).into())?);
                Ok(())
            },
        }
    }};
}

const GAMES: &[Game] = &[
    #[cfg(feature = "nonogram")]
    game!(nonogram, Classic, LEAST_MEMORY),
    #[cfg(feature = "slide")]
    game!(slide, Slide<36>, 8192),
    #[cfg(feature = "sudoku")]
    game!(sudoku, Classic, if HAS_ALL_RULES { 9216 } else { LEAST_MEMORY }),
    #[cfg(feature = "mines")]
    game!(mines, Classic, 8192),
    #[cfg(feature = "gomoku")]
    game!(gomoku, Classic, 8704),
];

const fn kind<G: Save>() -> GameKind {
    assert!(G::MAX_SAVE <= SAVE_ROOM);
    G::KIND
}

/// A line of the menu.
#[derive(Clone, Copy)]
pub struct Entry {
    game: &'static Game,
    export: Export<'static>,
}

pub fn menu() -> impl Iterator<Item = Entry> {
    Export::all(VARIANTS).filter_map(|export| {
        GAMES.iter().find(|game| export.is_of(game.kind)).map(|game| Entry { game, export })
    })
}

impl Entry {
    pub fn name(&self) -> &'static str {
        self.export.name()
    }

    pub fn open(&self, play: Player<'_>) -> Result<(), OpenError> {
        (self.game.open)(self.export.bytes(), play)
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.game.name, self.name()) {
            (game, name) if game == name => f.write_str(game),
            (game, name) => write!(f, "{game}: {name}"),
        }
    }
}
