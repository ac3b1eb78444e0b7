//! A game of mines in progress.

use std::any::Any;
use std::cell::OnceCell;
use std::time::Duration;

use anyhow::{Context, Result};
use gridlet_core::mines::{self, MoveError, Reason, Tile, View};
use gridlet_core::{Cell, Game as _, Size, Status};
use serde_json::{Value, json};

use super::answer::Count;
use super::engine::{self, Advice, Game};
use super::explain::{listed, percent};
use super::moves::{is_covered, to_core, to_host, towards_opening};
use super::puzzle::{MinesPuzzle, Origin, json_map, json_tile};
use super::{hint, hooks, paint, request};
use crate::games::{Effect, Hint, Key, Move, Play, Puzzle, Search};
use crate::notation::Words;
use crate::render::Canvas;
use crate::work::Work;

/// The time allowed for judging a lost position.
const POST_MORTEM: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub struct MinesPlay {
    board: MinesPuzzle,
    game: Game,
    /// After a loss: what the hint would have been.
    missed: OnceCell<Option<mines::Hint>>,
    /// Whether a hook stood against that, so that it was no move at all.
    missed_was_barred: bool,
}

/// Whether the flags around `cell` leave no way to its number.
fn is_overflagged(view: View<'_>, cell: Cell) -> bool {
    let Tile::Open(shown) = view.at(cell) else { return false };
    let (mut least, mut most) = (0, 0);
    for other in view.neighbors(cell) {
        let weight = i32::from(view.rules().weight(other).unwrap_or(0));
        match view.at(other) {
            Tile::Flagged | Tile::WrongFlag => (least, most) = (least + weight, most + weight),
            Tile::Open(_) => {}
            _ => (least, most) = (least + weight.min(0), most + weight.max(0)),
        }
    }
    !(least..=most).any(|count| view.rules().is_valid_clue(count, shown))
}

impl MinesPlay {
    pub fn new(board: MinesPuzzle) -> Self {
        Self { game: *board.game, board, missed: OnceCell::new(), missed_was_barred: false }
    }

    pub const fn game(&self) -> &Game {
        &self.game
    }

    /// Lays the mines around a first click. They then stay, through undo and restart too.
    fn lay_for(&mut self, start: Cell, work: &Work) -> Result<()> {
        let Origin::Awaited { promise, seed } = self.board.origin else { return Ok(()) };
        let view = self.game.view();
        let wanted =
            mines::Options::new(view.size(), view.mine_count(), start).with_promise(promise);
        engine::lay(&mut self.game, wanted, seed, work)?;
        self.board =
            MinesPuzzle::laid(Game::new(*self.game.puzzle().context("no mines were laid")?));
        Ok(())
    }

    /// A first click that is known to be safe, while it is covered.
    pub fn start(&self) -> Option<Cell> {
        let view = self.game.view();
        match self.game.puzzle() {
            Some(_) => view.start(),
            None => {
                Some(request::nearest_cell(view.rules(), view.size(), request::centre(view.size())))
            }
        }
    }

    /// The best move now or, after a loss, before it.
    fn best_move(&self) -> Option<mines::Hint> {
        Some(Advice::on(self.game.view(), &Work::new(POST_MORTEM)).ok()?.hint)
    }

    fn missed(&self) -> Option<mines::Hint> {
        self.missed.get_or_init(|| self.best_move()).filter(|_| !self.missed_was_barred)
    }

    fn loses(&self, m: mines::Move) -> bool {
        let mut game = self.game;
        game.play(m).is_ok() && game.status() == Status::Lost
    }

    fn post_mortem(&self) -> String {
        match self.missed().map(|hint| (hint.next.cell(), hint.reason)) {
            Some((cell, Reason::Start | Reason::Clues | Reason::MineCount { .. })) => {
                format!("There was a safe move: {cell}.")
            }
            Some((cell, Reason::Guess { risk })) => {
                format!(
                    "There was no safe move; the best guess was {cell}, at a risk of {}.",
                    percent(risk)
                )
            }
            _ if self.missed_was_barred => "The variant's hooks ruled out the best move.".into(),
            _ => "The position was too complex to tell whether there was a safe move.".into(),
        }
    }

    fn odds(&self, search: &Search<'_>) -> Result<Effect> {
        let view = self.game.view();
        let count = Count::of(view, search)?;
        let picture = count.odds().map(|odds| paint::heat_map(view, odds));
        let first_click =
            if self.game.puzzle().is_none() { " But the first click is always safe." } else { "" };
        Ok(Effect {
            picture,
            is_help: true,
            ..Effect::says(count.summary() + first_click, count.json(view))
        })
    }
}

impl Play for MinesPlay {
    fn size(&self) -> Size {
        self.game.view().size()
    }

    fn status(&self) -> Status {
        self.game.status()
    }

    fn at(&self, cell: Cell) -> Value {
        json_tile(self.game.view().at(cell))
    }

    fn json(&self) -> Value {
        let view = self.game.view();
        let flagged = |&cell: &Cell| matches!(view.at(cell), Tile::Flagged | Tile::WrongFlag);
        let flags: Vec<_> =
            view.size().cells().filter(flagged).map(|cell| cell.to_string()).collect();
        let left = i64::from(view.mine_count()) - flags.len() as i64;
        let mut json =
            json!({ "mine_count": view.mine_count(), "mines_left": left, "flags": flags });
        if let Some(map) = self.game.puzzle().filter(|_| self.status().is_over()) {
            json["mines"] = json_map(map);
            json["three_bv"] = self.game.three_bv().into();
        }
        if self.status() == Status::Lost {
            let exact =
                self.missed().filter(|hint| !matches!(hint.reason, Reason::RoughGuess { .. }));
            json["safe_move_existed"] =
                exact.map(|hint| !matches!(hint.reason, Reason::Guess { .. })).into();
        }
        json
    }

    fn board(&self) -> Canvas {
        let view = self.game.view();
        if self.status() == Status::Won {
            let flagged = |cell| {
                if view.at(cell) == Tile::Covered { Tile::Flagged } else { view.at(cell) }
            };
            return paint::tiles(view, flagged, None);
        }
        paint::board(view, view.start())
    }

    fn caption(&self) -> String {
        let view = self.game.view();
        let summary = || format!("3BV {}.", self.game.three_bv().unwrap_or_default());
        match (self.status(), self.start(), self.game.puzzle()) {
            (Status::Won, ..) => format!("Cleared! {}", summary()),
            (Status::Lost, ..) => format!("That was a mine. {}\n{}", summary(), self.post_mortem()),
            (_, start, map) => {
                let advice = match (start, map) {
                    (Some(start), Some(_)) => format!(" Start at {start}, marked o."),
                    (Some(_), None) => " The first click is safe, anywhere.".into(),
                    (None, _) => String::new(),
                };
                format!(
                    "{}, {} flagged{}.{advice}",
                    paint::mines(view.mine_count()),
                    view.flag_count(),
                    paint::key(view)
                )
            }
        }
    }

    fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.game.legal_moves(|m| {
            // The core opens nothing before the mines are laid, which here the first click does.
            if self.game.puzzle().is_none() && self.game.view().at(m.cell()) == Tile::Covered {
                moves.push(to_host(mines::Move::Open(m.cell())));
            }
            moves.push(to_host(m));
        });
        moves
    }

    fn command(&mut self, name: &str, words: &mut Words, search: &Search<'_>) -> Result<Effect> {
        if name == "odds" {
            return self.odds(search);
        }
        let m = to_core(name, words.cell()?);
        if let Some(referee) = search.referee.filter(|_| self.loses(m)) {
            self.missed_was_barred =
                self.best_move().is_some_and(|best| hooks::bars(referee, best.next.cell()));
        }
        Ok(Effect::moves([to_host(m)]))
    }

    fn play(&mut self, m: &Move, work: &Work) -> Result<()> {
        let m = to_core(m.kind, m.cell.context("the move names no cell")?);
        match self.game.play(m) {
            Err(MoveError::NotLaid) => {
                self.lay_for(m.cell(), work)?;
                self.game.play(m)?;
            }
            played => played?,
        }
        Ok(())
    }

    fn is_race(&self) -> bool {
        true
    }

    fn carry_over(&mut self, present: &dyn Play) -> Result<()> {
        let present: &Self =
            (present as &dyn Any).downcast_ref().context("that is another game")?;
        if self.game.puzzle().is_none() && present.game.puzzle().is_some() {
            let unlaid = std::mem::replace(self, Self::new(present.board.clone())).game;
            for cell in self.size().cells().filter(|&cell| unlaid.view().at(cell) == Tile::Flagged)
            {
                self.game.play(mines::Move::Flag(cell))?;
            }
        }
        self.missed_was_barred = present.missed_was_barred;
        Ok(())
    }

    fn check(&self, _: &Work) -> Result<Effect> {
        let view = self.game.view();
        // Only what the player can see is judged: telling wrong flags would give the mines away.
        let conflicts: Vec<_> =
            view.size().cells().filter(|&cell| is_overflagged(view, cell)).collect();
        let text = match &conflicts[..] {
            [] => "No number has too many flags.".into(),
            cells => format!("Too many flags around {}.", listed(cells)),
        };
        let names: Vec<_> = conflicts.iter().map(Cell::to_string).collect();
        let json = json!({ "valid": names.is_empty(), "complete": self.status() == Status::Won, "conflicts": names });
        Ok(Effect { highlight: conflicts, ..Effect::says(text, json) })
    }

    fn hint(&mut self, search: &Search<'_>) -> Result<Hint> {
        hint::of(self, search)
    }

    fn solve(&mut self, _: &mut Words, search: &Search<'_>) -> Result<Effect> {
        if let Origin::Position(_) = self.board.origin {
            // Its mines are made up, so the odds are all that there is to know.
            return self.odds(search);
        }
        if let Some(referee) = search.referee {
            let unknown = || {
                Effect::says(format!("Unknown: {}.", hooks::NO_WAY), json!({ "status": "unknown" }))
            };
            return Ok(hooks::solve(referee, search.work)?.map_or_else(unknown, Effect::moves));
        }
        let start = self.start();
        start.map(|start| self.lay_for(start, search.work)).transpose()?;
        let (mut game, mut moves) = (self.game, Vec::new());
        for cell in start.into_iter().chain(self.size().cells()) {
            while game.number(cell).is_some() && is_covered(game.view(), cell) {
                let m = towards_opening(game.view(), cell);
                game.play(m)?;
                moves.push(to_host(m));
            }
        }
        Ok(Effect::moves(moves))
    }

    fn puzzle(&self) -> Box<dyn Puzzle> {
        Box::new(self.board.clone())
    }

    fn memo(&self) -> Value {
        if self.missed_was_barred { json!({ "missed_was_barred": true }) } else { Value::Null }
    }

    fn recall(&mut self, memo: &Value) -> Result<()> {
        self.missed_was_barred = memo["missed_was_barred"] == true;
        Ok(())
    }

    fn key(&mut self, key: Key, cursor: Cell) -> Option<String> {
        let is_open = matches!(self.game.view().at(cursor), Tile::Open(_));
        let command = match key {
            Key::Confirm | Key::Click if !is_open => "open",
            Key::Confirm | Key::Click | Key::MiddleClick | Key::Char('c') => "chord",
            Key::RightClick | Key::Char('f') => "flag",
            Key::Char('o') => return Some("odds".into()),
            _ => return None,
        };
        Some(format!("{command} {cursor}"))
    }

    fn legend(&self) -> String {
        "space open or chord  f flag  o odds".into()
    }
}
