//! Sudoku against brute force, published counts and published puzzles.

#![cfg(feature = "sudoku")]

mod blocks;
#[cfg(feature = "internals")]
mod classic;
mod generate;
mod hints;
#[cfg(feature = "internals")]
mod learn;
mod mixes;
mod model;
mod play;
mod session;
mod solve;
mod support;
