//! The scored game of five wins.

use core::fmt;
use core::ops::RangeInclusive;

use super::{Move, Nonogram, Rules};
use crate::checksum::crc32;
use crate::tables::{TableReader, TableWriter};
use crate::{Cell, FormatError, Game, Size, Status};

const START: i32 = 500;
const MARK: i32 = 10;
const WIN_PER_SIDE: i32 = 50;
const SIDES: RangeInclusive<u8> = 3..=6;
const VERSION: u8 = 1;

/// The ledger of a challenge: rounds on boards of 3x3 to 6x6, until the fifth win.
///
/// It starts at 500 points. The first right mark in each cell earns 10, each wrong mark costs 10,
/// and a win earns 50 times the side. A cell that a hint has named earns nothing. The ledger stands
/// beside the game, so undo and restart take back marks but never what they earned or cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Challenge {
    score: i32,
    /// The cells of this round that can earn no more: they have paid, or were hinted.
    paid: u64,
    wins: u8,
    /// Whether a round is under way that has been neither won nor revealed.
    counting: bool,
}

impl Challenge {
    /// The wins that end a challenge.
    pub const WINS: u8 = 5;
    /// The length of [`to_bytes`](Self::to_bytes).
    pub const BYTES: usize = 19;

    /// A challenge before its first round.
    pub const fn new() -> Self {
        Self { score: START, paid: 0, wins: 0, counting: false }
    }

    /// Begins a round on a new puzzle of `size` under `rules`, giving up any round under way.
    ///
    /// # Errors
    ///
    /// If the challenge is over, the rules judge marks themselves, or the size is not a square from
    /// 3x3 to 6x6.
    pub fn begin_round(&mut self, rules: Rules<'_>, size: Size) -> Result<(), ChallengeError> {
        if self.is_over() {
            return Err(ChallengeError::Over);
        } else if rules.is_judged() {
            return Err(ChallengeError::Judged);
        } else if size.width() != size.height() || !SIDES.contains(&size.width()) {
            return Err(ChallengeError::Size(size));
        }
        (self.paid, self.counting) = (0, true);
        Ok(())
    }

    /// Scores `m`, which `game` has just accepted, and the win if it made one. A mark that its
    /// cell had already is no new mark, and neither earns nor costs.
    pub fn record<const CELLS: usize>(&mut self, game: &Nonogram<'_, CELLS>, m: Move) {
        if !self.counting || game.repeated.0 {
            return;
        }
        let size = game.puzzle().size();
        if let (Some(mark), Some(answer)) = (m.mark(), game.puzzle().answer(m.cell())) {
            let cell = bit(size, m.cell());
            if mark != answer {
                self.add(-MARK);
            } else if self.paid & cell == 0 {
                self.paid |= cell;
                self.add(MARK);
            }
        }
        if game.status() == Status::Won {
            self.add(WIN_PER_SIDE * i32::from(size.width()));
            self.wins += 1;
            self.counting = false;
        }
    }

    /// Notes that a hint has named `cells` of a board of `size`, as those of
    /// [`Hint::moves`](super::Hint::moves). They earn nothing in this round.
    pub fn record_hint(&mut self, size: Size, cells: impl IntoIterator<Item = Cell>) {
        self.paid = cells.into_iter().fold(self.paid, |paid, cell| paid | bit(size, cell));
    }

    /// Notes that the solution was shown: this round earns nothing more, and is no win.
    pub const fn reveal(&mut self) {
        self.counting = false;
    }

    /// The score so far.
    pub const fn score(&self) -> i32 {
        self.score
    }

    /// The rounds won so far.
    pub const fn wins(&self) -> u8 {
        self.wins
    }

    /// Whether marks still count in this round: it is neither won nor revealed.
    pub const fn is_counting(&self) -> bool {
        self.counting
    }

    /// Whether the score is final.
    pub const fn is_over(&self) -> bool {
        self.wins >= Self::WINS
    }

    /// The ledger as versioned, checksummed bytes.
    pub fn to_bytes(&self) -> [u8; Self::BYTES] {
        let mut bytes = [0; Self::BYTES];
        let mut writer = TableWriter::new(&mut bytes);
        writer.bytes(&[VERSION, self.wins, self.counting.into()]);
        writer.bytes(&self.score.to_le_bytes());
        writer.bytes(&self.paid.to_le_bytes());
        let checksum = crc32(&[writer.written()]);
        writer.bytes(&checksum);
        bytes
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    ///
    /// # Errors
    ///
    /// If the bytes are damaged, or from a newer release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        let mut reader = TableReader::new(bytes);
        let [version, wins, counting] = reader.array()?;
        if version > VERSION && version != u8::MAX {
            return Err(FormatError::Newer);
        }
        let score = i32::from_le_bytes(reader.array()?);
        let paid = u64::from_le_bytes(reader.array()?);
        let challenge = Self { score, paid, wins, counting: counting != 0 };
        let is_possible = wins < Self::WINS || (wins == Self::WINS && counting == 0);
        if !is_possible || !bytes.starts_with(&challenge.to_bytes()) {
            return Err(FormatError::Damaged);
        }
        Ok(challenge)
    }

    const fn add(&mut self, points: i32) {
        self.score = self.score.saturating_add(points);
    }
}

fn bit(size: Size, cell: Cell) -> u64 {
    1 << (size.index(cell) % 64)
}

impl Default for Challenge {
    fn default() -> Self {
        Self::new()
    }
}

/// Why a round of a [`Challenge`] cannot begin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ChallengeError {
    /// The challenge has had its five wins.
    Over,
    /// The rules have points or lives of their own.
    Judged,
    /// The size is not a square from 3x3 to 6x6.
    Size(Size),
}

impl fmt::Display for ChallengeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Over => f.write_str("the challenge is over"),
            Self::Judged => f.write_str("the challenge cannot be combined with points or lives"),
            Self::Size(size) => {
                write!(f, "a round of the challenge is 3x3, 4x4, 5x5 or 6x6, not {size}")
            }
        }
    }
}

impl core::error::Error for ChallengeError {}
