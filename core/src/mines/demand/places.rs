//! Which cells a clue or an area looks at.

use super::{Demand, Place, Places, Rays, Tally};
use crate::mines::board::{BoardRules, Cells, Source};
use crate::mines::limit::Placement;
use crate::mines::rules::{Reading, flag};
use crate::mines::sets::Counts;
use crate::slices::Append;
use crate::{Budget, Cell, Offset};

impl<'a> BoardRules<'a> {
    /// What an area asks, or a clue that shows `shown`. `places` is room for those that it looks at.
    pub fn demand<'p>(&self, source: Source, shown: u8, places: &'p mut Places) -> Demand<'p>
    where
        'a: 'p,
    {
        places.clear();
        let (rules, anchor, mut cells) = (&self.rules, self.cell(source.cell()), Cells::new());
        let mut allowed = rules.counts_for(shown);
        let tally = match (source.limit().and_then(|limit| rules.limit(limit)), rules.extras()) {
            (Some(limit), _) if limit.placement() == Placement::Pattern => {
                for &[down, right] in limit.points() {
                    places.append(self.place_at(anchor, Offset::new(down as i8, right as i8)));
                }
                allowed = Counts { set: limit.counts(), base: 0 };
                Tally::Table(limit.table())
            }
            (Some(_), _) => {
                allowed =
                    Counts { set: self.members(source, &mut cells, &mut Budget::new(0)), base: 0 };
                cells.iter().for_each(|&cell| places.append(Place { cell, weight: 1 }));
                Tally::Sum
            }
            (None, extras) => match extras.reading {
                Reading::Sum => {
                    for &cell in self.neighbors(source.cell(), &mut cells) {
                        places.append(Place { cell, weight: self.weight(cell) as i8 });
                    }
                    Tally::Sum
                }
                Reading::Table => {
                    self.offsets_of(anchor).for_each(|it| places.append(self.place_at(anchor, it)));
                    Tally::Table(extras.table(rules, anchor))
                }
                Reading::Sight => {
                    self.offsets_of(anchor).for_each(|way| self.add_ray(anchor, way, places));
                    Tally::Sight(Rays::of(places))
                }
            },
        };
        Demand { places, tally, allowed }
    }

    /// The steps that it takes to work out `demand` and what is known of it.
    pub fn steps_per_demand(&self, demand: &Demand<'_>) -> u32 {
        10 + self.steps_per_look() + self.rules.limit_count() + 4 * demand.places.len() as u32
    }

    fn offsets_of(&self, clue: Cell) -> impl Iterator<Item = Offset> {
        let (all, entry) = (self.rules.offsets().enumerate(), self.rules.entry(clue));
        all.filter_map(move |(bit, offset)| self.rules.counts(entry, bit).then_some(offset))
    }

    fn place_at(&self, from: Cell, offset: Offset) -> Place {
        let cell =
            self.step(from, offset.down.into(), offset.right.into()).map(|it| self.index(it));
        cell.filter(|&cell| !self.is_hole(cell))
            .map_or(Place::default(), |cell| Place { cell, weight: 1 })
    }

    /// A ray ends at a hole or an edge or, where edges are joined, before it comes round.
    fn add_ray(&self, origin: Cell, way: Offset, places: &mut Places) {
        let mut from = origin;
        for weight in 1..=self.reach(way) as i8 {
            let next = self.place_at(from, way);
            from = self.cell(next.cell);
            if next.weight == 0 || from == origin {
                break;
            }
            places.append(Place { weight, ..next });
        }
    }

    /// The most cells along a ray.
    fn reach(&self, way: Offset) -> usize {
        let (width, height) = (self.size.width(), self.size.height());
        let along = |side: u8, by: i8, wrap: u8| {
            let steps = if self.rules.has(wrap) {
                Some(side - 1).filter(|_| by != 0)
            } else {
                (side - 1).checked_div(by.unsigned_abs())
            };
            steps.unwrap_or(u8::MAX)
        };
        along(height, way.down, flag::WRAP_VERTICALLY)
            .min(along(width, way.right, flag::WRAP_HORIZONTALLY))
            .into()
    }

    /// The most places that a clue looks at.
    pub fn most_places(&self) -> usize {
        let offsets = || self.rules.offsets();
        if self.rules.extras().reading != Reading::Sight {
            return offsets().count();
        }
        // Between two edges, opposite rays share one line.
        let is_second = |way: Offset| {
            !self.wraps() && way > way.reversed() && offsets().any(|it| it == way.reversed())
        };
        offsets().filter(|&way| !is_second(way)).map(|way| self.reach(way)).sum()
    }
}

/// See [`BoardRules::count`].
pub(in crate::mines) fn count(
    board: &BoardRules<'_>,
    index: u16,
    is_mine: &dyn Fn(u16) -> bool,
    cells: &mut Cells,
) -> i32 {
    let mut places = Places::new();
    let demand = board.demand(Source::clue(index), 0, &mut places);
    let mines = demand.filling(|cell| Some(is_mine(cell))).mines;
    let visible = demand.visible(mines);
    for (bit, place) in demand.places.iter().enumerate() {
        if place.weight != 0 && visible >> bit & 1 == 1 && place.cell != index {
            cells.append(place.cell);
        }
    }
    demand.count(mines)
}
