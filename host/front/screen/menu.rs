//! The menu that opens a game: resume, today's puzzle, or a game, a variant and a level.

use std::time::Duration;

use anyhow::Result;
use crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers, MouseEventKind};

use super::terminal::Terminal;
use crate::commands::{Session, daily};
use crate::front::signals;
use crate::games::{GAMES, GameInfo};
use crate::render::{Canvas, style, wrap};
use crate::script::Allowance;
use crate::session::{Round, minutes};
use crate::variant::{self, Parameters, Variant, shipped};

const KEYS: &str = "arrows choose  enter open  esc back  q quit";
/// The lines above the list, and the columns before what is said of the chosen item.
const TOP: usize = 2;
const LIST_WIDTH: usize = 24;

struct Page {
    title: String,
    items: Vec<Item>,
    chosen: usize,
}

struct Item {
    label: String,
    about: String,
    leads_to: Target,
}

enum Target {
    Variants(&'static GameInfo),
    Levels(Box<Variant>),
    Command(String),
    Nothing,
}

fn item(label: &str, about: impl Into<String>, leads_to: Target) -> Item {
    Item { label: label.to_owned(), about: about.into(), leads_to }
}

/// Lets the player open a game in `session`, and says whether they did.
pub(super) fn run(terminal: &mut Terminal, session: &mut Session) -> Result<bool> {
    let (mut pages, mut error) = (vec![Page::first(session)], String::new());
    while let Some(page) = pages.last_mut().filter(|_| !signals::is_ending()) {
        let window = terminal.size()?;
        terminal.show(&page.paint(window, &error))?;
        let code = match terminal.next_event(Duration::from_millis(250))? {
            Some(Event::Key(key)) if key.modifiers.contains(KeyModifiers::CONTROL) => {
                if matches!(key.code, KeyCode::Char('c' | 'd')) {
                    KeyCode::Char('q')
                } else {
                    continue;
                }
            }
            Some(Event::Key(key)) if key.kind != KeyEventKind::Release => key.code,
            Some(Event::Mouse(mouse)) => page.point(mouse.kind, mouse.row.into(), window.1),
            _ if signals::take_interrupt() => break,
            _ => continue,
        };
        error.clear();
        let count = page.items.len();
        match code {
            KeyCode::Up | KeyCode::Char('w' | 'k') => {
                page.chosen = (page.chosen + count - 1) % count
            }
            KeyCode::Down | KeyCode::Char('s' | 'j') => page.chosen = (page.chosen + 1) % count,
            KeyCode::Esc | KeyCode::Backspace => drop(pages.pop()),
            KeyCode::Left | KeyCode::Char('a') => pages.truncate(pages.len().max(2) - 1),
            KeyCode::Char('q') => break,
            KeyCode::Enter | KeyCode::Right | KeyCode::Char(' ' | 'd') => {
                Allowance::default().grant();
                match &page.items[page.chosen].leads_to {
                    &Target::Variants(game) => pages.push(Page::variants(game)?),
                    Target::Levels(variant) => {
                        let page = Page::levels(variant);
                        pages.push(page);
                    }
                    Target::Command(line) => match terminal.lend(|| session.execute_line(line))? {
                        Ok(_) => return Ok(true),
                        Err(cause) => error = format!("{cause:#}"),
                    },
                    Target::Nothing => {}
                }
            }
            _ => {}
        }
    }
    Ok(false)
}

impl Page {
    fn first(session: &mut Session) -> Self {
        let command = |line: &str| Target::Command(line.to_owned());
        let kept = Round::resume(0, None, &Default::default()).ok();
        let resume = kept.filter(|round| !round.position.status().is_over()).map(|round| {
            let (title, time) = (round.variant.title(), minutes(round.clock.elapsed()));
            item(
                "Resume",
                format!("{title}, after {time}.\n{}", round.caption()),
                command("resume"),
            )
        });
        let today = format!("Today it is {}, and the same for everyone.", daily()[0]);
        let record =
            session.execute("stats", &[]).map_or_else(|it| format!("{it:#}"), |it| it.effect.text);
        let games = GAMES.iter().map(|&game| item(game.name, game.about, Target::Variants(game)));
        let others = [
            item("Daily puzzle", today, command("new daily")),
            item("Statistics", record, Target::Nothing),
        ];
        let items = resume.into_iter().chain(games).chain(others).collect();
        Self { title: "gridlet".into(), items, chosen: 0 }
    }

    fn variants(game: &'static GameInfo) -> Result<Self> {
        let mut items = vec![item("classic", game.about, Self::opening(Variant::classic(game)))];
        for (_, name) in shipped().filter(|(owner, _)| owner.kind == game.kind) {
            let variant = variant::load(&format!("{}/{name}", game.name), &Parameters::new())?;
            items.push(item(name, variant.about(), Self::opening(variant)));
        }
        Ok(Self { title: format!("{}: variant", game.name), items, chosen: 0 })
    }

    fn opening(variant: Variant) -> Target {
        match variant.adapter.levels().names {
            [] => Target::Command(format!("new {}", variant.name)),
            _ => Target::Levels(variant.into()),
        }
    }

    fn levels(variant: &Variant) -> Self {
        let levels = variant.adapter.levels();
        let level = |&name: &&str| {
            let line = format!("new {} --{} {name}", variant.name, levels.option);
            item(name, variant.rules(), Target::Command(line))
        };
        Self {
            title: format!("{}: {}", variant.name, levels.option),
            items: levels.names.iter().map(level).collect(),
            chosen: levels.names.iter().position(|&name| name == levels.usual).unwrap_or(0),
        }
    }

    /// The first item that shows in a window of so many lines, and how many do.
    fn visible(&self, lines: usize) -> (usize, usize) {
        let room = lines.saturating_sub(TOP + 2).max(1);
        (self.chosen / room * room, room)
    }

    /// The key that the mouse stands for.
    fn point(&mut self, kind: MouseEventKind, y: usize, lines: usize) -> KeyCode {
        let (first, room) = self.visible(lines);
        let under = y.checked_sub(TOP).filter(|&it| it < room && first + it < self.items.len());
        match (kind, under) {
            (MouseEventKind::ScrollUp, _) => KeyCode::Up,
            (MouseEventKind::ScrollDown, _) => KeyCode::Down,
            (MouseEventKind::Down(_), Some(index)) => {
                self.chosen = first + index;
                KeyCode::Enter
            }
            _ => KeyCode::Null,
        }
    }

    fn paint(&self, (columns, lines): (usize, usize), error: &str) -> Canvas {
        let (mut canvas, (first, room)) = (Canvas::default(), self.visible(lines));
        canvas.put(1, 0, &self.title, style::STRONG);
        for (index, item) in self.items.iter().enumerate().skip(first).take(room) {
            let (mark, look) = match index == self.chosen {
                true => ('>', style::STRONG.invert()),
                false => (' ', style::PLAIN),
            };
            canvas.put(1, TOP + index - first, &format!("{mark} {} ", item.label), look);
        }
        if first + room < self.items.len() {
            canvas.put(3, TOP + room, "...", style::FAINT);
        }
        let chosen = &self.items[self.chosen];
        let about = if error.is_empty() { &chosen.about } else { error };
        // A table needs the whole width, which it has under the list.
        let (x, top) = match chosen.leads_to {
            Target::Nothing => (1, TOP + self.items.len() + 1),
            _ => (LIST_WIDTH, TOP),
        };
        for (y, line) in
            (top..TOP + room).zip(wrap(about, columns.saturating_sub(x + 1).clamp(1, 100)))
        {
            canvas.put(x, y, &line, style::PLAIN);
        }
        canvas.put(1, lines.saturating_sub(1), KEYS, style::FAINT);
        canvas
    }
}
