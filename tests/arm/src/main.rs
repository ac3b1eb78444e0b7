//! Solves seeded grids with NEON and without, and exits with 1 if the two differ.
//!
//! It is built for bare metal, so that it needs no C library or linker for ARM. The core leaves the
//! fast solver out there, so this takes it from its files. Given one argument it runs only the
//! portable path, and given two only NEON's, on a few grids: `./check` counts their instructions.

#![no_std]
#![no_main]

#[allow(dead_code, reason = "the generator's parts are not tried here")]
#[path = "../../../core/src/sudoku/classic/mod.rs"]
mod classic;
#[allow(dead_code, reason = "the solver uses only some")]
#[path = "../../../core/src/slices.rs"]
mod slices;

use core::arch::{asm, naked_asm};

use classic::{BandSearch, Instructions};
use gridlet_core::{Budget, Progress, Task, random};

/// Arto Inkala's puzzle of 2012, and its published solution.
const HARD: [&[u8; 81]; 2] = [
    b"800000000003600000070090200050007000000045700000100030001000068008500010090000400",
    b"812753649943682175675491283154237896369845721287169534521974368438526917796318452",
];

fn solve(givens: &[u8; 81], path: Instructions) -> (u32, [u8; 81]) {
    let mut search = BandSearch::new(givens, 50);
    (search.restrict(path).finish(), *search.solution())
}

/// Part of the solution, now and then with a wrong digit: some have none, some one and some many.
fn grid(solution: &[u8; 81], seed: u64) -> [u8; 81] {
    let mut rng = random::seeded(seed);
    let mut grid = solution.map(|digit| digit * u8::from(random::below(&mut rng, 100) < 40));
    if seed.is_multiple_of(3) {
        grid[random::below(&mut rng, 81)] = 1 + random::below(&mut rng, 9) as u8;
    }
    grid
}

extern "C" fn main(arguments: usize) -> ! {
    let [hard, solution] = HARD.map(|digits| digits.map(|digit| digit - b'0'));
    let is_right = match [Instructions::Portable, Instructions::Neon].get(arguments.wrapping_sub(2))
    {
        Some(&path) => (0..3).all(|_| solve(&hard, path) == (1, solution)),
        None => {
            let mut kinds = [0; 3];
            let agree = (0..2000).map(|seed| grid(&solution, seed)).all(|grid| {
                let expected = solve(&grid, Instructions::Portable);
                kinds[expected.0.min(2) as usize] += 1;
                solve(&grid, Instructions::Neon) == expected
            });
            agree && kinds.iter().all(|&count| count > 50)
        }
    };
    exit((!is_right).into())
}

#[unsafe(naked)]
#[unsafe(no_mangle)]
extern "C" fn _start() -> ! {
    // Linux leaves the number of arguments on top of the stack.
    naked_asm!("ldr x0, [sp]", "b {main}", main = sym main)
}

fn exit(status: usize) -> ! {
    const EXIT: usize = 93;
    // SAFETY: this system call of Linux's ends the process.
    unsafe { asm!("svc 0", in("x8") EXIT, in("x0") status, options(noreturn)) }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    exit(2)
}
