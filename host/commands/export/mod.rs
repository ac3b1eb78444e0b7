//! Writes a variant for firmware.

mod source;

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use gridlet_core::Sections;
use serde_json::json;

use super::{Exit, Request, flags, progress};
use crate::games::{GameInfo, Puzzle, Storage, intern};
use crate::options::{Options, Verb};
use crate::session::fresh_seed;
use crate::variant::Variant;

/// More would fill the flash of any chip that has a use for a pack.
const LARGEST_PACK: u64 = 10_000;

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Rust,
    C,
    Binary,
    Json,
}

/// A variant, made ready for firmware.
struct Exported {
    game: &'static GameInfo,
    bytes: Vec<u8>,
    storage: Storage,
}

pub(super) fn run(Request { variant, options, .. }: &Request) -> Result<Exit> {
    let forms = [("rust", Form::Rust), ("c", Form::C), ("bin", Form::Binary), ("json", Form::Json)];
    let form = match (options.choice("format", &forms)?, options.is_on("json")) {
        (None | Some(Form::Json), true) => Form::Json,
        (Some(_), true) => bail!("give `--json` or `--format`, not both"),
        (named, false) => named.unwrap_or(Form::Rust),
    };
    let mut stdout = io::stdout();
    ensure!(
        form != Form::Binary || !stdout.is_terminal(),
        "the bytes would garble the terminal; send them to a file with `> FILE`"
    );
    let exported = Exported::new(variant, options)?;
    stdout.write_all(&match form {
        Form::Rust => source::rust(&exported)?.into_bytes(),
        Form::C => source::c(&exported)?.into_bytes(),
        Form::Json => format!("{}\n", exported.costs()?).into_bytes(),
        Form::Binary => exported.bytes,
    })?;
    stdout.flush()?;
    Ok(Exit::Done)
}

impl Exported {
    fn new(variant: &Variant, options: &Options) -> Result<Self> {
        if let Some(hooks) = variant.hooks.names() {
            bail!(
                "{} cannot be exported: firmware has no Rhai to run its hooks ({hooks})",
                variant.name
            );
        }
        let (game, puzzles) = (variant.game, puzzles(variant, options)?);
        // A save opens only under the very tables that it was made with.
        let tables = match puzzles.first() {
            Some(first) => intern(first.tables()),
            None => variant.adapter.tables(options)?,
        };
        ensure!(
            puzzles.iter().all(|puzzle| puzzle.tables() == tables),
            "these puzzles of {} do not share their rules, so they cannot share an export",
            variant.name
        );
        let saves = puzzles.iter().map(|puzzle| puzzle.export()).collect::<Result<Vec<_>>>()?;
        let about = &Some(variant.about()).filter(|it| !it.is_empty()).unwrap_or(game.about.into());
        let (name, puzzles) = (&short_name(variant), &saves.concat());
        let sections = Sections { tables, puzzles, name, about };
        let bytes = sections.write(game.kind, &mut vec![0; sections.size()])?.to_vec();
        Ok(Self { game, bytes, storage: (game.storage)(tables, &saves)? })
    }

    fn open(&self) -> Result<gridlet_core::Export<'_>> {
        Ok(gridlet_core::Export::open(self.game.kind, &self.bytes)?)
    }

    fn costs(&self) -> Result<serde_json::Value> {
        let (export, storage) = (self.open()?, &self.storage);
        Ok(json!({
            "game": self.game.name,
            "name": export.name(),
            "puzzles": export.puzzles().count(),
            "bytes": self.bytes.len(),
            "ram": storage.ram,
            "workspace": storage.workspace,
            "type": source::game_type(self),
            "parts": storage.parts,
        }))
    }
}

/// The pack that `--count` asks for, or else the script's own puzzle if it has one.
fn puzzles(variant: &Variant, options: &Options) -> Result<Vec<Box<dyn Puzzle>>> {
    let Some(count) = options.number("count", 1..=LARGEST_PACK)? else {
        let mut for_packs = flags::of(variant.game, Verb::Export)
            .filter(|flag| flag.name == "seed" || !flag.verbs.contains(&Verb::Export));
        if let Some(flag) = for_packs.find(|flag| options.text(flag.name).is_some()) {
            bail!("--{} is for a pack of puzzles; ask for one with --count N", flag.name);
        }
        return Ok(variant.adapter.puzzle(options)?.into_iter().collect());
    };
    let (make, first) = (variant.adapter.generator(options)?, fresh_seed(options)?);
    let (progress, time) = (progress::resources().work(std::time::Duration::MAX), options.time()?);
    let make_one = |done| {
        progress.note(format!("{done} done"));
        progress.check()?;
        let seed = first.wrapping_add(done);
        make(seed, &progress.another(time)).with_context(|| format!("seed {seed}"))
    };
    (0..count).map(make_one).collect()
}

/// Its name without folders or `.rhai`, which mean nothing on a chip.
fn short_name(variant: &Variant) -> String {
    let bare = |part| {
        let file = Path::new(part).file_name().and_then(|name| name.to_str()).unwrap_or(part);
        file.strip_suffix(".rhai").unwrap_or(file)
    };
    variant.name.split('+').map(bare).collect::<Vec<_>>().join("+")
}
