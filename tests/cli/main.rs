//! Tests that use the programs as a user does.

mod batches;
#[cfg(feature = "pdf")]
mod booklets;
mod conformance;
mod docs;
mod export;
mod fixtures;
#[cfg(feature = "sudoku")]
mod fragments;
mod gallery;
#[cfg(feature = "gomoku")]
mod gomoku;
#[cfg(feature = "mines")]
mod mines;
mod mutation;
#[cfg(feature = "nonogram")]
mod nonogram;
mod repl;
mod round_trip;
mod saves;
mod screen;
mod scripts;
mod shorthand;
#[cfg(feature = "slide")]
mod slide;
#[cfg(any(feature = "slide", feature = "gomoku"))]
mod statistics;
#[cfg(feature = "sudoku")]
mod sudoku;
#[cfg(feature = "sudoku")]
mod sudoku_classic;
mod support;
#[cfg(unix)]
mod terminal;
