//! The sliding puzzles, against brute force and published counts.

#![cfg(feature = "slide")]

mod blocks;
mod corpus;
mod generating;
mod graphs;
mod hints;
mod model;
mod playing;
mod session;
mod solving;
mod support;
