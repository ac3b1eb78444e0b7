//! The gomoku engine, for managers that speak the Gomocup protocol.

use std::io::{self, BufReader, ErrorKind};
use std::process::ExitCode;

fn main() -> ExitCode {
    match gridlet::games::gomoku::serve(BufReader::new(io::stdin()), io::stdout().lock()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            eprintln!("pbrain-gridlet: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
