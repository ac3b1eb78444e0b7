//! A match under rules drawn at random, against a program that gets as much CPU time as we take.
//!
//! The peer reads lines, and counts columns and rows from 0 at the top left:
//!
//! | Line | Answer |
//! | --- | --- |
//! | `new WIDTH HEIGHT LENGTH MISERE GRAVITY WRAP`, the last three 0 or 1 | |
//! | `move COLUMN ROW`, for every stone of either side | |
//! | `go MICROSECONDS` | `COLUMN ROW MICROSECONDS`: a move, and the CPU time that it took |

use std::fmt;
use std::io::{BufRead, BufReader, Write};
use std::process::{ChildStdin, ChildStdout, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use gridlet_core::gomoku::{Classic, Engine, Move, Puzzle, Rules, RulesBuilder, Settings};
use gridlet_core::random::{self, XorShiftRng, below};
use gridlet_core::{Arena, Cell, Game, Player, Size, Task};

use crate::support;

const OPENING_STONES: usize = 2;

struct Rule {
    size: Size,
    length: u8,
    is_misere: bool,
    has_gravity: bool,
    has_wrap: bool,
}

impl Rule {
    /// Edges are joined only on a square board without gravity, as OpenSpiel has no other such game.
    fn random(rng: &mut XorShiftRng) -> Self {
        let [width, height] = [(); 2].map(|()| 5 + below(rng, 6) as u8);
        let (kind, length) = (below(rng, 3), [3, 4, 4, 4, 5, 5][below(rng, 6)]);
        let size = Size::new(width, if kind == 2 { width } else { height }).expect("no side is 0");
        Self {
            size,
            length,
            is_misere: below(rng, 2) == 0,
            has_gravity: kind == 1,
            has_wrap: kind == 2,
        }
    }

    fn game(&self) -> Result<Classic<'static>> {
        let rules = RulesBuilder::new(vec![0; Rules::MAX_TABLES].leak()).size(self.size);
        let rules = rules.wins(|run| run.length >= self.length);
        let rules = if self.is_misere { rules.misere() } else { rules };
        let rules = if self.has_gravity { rules.gravity() } else { rules };
        Ok(Classic::new(Puzzle::new(if self.has_wrap { rules.wrap() } else { rules }.finish()?)?))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = if self.is_misere { "lose" } else { "win" };
        let twist = if self.has_gravity {
            ", gravity"
        } else if self.has_wrap {
            ", wrap"
        } else {
            ""
        };
        f.pad(&format!("{}, {} {verdict}{twist}", self.size, self.length))
    }
}

struct Match {
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    settings: Settings,
    workspace: Vec<u64>,
    /// The CPU time and the moves of our side and the peer's, under the rule in hand.
    spent: [(Duration, u32); 2],
}

impl Match {
    fn ours(&mut self, game: &Classic<'_>) -> Result<Move> {
        self.settings.seed += 1;
        let mut engine = Engine::new(game.view(), Arena::new(&mut self.workspace));
        *engine.job.settings() = self.settings.clone();
        let (choice, time) = support::time(|| engine.finish());
        self.spent[0] = (self.spent[0].0 + time, self.spent[0].1 + 1);
        Ok(choice?.next)
    }

    fn mean(&self, side: usize) -> Duration {
        self.spent[side].0 / self.spent[side].1.max(1)
    }

    /// The peer gets our mean time, and a share of what it has left unused.
    fn theirs(&mut self) -> Result<Move> {
        let unused = (self.mean(0) * self.spent[1].1).saturating_sub(self.spent[1].0);
        writeln!(self.input, "go {}", (self.mean(0) + unused / 8).as_micros())?;
        let mut line = String::new();
        self.output.read_line(&mut line)?;
        let numbers: Vec<u64> =
            line.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
        let [column, row, time] = numbers[..] else { bail!("the peer answered `{line}`") };
        self.spent[1] = (self.spent[1].0 + Duration::from_micros(time), self.spent[1].1 + 1);
        Ok(Move::Place(Cell::new(row.try_into()?, column.try_into()?)))
    }

    /// Our half points from a game whose opening comes from `seed`.
    fn play(&mut self, rule: &Rule, seed: u64, side: Player) -> Result<usize> {
        let (mut game, mut rng) = (rule.game()?, random::seeded(seed));
        let [misere, gravity, wrap] =
            [rule.is_misere, rule.has_gravity, rule.has_wrap].map(u8::from);
        let (width, height) = (rule.size.width(), rule.size.height());
        writeln!(self.input, "new {width} {height} {} {misere} {gravity} {wrap}", rule.length)?;
        for stones in 0.. {
            let open: Vec<_> = game.view().open_points().collect();
            let m = match game.view().to_move() {
                _ if open.is_empty() => break,
                _ if stones < OPENING_STONES => Move::Place(open[below(&mut rng, open.len())]),
                player if player == side => self.ours(&game)?,
                _ => self.theirs()?,
            };
            game.play(m)?;
            let cell = m.cell().context("no stone was placed")?;
            writeln!(self.input, "move {} {}", cell.column, cell.row)?;
        }
        Ok(game.winner().map_or(1, |winner| 2 * usize::from(winner == side)))
    }
}

/// Plays each opening from both sides, under the rules that `seeds` give.
pub fn run(peer: &str, seeds: std::ops::Range<u32>, games: u32, nodes: u32) -> Result<()> {
    let mut words = peer.split_whitespace();
    let mut command = Command::new(words.next().context("the peer's command is empty")?);
    let mut child = command.args(words).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (input, output) = child.stdin.take().zip(child.stdout.take()).context("no pipes")?;
    let mut settings = Settings::default();
    (settings.nodes, settings.plies, settings.is_afresh) =
        (Some(nodes), Settings::DEEP_PLIES, true);
    let workspace = vec![0; Arena::words(*settings.memory(Size::of::<15, 15>()).end())];
    let mut contest = Match {
        input,
        output: BufReader::new(output),
        settings,
        workspace,
        spent: Default::default(),
    };
    let mut shares = Vec::new();
    for seed in seeds {
        let (rule, mut results) = (Rule::random(&mut random::seeded(seed.into())), [0; 3]);
        contest.spent = Default::default();
        for number in 0..games {
            let side = if number % 2 == 0 { Player::Black } else { Player::White };
            results[contest.play(&rule, (seed * games + number / 2).into(), side)?] += 1;
        }
        let [losses, draws, wins] = results;
        let share = 50.0 * f64::from(2 * wins + draws) / f64::from(games);
        let (ours, theirs) = (contest.mean(0), contest.mean(1));
        println!(
            "{rule:<26} +{wins} ={draws} -{losses}  {share:.0}%  a move: {ours:.1?}, the peer's {theirs:.1?}"
        );
        shares.push(share);
    }
    println!("{:.1}% in all", shares.iter().sum::<f64>() / shares.len() as f64);
    drop(contest);
    Ok(child.wait().map(drop)?)
}
