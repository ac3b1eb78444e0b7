//! The Gomocup protocol, by which Piskvork and other managers run an engine, with the commands that
//! Yixin-Board adds.

mod brain;
mod limits;
mod lines;
mod yixin;

use std::io::{self, BufRead, Write};
use std::sync::mpsc;
use std::thread;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use brain::{Brain, Owner};
use gridlet_core::Cell;
use lines::{LONGEST_LIST, Lines, Stops};

/// Answers a manager's commands until `END` or the end of `input`.
pub fn serve(input: impl BufRead + Send, output: impl Write) -> io::Result<()> {
    let (stops, (sender, receiver)) = (&Stops::default(), mpsc::sync_channel(2 * LONGEST_LIST));
    thread::scope(|scope| {
        let reader =
            thread::Builder::new().spawn_scoped(scope, || lines::forward(input, sender, stops))?;
        converse(Lines { receiver, stops }, output)?;
        reader.join().expect("the reader does not panic")
    })
}

fn converse(mut lines: Lines<'_>, mut output: impl Write) -> io::Result<()> {
    let mut brain = Brain::new(lines.stops);
    while let Some(line) = lines.next() {
        let asked = Instant::now();
        let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
        let (added, rest) = (command.strip_prefix("YX"), rest.trim());
        let list = match added {
            Some(added) if yixin::takes_list(added) => lines.list(),
            Some(added) if yixin::takes_file(added) => lines.next().map(|file| vec![file]),
            None if ["BOARD", "SWAP2BOARD"].contains(&command) => lines.list(),
            _ => Some(Vec::new()),
        };
        let Some(list) = list else { break };
        let replies = match added {
            Some(added) => yixin::answer(&mut brain, added, rest, &list, asked),
            None => answer(&mut brain, command, rest, &list, asked).map(Vec::from_iter),
        };
        for reply in replies.unwrap_or_else(|error| vec![format!("ERROR {error}")]) {
            writeln!(output, "{reply}")?;
        }
        output.flush()?;
    }
    Ok(())
}

fn answer(
    brain: &mut Brain<'_>,
    command: &str,
    rest: &str,
    list: &[String],
    asked: Instant,
) -> Result<Option<String>> {
    let ok = |()| "OK".to_owned();
    let reply = match (command, rest.split_once(char::is_whitespace)) {
        ("INFO", setting) => {
            let (key, value) = setting.unwrap_or_default();
            brain.limits.set(&key.to_lowercase(), value.trim());
            return Ok(None);
        }
        ("ABOUT", _) => Ok(format!("name=\"gridlet\", version=\"{}\"", env!("CARGO_PKG_VERSION"))),
        // Yixin-Board starts again before most moves, so the clock runs on. It names rows first.
        ("START", Some((width, height))) => {
            brain.start(numbers(&format!("{height},{width}"))?).map(ok)
        }
        ("START", None) => {
            brain.start([numbers::<1>(rest)?[0]; 2]).and_then(|()| brain.restart()).map(ok)
        }
        ("RECTSTART", _) => brain.start(numbers(rest)?).and_then(|()| brain.restart()).map(ok),
        ("RESTART", _) => brain.restart().map(ok),
        ("TAKEBACK", _) => brain.take_back(numbers(rest)?).map(ok),
        ("PLAY", _) => brain.add(numbers(rest)?, Owner::Brain).map(coordinates),
        ("BEGIN", _) => play(brain, asked),
        ("TURN", _) => brain.add(numbers(rest)?, Owner::Opponent).and_then(|_| play(brain, asked)),
        ("BOARD", _) => set_up(brain, list).and_then(|()| play(brain, asked)),
        ("SWAP2BOARD", _) => swap2(brain, list, asked),
        _ => Ok("UNKNOWN command".to_owned()),
    };
    reply.map(Some)
}

fn play(brain: &mut Brain<'_>, asked: Instant) -> Result<String> {
    Ok(coordinates(brain.play_best_of(1, asked)?[0].0))
}

fn set_up(brain: &mut Brain<'_>, lines: &[String]) -> Result<()> {
    let stone = |line: &String| match numbers(line)? {
        [x, y, 1] => Ok(([x, y], Owner::Brain)),
        [x, y, 2] => Ok(([x, y], Owner::Opponent)),
        [x, y, 3] => Ok(([x, y], Owner::Nobody)),
        _ => bail!("the third number of a stone is 1, 2 or 3"),
    };
    brain.set_up(&lines.iter().map(stone).collect::<Result<Vec<_>>>()?)
}

fn swap2(brain: &mut Brain<'_>, lines: &[String], asked: Instant) -> Result<String> {
    ensure!([0, 3, 5].contains(&lines.len()), "SWAP2BOARD takes 0, 3 or 5 stones");
    let points = lines.iter().map(|line| numbers(line)).collect::<Result<Vec<_>, _>>()?;
    let stones: Vec<_> = brain.open_swap2(&points, asked)?.into_iter().map(coordinates).collect();
    Ok(if stones.is_empty() { "SWAP".to_owned() } else { stones.join(" ") })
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
