//! A move, as JSON and scripts see it.

use rhai::{Array, Dynamic, Engine};
use serde_json::{Value, json};

use super::position::{Position, player_name};
use crate::games::Move;
use crate::script::to_dynamic;

/// A move with its row and column as people count them.
#[derive(Clone)]
pub struct ScriptMove {
    pub inner: Move,
    numbers: Option<(i64, i64)>,
    text: String,
    value: Value,
}

impl ScriptMove {
    pub fn json(&self) -> Value {
        let (Move { action, player }, (row, column)) = (self.inner, self.numbers.unzip());
        json!({ "kind": action.verb.name(), "row": row, "column": column, "value": self.value, "player": player.map(player_name), "text": self.text })
    }

    pub(super) fn register(engine: &mut Engine) {
        engine
            .register_type_with_name::<Self>("Move")
            .register_get("kind", |m: &mut Self| m.inner.action.verb.name())
            .register_get("row", |m: &mut Self| to_dynamic(&m.numbers.unzip().0.into()))
            .register_get("column", |m: &mut Self| to_dynamic(&m.numbers.unzip().1.into()))
            .register_get("value", |m: &mut Self| to_dynamic(&m.value))
            .register_get("player", |m: &mut Self| {
                to_dynamic(&m.inner.player.map(player_name).into())
            })
            .register_get("text", |m: &mut Self| m.text.clone())
            .register_fn("to_string", |m: &mut Self| m.text.clone())
            .register_fn("to_debug", |m: &mut Self| m.text.clone())
            .register_fn("==", |a: &mut Self, b: Self| a.inner == b.inner)
            .register_fn("!=", |a: &mut Self, b: Self| a.inner != b.inner);
    }
}

impl Position {
    pub fn script_move(&self, m: Move) -> ScriptMove {
        let numbers = m.action.cell.map(|cell| self.game.notation.numbers(self.size(), cell));
        ScriptMove { inner: m, numbers, text: self.play.spell(m), value: self.play.value(m) }
    }

    pub fn script_moves(&self, moves: impl IntoIterator<Item = Move>) -> Array {
        moves.into_iter().map(|m| Dynamic::from(self.script_move(m))).collect()
    }
}
