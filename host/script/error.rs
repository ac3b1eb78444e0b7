//! Errors that point into a script.

use std::fmt;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use rhai::{EvalAltResult, Position};

use super::{Source, limits};
use crate::render::printable;
use crate::suggest::did_you_mean;

/// A message, and the place in a script that it is about. It displays with a caret under that.
#[derive(Clone, Debug)]
pub struct ScriptError {
    pub message: String,
    place: Option<(Source, Position)>,
}

impl ScriptError {
    pub(super) fn new(
        message: impl fmt::Display,
        source: Option<Source>,
        position: Position,
    ) -> Self {
        let place = source.filter(|_| !position.is_none()).map(|source| (source, position));
        Self { message: format!("{message:#}"), place }
    }

    /// Explains the innermost cause of `error`, which arose from running `source` on maps with `fields`.
    pub(super) fn explain(
        mut error: &EvalAltResult,
        mut source: Option<Source>,
        functions: &[String],
        fields: &[String],
    ) -> Self {
        let mut place = (source.clone(), error.position());
        while let EvalAltResult::ErrorInFunctionCall(_, name, inner, _)
        | EvalAltResult::ErrorInModule(name, inner, _) = error
        {
            source = Source::named(name).or(source);
            error = inner;
            if !error.position().is_none() {
                place = (source.clone(), error.position());
            }
        }
        if let EvalAltResult::ErrorSystem(_, cause) = error
            && let Some(located) = cause.downcast_ref::<Self>()
        {
            return located.clone();
        }
        Self::new(sentence(error, place.0.as_ref(), functions, fields), place.0, place.1)
    }
}

fn sentence(
    error: &EvalAltResult,
    source: Option<&Source>,
    functions: &[String],
    fields: &[String],
) -> String {
    // Any other word of the script may be the name that was meant.
    let near = |name: &str, known: &[String]| {
        let text = source.map_or("", |source| &source.text);
        let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
        did_you_mean(
            name,
            words.chain(known.iter().map(String::as_str)).filter(|&word| word != name),
        )
    };
    match error {
        EvalAltResult::ErrorFunctionNotFound(signature, _) => {
            let (name, types) = signature.split_once(" (").unwrap_or((signature, ")"));
            let types =
                types.replace("&str | ImmutableString | String", "string").replace("i64", "int");
            if name.starts_with("anon$") {
                "a closure was called with the wrong number of arguments".into()
            } else if functions.iter().any(|known| known == name)
                || !name.contains(char::is_alphabetic)
            {
                format!("`{name}` does not take ({types}")
            } else {
                format!(
                    "there is no function `{name}` that takes ({types}{}",
                    near(name, functions)
                )
            }
        }
        EvalAltResult::ErrorVariableNotFound(name, _) => {
            format!("there is no variable `{name}`{}", near(name, &[]))
        }
        EvalAltResult::ErrorPropertyNotFound(name, _) => {
            format!("there is no property `{name}`{}", near(name, fields))
        }
        EvalAltResult::ErrorDataRace(name, _) => format!(
            "a closure cannot use `{name}` while a method of `{name}` receives it; copy it first, as in `let copy = {name};`"
        ),
        EvalAltResult::ErrorRuntime(value, _) => value.to_string(),
        EvalAltResult::ErrorParsing(cause, _) => cause.to_string(),
        other => limits::describe(other).unwrap_or_else(|| {
            let text = other.to_string();
            text.strip_suffix(&format!(" ({})", other.position())).unwrap_or(&text).to_owned()
        }),
    }
}

impl fmt::Display for ScriptError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((source, position)) = &self.place else { return f.write_str(&self.message) };
        let number = position.line().unwrap_or(1).min(source.text.lines().count().max(1));
        let line = printable(source.text.lines().nth(number - 1).unwrap_or(""));
        let column = position.position().filter(|_| position.line() == Some(number));
        let start = column
            .and_then(|column| line.char_indices().nth(column - 1))
            .map_or(line.len(), |(at, _)| at);
        let word = line[start..]
            .find(|c: char| !c.is_alphanumeric() && c != '_')
            .unwrap_or(line.len() - start);
        let snippet = Snippet::source(&line)
            .path(&*source.name)
            .line_start(number)
            .annotation(AnnotationKind::Primary.span(start..start + word));
        let report = [Level::ERROR.no_name().primary_title(&self.message).element(snippet)];
        f.write_str(&Renderer::plain().render(&report))
    }
}

impl std::error::Error for ScriptError {}
