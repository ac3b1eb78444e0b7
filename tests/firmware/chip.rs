//! An emulated chip, and its serial port.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

/// Only a firmware that hangs takes this long.
const PATIENCE: Duration = Duration::from_secs(120);
const FRAME_PATIENCE: Duration = Duration::from_secs(40);
/// The lines of Braille in a frame.
const FRAME_LINES: usize = 16;

pub struct Chip {
    qemu: Child,
    lines: Receiver<String>,
}

impl Chip {
    pub fn microbit(image: &Path, options: &[&str]) -> Result<Self> {
        Self::start(Command::new("qemu-system-arm").args(["-M", "microbit"]).args(options), image)
    }

    pub fn risc_v(image: &Path) -> Result<Self> {
        Self::start(
            Command::new("qemu-system-riscv32").args(["-M", "virt", "-bios", "none"]),
            image,
        )
    }

    fn start(command: &mut Command, image: &Path) -> Result<Self> {
        command.args(["-display", "none", "-serial", "stdio", "-kernel"]).arg(image);
        let qemu = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut qemu = qemu.with_context(|| format!("cannot run {command:?}"))?;
        let serial = BufReader::new(qemu.stdout.take().context("QEMU has no output")?);
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            let mut lines = serial.split(b'\n').map_while(Result::ok);
            lines.try_for_each(|line| {
                sender.send(String::from_utf8_lossy(&line).trim_end().to_owned())
            })
        });
        Ok(Self { qemu, lines })
    }

    /// All that it prints until it stops.
    pub fn finish(self) -> Result<String> {
        let (mut printed, started) = (String::new(), Instant::now());
        loop {
            match self.lines.recv_timeout(PATIENCE.saturating_sub(started.elapsed())) {
                Ok(line) => printed.extend([&line, "\n"]),
                Err(RecvTimeoutError::Disconnected) => return Ok(printed),
                Err(RecvTimeoutError::Timeout) => bail!("it hangs, after:\n{printed}"),
            }
        }
    }

    pub fn send(&mut self, keys: &str) -> Result<()> {
        Ok(self.qemu.stdin.as_mut().context("QEMU has no input")?.write_all(keys.as_bytes())?)
    }

    /// The next frame that it prints.
    pub fn frame(&mut self) -> Result<String> {
        let mut lines = Vec::new();
        while lines.len() < FRAME_LINES {
            let line = self.lines.recv_timeout(FRAME_PATIENCE)?;
            let dots: String =
                line.chars().filter(|c| ('\u{2800}'..='\u{28FF}').contains(c)).collect();
            lines.extend(Some(dots).filter(|dots| !dots.is_empty()));
        }
        Ok(lines.join("\n"))
    }

    /// Types `keys`, and waits until it shows `wanted`.
    pub fn expect(&mut self, keys: &str, wanted: &str) -> Result<()> {
        self.send(keys)?;
        let mut shown = String::new();
        while shown != wanted {
            let failed = || format!("after {keys:?} it shows\n{shown}\nand not\n{wanted}");
            shown = self.frame().with_context(failed)?;
        }
        Ok(())
    }
}

impl Drop for Chip {
    fn drop(&mut self) {
        let _ = self.qemu.kill();
        let _ = self.qemu.wait();
    }
}
