//! Rules that are any Rhai, which the host calls on each move.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Position, Ruling, Variant, runtime};
use crate::games::Move;
use crate::script::{Arg, Call, StoredCalls};

pub struct Hook {
    pub name: &'static str,
    pub parameter: &'static str,
    pub about: &'static str,
}

pub const HOOKS: &[Hook] = &[
    Hook {
        name: "forbid",
        parameter: "hook",
        about: "`|game, move|`, before each move. A text refuses the move; `()` allows it.",
    },
    Hook {
        name: "memory",
        parameter: "start",
        about: "The first value of `game.memory`: numbers, texts, arrays and maps. Undo and saves carry it.",
    },
    Hook {
        name: "after_move",
        parameter: "hook",
        about: "`|game, move|`, after each move. It returns the new memory, or `()` to keep the old.",
    },
    Hook { name: "score", parameter: "hook", about: "`|game|` returns the score, a whole number." },
    Hook {
        name: "outcome",
        parameter: "hook",
        about: "`|game|` returns \"won\", \"lost\", \"draw\", \"black\" or \"white\" to end the game; `()` leaves it to the rules.",
    },
];

#[derive(Clone, Default)]
pub struct Hooks {
    forbid: Vec<Arg>,
    memory: Value,
    after_move: Vec<Arg>,
    score: Option<Arg>,
    outcome: Vec<Arg>,
}

impl Hooks {
    pub(super) fn add(&mut self, call: &Call) -> Result<()> {
        let hook = call[0].clone();
        match call.name() {
            "memory" => self.memory = hook.data()?,
            _ if !hook.is_closure() => return Err(hook.expected("a closure, `|game| ...`")),
            "forbid" => self.forbid.push(hook),
            "after_move" => self.after_move.push(hook),
            "score" => self.score = Some(hook),
            _ => self.outcome.push(hook),
        }
        Ok(())
    }

    /// Whether a variant has only one of this hook.
    pub(super) fn is_setting(name: &str) -> bool {
        matches!(name, "memory" | "score")
    }

    /// The hooks in use, in backquotes and with commas; `None` if there are none.
    pub fn names(&self) -> Option<String> {
        let counts = [
            ("`forbid`", self.forbid.len()),
            ("`after_move`", self.after_move.len()),
            ("`score`", self.score.iter().len()),
            ("`outcome`", self.outcome.len()),
        ];
        let names: Vec<_> =
            counts.into_iter().filter(|&(_, count)| count > 0).map(|(name, _)| name).collect();
        (!names.is_empty()).then(|| names.join(", "))
    }

    pub fn forbid_moves(&self) -> bool {
        !self.forbid.is_empty()
    }

    pub fn may_end_game(&self) -> bool {
        !self.outcome.is_empty()
    }

    /// Whether they can overrule what the core works out.
    pub fn have_a_say(&self) -> bool {
        self.forbid_moves() || self.may_end_game()
    }

    pub(super) fn caveat(&self) -> Option<String> {
        let names = self.names()?;
        Some(format!("It cannot be exported to firmware, because it has hooks: {names}."))
    }

    /// Why `m` may not be made in `position`, if a hook says so.
    pub fn objection(&self, position: &Position, m: Move) -> Result<Option<String>> {
        for hook in &self.forbid {
            let answer = hook.call((position.clone(), position.script_move(m)))?;
            match (answer.text(), answer.truth()) {
                (Ok(reason), _) => return Ok(Some(reason)),
                (_, Ok(true)) => return Ok(Some("this variant forbids that move".into())),
                (_, Ok(false)) => {}
                _ if answer.is_nothing() => {}
                _ => return Err(answer.expected("a text or `()` from the hook")),
            }
        }
        Ok(None)
    }

    /// Gives a fresh `position` its memory, score and outcome.
    pub fn begin(&self, position: &mut Position) -> Result<()> {
        position.ruling.memory = self.memory.clone();
        self.judge(position)
    }

    /// Updates the ruling of `position`, in which `m` has just been made.
    pub fn react(&self, position: &mut Position, m: Move) -> Result<()> {
        for hook in &self.after_move {
            let memory = hook.call((position.clone(), position.script_move(m)))?;
            if !memory.is_nothing() {
                position.ruling.memory = memory.data()?;
            }
        }
        self.judge(position)
    }

    fn judge(&self, position: &mut Position) -> Result<()> {
        // While they decide, the hooks see the game's own score and state.
        position.ruling = Ruling { memory: position.ruling.memory.take(), ..Ruling::default() };
        if let Some(hook) = &self.score {
            position.ruling.score = Some(hook.call((position.clone(),))?.int(i64::MIN..=i64::MAX)?);
        }
        for hook in &self.outcome {
            let answer = hook.call((position.clone(),))?;
            if !answer.is_nothing() {
                answer.choice(Ruling::OUTCOMES)?;
                position.ruling.outcome = Some(answer.text()?);
                break;
            }
        }
        Ok(())
    }
}

/// The hooks of a variant that a running program built, for a save. No file can make them again.
#[derive(Serialize, Deserialize)]
pub struct StoredHooks {
    memory: Value,
    #[serde(flatten)]
    closures: StoredCalls,
}

impl StoredHooks {
    pub fn of(variant: &Variant) -> Result<Self> {
        let mut closures = StoredCalls::default();
        for call in variant.calls.iter().filter(|call| takes_closure(call)) {
            closures.push(call).with_context(|| {
                format!(
                    "the hook `{}` can be saved only from a variant in a file of its own",
                    call.name()
                )
            })?;
        }
        Ok(Self { memory: variant.hooks.memory.clone(), closures })
    }

    pub fn add_to(&self, variant: &mut Variant) -> Result<()> {
        variant.hooks.memory = self.memory.clone();
        self.closures.restore(&runtime())?.iter().try_for_each(|call| {
            ensure!(takes_closure(call), "there is no hook `{}`", call.name());
            variant.apply(call, None)
        })
    }
}

fn takes_closure(call: &Call) -> bool {
    HOOKS.iter().any(|hook| hook.name == call.name() && hook.parameter == "hook")
}
