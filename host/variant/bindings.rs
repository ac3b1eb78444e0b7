//! The Rhai functions that build variants.

use std::any::TypeId;
use std::collections::BTreeSet;
use std::rc::Rc;

use anyhow::{Result, bail};
use rhai::{Dynamic, Engine, EvalAltResult, Map, NativeCallContext};

use super::loader::{self, Modules, Parameters};
use super::{HOOKS, Position, ScriptMove, Variant, register_properties};
use crate::games::{Block, GAMES, GameInfo};
use crate::script::{Call, Runtime, throw, to_dynamic, to_json};
use crate::suggest::did_you_mean;

type Outcome<T> = Result<T, Box<EvalAltResult>>;

/// The runtime of variant scripts and their hooks. Nothing in it can touch a file but `import`
/// and `variant`.
pub fn runtime() -> Rc<Runtime> {
    fn calls_of(value: &Dynamic) -> Option<Vec<Call>> {
        Some(value.read_lock::<Variant>()?.calls.clone())
    }
    thread_local!(static RUNTIME: Rc<Runtime> = Runtime { calls_of, ..Runtime::new(register) }.into());
    RUNTIME.with(Rc::clone)
}

pub fn register(engine: &mut Engine) {
    engine
        .set_module_resolver(Modules)
        .register_type_with_name::<Variant>("Variant")
        .register_type_with_name::<Position>("Position")
        .register_get("width", |variant: &mut Variant| i64::from(variant.adapter.size().width()))
        .register_get("height", |variant: &mut Variant| i64::from(variant.adapter.size().height()))
        .register_fn("to_string", |variant: &mut Variant| {
            format!("a variant of {}", variant.game.name)
        })
        .register_fn("about", |variant: Variant, text: &str| Variant {
            about: vec![text.to_owned()],
            ..variant
        })
        .register_fn("and", |variant: Variant, other: Variant| variant.and(&other).map_err(throw))
        .register_fn("variant", |context: NativeCallContext<'_>, name: &str| {
            variant(&context, name, Map::new())
        })
        .register_fn("variant", |context: NativeCallContext<'_>, name: &str, parameters: Map| {
            variant(&context, name, parameters)
        })
        .register_fn("param", |name: &str, default: Dynamic| {
            parameter(name, default).map_err(throw)
        });
    register_properties(engine, Position::clone);
    ScriptMove::register(engine);

    let mut shapes: BTreeSet<_> = HOOKS.iter().map(|hook| (hook.name, 1)).collect();
    let mut tables = Vec::new();
    for &game in GAMES {
        engine.register_fn(game.name, move || Variant::classic(game));
        let blocks = (game.blocks)();
        shapes.extend(blocks.iter().map(|block| (block.name(), block.parameters().len())));
        tables.push((game.kind, blocks));
    }
    let tables = Rc::new(tables);
    for (name, count) in shapes {
        let mut types = vec![TypeId::of::<Dynamic>(); count + 1];
        types[0] = TypeId::of::<Variant>();
        let tables = tables.clone();
        engine.register_raw_fn(name, types, move |context, arguments| {
            let mut variant = arguments[0].flatten_clone().cast::<Variant>();
            let call = Call::new(
                &context,
                runtime(),
                arguments[1..].iter_mut().map(|argument| argument.take()),
            );
            let blocks = tables
                .iter()
                .find(|(kind, _)| *kind == variant.game.kind)
                .map_or(&[][..], |(_, blocks)| blocks);
            let applied = find_block(variant.game, blocks, &call)
                .and_then(|block| variant.apply(&call, block));
            applied.map(|()| variant).map_err(throw)
        });
    }
}

/// The block that `call` is for, or `None` for a hook.
fn find_block<'a>(game: &GameInfo, blocks: &'a [Block], call: &Call) -> Result<Option<&'a Block>> {
    let found = blocks.iter().find(|block| block.takes(call));
    if found.is_some() || HOOKS.iter().any(|hook| hook.name == call.name()) {
        return Ok(found);
    }
    let forms: Vec<_> = blocks
        .iter()
        .filter(|block| block.name() == call.name())
        .map(|block| block.signature)
        .collect();
    Err(call.error(if forms.is_empty() {
        format!(
            "{} has no such building block{}",
            game.name,
            did_you_mean(call.name(), blocks.iter().map(Block::name))
        )
    } else {
        format!("in {} it is written `{}`", game.name, forms.join("` or `"))
    }))
}

fn variant(context: &NativeCallContext<'_>, name: &str, parameters: Map) -> Outcome<Variant> {
    let parameters: Result<Parameters> =
        parameters.iter().map(|(name, value)| Ok((name.to_string(), to_json(value)?))).collect();
    parameters
        .and_then(|parameters| loader::load_from_script(name, parameters, context.call_source()))
        .map_err(throw)
}

fn parameter(name: &str, default: Dynamic) -> Result<Dynamic> {
    let Some(given) = loader::parameter(name) else { return Ok(default) };
    let value = to_dynamic(&given);
    Ok(match value {
        _ if default.is_unit() || value.type_id() == default.type_id() => value,
        _ if default.is_string() => given.to_string().into(),
        _ if default.is_float() && value.is_int() => given.as_f64().unwrap_or(0.0).into(),
        _ => bail!(
            "the parameter `{name}` must be of the same type as its default, {default}, but it is {given}"
        ),
    })
}
