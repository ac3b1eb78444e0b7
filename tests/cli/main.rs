//! Tests that use the programs as a user does.

mod batches;
mod conformance;
mod docs;
mod fixtures;
mod fragments;
mod gomoku;
mod mines;
mod mutation;
mod nonogram;
mod repl;
mod round_trip;
mod saves;
mod scripts;
mod slide;
mod sudoku;
mod sudoku_classic;
mod support;
#[cfg(unix)]
mod terminal;
