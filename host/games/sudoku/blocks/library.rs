//! The named rules of the scripts' library, for the readers of files that name them.

use std::any::TypeId;
use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::rc::{Rc, Weak};

use anyhow::{Context, Error, Result, anyhow};
use gridlet_core::Cell;
use rhai::{Array, Dynamic, NativeCallContext, Scope};

use super::{Draft, all};
use crate::games::sudoku::description::{Description, Kind};
use crate::script::{self, Arg, Call, Runtime, ScriptError, Source};

/// A file of the library. No two have a function of the same name.
#[derive(Clone, Copy)]
pub enum Module {
    Lines,
    Cages,
    Marks,
    Outside,
    Grid,
    Chaos,
}

impl Module {
    pub const ALL: [Self; 6] =
        [Self::Lines, Self::Cages, Self::Marks, Self::Outside, Self::Grid, Self::Chaos];

    const fn text(self) -> &'static str {
        match self {
            Self::Lines => include_str!("../../../../scripts/sudoku/lib/lines.rhai"),
            Self::Cages => include_str!("../../../../scripts/sudoku/lib/cages.rhai"),
            Self::Marks => include_str!("../../../../scripts/sudoku/lib/marks.rhai"),
            Self::Outside => include_str!("../../../../scripts/sudoku/lib/outside.rhai"),
            Self::Grid => include_str!("../../../../scripts/sudoku/lib/grid.rhai"),
            Self::Chaos => include_str!("../../../../scripts/sudoku/lib/chaos.rhai"),
        }
    }

    /// Each function's name, and its text with the comment above it.
    fn functions(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.text()
            .split_inclusive("\n}")
            .filter_map(|text| Some((text.split_once("\nfn ")?.1.split_once('(')?.0, text)))
    }

    /// What the function called `name` returns. No text from a file is ever compiled. Each function
    /// is compiled apart, so a closure that one returns cannot be handed to another.
    pub fn call(self, name: &str, arguments: impl IntoIterator<Item = Dynamic>) -> Result<Arg> {
        thread_local! {
            static RUNTIME: Rc<Runtime> = Rc::new_cyclic(runtime);
            static CALLERS: RefCell<HashMap<String, Arg>> = RefCell::default();
        }
        let arguments = Array::from_iter(arguments);
        let caller = match CALLERS.with_borrow(|callers| callers.get(name).cloned()) {
            Some(caller) => caller,
            None => {
                let caller = RUNTIME.with(|runtime| self.load(runtime, name, arguments.len()))?;
                CALLERS.with_borrow_mut(|callers| callers.insert(name.to_owned(), caller.clone()));
                caller
            }
        };
        caller.call((arguments,)).map_err(unlocated)
    }

    /// A closure that calls a function with an array of so many arguments. Only that function and those
    /// that it names are compiled, as the whole file would take longer than most puzzles do to solve.
    fn load(self, runtime: &Runtime, name: &str, arguments: usize) -> Result<Arg> {
        let (mut needed, mut rest): (Vec<_>, Vec<_>) =
            self.functions().partition(|it| it.0 == name);
        let &(name, _) = needed.first().with_context(|| format!("the library has no `{name}`"))?;
        let mut text = String::new();
        while let Some((_, code)) = needed.pop() {
            needed.extend(rest.extract_if(.., |(other, _)| code.contains(&format!("{other}("))));
            text.push_str(code);
        }
        let arguments = Vec::from_iter((0..arguments).map(|index| format!("all[{index}]")));
        let text = format!("{text}\nkeep(|all| {name}({}))", arguments.join(", "));
        let compiled = runtime.compile(&Source::new("the library", &text))?;
        Ok(runtime.eval(&mut Scope::new(), &compiled)?.cast::<Call>()[0].clone())
    }

    /// The signature of the function called `name`, and its comment.
    pub fn about(self, name: &str) -> Option<(&'static str, String)> {
        let (comment, code) = self.functions().find(|it| it.0 == name)?.1.split_once("\nfn ")?;
        let about: String = comment.lines().filter_map(|line| line.strip_prefix("///")).collect();
        Some((code.split_inclusive(')').next()?, about.trim().to_owned()))
    }
}

/// A variant that is no more than the calls which made it, and so is quick to build.
#[derive(Clone, Default)]
struct Calls(Vec<Call>);

fn runtime(itself: &Weak<Runtime>) -> Runtime {
    let call = |itself: Weak<Runtime>| {
        move |context: &NativeCallContext<'_>, arguments: &mut [&mut Dynamic]| {
            let runtime = itself.upgrade().expect("it is running");
            Call::new(context, runtime, arguments.iter_mut().map(|argument| argument.take()))
        }
    };
    let runtime = Runtime::new(|engine| {
        let keep = call(itself.clone());
        engine.register_fn("sudoku", Calls::default);
        engine.register_raw_fn("keep", [TypeId::of::<Dynamic>()], move |context, all| {
            Ok(keep(&context, all))
        });
        let blocks: BTreeSet<_> =
            all().iter().map(|block| (block.name(), block.parameters().len())).collect();
        for (name, count) in blocks {
            let (mut types, call) =
                (vec![TypeId::of::<Dynamic>(); count + 1], call(itself.clone()));
            types[0] = TypeId::of::<Calls>();
            engine.register_raw_fn(name, types, move |context, arguments| {
                let mut calls = arguments[0].take().cast::<Calls>();
                calls.0.push(call(&context, &mut arguments[1..]));
                Ok(calls)
            });
        }
    });
    Runtime { calls_of: |value| Some(value.read_lock::<Calls>()?.0.clone()), ..runtime }
}

/// A file's fault is no fault of the library, so its place there is left out.
fn unlocated(error: Error) -> Error {
    error.downcast::<ScriptError>().map_or_else(|other| other, |it| anyhow!(it.message))
}

impl Draft {
    /// Has `read` add the rules of a file to its `puzzle`. They need not be satisfiable.
    pub fn for_file(
        puzzle: Description,
        read: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<Description> {
        let mut draft = Self::new(puzzle);
        draft.depth = 1;
        script::apart(|| read(&mut draft)).map(|()| draft.description)
    }

    /// Fixes a clue of the library's `kind` to `cells`.
    pub fn place(&mut self, kind: &Arg, cells: Vec<Cell>, value: Option<i32>) -> Result<&mut Kind> {
        let fixed = self.clue_on(kind, cells, value).map_err(unlocated)?;
        Ok(&mut self.constraints.push_mut(fixed).kind)
    }

    /// Adds one of the library's rules of the whole grid.
    pub fn impose(&mut self, rules: &Arg) -> Result<()> {
        let constraints = self.constraints_of(rules).map_err(unlocated)?;
        self.constraints.extend(constraints);
        Ok(())
    }
}
