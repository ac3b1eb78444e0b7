//! The game that a manager describes, and the engine that plays it.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use gridlet_core::gomoku::{Level, MAX_SIDE, Move, Phase, Point, Rules};
use gridlet_core::{Arena, Budget, Cell, Game, Job, Player, Progress, Size};

use super::limits::{LEAST_TABLES, Limits};
use crate::games::gomoku::{Position, View, position, rules_of, think};
use crate::notation::size_within;
use crate::work::Work;

const MIN_SIDE: i64 = 5;
/// Steps between looks at the clock: about a tenth of a millisecond.
const SLICE: u32 = 50_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Brain,
    Opponent,
    Nobody,
}

#[derive(Default)]
pub struct Brain {
    size: Option<Size>,
    /// In the order that they were given.
    stones: Vec<(Cell, Owner)>,
    pub limits: Limits,
    /// The searches so far, by which each has a seed of its own.
    searches: u64,
    /// Holds the workspace from one move to the next.
    work: Work,
    /// The bytes that were wanted for it.
    wanted: usize,
}

impl Brain {
    pub fn start(&mut self, [width, height]: [i64; 2]) -> Result<()> {
        ensure!(width.min(height) >= MIN_SIDE, "each side must be from {MIN_SIDE} to {MAX_SIDE}");
        self.size = Some(size_within(width, height, MAX_SIDE)?);
        self.restart()
    }

    pub fn restart(&mut self) -> Result<()> {
        self.size()?;
        self.stones.clear();
        self.limits.left = self.limits.game;
        Ok(())
    }

    pub fn add(&mut self, point: [i64; 2], owner: Owner) -> Result<Cell> {
        let cell = self.cell(point)?;
        ensure!(self.stones.iter().all(|it| it.0 != cell), "{},{} is taken", point[0], point[1]);
        self.stones.push((cell, owner));
        Ok(cell)
    }

    pub fn take_back(&mut self, point: [i64; 2]) -> Result<()> {
        let cell = self.cell(point)?;
        let index = self.stones.iter().position(|stone| stone.0 == cell);
        self.stones.remove(index.context(format!("{},{} has no stone", point[0], point[1]))?);
        Ok(())
    }

    /// Replaces the position, unless one of the stones is at fault.
    pub fn set_up(&mut self, stones: &[([i64; 2], Owner)]) -> Result<()> {
        let former = std::mem::take(&mut self.stones);
        stones
            .iter()
            .try_for_each(|&(point, owner)| self.add(point, owner).map(drop))
            .inspect_err(|_| self.stones = former)
    }

    /// Chooses a move and makes it.
    pub fn play(&mut self, asked: Instant) -> Result<Cell> {
        let game = self.position()?;
        let m = self.think(game.view(), asked, self.limits.thinking_time())?;
        let cell = m.cell().context("there is no stone to place")?;
        self.stones.push((cell, Owner::Brain));
        self.limits.spend(asked.elapsed());
        Ok(cell)
    }

    /// The stones to add to a Swap2 opening. None are added if it is better to swap.
    pub fn open_swap2(&mut self, points: &[[i64; 2]], asked: Instant) -> Result<Vec<Cell>> {
        let mut game = position(self.rules(true)?, [], None)?;
        let mut cells = points.iter().map(|&point| self.cell(point)).collect::<Result<Vec<_>>>()?;
        for &cell in &cells {
            if game.view().phase() == Phase::FirstChoice {
                game.play(Move::Defer)?;
            }
            game.play(Move::Place(cell))?;
        }
        let (seat, time) = (game.view().seat_to_move(), self.limits.thinking_time());
        while game.view().seat_to_move() == seat && !game.status().is_over() {
            // A choice of colour leaves half of the time for the stone that may follow it.
            let share = if game.view().phase().is_choice() { time / 2 } else { time };
            let m = self.think(game.view(), asked, share)?;
            game.play(m)?;
            cells.extend(m.cell());
        }
        let mut owners = [Owner::Opponent; 2];
        owners[game.view().color_of(seat) as usize] = Owner::Brain;
        self.stones = cells.iter().copied().zip(owners.into_iter().cycle()).collect();
        self.limits.spend(asked.elapsed());
        Ok(cells.split_off(points.len()))
    }

    fn size(&self) -> Result<Size> {
        self.size.context("there is no board before START")
    }

    fn cell(&self, [x, y]: [i64; 2]) -> Result<Cell> {
        let size = self.size()?;
        let cell =
            y.try_into().ok().zip(x.try_into().ok()).map(|(row, column)| Cell::new(row, column));
        cell.filter(|&cell| size.contains(cell)).context(format!("{x},{y} is off the board"))
    }

    fn rules(&self, has_swap2: bool) -> Result<Rules<'static>> {
        let size = self.size()?;
        let rules = self.limits.rule.and_then(|code| rules_of(code, size, has_swap2));
        rules.context("the rule must be 0, 1, 4, 8 or 9")
    }

    /// The position with the brain to move. The protocol has no colours: the counts tell.
    fn position(&self) -> Result<Position> {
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
            position(rules, stones.iter().map(|&(cell, owner)| (cell, point(owner))), Some(colour))
        };
        // The last two stones are played if they can be, as the engine looks near them first.
        if let [earlier @ .., (own, Owner::Brain), (reply, Owner::Opponent)] = &self.stones[..]
            && let Ok(mut game) = set_up(earlier)
            && [own, reply].iter().all(|&&cell| game.play(Move::Place(cell)).is_ok())
        {
            return Ok(game);
        }
        set_up(&self.stones)
    }

    fn think(&mut self, view: View<'_>, asked: Instant, time: Duration) -> Result<Move> {
        self.searches += 1;
        let mut job = think::reply(view, Level::Expert, self.searches);
        job.settings().nodes = Some(self.limits.nodes.unwrap_or(u32::MAX));
        let scratch = job.settings().scratch(view.size());
        let wanted = scratch + self.limits.tables();
        if wanted != std::mem::replace(&mut self.wanted, wanted) {
            // The old memory goes first, so that both never count against the limit.
            self.work = Work::default();
        }
        let search = |mut arena: Arena<'_>| loop {
            if let Progress::Done(found) = job.step(view, arena.lend(), &mut Budget::new(SLICE)) {
                return found;
            }
            if asked.elapsed() >= time {
                job.stop();
            }
        };
        Ok(self.work.lend(scratch + LEAST_TABLES..=wanted, search)??.next)
    }
}
