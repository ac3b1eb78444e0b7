//! Plays a handheld on this machine with its five buttons, and has a chip do the same.

use anyhow::{Context, Result, ensure};
use embedded_graphics::pixelcolor::{BinaryColor, Rgb888};
use embedded_graphics::prelude::PixelColor;
use gridlet_core::handheld::{Button, Command, Handheld, Menu, Row};
use gridlet_core::{Action, Verb};

use crate::chip::Chip;
use crate::picture::Picture;
use crate::variant;

pub struct Player<'c> {
    pub handheld: Handheld<'static>,
    /// After each press, it must show the same frame.
    pub chip: Option<&'c mut Chip>,
}

impl Player<'_> {
    pub fn new(export: &[u8], workspace: usize, seed: u32) -> Result<Self> {
        Ok(Self { handheld: Handheld::new(variant::open(export, workspace)?, seed), chip: None })
    }

    pub fn picture<C>(&mut self, width: u32, height: u32) -> Picture<C>
    where
        C: PixelColor + From<Rgb888> + Into<Rgb888>,
    {
        let mut picture = Picture::new(width, height);
        let Ok(()) = self.handheld.draw(&mut picture);
        picture
    }

    /// Finishes the work in hand. `keys` are what makes the chip do as has been done here.
    pub fn settle(&mut self, keys: &str) -> Result<()> {
        while self.handheld.step() || self.handheld.round().state().is_busy() {}
        let frame = self.chip.is_some().then(|| self.picture::<BinaryColor>(128, 64).braille());
        self.chip.as_mut().zip(frame).map_or(Ok(()), |(chip, frame)| chip.expect(keys, &frame))
    }

    pub fn press(&mut self, button: Button) -> Result<()> {
        self.handheld.press(button);
        self.settle(match button {
            Button::Up => "\x1b[A",
            Button::Down => "\x1b[B",
            Button::Right => "\x1b[C",
            Button::Left => "\x1b[D",
            Button::Select => "\r",
        })
    }

    /// Presses `button` until `is_there`.
    fn press_until(&mut self, button: Button, is_there: impl Fn(&mut Self) -> bool) -> Result<()> {
        for _ in 0..64 {
            if is_there(self) {
                return Ok(());
            }
            self.press(button)?;
        }
        anyhow::bail!("{button:?} never gets there")
    }

    fn menu(&mut self) -> Menu {
        Menu::at(self.handheld.cursor().cell(), self.handheld.round())
    }

    /// Opens the menu, and goes to `row`.
    pub fn point_to(&mut self, row: Row) -> Result<()> {
        let place = self.menu().rows().position(|it| it == row);
        let place = place.with_context(|| format!("the menu has no {row:?}"))?;
        self.press(Button::Select)?;
        self.press_until(Button::Down, |it| it.handheld.cursor().in_menu() == Some((place, 0)))
    }

    pub fn command(&mut self, command: Command) -> Result<()> {
        self.point_to(Row::Command(command))?;
        self.press(Button::Select)
    }

    /// Makes a move as a player does who has had no hint.
    pub fn make(&mut self, action: Action) -> Result<()> {
        let arrows = [Verb::Up, Verb::Down, Verb::Left, Verb::Right].into_iter();
        let mut arrows = arrows.zip([Button::Up, Button::Down, Button::Left, Button::Right]);
        let arrow = arrows.find(|it| it.0 == action.verb).map(|it| it.1);
        if let Some(arrow) = arrow.filter(|_| self.menu().rows().all(|row| row != Row::Hold)) {
            return self.press(arrow);
        }
        if let Some(cell) = action.cell {
            self.press_until(Button::Down, |it| it.handheld.cursor().cell().row == cell.row)?;
            self.press_until(Button::Right, |it| it.handheld.cursor().cell() == cell)?;
        }
        if let Some(arrow) = arrow {
            self.point_to(Row::Hold)?;
            return [Button::Select, arrow, Button::Select]
                .into_iter()
                .try_for_each(|it| self.press(it));
        }
        let row = Row::Moves(action.verb);
        let place = self.menu().actions(row).position(|it| it == action);
        let place = place.with_context(|| format!("the menu has no {action:?}"))?;
        self.point_to(row)?;
        (0..place).try_for_each(|_| self.press(Button::Right))?;
        self.press(Button::Select)
    }

    /// Asks for a hint, and takes it if there is one.
    pub fn take_hint(&mut self) -> Result<bool> {
        self.command(Command::Hint)?;
        let has_hint = self.handheld.round().hint().is_some();
        if has_hint {
            self.press(Button::Select)?;
        }
        Ok(has_hint)
    }

    pub fn save(&mut self) -> Result<Vec<u8>> {
        Ok(self.handheld.round().save(&mut [0; 8192])?.to_vec())
    }

    /// Checks that the buttons can make some of the legal moves, from all over their list.
    pub fn try_moves(&mut self, twin: &mut Self) -> Result<()> {
        for turn in 0..8 {
            let mut actions = Vec::new();
            self.handheld.round().actions(&mut |action| actions.push(action));
            let Some(&action) = actions.iter().cycle().nth(turn * 397) else { break };
            ensure!(twin.handheld.round().play(action), "{action:?} is legal, but was refused");
            twin.settle("")?;
            self.make(action).with_context(|| format!("{action:?}"))?;
            ensure!(self.save()? == twin.save()?, "the buttons made another move than {action:?}");
        }
        Ok(())
    }

    /// A short game, with a hint, a move of the cursor, and undo.
    pub fn tour(&mut self) -> Result<()> {
        self.take_hint()?;
        self.press(Button::Right)?;
        self.take_hint()?;
        self.command(Command::Undo)
    }
}
