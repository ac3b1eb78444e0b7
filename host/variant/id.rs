//! Puzzle IDs: a name, a colon, and the puzzle spelled out with its rules.
//!
//! After the colon is URL-safe Base64 of a layout byte, the game's encoding of the puzzle, and a
//! CRC-32 of both. The name says only whose help and hooks go with the puzzle. Rules that no
//! shipped script has come before the puzzle in words, so that a stranger can play it.

use std::ops::ControlFlow;

use anyhow::{Context, Result, bail, ensure};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;

use super::Variant;
use crate::games::{self, GameInfo, Puzzle, join_parts, split_parts};
use crate::input::{Input, MAX_FILE, tidy, with_whole_numbers};

const PLAIN: u8 = 1;
const DEFLATED: u8 = 2;
const PLAIN_WITH_RULES: u8 = 3;
const DEFLATED_WITH_RULES: u8 = 4;
/// Shorter encodings are not worth deflating.
const SHORT: usize = 96;

/// A puzzle, and its rules in words if they came with it.
pub type WithRules = (Box<dyn Puzzle>, String);

/// An ID that has been taken apart, but not yet checked.
pub struct Id<'a> {
    pub name: &'a str,
    game: &'static GameInfo,
    body: &'a str,
}

impl<'a> Id<'a> {
    /// The ID of `puzzle`, which is of `variant`.
    pub fn spell(variant: &Variant, puzzle: &dyn Puzzle) -> Result<String> {
        let (name, rules) = variant.id_head();
        Self::spell_as(name, &rules, puzzle)
    }

    pub fn spell_as(name: &str, rules: &str, puzzle: &dyn Puzzle) -> Result<String> {
        let (plain, layouts) = match (rules.as_bytes(), puzzle.encode()?) {
            ([], puzzle) => (puzzle, [PLAIN, DEFLATED]),
            (rules, it) => (join_parts(&[rules, &it]), [PLAIN_WITH_RULES, DEFLATED_WITH_RULES]),
        };
        let deflated = (plain.len() >= SHORT).then(|| compress_to_vec(&plain, 9));
        let mut bytes = match deflated.filter(|deflated| deflated.len() < plain.len()) {
            Some(deflated) => [&layouts[1..], &deflated[..]].concat(),
            None => [&layouts[..1], &plain[..]].concat(),
        };
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        Ok(format!("{name}:{}", BASE64.encode(bytes)))
    }

    /// The parts of `text`, if it has the shape of an ID.
    pub fn parse(text: &'a str) -> Option<Self> {
        let (name, body) = text.trim().split_once(':')?;
        let family = name.split(['/', '+']).next()?;
        let game = games::find(family).filter(|game| game.name == family)?;
        // Base64 of a small layout byte starts with `A` or `B`.
        let is_base64 = body.starts_with(['A', 'B'])
            && body.bytes().all(|c| c.is_ascii_alphanumeric() || b"-_".contains(&c));
        is_base64.then_some(Self { name, game, body })
    }

    /// The puzzle that `text` spells out, which must be one of `game`.
    pub fn open(text: &str, game: &GameInfo) -> Result<WithRules> {
        const DAMAGED: &str = "the ID is damaged; was all of it copied?";
        let text = tidy(text);
        let id = Id::parse(&text).context("that is not a puzzle ID")?;
        ensure!(id.game.kind == game.kind, "the ID is of {}, not of {}", id.game.name, game.name);
        let bytes = BASE64.decode(id.body).ok().context(DAMAGED)?;
        let (checked, checksum) = bytes.split_last_chunk().context(DAMAGED)?;
        ensure!(crc32fast::hash(checked) == u32::from_le_bytes(*checksum), DAMAGED);
        let (&layout, stored) = checked.split_first().context(DAMAGED)?;
        let plain = match layout {
            PLAIN | PLAIN_WITH_RULES => stored.to_vec(),
            DEFLATED | DEFLATED_WITH_RULES => {
                decompress_to_vec_with_limit(stored, MAX_FILE).ok().context(DAMAGED)?
            }
            _ => bail!("the ID is from a newer release of gridlet"),
        };
        let [rules, puzzle] = match layout {
            PLAIN | DEFLATED => [&[], &plain[..]],
            _ => split_parts(&plain)?,
        };
        Ok(((game.decode)(puzzle)?, String::from_utf8(rules.to_vec()).context(DAMAGED)?))
    }
}

/// Whether `input` starts with an ID, bare or as `generate --json` prints it.
pub fn holds_ids(input: &Input) -> bool {
    let head = input.head_text();
    let first = head.lines().map(str::trim).find(|line| !is_skipped(line)).unwrap_or("");
    let bare = first.strip_prefix(r#"{"id":""#).and_then(|rest| rest.split('"').next());
    Id::parse(bare.unwrap_or(first)).is_some()
}

/// Reads one ID from each line.
pub fn read_ids(
    game: &GameInfo,
    input: Input,
    sink: &mut dyn FnMut(Result<WithRules>) -> ControlFlow<()>,
) -> Result<()> {
    let mut lines = input.lines();
    while let Some(line) = lines.next_line()?.map(str::trim) {
        if is_skipped(line) {
            continue;
        }
        let puzzle =
            if line.starts_with('{') { from_json(game, line) } else { Id::open(line, game) };
        if sink(puzzle.map_err(|cause| lines.error(cause))).is_break() {
            break;
        }
    }
    Ok(())
}

fn is_skipped(line: &str) -> bool {
    line.is_empty() || line.starts_with('#')
}

fn from_json(game: &GameInfo, line: &str) -> Result<WithRules> {
    let written = with_whole_numbers(serde_json::from_str(line)?);
    let (puzzle, rules) =
        Id::open(written["id"].as_str().context("the object has no `id`")?, game)?;
    for (key, value) in with_whole_numbers(puzzle.json()).as_object().into_iter().flatten() {
        let agrees = written.get(key).is_none_or(|written| written == value);
        ensure!(agrees, "`{key}` does not match the `id`; if it was edited, remove the `id`");
    }
    Ok((puzzle, rules))
}
