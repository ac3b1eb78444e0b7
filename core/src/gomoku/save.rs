//! A game as bits: the puzzle and the position at two bits a point, then the state as bytes.

use super::game::State;
use super::goban::{Goban, Line};
use super::puzzle::set_up;
use super::{Gomoku, Phase, Point, Turn};
use crate::save::{BitReader, BitWriter, Pack};
use crate::slices::Slice;
use crate::{Cell, FormatError, GameKind, Player, Size};

/// The bytes of the state, with the puzzle's side to move.
const STATE: usize = 16;
/// In place of a cell that there is not.
const NOWHERE: Cell = Cell::new(u8::MAX, u8::MAX);
const PHASES_BY_CODE: [Phase; 5] =
    [Phase::Play, Phase::FirstThree, Phase::FirstChoice, Phase::TwoMore, Phase::LastChoice];

impl<const POINTS: usize> Pack for Gomoku<'_, POINTS> {
    const KIND: GameKind = GameKind::Gomoku;
    const MAX_BITS: usize = 4 * POINTS + 8 * STATE;

    fn tables(&self) -> &[u8] {
        self.rules().tables()
    }

    fn pack(&self, writer: &mut BitWriter<'_>) {
        for index in 0..self.rules().size().area() {
            writer
                .write(self.puzzle.points.at(index) as u8 | (self.points.at(index) as u8) << 2, 4);
        }
        for &byte in &encode(&self.state, self.puzzle.state.turn.player) {
            writer.write(byte, 8);
        }
    }

    fn unpack(&mut self, reader: &mut BitReader<'_>) -> Result<(), FormatError> {
        let (rules, mut bytes) = (self.rules(), [0; STATE]);
        for index in 0..rules.size().area() {
            let codes = reader.read(4)? as u8;
            let (first, now) = (Point::from_code(codes), Point::from_code(codes >> 2));
            if (first == Point::Blocked) != (now == Point::Blocked) {
                return Err(FormatError::Damaged);
            }
            self.puzzle.points.put(index, first);
            self.points.put(index, now);
        }
        for byte in &mut bytes {
            *byte = reader.read(8)? as u8;
        }
        let (state, to_move) = decode(&bytes, rules.size()).ok_or(FormatError::Damaged)?;
        self.state = state;
        self.state.settle(&Goban::new(&rules, &self.points));
        let start = set_up(rules, &mut self.puzzle.points, Some(to_move));
        self.puzzle.state = start.or(Err(FormatError::Damaged))?;
        if state.turn.stones_left(&rules) > 0 { Ok(()) } else { Err(FormatError::Damaged) }
    }
}

fn encode(state: &State, starter: Player) -> [u8; STATE] {
    let State { turn, phase, first_seat, recent, winner, line, status: _ } = *state;
    let players = starter as u8
        | (turn.player as u8) << 1
        | (first_seat as u8) << 2
        | winner.map_or(0, |winner| 16 | (winner as u8) << 3);
    let line = line.unwrap_or(Line { start: NOWHERE, path: 0, length: 0 });
    let (last, earlier) = (recent[0].unwrap_or(NOWHERE), recent[1].unwrap_or(NOWHERE));
    let [placed, black, white] = [turn.placed, turn.captured[0], turn.captured[1]];
    #[rustfmt::skip]
    let bytes = [
        players, phase as u8 | turn.used << 4,
        placed as u8, (placed >> 8) as u8, black as u8, (black >> 8) as u8, white as u8, (white >> 8) as u8,
        last.row, last.column, earlier.row, earlier.column,
        line.start.row, line.start.column, line.path, line.length,
    ];
    bytes
}

fn decode(bytes: &[u8; STATE], size: Size) -> Option<(State, Player)> {
    let player = |bit: u8| if bytes[0] >> bit & 1 == 0 { Player::Black } else { Player::White };
    let number = |at: usize| u16::from_le_bytes([bytes.at(at), bytes.at(at + 1)]);
    let cell = |at: usize| {
        Some(Cell::new(bytes.at(at), bytes.at(at + 1))).filter(|&cell| size.contains(cell))
    };
    let state = State {
        turn: Turn {
            player: player(1),
            used: bytes[1] >> 4,
            placed: number(2),
            captured: [number(4), number(6)],
        },
        phase: *PHASES_BY_CODE.get(usize::from(bytes[1] & 15))?,
        first_seat: player(2),
        recent: [cell(8), cell(10)],
        winner: (bytes[0] & 16 != 0).then_some(player(3)),
        line: cell(12).map(|start| Line { start, path: bytes[14], length: bytes[15] }),
        ..State::START
    };
    Some((state, player(0)))
}
