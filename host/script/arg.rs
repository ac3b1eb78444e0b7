//! Values from scripts, read with errors that point back to where they were given.

use std::fmt::Display;
use std::ops::{Index, RangeInclusive};
use std::rc::Rc;

use anyhow::{Error, Result};
use gridlet_core::{Cell, Offset, Size};
use rhai::{Array, Dynamic, FnPtr, FuncArgs, GlobalRuntimeState, Map, NativeCallContext, Position};
use serde_json::Value;

use super::data::MAX_DEPTH;
use super::{Runtime, ScriptError, Source, to_json};
use crate::input::excerpt;
use crate::notation::{self, Notation};
use crate::phrases::counted;
use crate::suggest::did_you_mean;

/// Where a builder was called, and what its closures need in order to run later.
struct Site {
    function: String,
    source: Option<Source>,
    position: Position,
    state: GlobalRuntimeState,
    runtime: Rc<Runtime>,
}

/// One call of a building block. Index it for its arguments.
#[derive(Clone)]
pub struct Call {
    site: Rc<Site>,
    arguments: Vec<Arg>,
}

impl Call {
    /// The call under way in `context`. Its closures will run in `runtime`.
    pub fn new(
        context: &NativeCallContext<'_>,
        runtime: Rc<Runtime>,
        arguments: impl IntoIterator<Item = Dynamic>,
    ) -> Self {
        let mut state = context.global_runtime_state().clone();
        state.level = 0;
        // A closure that a module returned has its code in that module.
        let modules: Vec<_> = state.iter_imports_raw().map(|(_, module)| module.clone()).collect();
        for module in modules {
            state.lib.insert(0, module);
        }
        let site = Rc::new(Site {
            function: context.fn_name().to_owned(),
            source: context.call_source().and_then(Source::named),
            position: context.call_position(),
            state,
            runtime,
        });
        let arguments =
            arguments.into_iter().map(|value| Arg { value: frozen(value, 0), site: site.clone() });
        Self { arguments: arguments.collect(), site }
    }

    /// A call that was stored, whose closure finds its functions in `state`.
    pub(super) fn restored(
        name: &str,
        source: Source,
        state: GlobalRuntimeState,
        runtime: Rc<Runtime>,
        closure: Dynamic,
    ) -> Self {
        let (function, source) = (name.to_owned(), Some(source));
        let site = Rc::new(Site { function, source, position: Position::NONE, state, runtime });
        Self { arguments: vec![Arg { value: frozen(closure, 0), site: site.clone() }], site }
    }

    pub(super) fn state(&self) -> &GlobalRuntimeState {
        &self.site.state
    }

    /// The name of the block.
    pub fn name(&self) -> &str {
        &self.site.function
    }

    pub fn arguments(&self) -> &[Arg] {
        &self.arguments
    }

    /// The size that `(width, height)` or `(side)` gives.
    pub fn size(&self) -> Result<Size> {
        self.size_within(u8::MAX)
    }

    /// As [`size`](Self::size), in a game whose boards are smaller.
    pub fn size_within(&self, max_side: u8) -> Result<Size> {
        let side = |arg: Option<&Arg>| arg.map_or(Ok(0), |arg| arg.int(i64::MIN..=i64::MAX));
        let (width, height) = (side(self.arguments.first())?, side(self.arguments.last())?);
        notation::size_within(width, height, max_side).map_err(|cause| self.error(cause))
    }

    /// An error with a caret under this call.
    pub fn error(&self, message: impl Display) -> Error {
        self.site.error(message)
    }
}

impl Index<usize> for Call {
    type Output = Arg;

    fn index(&self, index: usize) -> &Arg {
        &self.arguments[index]
    }
}

impl Site {
    fn error(&self, message: impl Display) -> Error {
        ScriptError::new(
            format!("`{}`: {message:#}", self.function),
            self.source.clone(),
            self.position,
        )
        .into()
    }
}

/// `value` with its closures cut loose from the variables that they captured, so that one made in
/// a loop keeps the values of its own turn.
fn frozen(value: Dynamic, depth: usize) -> Dynamic {
    let mut value = value.flatten();
    let freeze = |item: &mut Dynamic| *item = frozen(item.take(), depth + 1);
    if depth > MAX_DEPTH {
        return value;
    }
    if let Some(mut closure) = value.write_lock::<FnPtr>() {
        for captured in closure.iter_curry_mut() {
            *captured = captured.flatten_clone().into_shared();
        }
    }
    if let Ok(mut items) = value.as_array_mut() {
        items.iter_mut().for_each(freeze);
    }
    if let Ok(mut fields) = value.as_map_mut() {
        fields.values_mut().for_each(freeze);
    }
    value
}

/// An argument of a building block, a part of one, or what its closure returned.
///
/// It is cheap to keep, so a game can put off reading it until the size of the board is known.
#[derive(Clone)]
pub struct Arg {
    value: Dynamic,
    site: Rc<Site>,
}

impl Arg {
    pub fn value(&self) -> &Dynamic {
        &self.value
    }

    /// An error with a caret under the call that this came from.
    pub fn error(&self, message: impl Display) -> Error {
        self.site.error(message)
    }

    /// The error for a value that is not `wanted`.
    pub fn expected(&self, wanted: impl Display) -> Error {
        let found = match self.data() {
            Ok(Value::Null) => "nothing, `()`".into(),
            Ok(data) => format!("`{}`", excerpt(&data.to_string())),
            Err(_) if self.is_closure() => "a closure".into(),
            Err(_) => format!(
                "a value of type {}",
                self.site.runtime.engine.map_type_name(self.value.type_name())
            ),
        };
        self.error(format!("expected {wanted}, but got {found}"))
    }

    fn part(&self, value: Dynamic) -> Self {
        Self { value: value.flatten(), site: self.site.clone() }
    }

    /// Whether this is `()`.
    pub fn is_nothing(&self) -> bool {
        self.value.is_unit()
    }

    pub fn is_closure(&self) -> bool {
        self.value.is_fnptr()
    }

    pub fn int<T>(&self, range: RangeInclusive<T>) -> Result<T>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        let number = self.value.as_int().map_err(|_| self.expected("a whole number"))?;
        let within = T::try_from(number).ok().filter(|number| range.contains(number));
        within.ok_or_else(|| {
            self.expected(format!("a number from {} to {}", range.start(), range.end()))
        })
    }

    pub fn truth(&self) -> Result<bool> {
        self.value.as_bool().map_err(|_| self.expected("true or false"))
    }

    pub fn text(&self) -> Result<String> {
        self.value.clone().into_string().map_err(|_| self.expected("a text"))
    }

    /// The one of `choices` that this text names.
    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let text = self.text()?;
        choices.iter().find(|(word, _)| *word == text).map(|&(_, choice)| choice).ok_or_else(|| {
            let words: Vec<_> = choices.iter().map(|(word, _)| format!("\"{word}\"")).collect();
            self.expected(format!("one of {}", words.join(", ")))
        })
    }

    /// The items of an array, or the numbers of a range.
    pub fn list(&self) -> Result<Vec<Self>> {
        let numbers = |range: RangeInclusive<i64>| {
            let short = range.end().saturating_sub(*range.start()) < 1 << 16;
            short.then(|| range.map(Dynamic::from_int).collect::<Array>())
        };
        let value = || self.value.clone();
        let items = (value().try_cast::<Array>())
            .or_else(|| value().try_cast().and_then(numbers))
            .or_else(|| {
                value()
                    .try_cast::<std::ops::Range<i64>>()
                    .and_then(|r| numbers(r.start..=r.end.checked_sub(1)?))
            });
        Ok(items
            .ok_or_else(|| self.expected("an array"))?
            .into_iter()
            .map(|item| self.part(item))
            .collect())
    }

    /// Reads each item of an array.
    pub fn list_of<T>(&self, read: impl Fn(&Self) -> Result<T>) -> Result<Vec<T>> {
        self.list()?.iter().map(read).collect()
    }

    /// The fields of a map, in the order of `names`. Any other field is refused as a typo.
    pub fn fields<const N: usize>(&self, names: [&str; N]) -> Result<[Option<Self>; N]> {
        let map =
            self.value.read_lock::<Map>().ok_or_else(|| self.expected("a map, `#{ ... }`"))?;
        if let Some(stranger) = map.keys().find(|key| !names.contains(&key.as_str())) {
            let (known, near) = (names.join(", "), did_you_mean(stranger, names));
            return Err(self.error(format!("`{stranger}` is not one of the fields {known}{near}")));
        }
        Ok(names.map(|name| map.get(name).map(|value| self.part(value.clone()))))
    }

    /// A cell, as `"r4c5"`, `[4, 5]` or, where columns are lettered, `"h8"`.
    pub fn cell(&self, notation: Notation, size: Size) -> Result<Cell> {
        let cell = match (self.text(), self.pair(i64::MIN..=i64::MAX)) {
            (Ok(name), _) => notation.parse(size, &name),
            (_, Ok((row, column))) => notation.cell(size, row, column),
            _ => return Err(self.expected("a cell, such as \"r4c5\" or [4, 5]")),
        };
        cell.map_err(|cause| self.error(cause))
    }

    pub fn cells(&self, notation: Notation, size: Size) -> Result<Vec<Cell>> {
        self.list_of(|cell| cell.cell(notation, size))
    }

    /// `[rows down, columns right]`.
    pub fn offset(&self) -> Result<Offset> {
        self.pair(-127..=127).map(|(down, right)| Offset::new(down, right))
    }

    fn pair<T>(&self, range: RangeInclusive<T>) -> Result<(T, T)>
    where
        T: TryFrom<i64> + PartialOrd + Display + Clone,
    {
        match self.list().as_deref() {
            Ok([first, second]) => Ok((first.int(range.clone())?, second.int(range)?)),
            _ => Err(self.expected("a pair of numbers, such as [1, -2]")),
        }
    }

    /// The calls that built this variant, for a block that takes rules as an argument.
    pub fn calls(&self) -> Option<Vec<Call>> {
        (self.site.runtime.calls_of)(&self.value)
    }

    /// Numbers, texts, arrays and maps as JSON, which can be compared, hashed and saved.
    pub fn data(&self) -> Result<Value> {
        to_json(&self.value).map_err(|cause| self.error(cause))
    }

    /// Whether this is a closure with so many parameters, for blocks that offer more than one needs.
    pub fn takes(&self, parameters: usize) -> bool {
        self.value.read_lock::<FnPtr>().is_some_and(|closure| {
            let (name, count) = (closure.fn_name(), closure.curry().len() + parameters);
            self.site.state.lib.iter().any(|module| module.get_script_fn(name, count).is_some())
        })
    }

    /// Calls this closure. Pass numbers as `i64`.
    pub fn call(&self, arguments: impl FuncArgs) -> Result<Self> {
        let closure = self
            .value
            .read_lock::<FnPtr>()
            .ok_or_else(|| self.expected("a closure, `|...| ...`"))?;
        let (runtime, site) = (&self.site.runtime, &self.site);
        let mut values = Vec::new();
        arguments.parse(&mut values);
        let (count, mut fields) = (values.len(), Vec::new());
        for map in values.iter().filter_map(|value| value.as_map_ref().ok()) {
            fields.extend(map.keys().cloned());
        }
        let context = (&runtime.engine, closure.fn_name(), None, &site.state, site.position).into();
        let outcome = closure.call_raw(&context, None, values);
        if let Err(error) = &outcome
            && matches!(&**error, rhai::EvalAltResult::ErrorFunctionNotFound(name, _) if name.starts_with(closure.fn_name()))
        {
            return Err(self.error(format!("the closure must take {}", counted(count, "argument"))));
        }
        runtime.settle(outcome, site.source.clone(), &fields).map(|value| self.part(value))
    }
}
