//! Cars in their lanes.

use bytemuck::{Pod, Zeroable};

use crate::Cell;
use crate::bits::Bits;
use crate::slices::Slice;
use crate::slide::{BLANK, Direction, Move, Rules, WALL};

/// A set of cells is one word, with a byte for each row.
pub(super) const MAX_SIDE: u8 = 8;
/// A position is one word, with three bits for each car.
pub(super) const MAX_CARS: usize = 21;
const PLACE_BITS: usize = 3;

/// How far along its lane each car stands. The target's place is in the lowest bits.
pub(super) type Position = u64;

/// A car and its lane: the stretch between walls, fences and gates that it can never leave.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Car {
    /// The bit of the lane's first cell, and the bits from one of its cells to the next.
    start: u8,
    stride: u8,
    length: u8,
    /// Its place at the far end.
    last: u8,
}

impl Car {
    /// The car of `length` whose `rear` looks right or down, and its place, if its lane has room.
    pub(super) fn on(
        rules: &Rules<'_>,
        rear: Move,
        length: u8,
        is_target: bool,
    ) -> Option<(Self, u8)> {
        let reach = |way| {
            let is_open = |cell| is_target || rules.barrier(cell, way).is_none();
            let onward = |&cell: &_| rules.step(cell, way).filter(|_| is_open(cell));
            core::iter::successors(onward(&rear.cell), onward).count() as u8
        };
        let (place, ahead) = (reach(rear.direction.reversed()), reach(rear.direction));
        let car = Self::standing(rear, length);
        let (start, last) =
            (car.start - place * car.stride, place + (ahead + 1).checked_sub(length)?);
        Some((Self { start, last, ..car }, place))
    }

    /// Such a car with no room to move.
    fn standing(Move { cell, direction }: Move, length: u8) -> Self {
        let stride = if direction.is_horizontal() { 1 } else { MAX_SIDE };
        Self { start: cell.row * MAX_SIDE + cell.column, stride, length, last: 0 }
    }

    /// The car that has `label` among `labels`, and its place, if it is straight and no single cell.
    fn labelled(
        rules: &Rules<'_>,
        labels: impl Iterator<Item = u16>,
        label: u16,
    ) -> Option<(Self, u8)> {
        let mut cells = rules.size().cells().zip(labels).filter(|it| it.1 == label).map(|it| it.0);
        let (rear, second) = (cells.next()?, cells.next()?);
        let direction = if rear.row == second.row { Direction::Right } else { Direction::Down };
        let (mut last, mut length) = (rear, 1);
        for cell in [second].into_iter().chain(cells) {
            (last, length) = (rules.step(last, direction).filter(|&it| it == cell)?, length + 1);
        }
        Self::on(rules, Move::new(rear, direction), length, rules.home(label).is_some())
    }

    #[inline(always)]
    fn bit(self, place: u8) -> u8 {
        (self.start + place * self.stride) % 64
    }

    #[inline]
    pub(super) fn cells(self, place: u8) -> u64 {
        let line = if self.stride == 1 { 0xFF } else { 0x0101_0101_0101_0101 };
        (line & u64::MAX >> ((64 - self.length * self.stride) % 64)) << self.bit(place)
    }
}

/// The cars of a layout, of which the first is the target.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Park {
    pub(super) position: Position,
    cars: [Car; MAX_CARS],
    count: u8,
    /// The target's place in the goal.
    exit: u8,
    padding: [u8; 2],
}

#[inline(always)]
fn place(position: Position, car: usize) -> u8 {
    (position >> (PLACE_BITS * car % 64)) as u8 % (1 << PLACE_BITS)
}

impl Park {
    /// The target alone, at its goal.
    pub(super) fn target(rules: &Rules<'_>) -> Option<Self> {
        let (car, exit) = Car::labelled(rules, rules.goal(), rules.pieces().next()?)?;
        let mut park = Self { exit, ..Self::default() };
        park.add(car, exit).then_some(park)
    }

    /// The target alone as it stands among `labels`, if that is in the lane of its goal.
    pub(super) fn read_target(rules: &Rules<'_>, labels: &[u16]) -> Option<Self> {
        let park = Self::target(rules)?;
        let (car, place) = Car::labelled(rules, labels.iter().copied(), rules.pieces().next()?)?;
        let is_in_lane = (car.start, car.stride) == (park.cars[0].start, park.cars[0].stride);
        is_in_lane.then_some(Self { position: place.into(), ..park })
    }

    /// Adds any other block of `labels` that starts on `cell`, and fails if that is no car.
    pub(super) fn read_car(
        &mut self,
        rules: &Rules<'_>,
        labels: &[u16],
        cell: usize,
    ) -> Option<()> {
        let label = labels.at(cell);
        if rules.home(label).is_some() || labels.span(0..cell).contains(&label) {
            return Some(());
        }
        let (car, place) = Car::labelled(rules, labels.iter().copied(), label)?;
        self.add(car, place).then_some(())
    }

    /// Writes the layout. The other cars are named from `A` on, in reading order.
    pub(super) fn write(&self, rules: &Rules<'_>, labels: &mut [u16]) {
        let (size, target) = (rules.size(), rules.pieces().next().unwrap_or_default());
        let mut names = (b'A'..=b'Z').map(u16::from).filter(|&name| name != target);
        for (label, wanted) in labels.iter_mut().zip(rules.goal()) {
            *label = if wanted == WALL { WALL } else { BLANK };
        }
        for bit in self.taken(self.position).ones() {
            self.each(self.position, |nth, car, place| {
                if usize::from(car.bit(place)) == bit {
                    let name = if nth == 0 { target } else { names.next().unwrap_or(target) };
                    car.cells(place)
                        .ones()
                        .for_each(|it| labels.put(size.index(cell_of(it as u8)), name));
                }
            });
        }
    }

    pub(super) fn len(&self) -> usize {
        self.count.into()
    }

    /// Adds `car` at `place`, if there is room.
    pub(super) fn add(&mut self, car: Car, place: u8) -> bool {
        let has_room = self.len() < MAX_CARS && self.taken(self.position) & car.cells(place) == 0;
        if has_room {
            self.cars.put(self.count, car);
            self.position |= u64::from(place) << (PLACE_BITS * self.len());
            self.count += 1;
        }
        has_room
    }

    /// Takes `car` out. The last one gets its number.
    pub(super) fn remove(&mut self, car: usize) {
        self.count -= 1;
        let (last, moved) = (self.len(), place(self.position, self.len()));
        self.cars.exchange(car, last);
        self.position ^= u64::from(place(self.position, car) ^ moved) << (PLACE_BITS * car);
        self.position &= (1 << (PLACE_BITS * last)) - 1;
    }

    /// The target's lane has so many places.
    pub(super) fn places(&self) -> usize {
        usize::from(self.cars[0].last) + 1
    }

    /// A quick look at a new car, before its lane is measured: whether it would stand clear of what
    /// is `taken`, and out of the target's lane, where it could only be useless or in the way.
    pub(super) fn may_take(&self, taken: u64, rear: Move, length: u8) -> bool {
        let (car, target) = (Car::standing(rear, length), self.cars[0]);
        let lane = Car { length: target.length + target.last, ..target }.cells(0);
        car.cells(0) & (taken | if car.stride == target.stride { lane } else { 0 }) == 0
    }

    pub(super) fn covered(&self) -> usize {
        self.taken(self.position).count_ones() as usize
    }

    /// How far the target is from its goal, if nothing is in its way.
    #[inline]
    pub(super) fn run_out(&self, position: Position, taken: u64) -> Option<u8> {
        let (target, from) = (self.cars[0], place(position, 0));
        let (first, steps) = (from.min(self.exit), from.abs_diff(self.exit));
        let swept = Car { length: target.length + steps, ..target }.cells(first);
        (taken & swept == target.cells(from)).then_some(steps)
    }

    /// The position after the target's next step toward its goal.
    pub(super) fn nearer(&self, position: Position) -> Position {
        if place(position, 0) < self.exit { position + 1 } else { position - 1 }
    }

    /// Hands `visit` each car's number, the car and its place. A chip has no quick shift by a
    /// variable, nor does it inline an iterator.
    #[inline(always)]
    fn each(&self, mut position: Position, mut visit: impl FnMut(usize, Car, u8)) {
        let mut nth = 0;
        while let Some(&car) = self.cars.get(nth).filter(|_| nth < self.len()) {
            visit(nth, car, place(position, 0));
            (nth, position) = (nth + 1, position >> PLACE_BITS);
        }
    }

    #[inline]
    pub(super) fn taken(&self, position: Position) -> u64 {
        let mut taken = 0;
        self.each(position, |_, car, place| taken |= car.cells(place));
        taken
    }

    /// Hands `visit` each position in which one car has moved by at most `reach` cells.
    #[inline]
    pub(super) fn moves(
        &self,
        position: Position,
        taken: u64,
        reach: u8,
        mut visit: impl FnMut(Position),
    ) {
        let rows = taken.to_le_bytes();
        let is_free =
            |car: Car, place| rows.at(car.bit(place) / 8) >> (car.bit(place) % 8) & 1 == 0;
        let can_reverse = |car, from: u8| (from > 0) & is_free(car, from.saturating_sub(1));
        let can_advance = |car: Car, from| (from < car.last) & is_free(car, from + car.length);
        // Most cars are stuck. The others are found without a branch that could be mispredicted.
        let (mut reversing, mut advancing) = (0_u32, 0_u32);
        self.each(position, |nth, car, place| {
            reversing |= u32::from(can_reverse(car, place)) << nth;
            advancing |= u32::from(can_advance(car, place)) << nth;
        });
        for (cars, is_forward) in [(reversing, false), (advancing, true)] {
            for nth in cars.ones() {
                let (car, step, mut next) =
                    (self.cars.at(nth), 1 << (PLACE_BITS * nth % 64), position);
                for left in (0..reach).rev() {
                    next = if is_forward { next + step } else { next - step };
                    visit(next);
                    let goes_on =
                        |at| if is_forward { can_advance(car, at) } else { can_reverse(car, at) };
                    if left == 0 || !goes_on(place(next, nth)) {
                        break;
                    }
                }
            }
        }
    }

    /// The step from the layout's own position to `next`.
    pub(super) fn step_to(&self, next: Position) -> Move {
        let nth = (self.position ^ next).trailing_zeros() as usize / PLACE_BITS;
        let car = self.cars.at(nth);
        let onward = if car.stride == 1 { Direction::Right } else { Direction::Down };
        let direction = if next > self.position { onward } else { onward.reversed() };
        Move::new(cell_of(car.bit(place(self.position, nth))), direction)
    }
}

const fn cell_of(bit: u8) -> Cell {
    Cell::new(bit / MAX_SIDE, bit % MAX_SIDE)
}
