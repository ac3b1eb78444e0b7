//! The named rules of the scripts' library, for the readers of files that name them.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::{Rc, Weak};

use anyhow::Result;
use rhai::{Dynamic, NativeCallContext, Scope};

use crate::games::sudoku::description::{Description, Kind};
use crate::script::{self, Call, Runtime, Source};

const LIBRARY: &str = include_str!("../../../../scripts/sudoku/lib/rules.rhai");

/// Starting a runtime and tabulating a rule each cost more than solving most puzzles.
struct Library {
    runtime: Rc<Runtime>,
    kinds: HashMap<(u8, String), Kind>,
}

/// The kind that `rule` gives on a grid of `side`. It is Rhai that calls the library, such as
/// `whispers(5)`, and must hold no text from a file.
pub fn named(side: u8, rule: &str) -> Result<Kind> {
    thread_local! {
        static KNOWN: RefCell<Library> =
            RefCell::new(Library { runtime: Rc::new_cyclic(runtime), kinds: HashMap::new() });
    }
    KNOWN.with_borrow_mut(|Library { runtime, kinds }| {
        let key = (side, rule.to_owned());
        if !kinds.contains_key(&key) {
            let kind = script::apart(|| tabulate(runtime, side, rule))?;
            kinds.insert(key.clone(), Kind { placement: None, ..kind });
        }
        Ok(kinds[&key].clone())
    })
}

fn runtime(itself: &Weak<Runtime>) -> Runtime {
    let itself = itself.clone();
    Runtime::new(|engine| {
        engine.register_fn("clues", move |context: NativeCallContext<'_>, kind: Dynamic| {
            Call::new(&context, itself.upgrade().expect("it is running"), [kind])
        });
    })
}

fn tabulate(runtime: &Runtime, side: u8, rule: &str) -> Result<Kind> {
    let source = Source::new("the named rules", &format!("{LIBRARY}clues({rule})"));
    let call = runtime.eval(&mut Scope::new(), &runtime.compile(&source)?)?;
    let (call, grid) = (call.cast::<Call>(), Description::square(side));
    let length =
        if rule.contains("length") { rule.rsplit(' ').nth(1).unwrap_or("").parse()? } else { 16 };
    let cells = grid.size().cells().cycle().take(length).collect();
    Ok(super::Draft::new(grid).clue_on(&call[0], cells, None)?.kind)
}
