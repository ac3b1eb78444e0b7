//! Plain data between scripts and JSON.

use anyhow::{Result, bail, ensure};
use rhai::Dynamic;
use serde_json::Value;

/// How deep plain data may nest.
pub(super) const MAX_DEPTH: usize = 32;

/// JSON as a script's value.
pub fn to_dynamic(value: &Value) -> Dynamic {
    match value {
        Value::Null => Dynamic::UNIT,
        Value::Bool(truth) => (*truth).into(),
        Value::Number(number) => {
            number.as_i64().map_or_else(|| number.as_f64().unwrap_or(0.0).into(), Dynamic::from_int)
        }
        Value::String(text) => text.into(),
        Value::Array(items) => Dynamic::from_array(items.iter().map(to_dynamic).collect()),
        Value::Object(fields) => Dynamic::from_map(
            fields.iter().map(|(name, value)| (name.into(), to_dynamic(value))).collect(),
        ),
    }
}

/// Plain data as JSON. Anything else, a closure for one, is an error.
pub fn to_json(value: &Dynamic) -> Result<Value> {
    fn convert(value: &Dynamic, depth: usize) -> Result<Value> {
        ensure!(depth <= MAX_DEPTH, "the data nests more than {MAX_DEPTH} deep");
        Ok(if let Ok(items) = value.as_array_ref() {
            Value::Array(items.iter().map(|item| convert(item, depth + 1)).collect::<Result<_>>()?)
        } else if let Ok(fields) = value.as_map_ref() {
            let field = |(name, value): (&rhai::Identifier, _)| {
                Ok((name.to_string(), convert(value, depth + 1)?))
            };
            Value::Object(fields.iter().map(field).collect::<Result<_>>()?)
        } else if value.is_unit()
            || value.is_bool()
            || value.is_int()
            || value.is_float()
            || value.is_char()
            || value.is_string()
        {
            serde_json::to_value(value.flatten_clone())?
        } else {
            bail!("expected plain data: numbers, texts, arrays and maps")
        })
    }
    convert(value, 0)
}
