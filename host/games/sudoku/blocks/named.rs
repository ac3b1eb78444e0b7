//! The named rules of the scripts' library, for the readers of files that name them.

use std::cell::RefCell;
use std::collections::HashMap;

use anyhow::Result;
use rhai::{Dynamic, NativeCallContext, Scope};

use super::Draft;
use crate::games::sudoku::description::Kind;
use crate::script::{self, Call, Runtime, Source};

const LIBRARY: &str = include_str!("../../../../scripts/sudoku/lib/rules.rhai");

thread_local! {
    static RUNTIME: Runtime = Runtime::new(|engine| {
        engine.register_fn("clues", |context: NativeCallContext<'_>, kind: Dynamic| {
            Call::new(&context, [kind])
        });
    });
    static KINDS: RefCell<HashMap<(u8, String), Kind>> = RefCell::default();
}

/// The kind that `rule` gives on a grid of `side`. It is Rhai that calls the library, such as
/// `whispers(5)`, and must hold no text from a file.
pub fn named(side: u8, rule: &str) -> Result<Kind> {
    let key = (side, rule.to_owned());
    if let Some(kind) = KINDS.with_borrow(|kinds| kinds.get(&key).cloned()) {
        return Ok(kind);
    }
    let kind = Kind { placement: None, ..script::apart(|| tabulate(side, rule))? };
    KINDS.with_borrow_mut(|kinds| kinds.insert(key, kind.clone()));
    Ok(kind)
}

fn tabulate(side: u8, rule: &str) -> Result<Kind> {
    // Closures are called in the runtime of variants, which no script may have started yet.
    crate::variant::runtime();
    let source = Source::new("the named rules", &format!("{LIBRARY}clues({rule})"));
    let call =
        RUNTIME.with(|runtime| runtime.eval(&mut Scope::new(), &runtime.compile(&source)?))?;
    Draft::new(side).read_kind(&call.cast())
}
