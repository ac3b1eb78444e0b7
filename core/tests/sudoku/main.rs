//! Sudoku against brute force, published counts and published puzzles.

#![cfg(feature = "sudoku")]

#[cfg(feature = "internals")]
mod classic;
mod generate;
mod hints;
mod model;
mod play;
mod session;
mod solve;
mod support;
