//! The game that a manager describes, and the engine that plays it.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use gridlet_core::gomoku::{Choice, MAX_SIDE, Move, Phase, Point, Rules, Settings, Thinking};
use gridlet_core::{Arena, Budget, Cell, Game, Job, Player, Progress, Size};

use super::limits::{LEAST_TABLES, Limits};
use super::lines::Stops;
use crate::games::gomoku::{POINTS, Position, View, answer, position, rules_of};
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

pub struct Brain<'a> {
    size: Option<Size>,
    /// In the order that they were given.
    stones: Vec<(Cell, Owner)>,
    /// The points that it is not to play next.
    pub blocked: Vec<Cell>,
    /// Whether the last thing to change the board was its own move.
    has_moved: bool,
    /// Whether the next search starts without what earlier ones found.
    pub forgets: bool,
    pub limits: Limits,
    stops: &'a Stops,
    /// The searches so far, by which each has a seed of its own.
    searches: u32,
    /// Holds the workspace from one move to the next.
    work: Work,
    /// The bytes that were wanted for it.
    wanted: usize,
}

impl<'a> Brain<'a> {
    pub fn new(stops: &'a Stops) -> Self {
        let (size, stones, blocked, has_moved, forgets, limits, searches, work, wanted) =
            Default::default();
        Self { size, stones, blocked, has_moved, forgets, limits, stops, searches, work, wanted }
    }

    pub fn start(&mut self, [width, height]: [i64; 2]) -> Result<()> {
        let fits = |side| (MIN_SIDE..=MAX_SIDE.into()).contains(&side);
        ensure!(fits(width) && fits(height), "each side must be from {MIN_SIDE} to {MAX_SIDE}");
        self.size = Some(size_within(width, height, MAX_SIDE)?);
        self.set_up(&[])
    }

    pub fn restart(&mut self) -> Result<()> {
        self.size()?;
        self.set_up(&[])?;
        self.limits.left = self.limits.game;
        Ok(())
    }

    pub fn add(&mut self, point: [i64; 2], owner: Owner) -> Result<Cell> {
        let cell = self.cell(point)?;
        ensure!(self.stones.iter().all(|it| it.0 != cell), "{},{} is taken", point[0], point[1]);
        self.stones.push((cell, owner));
        self.has_moved = owner == Owner::Brain;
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
        let added = stones.iter().try_for_each(|&(point, owner)| self.add(point, owner).map(drop));
        self.has_moved = false;
        added.inspect_err(|_| self.stones = former)
    }

    /// The stones on the board, in their order.
    pub fn points(&self) -> Vec<[i64; 2]> {
        self.stones.iter().map(|(cell, _)| [cell.column.into(), cell.row.into()]).collect()
    }

    /// Ranks at least one move and at most `count`, in equal shares of the time, and makes the best.
    pub fn play_best_of(&mut self, count: usize, asked: Instant) -> Result<Vec<(Cell, Choice)>> {
        let (game, time) = (self.position()?, self.limits.thinking_time());
        let (mut excluded, mut ranked) = (self.blocked.clone(), Vec::new());
        for place in 1..=count as u32 {
            let choice = self.think(game.view(), &excluded, asked, time / count as u32 * place)?;
            let cell = choice.next.cell().context("there is no stone to place")?;
            if ranked.is_empty() || !excluded.contains(&cell) {
                ranked.push((cell, choice));
                excluded.push(cell);
            }
        }
        self.stones.push((ranked[0].0, Owner::Brain));
        self.has_moved = true;
        self.limits.spend(asked.elapsed());
        Ok(ranked)
    }

    /// The points that black may not play, whoever is to move.
    pub fn forbidden(&self) -> Result<Vec<Cell>> {
        let game = self.with_stones(&self.stones, self.color(self.has_moved), Player::Black)?;
        Ok(answer::forbidden(&game.view()))
    }

    /// Whether it would be black after these stones of a Swap2 opening.
    pub fn takes_black(&mut self, points: &[[i64; 2]], asked: Instant) -> Result<bool> {
        let (game, time) = (self.opening(points)?.0, self.limits.thinking_time());
        Ok(self.think(game.view(), &[], asked, time)?.next == Move::Take(Player::Black))
    }

    fn opening(&self, points: &[[i64; 2]]) -> Result<(Position, Vec<Cell>)> {
        let mut game = position(self.rules(true)?, [], None)?;
        let cells = points.iter().map(|&point| self.cell(point)).collect::<Result<Vec<_>>>()?;
        for &cell in &cells {
            if game.view().phase() == Phase::FirstChoice {
                game.play(Move::Defer)?;
            }
            game.play(Move::Place(cell))?;
        }
        Ok((game, cells))
    }

    /// The stones to add to a Swap2 opening. None are added if it is better to swap.
    pub fn open_swap2(&mut self, points: &[[i64; 2]], asked: Instant) -> Result<Vec<Cell>> {
        let (mut game, mut cells) = self.opening(points)?;
        let (seat, time) = (game.view().seat_to_move(), self.limits.thinking_time());
        while game.view().seat_to_move() == seat && !game.status().is_over() {
            // A choice of colour leaves half of the time for the stone that may follow it.
            let share = if game.view().phase().is_choice() { time / 2 } else { time };
            let m = self.think(game.view(), &[], asked, share)?.next;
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

    pub fn cell(&self, [x, y]: [i64; 2]) -> Result<Cell> {
        let size = self.size()?;
        let cell =
            y.try_into().ok().zip(x.try_into().ok()).map(|(row, column)| Cell::new(row, column));
        cell.filter(|&cell| size.contains(cell)).context(format!("{x},{y} is off the board"))
    }

    fn rules(&self, has_swap2: bool) -> Result<Rules<'static>> {
        let size = self.size()?;
        // Yixin-Board's number for renju is Gomocup's for a continuous game, which is not played.
        let code = self.limits.rule.map(|code| if code == 2 { 4 } else { code });
        let rules = code.and_then(|code| rules_of(code, size, has_swap2));
        rules.context("the rule must be 0, 1, 2, 4, 8 or 9")
    }

    /// The brain's colour, before its move or after it. The protocol has none: the counts tell.
    fn color(&self, has_moved: bool) -> Player {
        let count = |owner| self.stones.iter().filter(|stone| stone.1 == owner).count();
        let is_behind = count(Owner::Brain) < count(Owner::Opponent) + usize::from(has_moved);
        if is_behind { Player::White } else { Player::Black }
    }

    fn with_stones(
        &self,
        stones: &[(Cell, Owner)],
        own: Player,
        to_move: Player,
    ) -> Result<Position> {
        let point = |owner| match owner {
            Owner::Brain => own.into(),
            Owner::Opponent => own.opponent().into(),
            Owner::Nobody => Point::Blocked,
        };
        position(
            self.rules(false)?,
            stones.iter().map(|&(cell, owner)| (cell, point(owner))),
            Some(to_move),
        )
    }

    /// The position with the brain to move.
    fn position(&self) -> Result<Position> {
        let set_up = |stones| self.with_stones(stones, self.color(false), self.color(false));
        // The last two stones are played if they can be, as the engine looks near them first.
        if let [earlier @ .., (own, Owner::Brain), (reply, Owner::Opponent)] = &self.stones[..]
            && let Ok(mut game) = set_up(earlier)
            && [own, reply].iter().all(|&&cell| game.play(Move::Place(cell)).is_ok())
        {
            return Ok(game);
        }
        set_up(&self.stones)
    }

    fn think(
        &mut self,
        view: View<'_>,
        excluded: &[Cell],
        asked: Instant,
        time: Duration,
    ) -> Result<Choice> {
        self.searches += 1;
        let mut job = Thinking::<Choice, POINTS>::default();
        let settings = job.settings();
        (settings.nodes, settings.depth) =
            (Some(self.limits.nodes.unwrap_or(u32::MAX)), self.limits.depth);
        (settings.plies, settings.seed) = (Settings::DEEP_PLIES, self.searches);
        settings.is_afresh = std::mem::take(&mut self.forgets);
        settings.exclude(excluded);
        let (scratch, tables) = (settings.scratch(view.size()), self.limits.tables());
        settings.has_network = tables >= Settings::NETWORK_TABLES;
        let least = if settings.has_network { Settings::NETWORK_TABLES } else { LEAST_TABLES };
        let wanted = scratch + tables;
        if wanted != std::mem::replace(&mut self.wanted, wanted) {
            // The old memory goes first, so that both never count against the limit.
            self.work = Work::default();
        }
        let search = |mut arena: Arena<'_>| loop {
            if let Progress::Done(found) = job.step(view, arena.lend(), &mut Budget::new(SLICE)) {
                return found;
            }
            if asked.elapsed() >= time || self.stops.is_waiting() {
                job.stop();
            }
        };
        Ok(self.work.lend(scratch + least..=wanted, search)??)
    }
}
