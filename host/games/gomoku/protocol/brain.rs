//! The game that a manager describes, and the engine that plays it.

use std::time::{Duration, Instant};

use gridlet_core::gomoku::{MAX_SIDE, Move, Phase, Point, Puzzle, Rules, RulesBuilder};
use gridlet_core::random::{self, Rng, XorShiftRng};
use gridlet_core::{Arena, Budget, Cell, Game, Job, Player, Progress, Size};

use super::limits::{LEAST_TABLES, Limits};
use crate::games::gomoku::{Position, View, think};
use crate::games::intern;
use crate::work::Work;

const MIN_SIDE: u8 = 5;
/// Steps between looks at the clock: about a tenth of a millisecond.
const SLICE: u32 = 50_000;

/// The rules that a value of `INFO rule` stands for: freestyle, standard, renju, and caro with and
/// without overlines.
pub fn rules_of(code: i64, size: Size, has_swap2: bool) -> Option<Rules<'static>> {
    let mut buffer = [0; Rules::MAX_TABLES];
    let builder = RulesBuilder::new(&mut buffer).size(size);
    let builder = match code {
        0 => builder,
        1 => builder.wins(|run| run.length == 5),
        4 => builder.renju(),
        8 => builder.wins(|run| run.length > 5 || (run.length == 5 && run.blocked < 2)),
        9 => builder.wins(|run| run.length == 5 && run.blocked < 2),
        _ => return None,
    };
    let rules = if has_swap2 { builder.swap2() } else { builder }.finish().ok()?;
    Rules::from_tables(intern(rules.tables())).ok()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Brain,
    Opponent,
    Nobody,
}

pub struct Brain {
    size: Option<Size>,
    rule: String,
    /// In the order that they were given.
    stones: Vec<(Cell, Owner)>,
    limits: Limits,
    rng: XorShiftRng,
    /// Holds the workspace from one move to the next.
    work: Work,
    /// The bytes that were wanted for it.
    wanted: usize,
}

impl Default for Brain {
    fn default() -> Self {
        let (stones, limits, work, wanted) = Default::default();
        Self {
            size: None,
            rule: "0".to_owned(),
            stones,
            limits,
            rng: random::seeded(0),
            work,
            wanted,
        }
    }
}

impl Brain {
    /// Takes a setting. One that is impossible is reported when a move is next asked for.
    pub fn inform(&mut self, key: &str, value: &str) {
        let number =
            value.parse::<i128>().ok().map(|number| number.clamp(0, i64::MAX.into()) as u64);
        let unless_zero = number.filter(|&number| number > 0);
        match (key, number) {
            ("rule", _) => value.clone_into(&mut self.rule),
            ("timeout_turn", Some(turn)) => self.limits.turn = turn,
            ("timeout_match", Some(_)) => {
                (self.limits.game, self.limits.left) = (unless_zero, unless_zero)
            }
            ("time_left", Some(_)) => self.limits.left = number,
            ("max_memory", Some(_)) => self.limits.bytes = unless_zero,
            ("max_node", Some(_)) => {
                self.limits.nodes = unless_zero.and_then(|nodes| nodes.try_into().ok())
            }
            _ => {}
        }
    }

    pub fn start(&mut self, width: i64, height: i64) -> Result<(), String> {
        let side =
            |side| u8::try_from(side).ok().filter(|side| (MIN_SIDE..=MAX_SIDE).contains(side));
        let size =
            side(width).zip(side(height)).and_then(|(width, height)| Size::new(width, height));
        self.size = Some(size.ok_or(format!("each side must be from {MIN_SIDE} to {MAX_SIDE}"))?);
        self.restart()
    }

    pub fn restart(&mut self) -> Result<(), String> {
        self.size()?;
        self.stones.clear();
        self.limits.left = self.limits.game;
        Ok(())
    }

    pub fn add(&mut self, point: [i64; 2], owner: Owner) -> Result<Cell, String> {
        let cell = self.cell(point)?;
        if self.stones.iter().any(|stone| stone.0 == cell) {
            return Err(format!("{},{} is taken", point[0], point[1]));
        }
        self.stones.push((cell, owner));
        Ok(cell)
    }

    pub fn take_back(&mut self, point: [i64; 2]) -> Result<(), String> {
        let cell = self.cell(point)?;
        let index = self.stones.iter().position(|stone| stone.0 == cell);
        self.stones.remove(index.ok_or(format!("{},{} has no stone", point[0], point[1]))?);
        Ok(())
    }

    /// Replaces the position, unless one of the stones is at fault.
    pub fn set_up(
        &mut self,
        mut stones: impl Iterator<Item = Result<([i64; 2], Owner), String>>,
    ) -> Result<(), String> {
        let former = std::mem::take(&mut self.stones);
        stones
            .try_for_each(|stone| stone.and_then(|(point, owner)| self.add(point, owner)).map(drop))
            .inspect_err(|_| self.stones = former)
    }

    /// Chooses a move and makes it.
    pub fn play(&mut self, asked: Instant) -> Result<Cell, String> {
        let game = self.position()?;
        let m = self.think(game.view(), asked, self.limits.thinking_time())?;
        let Move::Place(cell) = m else { return Err("there is no stone to place".to_owned()) };
        self.stones.push((cell, Owner::Brain));
        self.limits.spend(asked.elapsed());
        Ok(cell)
    }

    /// The stones to add to a Swap2 opening. None are added if it is better to swap.
    pub fn open_swap2(&mut self, points: &[[i64; 2]], asked: Instant) -> Result<Vec<Cell>, String> {
        let mut game = Position::new(Puzzle::new(self.rules(true)?).map_err(text)?);
        let mut cells =
            points.iter().map(|&point| self.cell(point)).collect::<Result<Vec<_>, _>>()?;
        for &cell in &cells {
            if game.view().phase() == Phase::FirstChoice {
                game.play(Move::Defer).map_err(text)?;
            }
            game.play(Move::Place(cell)).map_err(text)?;
        }
        let (seat, time) = (game.view().seat_to_move(), self.limits.thinking_time());
        while game.view().seat_to_move() == seat && !game.status().is_over() {
            // A choice of colour leaves half of the time for the stone that may follow it.
            let share = if game.view().phase().is_choice() { time / 2 } else { time };
            let m = self.think(game.view(), asked, share)?;
            game.play(m).map_err(text)?;
            cells.extend(m.cell());
        }
        let owner = |colour| {
            if game.view().seat_of(colour) == seat { Owner::Brain } else { Owner::Opponent }
        };
        let owners = [Player::Black, Player::White].map(owner).into_iter().cycle();
        self.stones = cells.iter().copied().zip(owners).collect();
        self.limits.spend(asked.elapsed());
        Ok(cells.split_off(points.len()))
    }

    fn size(&self) -> Result<Size, String> {
        self.size.ok_or_else(|| "there is no board before START".to_owned())
    }

    fn cell(&self, [x, y]: [i64; 2]) -> Result<Cell, String> {
        let size = self.size()?;
        let cell =
            y.try_into().ok().zip(x.try_into().ok()).map(|(row, column)| Cell::new(row, column));
        cell.filter(|&cell| size.contains(cell)).ok_or(format!("{x},{y} is off the board"))
    }

    fn rules(&self, has_swap2: bool) -> Result<Rules<'static>, String> {
        let size = self.size()?;
        let rules = self.rule.parse().ok().and_then(|code| rules_of(code, size, has_swap2));
        rules.ok_or_else(|| "the rule must be 0, 1, 4, 8 or 9".to_owned())
    }

    /// The position with the brain to move. The protocol has no colours: the counts tell.
    fn position(&self) -> Result<Position, String> {
        let rules = self.rules(false)?;
        let count = |owner| self.stones.iter().filter(|stone| stone.1 == owner).count();
        let is_behind = count(Owner::Brain) < count(Owner::Opponent);
        let colour = if is_behind { Player::White } else { Player::Black };
        let point = |owner| match owner {
            Owner::Brain => colour.into(),
            Owner::Opponent => colour.opponent().into(),
            Owner::Nobody => Point::Blocked,
        };
        let set_up = |stones: &[(Cell, Owner)]| {
            let stones = stones.iter().map(|&(cell, owner)| (cell, point(owner)));
            Puzzle::with_stones(rules, stones, Some(colour)).map(Position::new)
        };
        // The last two stones are played if they can be, as the engine looks near them first.
        if let [earlier @ .., (own, Owner::Brain), (reply, Owner::Opponent)] = &self.stones[..]
            && let Ok(mut game) = set_up(earlier)
            && [own, reply].iter().all(|&&cell| game.play(Move::Place(cell)).is_ok())
        {
            return Ok(game);
        }
        set_up(&self.stones).map_err(text)
    }

    fn think(&mut self, view: View<'_>, asked: Instant, time: Duration) -> Result<Move, String> {
        let mut job = think::reply(view, self.rng.next_u32());
        job.settings().nodes = Some(self.limits.nodes.unwrap_or(u32::MAX));
        let scratch = job.settings().scratch(view.size());
        let wanted = scratch + self.limits.tables();
        if wanted != std::mem::replace(&mut self.wanted, wanted) {
            // The old memory goes first, so that both never count against the limit.
            self.work = Work::default();
        }
        let search = |mut arena: Arena<'_>| loop {
            if let Progress::Done(found) = job.step(view, arena.lend(), &mut Budget::new(SLICE)) {
                return found.map(|hint| hint.next).map_err(text);
            }
            // However little time there is, one iteration is finished, so that no five is overlooked.
            if asked.elapsed() >= time && job.so_far(view).depth > 1 {
                return Ok(job.so_far(view).next);
            }
        };
        self.work.lend(scratch + LEAST_TABLES..=wanted, search).map_err(text)?
    }
}

fn text(error: impl ToString) -> String {
    error.to_string()
}
