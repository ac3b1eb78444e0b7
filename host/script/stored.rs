//! Closures in a form that outlasts the program which made them.
//!
//! A variant's script can simply be run again. A program cannot, since it plays games and writes
//! files. So its text is only compiled again, and a closure is found by its place in that text.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::{Rc, Weak};

use anyhow::{Context, Result, ensure};
use rhai::{AST, ASTNode, Expr, FnPtr, ScriptFuncDef};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Call, Runtime, Source, to_dynamic, to_json};

/// Ends the name of a stored script, which may be that of a live one with another text.
const SUFFIX: &str = " (saved)";

/// Calls that each took one closure, with the scripts that those need.
#[derive(Default, Serialize, Deserialize)]
pub struct StoredCalls {
    scripts: Vec<Script>,
    calls: Vec<StoredCall>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Script {
    name: String,
    lines: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct StoredCall {
    name: String,
    /// The scripts whose functions the closure can call. A later one overrides an earlier.
    sees: Vec<usize>,
    script: usize,
    /// Its place among the [`functions`] of that script.
    function: usize,
    captured: Vec<Value>,
}

thread_local! {
    /// Each script that still has a function in use, oldest first.
    static ORIGINS: RefCell<Vec<(Source, Vec<Weak<ScriptFuncDef>>)>> = RefCell::default();
}

/// Notes which functions came from `source`.
pub(super) fn note_origin(source: &Source, ast: &AST) {
    ORIGINS.with_borrow_mut(|origins| {
        origins.retain(|(_, functions)| functions.iter().any(|it| it.strong_count() > 0));
        origins.push((source.clone(), functions(ast).into_iter().map(Rc::downgrade).collect()));
    });
}

/// About how many closures there are now: each shares the name of its function.
pub(super) fn live_closures() -> usize {
    ORIGINS.with_borrow(|origins| {
        let functions = origins.iter().flat_map(|(_, functions)| functions);
        functions.filter_map(Weak::upgrade).map(|function| function.name.strong_count()).sum()
    })
}

/// The named functions by name, and then the closures as they stand in the text. Rhai's names for
/// closures are hashes, which may differ in another release.
fn functions(ast: &AST) -> Vec<&Rc<ScriptFuncDef>> {
    let mut places = HashMap::new();
    ast.walk(&mut |path| {
        if let Some(ASTNode::Expr(Expr::DynamicConstant(value, place))) = path.last()
            && let Some(closure) = value.read_lock::<FnPtr>()
        {
            let first = places.entry(closure.fn_name().to_owned()).or_insert(*place);
            *first = *place.min(first);
        }
        true
    });
    let mut functions: Vec<_> = ast.iter_fn_def().collect();
    functions.sort_by_key(|it| (places.get(it.name.as_str()), it.name.clone(), it.params.len()));
    functions
}

impl StoredCalls {
    pub fn push(&mut self, call: &Call) -> Result<()> {
        let closure = call[0].value().clone().try_cast::<FnPtr>().context("it is no closure")?;
        let state = call.state();
        ensure!(state.num_imports() == 0, "its script imports a module");
        let is_seen = |function: &Rc<ScriptFuncDef>| {
            let mut namesakes = state.lib.iter().filter_map(|functions| {
                functions.get_script_fn(&function.name, function.params.len())
            });
            namesakes.any(|namesake| Rc::ptr_eq(namesake, function))
        };

        let (mut sees, mut place) = (Vec::new(), None);
        for (source, functions) in ORIGINS.with_borrow(Vec::clone) {
            let live = functions.iter().map(|function| function.upgrade().filter(is_seen));
            let live: Vec<_> = live.collect();
            if live.iter().any(Option::is_some) {
                ensure!(!source.text.contains("global::"), "its script uses `global::`");
                let script = self.intern(&source);
                let is_wanted = |function: &Rc<ScriptFuncDef>| function.name == closure.fn_name();
                let found = live.iter().position(|it| it.as_ref().is_some_and(is_wanted));
                place = found.map(|function| (script, function)).or(place);
                sees.push(script);
            }
        }
        let (script, function) = place.context("it is not a function of a script")?;
        let captured = closure.iter_curry().map(to_json).collect::<Result<_>>();
        let captured = captured.ok().context("it has captured more than plain data")?;
        self.calls.push(StoredCall { name: call.name().into(), sees, script, function, captured });
        Ok(())
    }

    fn intern(&mut self, source: &Source) -> usize {
        let script = Script {
            name: source.name.trim_end_matches(SUFFIX).to_owned(),
            lines: source.text.lines().map(str::to_owned).collect(),
        };
        self.scripts.iter().position(|known| *known == script).unwrap_or_else(|| {
            self.scripts.push(script);
            self.scripts.len() - 1
        })
    }

    /// The calls as they were, with closures that run in `runtime`.
    pub fn restore(&self, runtime: &Rc<Runtime>) -> Result<Vec<Call>> {
        const DAMAGED: &str = "a closure is missing from its script";
        let compile = |Script { name, lines }: &Script| {
            let source = Source::new(&format!("{name}{SUFFIX}"), &lines.join("\n"));
            Ok((runtime.compile(&source)?, source))
        };
        let compiled = self.scripts.iter().map(compile).collect::<Result<Vec<_>>>()?;
        let restore = |call: &StoredCall| {
            let (ast, source) = compiled.get(call.script).context(DAMAGED)?;
            let function = functions(ast).get(call.function).copied().context(DAMAGED)?;
            let mut closure = FnPtr::from(function.clone());
            closure.set_curry(call.captured.iter().map(to_dynamic));

            let mut seen = AST::empty();
            for &script in &call.sees {
                seen.combine(compiled.get(script).context(DAMAGED)?.0.clone_functions_only());
            }
            let mut state = runtime.engine.new_global_runtime_state();
            state.lib.push(seen.shared_lib().clone());
            Ok(Call::restored(&call.name, source.clone(), state, runtime.clone(), closure.into()))
        };
        self.calls.iter().map(restore).collect()
    }
}
