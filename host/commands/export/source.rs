//! An export as Rust or C. Whatever a script says is only ever inside string literals.

use anyhow::{Context, Result};
use gridlet_core::Capacity;

use super::Exported;

/// The least type of game that holds it, as a path in `gridlet_core`.
pub(super) fn game_type(Exported { game, storage, .. }: &Exported) -> String {
    let Capacity { cells, clues } = storage.capacity;
    let clues = clues.map(|bytes| format!(", {bytes}")).unwrap_or_default();
    format!("{}::{:?}<'static, {cells}{clues}>", game.name, game.kind)
}

pub(super) fn rust(exported: &Exported) -> Result<String> {
    let export = exported.open()?;
    let slice = |bytes| format!("&[\n{}]", listing(bytes));
    Ok(format!(
        "// A variant of {game}, written by `gridlet export`.
// `EXPORT` takes {flash} bytes of flash. A `Round` of it and its workspace take {ram} bytes of RAM at most.

/// The variant's name.
#[allow(dead_code)]
pub const NAME: &str = {name:?};

/// Its rules in words.
#[allow(dead_code)]
pub const ABOUT: &str = {about:?};

/// Its rules, for `gridlet_core::{game}::Rules::from_tables`.
#[allow(dead_code)]
pub const TABLES: &[u8] = {tables};

/// Its first puzzle, if it has any, for `gridlet_core::Save::restore`.
#[allow(dead_code)]
pub const PUZZLE: Option<&[u8]> = {puzzle};

/// All of it, for `gridlet_core::handheld::Round::open` or `gridlet_core::Export::open`.
#[allow(dead_code)]
pub static EXPORT: &[u8] = {bytes};

/// Declares the least types that hold it: `Game`, `Workspace`, and a `Round` that links no code for
/// other rules. Put `#[macro_use]` on this module.
#[allow(unused_macros)]
macro_rules! storage {{
    () => {{
        type Game = gridlet_core::{game_type};
        type Workspace = gridlet_core::Workspace<{workspace}>;
        #[allow(dead_code)]
        type Round = gridlet_core::handheld::Round<'static, Game, {parts:#x}>;
    }};
}}
",
        game = exported.game.name,
        flash = exported.bytes.len(),
        ram = exported.storage.ram,
        name = export.name(),
        about = export.about(),
        tables = slice(export.tables()),
        puzzle = export.puzzle().map_or("None".into(), |puzzle| format!("Some({})", slice(puzzle))),
        bytes = slice(export.bytes()),
        game_type = game_type(exported),
        parts = exported.storage.parts,
        workspace = exported.storage.workspace.next_multiple_of(8),
    ))
}

pub(super) fn c(exported: &Exported) -> Result<String> {
    let (export, game) = (exported.open()?, exported.game.name);
    let (is_large, words) = exported.storage.in_c.with_context(|| {
        format!("this needs a `{}`, which is larger than the C library's", game_type(exported))
    })?;
    let name =
        if export.name() == game { game.into() } else { format!("{game}_{}", export.name()) };
    let lower = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_").to_ascii_lowercase();
    Ok(format!(
        "/* A variant of {game}, written by `gridlet export`.
 * It takes {flash} bytes of flash and {ram} bytes of RAM. */

#ifndef GRIDLET_EXPORT_{upper}_H
#define GRIDLET_EXPORT_{upper}_H

#include <stdint.h>

/* Its name, and its rules in words. */
#define {upper}_NAME {name}
#define {upper}_ABOUT {about}

/* The memory of one game of it. */
typedef uint64_t {lower}_memory[{words}];

/* Calls `gridlet_open` with the engine that holds it. `memory` is an array, such as the above. */
#define {upper}_OPEN(game, memory) \\
    gridlet_open(game, &{engine}, {lower}_export, sizeof {lower}_export, memory, sizeof(memory))

static const uint8_t {lower}_export[] = {{
{bytes}}};

#endif
",
        flash = exported.bytes.len(),
        ram = 8 * words,
        upper = lower.to_ascii_uppercase(),
        name = c_string(export.name()),
        about = c_string(export.about()),
        engine = format_args!("gridlet_{game}{}", if is_large { "_large" } else { "" }),
        bytes = listing(export.bytes()),
    ))
}

fn listing(bytes: &[u8]) -> String {
    let line =
        |bytes: &[u8]| bytes.iter().map(|byte| format!(" 0x{byte:02X},")).collect::<String>();
    bytes.chunks(16).map(|bytes| format!("   {}\n", line(bytes))).collect()
}

/// An octal escape, unlike one in hexadecimal, ends after three digits. `?` could begin a trigraph.
fn c_string(text: &str) -> String {
    let spell = |byte: u8| match byte {
        b' '..=b'~' if !br#""\?"#.contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", text.bytes().map(spell).collect::<String>())
}
