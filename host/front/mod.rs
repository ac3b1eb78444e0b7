//! The ways in: the command line, the REPL and the play screen.

mod arguments;
mod cli;
mod editor;
mod repl;
mod screen;
mod signals;

pub use cli::main;
