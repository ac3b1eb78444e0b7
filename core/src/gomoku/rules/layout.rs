//! Where things are in the tables.

pub const VERSION: usize = 0;
pub const WIDTH: usize = 1;
pub const HEIGHT: usize = 2;
pub const FLAGS: usize = 3;
pub const FIRST_TURN: usize = 4;
pub const LATER_TURNS: usize = 5;
/// Bit `n` is set if a row of `n` stones can be captured.
pub const CAPTURE_LENGTHS: usize = 6;
pub const CAPTURE_GOAL: usize = 7;
/// The least and greatest distance from the centre, for each of the first stones.
pub const RINGS: usize = 8;
/// A 32-bit set of lengths for each player, direction and number of blocked ends.
pub const WINS: usize = 16;
pub const RUN_TABLE: usize = 2 * 4 * 3 * 4;
pub const LOSES: usize = WINS + RUN_TABLE;
/// Pairs of bytes follow the header: the row and the column of a blocked point, or a point of a
/// figure. From the second version on, the last pair holds more options.
pub const HEADER: usize = LOSES + RUN_TABLE;

pub const GRAVITY: u8 = 1;
pub const WRAP: u8 = 2;
pub const RENJU: u8 = 4;
pub const SWAP2: u8 = 8;

pub const HEXAGONAL: u16 = 1;
/// Under [`WRAP`], the left and right edges, or the top and bottom ones, stay apart.
pub const OPEN_SIDES: u16 = 1 << 1;
pub const OPEN_ENDS: u16 = 1 << 2;
pub const NO_DOUBLE_THREE: u16 = 1 << 3;
pub const ONE_COLOR: u16 = 1 << 4;
pub const EITHER_COLOR: u16 = 1 << 5;
pub const FULL_BOARD_BLACK: u16 = 1 << 6;
pub const FULL_BOARD_WHITE: u16 = 1 << 7;
pub const FIGURES: u16 = 1 << 8;

/// The bits in the first byte of a figure's point. The second byte is its signed column.
pub const FIGURE: u8 = 1 << 7;
pub const FIGURE_STARTS: u8 = 1 << 6;
pub const FIGURE_LOSES: u8 = 1 << 5;
pub const FIGURE_DOWN: u8 = FIGURE_LOSES - 1;

/// Rules that have none of the later options are written as the first version.
pub const FIRST_VERSION: u8 = 1;
pub const CURRENT_VERSION: u8 = 2;
/// How many of the first stones can be tied to a distance from the centre.
pub const RINGED_STONES: usize = 4;

/// Freestyle: five or more in a row, on 15x15.
#[expect(clippy::indexing_slicing, reason = "evaluated when compiling")]
pub static FREESTYLE: [u8; HEADER] = {
    let mut tables = [0; HEADER];
    tables[VERSION] = FIRST_VERSION;
    tables[WIDTH] = 15;
    tables[HEIGHT] = 15;
    tables[FIRST_TURN] = 1;
    tables[LATER_TURNS] = 1;
    let mut stone = 0;
    while stone < RINGED_STONES {
        tables[RINGS + 2 * stone + 1] = u8::MAX;
        stone += 1;
    }
    let mut byte = 0;
    while byte < RUN_TABLE {
        tables[WINS + byte] = (u32::MAX << 5).to_le_bytes()[byte % 4];
        byte += 1;
    }
    tables
};
