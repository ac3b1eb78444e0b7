//! The host of gridlet: commands, files, scripts and screens around [`gridlet_core`].
//!
//! This library serves the `gridlet` programs, their tests and their benchmarks. It is not an
//! interface for other crates, and may change in any release; link `gridlet-core` instead.

#![doc(hidden)]

pub mod commands;
pub mod front;
pub mod games;
pub mod input;
pub mod memory;
pub mod notation;
pub mod options;
pub mod phrases;
pub mod render;
pub mod script;
pub mod session;
pub mod store;
pub mod suggest;
pub mod synonyms;
pub mod variant;
pub mod work;
