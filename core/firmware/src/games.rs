//! The games of this firmware. Nothing else in it knows one from another.

use gridlet_core::Playable;

use crate::console::Line;
use crate::play::play;

pub struct Entry {
    /// The game, and its variant.
    pub names: [&'static str; 2],
    /// Plays until `line` asks for another game, or to quit.
    pub play: fn(line: &mut Line, is_variant: bool, seed: u32),
}

/// A variant as `gridlet export NAME --format bin` wrote it, and what reads its tables.
pub struct Variant<G: Playable> {
    pub export: &'static [u8],
    pub read: fn(&'static [u8]) -> Option<G::Rules>,
}

/// `$bytes` of workspace are on the stack only while the game is played.
macro_rules! entry {
    ($game:ident, $bytes:expr, $variant:literal, $read:ident) => {{
        use gridlet_core::$game::{Classic, Rules};
        const VARIANT: Variant<Classic<'static>> = Variant {
            export: include_bytes!(concat!("../variants/", $variant, ".bin")),
            read: |tables| Rules::$read(tables).ok(),
        };
        Entry {
            names: [stringify!($game), $variant],
            play: |line, is_variant, seed| {
                play::<_, { $bytes }>(line, is_variant.then_some(VARIANT), seed)
            },
        }
    }};
}

pub const GAMES: &[Entry] = &[
    #[cfg(feature = "gomoku")]
    entry!(gomoku, gridlet_core::gomoku::LEAST_MEMORY, "connect-four", from_plain_tables),
    #[cfg(feature = "mines")]
    entry!(mines, gridlet_core::mines::LEAST_MEMORY, "knight", from_tables),
    #[cfg(feature = "nonogram")]
    entry!(nonogram, gridlet_core::nonogram::LEAST_MEMORY, "wide-gap", from_tables),
    #[cfg(feature = "slide")]
    entry!(slide, gridlet_core::slide::LEAST_MEMORY, "slide/torus", from_tables),
    #[cfg(feature = "sudoku")]
    entry!(sudoku, gridlet_core::sudoku::LEAST_MEMORY, "anti-knight", from_plain_tables),
];
