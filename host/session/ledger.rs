//! A versioned file of JSON in the data folder, which several running copies may add to.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::input::Input;
use crate::store::{data_folder, lock, write_atomically};

pub trait Ledger: Default + Serialize + DeserializeOwned {
    const FILE: &str;
    const VERSION: u64;

    fn path() -> Result<PathBuf> {
        Ok(data_folder()?.join(Self::FILE))
    }

    fn read() -> Result<Self> {
        let path = Self::path()?;
        if !path.exists() {
            return Ok(Self::default());
        }
        let damaged = || format!("{} is damaged; move it away to start afresh", path.display());
        let keys: Value =
            serde_json::from_str(&Input::open(&path)?.text()?).with_context(damaged)?;
        let version = keys["version"].as_u64().with_context(damaged)?;
        ensure!(version <= Self::VERSION, "{} is from a newer release of gridlet", path.display());
        serde_json::from_value(keys).with_context(damaged)
    }

    fn change<T>(change: impl FnOnce(&mut Self) -> T) -> Result<T> {
        // Reading under the lock keeps what another running copy has just written.
        let _lock = lock(&Self::path()?)?;
        let mut ledger = Self::read()?;
        let outcome = change(&mut ledger);
        let mut keys = serde_json::to_value(ledger)?;
        keys["version"] = Self::VERSION.into();
        write_atomically(&Self::path()?, &serde_json::to_vec_pretty(&keys)?)?;
        Ok(outcome)
    }
}
