//! Mines against a plain model of the rules, brute force, and exact counts made elsewhere.

#![cfg(feature = "mines")]

mod chip;
mod generate;
mod model;
mod odds;
mod play;
mod session;
mod shaped;
mod shaped_model;
mod strategy;
