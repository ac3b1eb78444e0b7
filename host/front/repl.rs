//! The REPL: commands and Rhai, typed or piped, answered in text or JSON.

use std::cell::RefCell;
use std::io::{self, IsTerminal, Write};
use std::rc::Rc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Result, anyhow};
use serde_json::{Map, Value};

use super::editor::Editor;
use super::{screen, signals};
use crate::commands::{self, Exit, Leave, Program, Reply, Session};
use crate::games::Effect;
use crate::input::Input;
use crate::render::{Canvas, printable, style};
use crate::script::{self, Allowance, MAX_SCRIPT, Source};

const GREETING: &str = "gridlet: nonogram, slide, sudoku, mines and gomoku.
`new sudoku` starts a game, `play` opens the full screen and its menu,
`games` lists the variants, `help` the commands, and `quit` leaves.";

pub(super) fn run(json: bool, allowance: Allowance) -> Result<Exit> {
    signals::catch();
    let mut repl = Repl::new(json, allowance);
    let outcome =
        if io::stdin().is_terminal() && !json { repl.converse() } else { repl.follow_pipe() };
    repl.keep();
    outcome
}

struct Repl {
    session: Session,
    /// Made when the first line of Rhai comes.
    program: Option<Program>,
    json: bool,
    allowance: Allowance,
    /// How many pieces of Rhai have been run; errors name them by it.
    inputs: usize,
    /// What scripts have printed, where it must go into the JSON reply.
    printed: Rc<RefCell<Vec<String>>>,
    /// Whether the game may have changed since it was last kept.
    is_unkept: bool,
    has_warned: bool,
}

impl Repl {
    fn new(json: bool, allowance: Allowance) -> Self {
        let printed = Rc::<RefCell<Vec<String>>>::default();
        let lines = printed.clone();
        script::redirect_output(Some(Box::new(move |line| {
            if json {
                lines.borrow_mut().push(line.to_owned());
                Ok(())
            } else {
                writeln!(io::stdout(), "{line}")
            }
        })));
        let session = screen::session();
        Self {
            session,
            program: None,
            json,
            allowance,
            inputs: 0,
            printed,
            is_unkept: false,
            has_warned: false,
        }
    }

    fn converse(&mut self) -> Result<Exit> {
        writeln!(io::stdout(), "{GREETING}")?;
        let mut editor = Editor::new()?;
        self.session.is_typed = true;
        while !signals::is_ending() {
            let game = self.session.round.as_ref().map(|round| round.borrow().variant.name.clone());
            let prompt = format!("{}> ", printable(game.as_deref().unwrap_or("gridlet")));
            editor.offer(self.program.as_ref().map(Program::names).unwrap_or_default());
            let Some(input) = signals::unguarded(|| editor.read(&prompt))? else { break };
            // A paste may hold several commands.
            let is_commands = input.lines().next().is_some_and(|line| self.is_command(line));
            let inputs = if is_commands { input.lines().collect() } else { vec![input.as_str()] };
            for input in inputs {
                if !self.answer(input)? {
                    return Ok(Exit::Done);
                }
            }
            self.keep();
        }
        Ok(Exit::Done)
    }

    fn follow_pipe(&mut self) -> Result<Exit> {
        let lines = read_in_background();
        let mut unfinished = String::new();
        loop {
            let line = match lines.recv_timeout(Duration::from_millis(100)) {
                _ if signals::is_ending() || signals::take_interrupt() => {
                    return Ok(Exit::Interrupted);
                }
                Ok(line) => line?,
                Err(RecvTimeoutError::Timeout) => {
                    self.keep();
                    continue;
                }
                Err(RecvTimeoutError::Disconnected) if unfinished.is_empty() => {
                    return Ok(Exit::Done);
                }
                Err(RecvTimeoutError::Disconnected) => {
                    return self.run_rhai(&unfinished).map(|_| Exit::Invalid);
                }
            };
            // A stray bracket must not swallow the commands after it.
            let is_command = commands::is_command(&line)
                && (unfinished.is_empty() || !line.starts_with(char::is_whitespace));
            if is_command && !std::mem::take(&mut unfinished).is_empty() {
                commands::report_error(&anyhow!(
                    "the Rhai before `{line}` was never finished, and is dropped"
                ));
            }
            unfinished.push_str(&line);
            if !is_command && unfinished.len() <= MAX_SCRIPT && Program::is_unfinished(&unfinished)
            {
                unfinished.push('\n');
                if self.json {
                    self.print(Ok(Reply {
                        effect: Effect::says("", serde_json::json!({ "pending": true })),
                        ..Reply::default()
                    }))?;
                }
            } else if !self.answer(&std::mem::take(&mut unfinished))? {
                return Ok(Exit::Done);
            }
        }
    }

    /// Whether `line` is a command, in full or for short. A variable's name is not.
    fn is_command(&self, line: &str) -> bool {
        let is_variable = self.program.as_ref().is_some_and(|it| it.has_variable(line));
        commands::is_command(line)
            || !is_variable && !line.contains('\n') && self.session.spell_out(line).is_some()
    }

    /// Carries out one input and prints what came of it. Returns whether to go on.
    fn answer(&mut self, input: &str) -> Result<bool> {
        self.allowance.grant();
        let mut reply = match input.trim() {
            line if !line.contains('\n') && commands::is_comment(line) => Ok(Reply::default()),
            line if self.is_command(line) => self.session.execute_line(line),
            _ => self.run_rhai(input),
        };
        let leave = reply.as_ref().ok().and_then(|reply| reply.leave);
        if let Ok(Reply { effect, notice: Some(notice), .. }) = &mut reply {
            effect.add_line(notice);
        }
        if leave == Some(Leave::ForScreen) {
            reply = screen::run(&mut self.session)
                .map(|()| Reply { shows_board: true, ..Reply::default() });
        }
        signals::take_interrupt();
        self.is_unkept |= reply.is_ok();
        self.print(reply)?;
        Ok(leave != Some(Leave::ForGood))
    }

    fn run_rhai(&mut self, text: &str) -> Result<Reply> {
        self.inputs += 1;
        let source = Source::new(&format!("input {}", self.inputs), text);
        let state =
            |session: &Session| session.round.as_ref().map(|round| round.borrow().position.json());
        let (program, before) =
            (self.program.get_or_insert_with(|| Program::new(&self.session)), state(&self.session));
        let round = self.session.round.clone();
        let value = program
            .run(&source, &mut self.session)
            .map_err(|error| commands::mistyped_command(text).unwrap_or(error))?;
        let (text, json) = program.present(&value);
        let effect = Effect::says(text, serde_json::json!({ "value": json }));
        let (shows_board, notice) = (state(&self.session) != before, self.session.set_aside(round));
        Ok(Reply { effect, shows_board, notice, leave: None })
    }

    fn print(&self, reply: Result<Reply>) -> Result<()> {
        let text = match reply {
            _ if self.json => format!("{}\n", Value::from(self.to_json(reply))),
            Ok(reply) => self.to_text(reply),
            Err(error) => {
                commands::report_error(&error);
                return Ok(());
            }
        };
        Ok(io::stdout().write_all(text.as_bytes())?)
    }

    fn to_text(&self, Reply { effect, shows_board, .. }: Reply) -> String {
        let mut canvas = match (&effect.picture, &self.session.round) {
            (Some(picture), _) => effect.mark(picture.clone()).canvas(),
            (None, Some(round)) if shows_board => round.borrow().canvas(&effect),
            _ => Canvas::default(),
        };
        canvas.push_text(&effect.text, style::PLAIN);
        canvas.render(commands::is_styled())
    }

    fn to_json(&self, reply: Result<Reply>) -> Map<String, Value> {
        let mut keys = Map::from_iter([("ok".to_owned(), reply.is_ok().into())]);
        match reply {
            Ok(Reply { effect, .. }) => {
                keys.extend(
                    (!effect.text.is_empty()).then(|| ("message".to_owned(), effect.text.into())),
                );
                keys.extend(
                    self.session.round.iter().flat_map(|round| round.borrow().position.json()),
                );
                keys.extend(effect.json.as_object().cloned().unwrap_or_default());
            }
            Err(error) => keys.extend([("error".to_owned(), format!("{error:#}").into())]),
        }
        let printed = self.printed.take();
        keys.extend(
            (!printed.is_empty()).then(|| ("output".to_owned(), printed.join("\n").into())),
        );
        keys
    }

    /// Keeps the game for `resume`. If that fails, it says so once and play goes on.
    fn keep(&mut self) {
        if std::mem::take(&mut self.is_unkept)
            && let Err(error) = self.session.keep()
            && !std::mem::replace(&mut self.has_warned, true)
        {
            commands::report_error(&error);
        }
    }
}

/// The lines of standard input. A thread waits for them, since a signal cannot wake a read.
fn read_in_background() -> mpsc::Receiver<Result<String>> {
    let (sender, receiver) = mpsc::sync_channel(16);
    thread::spawn(move || {
        let mut lines = Input::conversation().lines();
        while let Some(line) = lines.next_line().transpose() {
            let is_last = line.is_err();
            if sender.send(line.map(str::to_owned)).is_err() || is_last {
                break;
            }
        }
    });
    receiver
}
