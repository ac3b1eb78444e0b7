//! The Gomocup protocol, by which Piskvork and other managers run an engine.

mod brain;
mod limits;

use std::io::{self, BufRead, Read, Write};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use gridlet_core::Cell;

use brain::{Brain, Owner};

const LONGEST_LINE: u64 = 4096;
/// More lines than any board has points.
const LONGEST_LIST: usize = 1000;

/// Answers a manager's commands until `END` or the end of `input`.
pub fn serve(mut input: impl BufRead, mut output: impl Write) -> io::Result<()> {
    let mut brain = Brain::default();
    while let Some(line) = next_line(&mut input)? {
        let asked = Instant::now();
        let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
        let (command, rest) = (command.to_ascii_uppercase(), rest.trim());
        let reply = match command.as_str() {
            "END" => break,
            "INFO" => {
                let (key, value) = rest.split_once(char::is_whitespace).unwrap_or_default();
                brain.limits.set(&key.to_ascii_lowercase(), value.trim());
                continue;
            }
            "BOARD" | "SWAP2BOARD" => match read_list(&mut input)? {
                Some(lines) if command == "BOARD" => board(&mut brain, &lines, asked),
                Some(lines) => swap2(&mut brain, &lines, asked),
                None => break,
            },
            _ => answer(&mut brain, &command, rest, asked),
        };
        writeln!(output, "{}", reply.unwrap_or_else(|error| format!("ERROR {error}")))?;
        output.flush()?;
    }
    Ok(())
}

/// The reply to a command of one line.
fn answer(brain: &mut Brain, command: &str, rest: &str, asked: Instant) -> Result<String> {
    match command {
        "ABOUT" => {
            return Ok(format!("name=\"gridlet\", version=\"{}\"", env!("CARGO_PKG_VERSION")));
        }
        "START" => brain.start([numbers::<1>(rest)?[0]; 2])?,
        "RECTSTART" => brain.start(numbers(rest)?)?,
        "RESTART" => brain.restart()?,
        "TAKEBACK" => brain.take_back(numbers(rest)?)?,
        "PLAY" => return brain.add(numbers(rest)?, Owner::Brain).map(coordinates),
        "BEGIN" => return brain.play(asked).map(coordinates),
        "TURN" => {
            brain.add(numbers(rest)?, Owner::Opponent)?;
            return brain.play(asked).map(coordinates);
        }
        _ => return Ok("UNKNOWN command".to_owned()),
    }
    Ok("OK".to_owned())
}

fn board(brain: &mut Brain, lines: &[String], asked: Instant) -> Result<String> {
    let stone = |line: &String| match numbers(line)? {
        [x, y, 1] => Ok(([x, y], Owner::Brain)),
        [x, y, 2] => Ok(([x, y], Owner::Opponent)),
        [x, y, 3] => Ok(([x, y], Owner::Nobody)),
        _ => bail!("the third number of a stone is 1, 2 or 3"),
    };
    brain.set_up(&lines.iter().map(stone).collect::<Result<Vec<_>>>()?)?;
    brain.play(asked).map(coordinates)
}

fn swap2(brain: &mut Brain, lines: &[String], asked: Instant) -> Result<String> {
    ensure!([0, 3, 5].contains(&lines.len()), "SWAP2BOARD takes 0, 3 or 5 stones");
    let points = lines.iter().map(|line| numbers(line)).collect::<Result<Vec<_>, _>>()?;
    let stones: Vec<_> = brain.open_swap2(&points, asked)?.into_iter().map(coordinates).collect();
    Ok(if stones.is_empty() { "SWAP".to_owned() } else { stones.join(" ") })
}

/// The next line that is not empty. The rest of an overlong one is dropped.
fn next_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    loop {
        let mut bytes = Vec::new();
        if input.take(LONGEST_LINE).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        if !bytes.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        let line = String::from_utf8_lossy(&bytes);
        let line = line.trim_start_matches('\u{FEFF}').trim();
        if !line.is_empty() {
            return Ok(Some(line.to_owned()));
        }
    }
}

/// The lines up to `DONE`, unless the session ends first.
fn read_list(input: &mut impl BufRead) -> io::Result<Option<Vec<String>>> {
    let mut lines = Vec::new();
    while let Some(line) = next_line(input)?.filter(|line| !line.eq_ignore_ascii_case("END")) {
        if line.eq_ignore_ascii_case("DONE") {
            return Ok(Some(lines));
        }
        if lines.len() < LONGEST_LIST {
            lines.push(line);
        }
    }
    Ok(None)
}

fn numbers<const N: usize>(text: &str) -> Result<[i64; N]> {
    let numbers: Option<Vec<_>> =
        text.split(',').map(|number| number.trim().parse().ok()).collect();
    numbers.and_then(|numbers| numbers.try_into().ok()).with_context(|| match N {
        1 => "expected a number".to_owned(),
        _ => format!("expected {N} numbers with commas between them"),
    })
}

fn coordinates(cell: Cell) -> String {
    format!("{},{}", cell.column, cell.row)
}
