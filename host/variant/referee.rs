//! Lets a game's searches try moves under a variant's hooks.

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::{Error, Result};
use gridlet_core::{Player, Status};
use serde_json::Value;

use super::{Hooks, Position};
use crate::games::{Move, Play, Referee, Search};
use crate::script;
use crate::work::Work;

struct Hooked {
    position: Position,
    shared: Rc<Shared>,
}

/// What the positions of one search have in common.
struct Shared {
    hooks: Hooks,
    failure: RefCell<Option<Error>>,
    /// For moves that are long work themselves, as the click that lays the mines is.
    work: Work,
}

impl Hooks {
    /// Runs `look`, a search from `position`, with these hooks as its referee if they have a say.
    pub fn referee<T>(
        &self,
        position: &Position,
        work: &Work,
        look: impl FnOnce(&Search<'_>) -> Result<T>,
    ) -> Result<T> {
        if !self.have_a_say() {
            return look(&Search::new(work));
        }
        let shared = Shared {
            hooks: self.clone(),
            failure: RefCell::default(),
            work: work.another(work.left()),
        };
        let root = Hooked {
            position: Position { read: Rc::default(), ..position.clone() },
            shared: Rc::new(shared),
        };
        let found = look(&Search { work, referee: Some(&root) });
        root.shared.failure.take().map_or(found, Err)
    }
}

impl Hooked {
    fn consult<T>(&self, ask: impl FnOnce(&Hooks) -> Result<T>) -> Option<T> {
        let Shared { hooks, failure, .. } = &*self.shared;
        if failure.borrow().is_some() {
            return None;
        }
        // The search has its own limit, so each question gets a script's whole allowance.
        script::apart(|| ask(hooks)).map_err(|error| failure.replace(Some(error))).ok()
    }
}

impl Referee for Hooked {
    fn play(&self) -> &dyn Play {
        &*self.position.play
    }

    fn status(&self) -> Status {
        self.position.status()
    }

    fn winner(&self) -> Option<Player> {
        self.position.winner()
    }

    fn memory(&self) -> &Value {
        &self.position.ruling.memory
    }

    fn may_end_game(&self) -> bool {
        self.shared.hooks.may_end_game()
    }

    fn has_read(&self, property: &str) -> bool {
        self.position.read.borrow().contains(property)
    }

    fn allows(&self, m: Move) -> bool {
        matches!(self.consult(|hooks| hooks.objection(&self.position, m)), Some(None))
    }

    fn after(&self, m: Move) -> Option<Box<dyn Referee>> {
        let mut position = self.position.clone();
        let is_made = position.ruling.outcome.is_none()
            && position.play_mut().play(m, &self.shared.work).is_ok()
            && self.allows(m);
        if !is_made {
            return None;
        }
        position.history.push(m);
        self.consult(|hooks| hooks.react(&mut position, m))?;
        Some(Box::new(Self { position, shared: self.shared.clone() }))
    }
}
