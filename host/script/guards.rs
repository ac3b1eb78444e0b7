//! Stand-ins for the built-in functions that can hang, panic or take all memory in one operation.

use rhai::{Array, Blob, Dynamic, Engine, EvalAltResult, ImmutableString, Map, Position};

use super::limits::tick;

/// The most bytes or items that one call may ask for.
pub(super) const MAX_REQUEST: usize = 4 << 20;

type Outcome<T> = Result<T, Box<EvalAltResult>>;

pub(super) fn install(engine: &mut Engine) {
    let no_sleep = || -> Outcome<()> { Err("scripts cannot sleep".into()) };
    engine
        .register_fn("sleep", move |_: i64| no_sleep())
        .register_fn("sleep", move |_: f64| no_sleep())
        .register_fn("blob", |length: i64| request(length).map(|length| vec![0_u8; length]))
        .register_fn("blob", |length: i64, byte: i64| {
            request(length).map(|length| vec![byte as u8; length])
        })
        .register_fn("pad", |blob: &mut Blob, length: i64, byte: i64| {
            request(length).map(|length| blob.resize(length.max(blob.len()), byte as u8))
        })
        .register_fn("pad", pad_array)
        .register_fn("pad", pad_text)
        .register_fn("pad", |text: &mut ImmutableString, length: i64, padding: char| {
            pad_text(text, length, &padding.to_string())
        })
        .register_fn("replace", replace)
        .register_fn("replace", |text: &mut ImmutableString, old: char, new: &str| {
            replace(text, &old.to_string(), new)
        })
        .register_fn("to_chars", |text: &str| gather(text.chars()))
        .register_fn("split", |text: &str| gather(text.split_whitespace()))
        .register_fn("split", |text: &str, at: char| gather(text.split(at)))
        .register_fn("split", |text: &str, at: &str| gather(text.split(at)))
        .register_fn("split_rev", |text: &str, at: char| gather(text.rsplit(at)))
        .register_fn("split_rev", |text: &str, at: &str| gather(text.rsplit(at)))
        .register_fn("to_json", |map: &mut Map| -> Outcome<String> {
            super::to_json(&map.clone().into()).map(|json| json.to_string()).map_err(super::throw)
        });
}

/// `length`, if a script may ask for that much at once.
fn request(length: i64) -> Outcome<usize> {
    let allowed = usize::try_from(length.max(0)).ok().filter(|&length| length <= MAX_REQUEST);
    allowed.ok_or_else(|| EvalAltResult::ErrorDataTooLarge(String::new(), Position::NONE).into())
}

fn gather(items: impl Iterator<Item: Into<Dynamic>> + Clone) -> Outcome<Array> {
    request(items.clone().take(MAX_REQUEST + 1).count() as i64)?;
    Ok(items.map(Into::into).collect())
}

fn pad_array(array: &mut Array, length: i64, item: Dynamic) -> Outcome<()> {
    for _ in array.len()..request(length)? {
        // Each copy of the item may be large itself.
        if let Some(reason) = tick() {
            return Err(EvalAltResult::ErrorTerminated(reason, Position::NONE).into());
        }
        array.push(item.clone());
    }
    Ok(())
}

fn pad_text(text: &mut ImmutableString, length: i64, padding: &str) -> Outcome<()> {
    let missing = request(length)?.saturating_sub(text.chars().count());
    *text += padding.chars().cycle().take(missing).collect::<String>();
    Ok(())
}

fn replace(text: &mut ImmutableString, old: &str, new: &str) -> Outcome<()> {
    let added = text.matches(old).count().saturating_mul(new.len());
    request(added.try_into().unwrap_or(i64::MAX))?;
    *text = text.replace(old, new).into();
    Ok(())
}
