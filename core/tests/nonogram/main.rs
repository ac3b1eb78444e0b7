//! The nonogram core, against brute force and published counts.

#![cfg(feature = "nonogram")]

mod generating;
mod hints;
mod playing;
mod session;
mod solving;
mod support;
