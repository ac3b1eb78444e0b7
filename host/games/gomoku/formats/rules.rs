//! The rules as a record names them: by a word, by Gomocup's number, or spelled out as tables.

use anyhow::{Context, Result, ensure};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use gridlet_core::Size;
use gridlet_core::gomoku::{Rules, RulesBuilder};
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;

use crate::games::gomoku::{GAME, lasting};
use crate::options::Options;
use crate::variant::{self, Parameters, Variant};

const NAMES: [(&str, i64); 4] = [("Freestyle", 0), ("Standard", 1), ("Renju", 4), ("Caro", 9)];
const SPELLED_OUT: &str = "gridlet-";

/// The rules that Gomocup's number stands for: freestyle, standard, renju, and caro with and
/// without overlines.
pub fn rules_of(code: i64, size: Size, has_swap2: bool) -> Option<Rules<'static>> {
    let mut buffer = [0; Rules::MAX_TABLES];
    let builder = RulesBuilder::new(&mut buffer).size(size);
    let builder = match code {
        0 => builder,
        1 => builder.wins(|run| run.length == 5),
        4 => builder.renju(),
        8 => builder.wins(|run| run.length > 5 || (run.length == 5 && run.blocked < 2)),
        9 => builder.wins(|run| run.length == 5 && run.blocked < 2),
        _ => return None,
    };
    if has_swap2 { builder.swap2() } else { builder }.finish().and_then(lasting).ok()
}

/// What to write for `rules`. Freestyle goes without saying.
pub fn name(rules: Rules<'_>) -> Option<String> {
    match NAMES.iter().find(|(_, code)| rules_of(*code, rules.size(), false) == Some(rules)) {
        Some((_, 0)) => None,
        Some((name, _)) => Some((*name).to_owned()),
        None => Some([SPELLED_OUT, &BASE64.encode(compress_to_vec(rules.tables(), 9))].concat()),
    }
}

/// Gomocup's number for rules such as `renju`, or for a league such as `Freestyle2`.
pub fn code(name: &str) -> Option<i64> {
    let word = name.trim_end_matches(|c: char| c.is_ascii_digit());
    NAMES.iter().find(|known| known.0.eq_ignore_ascii_case(word)).map(|known| known.1)
}

/// The rules of this name, if it is known. A word says nothing of the opening, which is `has_swap2`.
pub fn parse(name: &str, size: Size, has_swap2: bool) -> Result<Option<Rules<'static>>> {
    let Some(spelled) = name.strip_prefix(SPELLED_OUT) else {
        let code = code(name).or_else(|| name.parse().ok());
        let by_code = code.and_then(|code| rules_of(code, size, has_swap2));
        return if by_code.is_none() && is_variant(name) {
            of_variant(name, size).map(Some)
        } else {
            Ok(by_code)
        };
    };
    let unpack = |bytes: Vec<u8>| decompress_to_vec_with_limit(&bytes, 8 * Rules::MAX_TABLES).ok();
    let tables = BASE64.decode(spelled).ok().and_then(unpack).unwrap_or_default();
    let rules = Rules::from_tables(&tables).context("the rules cannot be read")?;
    ensure!(rules.size() == size, "the rules are for another board");
    Ok(Some(lasting(rules)?))
}

/// Whether a shipped variant has this name.
pub fn is_variant(name: &str) -> bool {
    name != GAME.name && variant::shipped().any(|(game, it)| game.name == GAME.name && it == name)
}

fn shipped(name: &str) -> Result<Variant> {
    variant::load(&format!("{}/{name}", GAME.name), &Parameters::default())
}

/// The board on which the rules of this name are played, if they are a shipped variant's.
pub fn usual_size(name: &str) -> Option<Size> {
    Some(shipped(Some(name).filter(|name| is_variant(name))?).ok()?.adapter.size())
}

fn of_variant(name: &str, size: Size) -> Result<Rules<'static>> {
    let tables = shipped(name)?.adapter.tables(&Options::default().with("size", size));
    Ok(Rules::from_tables(tables.with_context(|| format!("the file's rules are `{name}`"))?)?)
}
