//! Rhai programs: scripts and REPL lines that play games.

use anyhow::Result;
use rhai::{AST, Dynamic, Engine, Scope};
use serde_json::Value;

use super::Session;
use super::methods::{Game, plain, register};
use crate::script::{Runtime, Source};
use crate::variant::ScriptMove;

/// Runs scripts one after another. Their variables and functions last.
pub struct Program {
    runtime: Runtime,
    scope: Scope<'static>,
    functions: AST,
}

impl Program {
    pub fn new(session: &Session) -> Self {
        let runtime = Runtime::new(|engine| register(engine, session));
        Self { runtime, scope: Scope::new(), functions: AST::empty() }
    }

    /// Runs `source` with the session's game as `game`, and returns its last value. If it fails,
    /// that game is as it was.
    pub fn run(&mut self, source: &Source, session: &mut Session) -> Result<Dynamic> {
        let mut ast = self.functions.merge(&self.runtime.compile(source)?);
        ast.set_source(&*source.name);
        let before = session.round.clone().map(|round| (round.borrow().clone(), round.clone()));
        if let Some((_, round)) = &before {
            self.scope.set_or_push("game", Game(round.clone()));
        }
        let outcome = self.runtime.eval(&mut self.scope, &ast);
        self.functions = ast.clone_functions_only();
        match (&outcome, before, self.scope.get_value::<Game>("game")) {
            (Err(_), Some((before, round)), _) => *round.borrow_mut() = before,
            (Ok(_), _, Some(Game(round))) => session.round = Some(round),
            _ => {}
        }
        outcome
    }

    /// Whether `text` fails to parse only because it stops too soon.
    pub fn is_unfinished(text: &str) -> bool {
        use rhai::{LexError, Token};
        let engine = Engine::new_raw();
        let inputs = [text];
        let mut depth = 0;
        for (token, _) in engine.lex(&inputs).0 {
            match token {
                Token::LeftBrace
                | Token::MapStart
                | Token::LeftBracket
                | Token::LeftParen
                | Token::QuestionBracket => depth += 1,
                Token::RightBrace | Token::RightBracket | Token::RightParen => depth -= 1,
                // Only the parser can find its way through `${...}`.
                Token::InterpolatedString(_) => {
                    return text.matches('`').count() % 2 == 1
                        || text.matches('{').count() > text.matches('}').count();
                }
                Token::LexError(error) => {
                    return matches!(*error, LexError::UnterminatedString)
                        && text.matches('`').count() % 2 == 1;
                }
                Token::EOF => break,
                _ => {}
            }
        }
        depth > 0
    }

    /// A script's value as the REPL prints it, and as JSON.
    pub fn present(&self, value: &Dynamic) -> (String, Value) {
        let value = value.flatten_clone();
        if let Some(game) = value.clone().try_cast::<Game>() {
            let round = game.0.borrow();
            return (round.canvas(&Default::default()).render(false), round.position.json().into());
        }
        let json = plain(&value, 0);
        let text = match &json {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            _ if value.is::<ScriptMove>() => json["text"].as_str().unwrap_or("").to_owned(),
            _ => json.to_string(),
        };
        (text, json)
    }

    pub fn has_variable(&self, name: &str) -> bool {
        self.scope.contains(name)
    }

    /// The names that completion can offer.
    pub fn names(&self) -> Vec<String> {
        let mut names = self.runtime.function_names();
        names.extend(self.scope.iter_raw().map(|(name, ..)| name.to_owned()));
        names
    }
}
