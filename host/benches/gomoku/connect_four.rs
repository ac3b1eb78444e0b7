//! The published positions of connect-four: their values, and what `expert` makes of them.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use gridlet_core::gomoku::{
    Engine, Gomoku, Level, Move, Outcome, Puzzle, Rules, RulesBuilder, Settings, Solver,
};
use gridlet_core::{Arena, Game, Size, Task};

use crate::support;

const SETS: [&str; 6] =
    ["end-easy", "middle-easy", "middle-medium", "begin-easy", "begin-medium", "begin-hard"];

/// Which positions to take: `count` after the first `skip`, of each set whose name has `part`.
#[derive(Clone, Copy)]
pub struct Sample<'a> {
    pub part: &'a str,
    pub skip: usize,
    pub count: usize,
}

impl Sample<'_> {
    /// The columns of its positions, and the signs of their scores.
    fn sets(self) -> impl Iterator<Item = Result<(&'static str, Vec<(String, i8)>)>> {
        let position = |line: &str| {
            let (columns, score) = line.split_once(' ').context("a line has no score")?;
            Ok((columns.to_owned(), score.parse::<i8>()?.signum()))
        };
        SETS.into_iter().filter(move |set| set.contains(self.part)).map(move |set| {
            let path = support::corpus(&format!("gomoku/connect-four/{set}.txt"));
            let text = fs::read_to_string(path)?;
            let lines = text.lines().skip(self.skip).take(self.count);
            Ok((set, lines.map(position).collect::<Result<_>>()?))
        })
    }
}

/// Runs `gridlet solve` on each set, and Pascal Pons's solver for a win, a draw or a loss.
pub fn values(peer: Option<&Path>, sample: Sample<'_>) -> Result<()> {
    let file = tempfile::NamedTempFile::new()?;
    for set in sample.sets() {
        let (set, positions) = set?;
        fs::write(&file, positions.iter().map(|it| it.0.clone() + "\n").collect::<String>())?;
        let (answers, ours) = support::time_program(
            support::gridlet().args(["solve", "connect-four"]).arg(file.path()),
        );
        let wanted = positions.iter().map(|it| ["loss", "draw", "win"][(it.1 + 1) as usize]);
        ensure!(
            answers.lines().filter_map(|it| it.split(':').next()).eq(wanted),
            "a value of {set} is wrong"
        );
        let work = format!("{set}, {}", positions.len());
        match peer {
            Some(peer) => {
                let (_, theirs) =
                    support::time_program(Command::new(peer).arg("-w").stdin(File::open(&file)?));
                support::compare(&work, ours, "Pons", theirs);
            }
            None => println!("{work:<28} gridlet {ours:>10.2?}"),
        }
    }
    Ok(())
}

/// Counts the wins and draws that `expert` gives away. The solver judges the position after its move.
pub fn expert(sample: Sample<'_>) -> Result<()> {
    let (size, mut buffer) = (Size::of::<7, 6>(), [0; Rules::MAX_TABLES]);
    let rules =
        RulesBuilder::new(&mut buffer).size(size).gravity().wins(|run| run.length >= 4).finish()?;
    let mut settings = Settings::default();
    (settings.level, settings.plies) = (Level::Expert, Settings::DEEP_PLIES);
    let workspace = &mut vec![0; Arena::words(*settings.memory(size).end())];
    for set in sample.sets() {
        let (set, mut positions) = set?;
        positions.retain(|it| it.1 >= 0);
        let (mut given_away, mut thinking) = (0, std::time::Duration::ZERO);
        for (columns, sign) in &positions {
            let mut game = Gomoku::<42>::new(Puzzle::new(rules)?);
            for column in columns.bytes() {
                game.play(Move::Place(
                    game.view().landing(column - b'1').context("a column is full")?,
                ))?;
            }
            let mut engine = Engine::new(game.view(), Arena::new(workspace));
            *engine.job.settings() = settings.clone();
            let (choice, time) = support::time(|| engine.finish());
            game.play(choice?.next)?;
            thinking += time;
            let left = match game.status().is_over() {
                true => i8::from(game.winner().is_some()),
                false => {
                    let mut solver =
                        Solver::new(game.view(), Arena::new(workspace)).with_nodes(u32::MAX);
                    solver.job.settings().plies = Settings::DEEP_PLIES;
                    match solver.finish()?.outcome.context("a position was not solved")? {
                        Outcome::Win(_) => -1,
                        Outcome::Draw => 0,
                        Outcome::Loss(_) => 1,
                    }
                }
            };
            if left < *sign {
                println!("{set:<14} given away after {columns}");
                given_away += 1;
            }
        }
        let mean = thinking / positions.len().max(1) as u32;
        println!("{set:<14} {given_away} of {} given away; {mean:.2?} a move", positions.len());
    }
    Ok(())
}
