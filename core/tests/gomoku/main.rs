//! Gomoku's rules and engine, against published counts, a naive model and brute force.

#![cfg(feature = "gomoku")]

mod corpus;
mod engine;
mod model;
mod proofs;
mod rules;
mod session;
mod support;
