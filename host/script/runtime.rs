//! The engine that runs scripts, and the sources that its errors point into.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Error, Result, ensure};
use rhai::{AST, Dynamic, Engine, EvalAltResult, Identifier, OptimizationLevel, Position, Scope};

use super::{Call, MAX_SCRIPT, ScriptError, limits, stored};
use crate::input::Input;
use crate::work::Stopped;

/// The text of a script, under the name that errors give it.
#[derive(Clone, Debug)]
pub struct Source {
    pub name: Arc<str>,
    pub text: Arc<str>,
}

thread_local! {
    static SOURCES: RefCell<HashMap<Arc<str>, Source>> = RefCell::default();
}

impl Source {
    pub fn new(name: &str, text: &str) -> Self {
        Self { name: name.into(), text: text.into() }
    }

    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self::new(&path.display().to_string(), &Input::open(path)?.text_within(MAX_SCRIPT)?))
    }

    /// The source last compiled under `name`. Rhai's errors carry only that.
    pub(super) fn named(name: &str) -> Option<Self> {
        SOURCES.with_borrow(|sources| sources.get(name).cloned())
    }
}

/// A Rhai engine under limits.
pub struct Runtime {
    pub engine: Engine,
    /// The calls of building blocks that made a value, if it is a variant.
    pub calls_of: fn(&Dynamic) -> Option<Vec<Call>>,
}

impl Runtime {
    /// A runtime with the functions that `register` gives it.
    pub fn new(register: impl FnOnce(&mut Engine)) -> Self {
        let mut engine = Engine::new();
        // The optimiser folds constants into closures, and then confuses those that look alike.
        engine.set_optimization_level(OptimizationLevel::None);
        engine.set_fail_on_invalid_map_property(true);
        limits::install(&mut engine);
        register(&mut engine);
        Self { engine, calls_of: |_| None }
    }

    pub fn compile(&self, source: &Source) -> Result<AST> {
        ensure!(
            source.text.len() <= MAX_SCRIPT,
            "{} is past the limit of {} MB for a script",
            source.name,
            MAX_SCRIPT >> 20
        );
        SOURCES.with_borrow_mut(|sources| sources.insert(source.name.clone(), source.clone()));
        let compiled = self.engine.compile(&*source.text);
        let mut ast =
            compiled.map_err(|error| ScriptError::new(&error.0, Some(source.clone()), error.1))?;
        ast.set_source(&*source.name);
        stored::note_origin(source, &ast);
        Ok(ast)
    }

    /// Runs `ast`, and returns its last value.
    pub fn eval(&self, scope: &mut Scope<'_>, ast: &AST) -> Result<Dynamic> {
        self.settle(
            self.engine.eval_ast_with_scope(scope, ast),
            ast.source().and_then(Source::named),
            &[],
        )
    }

    /// Turns the outcome of running `source` into ours. A stop counts even if the script caught it.
    /// `fields` are those of the maps that it was given, which a slip of the hand may have meant.
    pub fn settle<T>(
        &self,
        outcome: Result<T, Box<EvalAltResult>>,
        source: Option<Source>,
        fields: &[Identifier],
    ) -> Result<T> {
        let explain = |error: Box<EvalAltResult>| {
            let fields = Vec::from_iter(fields.iter().map(Identifier::to_string));
            ScriptError::explain(&error, source.clone(), &self.function_names(), &fields)
        };
        match (outcome.map_err(explain), limits::stopped()) {
            (outcome, None) => Ok(outcome?),
            (_, Some(reason)) if reason == Stopped::Interrupted.to_string() => {
                Err(Stopped::Interrupted.into())
            }
            (Ok(_), Some(reason)) => Err(ScriptError::new(reason, None, Position::NONE).into()),
            (Err(mut error), Some(reason)) => {
                error.message = reason;
                Err(error.into())
            }
        }
    }

    /// The names of the functions and properties that scripts can use.
    pub fn function_names(&self) -> Vec<String> {
        let name = |signature: &String| {
            let name = signature.split('(').next()?.trim_start_matches("get$");
            name.starts_with(char::is_alphabetic).then(|| name.to_owned())
        };
        self.engine.gen_fn_signatures(true).iter().filter_map(name).collect()
    }
}

/// `error` as a script sees it: text that `try` can catch, unless it lies in another script.
pub fn throw(error: Error) -> Box<EvalAltResult> {
    match error.downcast::<ScriptError>() {
        Ok(located) => EvalAltResult::ErrorSystem(String::new(), Box::new(located)).into(),
        Err(error) => format!("{error:#}").into(),
    }
}
