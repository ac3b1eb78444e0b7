//! A game of mines in progress.

use std::any::Any;
use std::cell::OnceCell;
use std::time::Duration;

use anyhow::{Context, Result};
use gridlet_core::mines::{self, Percent, Reason, Tile};
use gridlet_core::{Action, Cell, Game as _, Playable, Status, random};
use serde_json::{Value, json};

use super::answer::Count;
use super::engine::{self, Game};
use super::puzzle::{MinesPuzzle, Origin, json_map, json_tile};
use super::{hint, hooks, words};
use crate::games::{
    self, Advise, Control, Effect, Hint, Keep, Key, Move, Play, Puzzle, Search, Show,
};
use crate::notation::Words;
use crate::render::Picture;
use crate::work::{Resources, Work};

/// The time allowed for judging a lost position.
const POST_MORTEM: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub struct MinesPlay {
    board: MinesPuzzle,
    pub game: Game,
    /// Those of the last move, in which to judge a loss once somebody asks.
    resources: Resources,
    /// After a loss: what the hint would have been.
    missed: OnceCell<Option<mines::Hint>>,
    /// Whether a hook stood against that, so that it was no move at all.
    missed_was_barred: bool,
}

impl MinesPlay {
    pub fn new(board: MinesPuzzle) -> Self {
        let (resources, missed) = Default::default();
        Self { game: *board.game, board, resources, missed, missed_was_barred: false }
    }

    /// Lays the mines if `m` is the first click. They then stay, through undo and restart too.
    fn prepare(&mut self, m: mines::Move, work: &Work) -> Result<()> {
        if self.game.preparing(m, random::seeded(0)).is_some() {
            self.board.lay(&mut self.game, m.cell(), work)?;
            self.board = MinesPuzzle::laid(Game::new(*self.game.puzzle()));
        }
        Ok(())
    }

    /// The best move now or, after a loss, before it.
    fn best_move(&self) -> Option<mines::Hint> {
        Some(engine::hint(self.game.view(), &self.resources.work(POST_MORTEM)).ok()?.0)
    }

    fn missed(&self) -> Option<mines::Hint> {
        self.missed.get_or_init(|| self.best_move()).filter(|_| !self.missed_was_barred)
    }

    fn cells(&self, tiles: &[Tile]) -> Vec<Cell> {
        let view = self.game.view();
        view.size().cells().filter(|&cell| tiles.contains(&view.at(cell))).collect()
    }

    fn flags(&self) -> Vec<Cell> {
        self.cells(&[Tile::Flagged, Tile::WrongFlag])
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
            Some((cell, Reason::Guess { risk })) => format!(
                "There was no safe move; the best guess was {cell}, at a risk of {}.",
                Percent(risk)
            ),
            _ if self.missed_was_barred => "The variant's hooks ruled out the best move.".into(),
            _ => "The position was too complex to tell whether there was a safe move.".into(),
        }
    }

    fn odds(&self, search: &Search<'_>) -> Result<Effect> {
        let view = self.game.view();
        let count = Count::of(view, search)?;
        let aside = self.game.mine_map().map_or(" But the first click is always safe.", |_| "");
        let said = Effect::says(count.summary() + aside, count.json(view));
        Ok(Effect { picture: count.heat_map(view), is_help: true, ..said })
    }
}

impl Show for MinesPlay {
    fn game(&self) -> &dyn games::AnyGame {
        &self.game
    }

    fn picture(&self) -> Picture {
        let (mut picture, rules) = (Picture::of(&self.game.view()), self.game.rules());
        let labels = (0..=u8::MAX).map_while(|shown| rules.label(shown));
        picture.figure_room = labels.map(|label| label.chars().count()).max().unwrap_or(0);
        picture
    }

    fn at(&self, cell: Cell) -> Value {
        json_tile(self.game.rules(), self.game.view().at(cell))
    }

    fn json(&self) -> Value {
        let view = self.game.view();
        let flags: Vec<_> = self.flags().iter().map(Cell::to_string).collect();
        let left = i64::from(view.mine_count()) - flags.len() as i64;
        let mut json =
            json!({ "mine_count": view.mine_count(), "mines_left": left, "flags": flags });
        json["unsure"] = self.cells(&[Tile::Unsure]).iter().map(Cell::to_string).collect();
        if let Some(map) = self.game.mine_map().filter(|_| self.game.status().is_over()) {
            json["mines"] = json_map(map);
            json["three_bv"] = self.game.three_bv().into();
        }
        if self.game.status() == Status::Lost {
            let exact =
                self.missed().filter(|hint| !matches!(hint.reason, Reason::RoughGuess { .. }));
            json["safe_move_existed"] =
                exact.map(|hint| !matches!(hint.reason, Reason::Guess { .. })).into();
        }
        json
    }

    fn cells_of_clue(&self, cursor: Cell) -> Vec<Cell> {
        // Everyone knows which cells a classic number counts.
        let view = self.game.view();
        let is_shown = matches!(view.at(cursor), Tile::Open(_)) && !view.rules().is_classic();
        view.neighbors(cursor).filter(|_| is_shown).collect()
    }

    fn caption(&self) -> String {
        let view = self.game.view();
        let summary = || format!("3BV {}.", self.game.three_bv().unwrap_or_default());
        let advice = match (self.game.status(), &self.board.origin, view.start()) {
            (Status::Won, ..) => return format!("Cleared! {}", summary()),
            (Status::Lost, ..) => {
                return format!("That was a mine. {}\n{}", summary(), self.post_mortem());
            }
            (_, Origin::Awaited { .. }, _) => " The first click is safe, anywhere.".into(),
            (_, Origin::Position(_), _) => {
                " The mines are dealt at random to fit the numbers.".into()
            }
            (.., Some(start)) => format!(" Start at {start}, marked o."),
            _ => String::new(),
        };
        format!("{}, {} flagged.{advice}", words::mines(view.mine_count()), self.flags().len())
    }

    fn is_race(&self) -> bool {
        true
    }
}

impl Control for MinesPlay {
    fn play(&mut self, m: Move, work: &Work) -> Result<()> {
        let m = m.typed(&self.game)?;
        self.resources = work.resources().clone();
        self.prepare(m, work)?;
        Ok(self.game.play(m)?)
    }

    fn command(&mut self, name: &str, words: &mut Words, search: &Search<'_>) -> Result<Effect> {
        let Some(&verb) = Game::VERBS.iter().find(|verb| verb.name() == name) else {
            return self.odds(search);
        };
        let m = Move { action: Action::at(verb, words.cell()?, 0), player: None };
        if let Some(referee) = search.referee
            && self.loses(m.typed(&self.game)?)
        {
            self.missed_was_barred =
                self.best_move().is_some_and(|best| hooks::bars(referee, best.next.cell()));
        }
        Ok(Effect::moves([m]))
    }

    fn spell(&self, Move { action, .. }: Move) -> String {
        format!("{} {}", action.verb.name(), action.cell.unwrap_or_default())
    }

    fn key(&mut self, key: Key, cursor: Cell) -> Option<String> {
        let is_open = matches!(self.game.view().at(cursor), Tile::Open(_) | Tile::Hidden);
        let command = match key {
            Key::Confirm | Key::Click if !is_open => "open",
            Key::Confirm | Key::Click | Key::MiddleClick | Key::Char('c') => "chord",
            Key::RightClick | Key::Char('f') => "flag",
            Key::Char('m') => "unsure",
            Key::Char('o') => return Some("odds".into()),
            _ => return None,
        };
        Some(format!("{command} {cursor}"))
    }

    fn legend(&self) -> String {
        "space open or chord  f flag  m mark ?  o odds".into()
    }
}

impl Advise for MinesPlay {
    fn check(&self, _: &Search<'_>) -> Result<Effect> {
        let view = self.game.view();
        // Only what the player can see is judged: telling wrong flags would give the mines away.
        let conflicts: Vec<_> =
            view.size().cells().filter(|&cell| view.is_overflagged(cell)).collect();
        let text = match &conflicts[..] {
            [] => "No number has too many flags.".into(),
            cells => format!("Too many flags around {}.", words::listed(cells)),
        };
        let names: Vec<_> = conflicts.iter().map(Cell::to_string).collect();
        let json = json!({ "valid": names.is_empty(), "complete": self.game.status() == Status::Won, "conflicts": names });
        Ok(Effect { highlight: conflicts, ..Effect::says(text, json) })
    }

    fn hint(&mut self, search: &Search<'_>) -> Result<Hint> {
        hint::of(&self.game, search)
    }

    fn solve(&mut self, search: &Search<'_>) -> Result<Effect> {
        if let Origin::Position(_) = self.board.origin {
            // Its mines are made up, so the odds are all that there is to know.
            return self.odds(search);
        }
        if let Some(referee) = search.referee {
            let Some(moves) = hooks::solve(referee, search.work)? else {
                let text = format!("Unknown: {}.", hooks::NO_WAY);
                return Ok(Effect::says(text, json!({ "status": "unknown" })));
            };
            return Ok(Effect::moves(moves));
        }
        let (mut trial, view, mut moves) = (self.clone(), self.game.view(), Vec::new());
        for cell in view.first_click().into_iter().chain(view.size().cells()) {
            while trial.game.view().is_covered(cell) && !trial.game.puzzle().is_mine(cell) {
                let m = Move::of(&trial.game, trial.game.view().towards_opening(cell));
                trial.play(m, search.work)?;
                moves.push(m);
            }
        }
        Ok(Effect::moves(moves))
    }
}

impl Keep for MinesPlay {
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

    fn carry_over(&mut self, present: &dyn Play) -> Result<()> {
        let present: &Self =
            (present as &dyn Any).downcast_ref().context("that is another game")?;
        if self.game.mine_map().is_none() && present.game.mine_map().is_some() {
            let unlaid = std::mem::replace(self, Self::new(present.board.clone()));
            let flags = unlaid.flags().into_iter().map(mines::Move::Flag);
            let mut marks =
                flags.chain(unlaid.cells(&[Tile::Unsure]).into_iter().map(mines::Move::Unsure));
            marks.try_for_each(|m| self.game.play(m))?;
        }
        self.missed_was_barred = present.missed_was_barred;
        Ok(())
    }
}
