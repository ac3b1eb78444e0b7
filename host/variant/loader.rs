//! Finds a variant by name or path, and runs its script with its modules and parameters.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path};

use anyhow::{Context, Result, anyhow, bail, ensure};
use rhai::{Engine, EvalAltResult, Module, ModuleResolver, Position, Scope, Shared};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::library::{PREFIX, shipped, shipped_source};
use super::{Variant, runtime};
use crate::games::{self, GAMES, GameInfo};
use crate::input::{excerpt, tidy};
use crate::script::{Source, throw};
use crate::suggest::did_you_mean;
use crate::synonyms;

/// How deep scripts may load each other.
const MAX_DEPTH: usize = 16;

/// Values for a script's `param` calls.
pub type Parameters = BTreeMap<String, Value>;

/// Everything that went into a variant, so that a save outlives the files.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Recipe {
    request: String,
    parameters: Parameters,
    /// The lines of each script that was read, by its name.
    sources: BTreeMap<String, Vec<String>>,
}

impl Recipe {
    /// The variant as it was.
    pub fn restore(&self) -> Result<Variant> {
        Loading::run(self.clone(), true)
    }

    /// The variant as its files are now.
    pub fn reload(&self) -> Result<Variant> {
        load(&self.request, &self.parameters)
    }

    /// The parameters that were set.
    pub fn parameters(&self) -> &Parameters {
        &self.parameters
    }

    pub(super) fn is_shipped(&self) -> bool {
        self.parameters.is_empty() && self.sources.keys().all(|name| name.starts_with(PREFIX))
    }
}

/// Loads a game, a shipped variant or a script, or several of them joined by `+`.
pub fn load(request: &str, parameters: &Parameters) -> Result<Variant> {
    let recipe =
        Recipe { request: request.to_owned(), parameters: parameters.clone(), ..Recipe::default() };
    Loading::run(recipe, false)
}

/// Reads lines of `NAME=VALUE`. A value that is not JSON is a text.
pub fn parse_parameters(lines: &str) -> Result<Parameters> {
    let parse = |line: &str| {
        let (name, value) = line
            .split_once('=')
            .with_context(|| format!("--param takes NAME=VALUE, not `{line}`"))?;
        Ok((name.trim().to_owned(), serde_json::from_str(value).unwrap_or_else(|_| value.into())))
    };
    lines.lines().map(parse).collect()
}

/// The load under way. Rhai calls back into it, so it lives beside the thread, not on the stack.
#[derive(Default)]
struct Loading {
    recipe: Recipe,
    /// Whether the recipe's sources stand in for the files.
    pinned: bool,
    /// For each variant being loaded, outermost first: its parameters, and those it has asked for.
    scopes: Vec<(Parameters, BTreeSet<String>)>,
    /// The scripts being run, outermost first.
    running: Vec<String>,
}

thread_local! {
    static LOADING: RefCell<Loading> = RefCell::default();
}

impl Loading {
    fn run(recipe: Recipe, pinned: bool) -> Result<Variant> {
        let (request, parameters) = (recipe.request.clone(), recipe.parameters.clone());
        let outer = LOADING.replace(Self { recipe, pinned, ..Self::default() });
        let variant = load_within(&request, parameters, None);
        let recipe = LOADING.replace(outer).recipe;
        Ok(Variant { recipe: Some(recipe), ..variant? })
    }
}

/// What `variant(...)` gives the script called `from`.
pub(super) fn load_from_script(
    request: &str,
    parameters: Parameters,
    from: Option<&str>,
) -> Result<Variant> {
    let is_nested = LOADING.with_borrow(|loading| !loading.scopes.is_empty());
    match from.filter(|_| is_path(request)) {
        _ if is_nested => load_within(request, parameters, from),
        Some(from) => load(&beside(from, request)?, &parameters),
        None => load(request, &parameters),
    }
}

/// The value of the parameter `name`, if it was set.
pub(super) fn parameter(name: &str) -> Option<Value> {
    LOADING.with_borrow_mut(|loading| {
        let (parameters, asked) = loading.scopes.last_mut()?;
        asked.insert(name.to_owned());
        parameters.get(name).cloned()
    })
}

fn load_within(request: &str, parameters: Parameters, from: Option<&str>) -> Result<Variant> {
    LOADING.with_borrow_mut(|loading| loading.scopes.push((parameters, BTreeSet::new())));
    let variant = combination(request, from);
    let (parameters, asked) =
        LOADING.with_borrow_mut(|loading| loading.scopes.pop()).unwrap_or_default();
    let variant = variant?;
    if let Some(name) = parameters.keys().find(|name| !asked.contains(*name)) {
        bail!(
            "{} has no parameter `{name}`{}",
            variant.name,
            did_you_mean(name, asked.iter().map(String::as_str))
        );
    }
    Ok(variant)
}

fn combination(request: &str, from: Option<&str>) -> Result<Variant> {
    let is_one_file = is_path(request) && (Path::new(request).is_file() || is_pinned(request));
    let mut parts = request.split(|c| !is_one_file && matches!(c, '+' | '＋'));
    let mut variant = single(parts.next().unwrap_or(request), None, from)?;
    for part in parts {
        let other = single(part, Some(&variant), from)?;
        let name = format!("{}+{}", variant.name, other.name);
        variant = Variant { name, ..variant.and(&other)? };
    }
    Ok(variant)
}

fn is_path(request: &str) -> bool {
    request.to_ascii_lowercase().ends_with(".rhai")
}

fn is_pinned(name: &str) -> bool {
    LOADING.with_borrow(|loading| loading.pinned && loading.recipe.sources.contains_key(name))
}

/// One part of a request. A bare name that two games have goes to the game of `partner`.
fn single(request: &str, partner: Option<&Variant>, from: Option<&str>) -> Result<Variant> {
    if is_path(request) {
        let path = from.map_or_else(|| Ok(request.to_owned()), |from| beside(from, request))?;
        return evaluate(&read(&path)?, &path);
    }
    let request = tidy(request).trim().to_lowercase();
    if let Some(game) = games::find(&request) {
        return Ok(Variant::classic(game));
    }
    let mut matches = shipped_as(&request);
    if let Some(partner) = partner.filter(|_| matches.len() > 1) {
        matches.retain(|(game, _)| game.kind == partner.game.kind);
    }
    let names: Vec<_> =
        matches.iter().map(|(game, name)| format!("{}/{name}", game.name)).collect();
    match &names[..] {
        [name] => evaluate(&read(&format!("{PREFIX}{name}.rhai"))?, name),
        [] => Err(unknown(&request)),
        _ => bail!("several games have a variant `{request}`; write one of {}", names.join(", ")),
    }
}

/// The shipped variants that answer to `request`, which may start with their game and a slash.
fn shipped_as(request: &str) -> Vec<(&'static GameInfo, &'static str)> {
    let (family, bare) = request.split_once('/').map_or((None, request), |(a, b)| (Some(a), b));
    let is_of =
        |game: &GameInfo, family| games::find(family).is_some_and(|it| it.kind == game.kind);
    let answers = |&(game, name): &(&GameInfo, &str)| {
        synonyms::is_same(name, bare) && family.is_none_or(|family| is_of(game, family))
    };
    shipped().filter(answers).collect()
}

/// Whether `request` is the name of a game or of a shipped variant, or the path of a script.
pub fn is_known(request: &str) -> bool {
    is_path(request) || games::find(request).is_some() || !shipped_as(request).is_empty()
}

fn unknown(request: &str) -> anyhow::Error {
    let mut names: Vec<String> = shipped()
        .flat_map(|(game, name)| [name.to_owned(), format!("{}/{name}", game.name)])
        .collect();
    names.extend(
        GAMES
            .iter()
            .flat_map(|game| game.aliases.iter().chain([&game.name]))
            .map(|&name| name.to_owned()),
    );
    let near = did_you_mean(request, names.iter().map(String::as_str));
    let is_pasted = request.contains("://") || !request.contains(char::is_alphabetic);
    let advice = if is_pasted && near.is_empty() {
        "; name the game before a pasted puzzle or link"
    } else if near.is_empty() {
        "; `games` lists them, and a script's path ends in .rhai"
    } else {
        &near
    };
    anyhow!("there is no game or variant `{}`{advice}", excerpt(request))
}

fn evaluate(source: &Source, name: &str) -> Result<Variant> {
    let runtime = runtime();
    let value = running(source, || runtime.eval(&mut Scope::new(), &runtime.compile(source)?))?;
    let found = runtime.engine.map_type_name(value.type_name()).to_owned();
    let variant = value.try_cast::<Variant>().with_context(|| {
        let advice =
            if found == "()" { "; is there a `;` or a `let` too many at its end?" } else { "" };
        format!("{name}: a script's last value must be its variant, but it is `{found}`{advice}")
    })?;
    Ok(Variant { name: name.to_owned(), ..variant })
}

/// Runs `run` as the script `source`, unless that is running already.
fn running<T>(source: &Source, run: impl FnOnce() -> Result<T>) -> Result<T> {
    LOADING.with_borrow_mut(|Loading { running, .. }| {
        ensure!(!running.iter().any(|name| **name == *source.name), "{} loads itself", source.name);
        ensure!(running.len() < MAX_DEPTH, "scripts load each other more than {MAX_DEPTH} deep");
        running.push(source.name.to_string());
        Ok(())
    })?;
    let outcome = run();
    LOADING.with_borrow_mut(|loading| loading.running.pop());
    outcome
}

/// The script called `name`, which the recipe then remembers.
fn read(name: &str) -> Result<Source> {
    LOADING.with_borrow_mut(|Loading { recipe, pinned, .. }| {
        let source = match (recipe.sources.get(name).filter(|_| *pinned), name.strip_prefix(PREFIX))
        {
            (Some(lines), _) => Source::new(name, &lines.join("\n")),
            (None, Some(path)) => {
                shipped_source(path).with_context(|| format!("there is no script {name}"))?
            }
            (None, None) if *pinned => bail!("the save does not hold {name}"),
            (None, None) => Source::read(Path::new(name))?,
        };
        recipe.sources.insert(name.to_owned(), source.text.lines().map(str::to_owned).collect());
        Ok(source)
    })
}

/// The name of the script at `path`, in or below the folder of the script called `from`.
fn beside(from: &str, path: &str) -> Result<String> {
    let mut parts = Vec::new();
    for part in Path::new(path).components() {
        match part {
            Component::Normal(part) => parts.push(part.to_string_lossy()),
            Component::CurDir => {}
            _ => bail!("a script can load only from its own folder and below, not `{path}`"),
        }
    }
    let folder = from.rfind(['/', '\\']).map_or("", |last| &from[..=last]);
    Ok(format!("{folder}{}", parts.join("/")))
}

/// Finds a module beside the script that imports it, or else among the shipped ones.
pub(super) struct Modules;

impl ModuleResolver for Modules {
    fn resolve(
        &self,
        engine: &Engine,
        from: Option<&str>,
        path: &str,
        at: Position,
    ) -> Result<Shared<Module>, Box<EvalAltResult>> {
        let file = if is_path(path) { path.to_owned() } else { format!("{path}.rhai") };
        let import = || {
            let own = beside(from.unwrap_or(""), &file)?;
            let source =
                read(&own).or_else(|error| read(&format!("{PREFIX}{file}")).map_err(|_| error))?;
            running(&source, || {
                let runtime = runtime();
                let module =
                    Module::eval_ast_as_new(Scope::new(), &runtime.compile(&source)?, engine);
                runtime.settle(module, Some(source.clone()), &[])
            })
        };
        import().map(Shared::new).map_err(|error| {
            let mut error = throw(error);
            error.set_position(at);
            error
        })
    }
}
