//! The commands that Yixin-Board adds.

use std::time::Instant;

use anyhow::{Result, bail, ensure};
use gridlet_core::gomoku::Choice;

use super::brain::Brain;
use super::limits::MOST_TABLES;
use super::{coordinates, numbers, set_up};

/// The moves that `YXSEARCHDEFEND` ranks.
const DEFENCES: usize = 8;

/// Whether lines up to `DONE` follow `command`.
pub fn takes_list(command: &str) -> bool {
    let is_listed =
        ["BOARD", "BLOCK", "BLOCKUNDO", "BLOCKPATH", "BLOCKPATHUNDO"].contains(&command);
    let is_database = command.contains("DATABASE") && command != "SETDATABASE";
    let is_soosorv = command.starts_with("SOOSORVSTEP") && command != "SOOSORVSTEP1";
    is_listed || is_database || is_soosorv
}

/// Whether a line with a file's name follows `command`.
pub fn takes_file(command: &str) -> bool {
    ["HASHDUMP", "HASHLOAD", "SETDATABASE", "DBTOPOS", "DBTOTXT", "TXTTODB"].contains(&command)
}

/// The lines that answer `command`, which is without its `YX`.
pub fn answer(
    brain: &mut Brain<'_>,
    command: &str,
    rest: &str,
    list: &[String],
    asked: Instant,
) -> Result<Vec<String>> {
    match command {
        "SHOWINFO" => {
            let sizes = format!("MESSAGE INFO MAX_HASH_SIZE {}", (MOST_TABLES >> 10).ilog2());
            return Ok(vec!["MESSAGE INFO MAX_THREAD_NUM 1".to_owned(), sizes]);
        }
        "SHOWFORBID" => {
            let points =
                brain.forbidden()?.into_iter().map(|it| format!("{:02}{:02}", it.column, it.row));
            return Ok(vec![format!("FORBID {}.", points.collect::<String>())]);
        }
        "NBEST" => return rank(brain, numbers::<1>(rest)?[0].clamp(1, 64) as usize, asked),
        "SEARCHDEFEND" => return rank(brain, DEFENCES, asked),
        "SWAP2STEP1" => {
            let stones = (1..).zip(brain.open_swap2(&[], asked)?);
            return Ok(stones
                .map(|(n, it)| format!("MESSAGE SWAP2 MOVE{n} {} {}", it.column, it.row))
                .collect());
        }
        "SWAP2STEP2" => return swap(brain, 1, asked),
        "SWAP2STEP3" => return swap(brain, 2, asked),
        "BOARD" => set_up(brain, list)?,
        "BLOCK" | "BLOCKUNDO" => {
            for line in list {
                let cell = brain.cell(numbers(line)?)?;
                brain.blocked.retain(|&other| other != cell);
                brain.blocked.extend((command == "BLOCK").then_some(cell));
            }
        }
        "BLOCKRESET" => brain.blocked.clear(),
        "HASHCLEAR" => brain.forgets = true,
        // No path is ever blocked.
        "BLOCKPATHRESET" => {}
        _ => bail!("YX{command} is not supported"),
    }
    Ok(Vec::new())
}

/// Names the best moves, and makes the first.
fn rank(brain: &mut Brain<'_>, count: usize, asked: Instant) -> Result<Vec<String>> {
    let ranked = brain.play_best_of(count, asked)?;
    let describe = |(place, (cell, choice)): (usize, &(_, Choice))| {
        format!(
            "MESSAGE ({place}) {} score {} depth {}",
            coordinates(*cell),
            choice.score,
            choice.depth
        )
    };
    Ok((1..).zip(&ranked).map(describe).chain([coordinates(ranked[0].0)]).collect())
}

/// Says whether the brain takes black, at the first or the second choice of Swap2.
fn swap(brain: &mut Brain<'_>, choice: usize, asked: Instant) -> Result<Vec<String>> {
    let points = brain.points();
    ensure!(points.len() == 1 + 2 * choice, "this choice comes after {} stones", 1 + 2 * choice);
    let answer = if brain.takes_black(&points, asked)? { "YES" } else { "NO" };
    Ok(vec![format!("MESSAGE SWAP2 SWAP{choice} {answer}")])
}
