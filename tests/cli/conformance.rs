//! What every game and every shipped variant must do. Being registered is all it takes to join.

use anyhow::{Context, Result, ensure};
use gridlet::commands::{Session, is_command};
use gridlet::games::{GAMES, Key, Search};
use gridlet::options::Options;
use gridlet::render::{Booklet, Medium};
use gridlet::script::Allowance;
use gridlet::session::Round;
use gridlet::variant::Id;
use gridlet::work::Work;
use gridlet_core::random::{XorShiftRng, below, seeded};
use gridlet_core::{Cell, GameKind, Status};
use rayon::prelude::*;
use serde_json::Value;

use crate::support::{LARGE_STACK, Sandbox, play, variants_of};

/// Enough for any work here, however busy the machine.
const TIME: u32 = 900;

#[test]
fn every_game_and_shipped_variant_conforms() {
    let names: Vec<_> = GAMES.iter().flat_map(|game| variants_of(game)).collect();
    let threads = rayon::ThreadPoolBuilder::new().stack_size(LARGE_STACK).build().unwrap();
    let failures: Vec<_> =
        threads.install(|| names.par_iter().filter_map(|name| conform(name).err()).collect());
    assert!(
        failures.is_empty(),
        "{:#?}",
        failures.iter().map(|error| format!("{error:#}")).collect::<Vec<_>>()
    );
}

fn conform(name: &str) -> Result<()> {
    let checks = [
        is_reproducible,
        is_drawn,
        survives_random_play,
        can_be_played_on_the_screen,
        ends_by_hints,
        ends_by_solving,
    ];
    Allowance::default().grant();
    let round = open(name, 1).context(name.to_owned())?;
    for (index, check) in checks.into_iter().enumerate() {
        Allowance::default().grant();
        check(round.clone()).with_context(|| format!("{name}, check {index}"))?;
    }
    Ok(())
}

fn open(name: &str, seed: u64) -> Result<Round> {
    let mut session = Session::default();
    session.open(&[name.into()], Options::default().with("seed", seed).with("time", TIME))?;
    Ok(session.open_round()?.borrow().clone())
}

/// What undo must bring back. The rest, such as a score, may survive it.
fn board(round: &Round) -> [Option<Value>; 3] {
    let keys = round.position.json();
    ["state", "board", "memory"].map(|key| keys.get(key).cloned())
}

fn is_reproducible(round: Round) -> Result<()> {
    let (id, game) = (round.id()?, round.variant.game);
    ensure!(open(&round.variant.name, round.seed)?.id()? == id, "one seed gave two puzzles");
    let from_id = open(&id, round.seed)?;
    ensure!(from_id.id()? == id && board(&from_id) == board(&round), "the ID gave another puzzle");
    ensure!(from_id.variant.name == round.variant.name, "the ID lost its variant");
    ensure!(
        round.variant.name == game.name || !round.variant.about().is_empty(),
        "it has no `about`"
    );
    ensure!(Id::open(&id[..id.len() - 2], game).is_err(), "an ID that was cut short was taken");
    Ok(())
}

fn is_drawn(round: Round) -> Result<()> {
    let (sandbox, id) = (Sandbox::new(), round.id()?);
    let svg = sandbox.run(&format!("convert {id} --format svg")).ok().stdout;
    ensure!(roxmltree::Document::parse(&svg)?.descendants().count() > 10, "its picture is empty");
    let drawn = |round: &Round| {
        Booklet::of(vec![round.position.play.picture()], String::new()).write(Medium::Svg)
    };
    let (before, mut after) = (drawn(&round)?, round.clone());
    after.play(round.legal_moves()?[0])?;
    ensure!(drawn(&after)? != before, "a move did not change its picture");
    Ok(())
}

fn survives_random_play(mut round: Round) -> Result<()> {
    let mut rng = seeded(round.seed);
    let mut boards = vec![board(&round)];
    for _ in 0..30 {
        try_nonsense(&round, &mut rng)?;
        let legal = round.legal_moves()?;
        ensure!(
            legal.is_empty() == round.position.status().is_over(),
            "legal moves and the state disagree"
        );
        let Some(&m) = legal.get(below(&mut rng, legal.len())) else { break };
        let made = play(&mut round, m).with_context(|| format!("{m:?} was listed"))?;
        ensure!(made.first() == Some(&m), "the command for {m:?} made {made:?}");
        boards.push(board(&round));
    }
    // This key is worked out against the clock.
    let untimed = |round: &Round| {
        let mut json = round.position.json();
        json.remove("safe_move_existed");
        json
    };
    ensure!(
        untimed(&Round::from_text(&round.to_text()?, &round.resources)?) == untimed(&round),
        "the save did not replay"
    );
    for earlier in boards.iter().rev().skip(1) {
        round.undo(1)?;
        ensure!(board(&round) == *earlier, "undo did not restore the position");
    }
    ensure!(round.undo(1).is_err(), "undo went past the start");
    let mut restored = Round::from_text(&round.to_text()?, &round.resources)?;
    for later in &boards[1..] {
        restored.redo(1)?;
        ensure!(board(&restored) == *later, "redo did not repeat the position");
    }
    restored.restart()?;
    ensure!(board(&restored) == boards[0], "restart did not restore the start");
    Ok(())
}

/// Types commands with random arguments. Those that are refused must change nothing.
fn try_nonsense(round: &Round, rng: &mut XorShiftRng) -> Result<()> {
    const WORDS: [&str; 12] =
        ["0", "1", "2", "3", "9", "17", "256", "-1", "r1c1", "r2c200", "a1", "up"];
    let commands = round.variant.game.commands;
    for _ in 0..4 {
        let name = commands[below(rng, commands.len())].name;
        let words: Vec<_> =
            (0..1 + below(rng, 3)).map(|_| WORDS[below(rng, WORDS.len())].to_owned()).collect();
        let mut tried = round.clone();
        tried.options.set("time", 0.01);
        if tried.command(name, &words).is_err() {
            ensure!(
                tried.position.json() == round.position.json(),
                "`{name} {words:?}` was refused, but changed the game"
            );
        }
    }
    Ok(())
}

fn can_be_played_on_the_screen(mut round: Round) -> Result<()> {
    let (canvas, size) = (round.canvas(&Default::default()), round.position.size());
    ensure!(
        canvas.spots.len() * 2 > size.area()
            && canvas.spots.iter().all(|spot| size.contains(spot.cell)),
        "spots are missing"
    );
    let keys =
        [Key::Confirm, Key::Up, Key::Left, Key::Click, Key::RightClick, Key::Erase, Key::Char('1')];
    let mut commands = Vec::new();
    for cell in size.cells().step_by(3).chain([Cell::new(size.height() - 1, size.width() - 1)]) {
        commands
            .extend(keys.map(|key| round.position.play_mut().key(key, cell)).into_iter().flatten());
    }
    ensure!(
        !commands.is_empty() && commands.iter().all(|line| is_command(line)),
        "its keys give {commands:?}"
    );
    Ok(())
}

fn is_for_two(round: &Round) -> Result<bool> {
    Ok(round.legal_moves()?.iter().any(|m| m.player.is_some()))
}

fn ends_by_hints(mut round: Round) -> Result<()> {
    let is_for_two = is_for_two(&round)?;
    if is_for_two {
        // Any move ends such a game in time, so the engine need not think.
        round.options.set("time", 0.01);
    }
    for _ in 0..5000 {
        if round.position.status().is_over() {
            ensure!(is_for_two || round.position.status() == Status::Won, "hints lost the game");
            return Ok(());
        }
        Allowance::default().grant();
        let (effect, next) = round.hint()?;
        ensure!(!effect.text.is_empty(), "a hint had no words");
        play(&mut round, next)?;
    }
    anyhow::bail!("hints did not end the game")
}

fn ends_by_solving(mut round: Round) -> Result<()> {
    if is_for_two(&round)? {
        return wins_by_solving(round);
    }
    let (game, start) = (round.variant.game, board(&round));
    if matches!(game.kind, GameKind::Sudoku | GameKind::Nonogram) {
        let answer = round
            .position
            .play
            .puzzle()
            .solve(&Options::default(), &Search::new(&Work::new(round.options.time()?)))?
            .json();
        ensure!(answer["status"] == "unique", "a generated puzzle is {}", answer["status"]);
    }
    round.solve(&round.work()?)?;
    ensure!(round.position.status() == Status::Won, "`solve` did not win");
    round.undo(1)?;
    ensure!(board(&round) == start, "undo did not take `solve` back");
    Ok(())
}

/// Plays at random until one move wins, and lets `solve` find a win from there.
fn wins_by_solving(start: Round) -> Result<()> {
    let mut rng = seeded(start.seed);
    for _ in 0..20 {
        let (mut round, mut mover) = (start.clone(), None);
        while let legal @ [_, ..] = &round.legal_moves()?[..] {
            mover = legal[0].player;
            round.play(legal[below(&mut rng, legal.len())])?;
        }
        let winner = round.position.winner();
        round.undo(1)?;
        // Where runs lose, the winner's last move is the one that left only losing ones.
        let loses = |&m: &_| {
            let mut next = round.clone();
            next.play(m).is_ok() && next.position.winner() == winner
        };
        if winner.is_some() && (winner == mover || round.legal_moves()?.iter().all(loses)) {
            if winner != mover {
                round.undo(1)?;
            }
            round.solve(&round.work()?)?;
            ensure!(round.position.winner() == winner, "`solve` missed a win in one");
            return Ok(());
        }
    }
    anyhow::bail!("nobody won a random game")
}
