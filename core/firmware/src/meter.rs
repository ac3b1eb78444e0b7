//! Measures stack and instructions for `./check`, and prints them as `meter NAME VALUE`.
//!
//! Under QEMU's `-icount shift=0` an instruction takes a nanosecond, so the 16 MHz timer counts
//! them, 62.5 to a tick.

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::board::Register;
use crate::console::{print, print_all, print_number};

const RAM_END: usize = 0x2000_4000;
const PAINT: u32 = 0xC5C5_C5C5;

const fn timer(offset: usize) -> Register<u32> {
    // SAFETY: these are the registers of TIMER0.
    unsafe { Register::at(0x4000_8000 + offset) }
}

const START: Register<u32> = timer(0x000);
const CAPTURE: Register<u32> = timer(0x040);
const BIT_MODE: Register<u32> = timer(0x508);
const PRESCALER: Register<u32> = timer(0x510);
const CAPTURED: Register<u32> = timer(0x540);

static SLICE_START: AtomicU32 = AtomicU32::new(0);
static LONGEST_SLICE: AtomicU32 = AtomicU32::new(0);

pub fn start() {
    BIT_MODE.write(3);
    PRESCALER.write(0);
    START.write(1);
    paint();
    // A loop of a known length, by which the check proves the count.
    work("two-million", || {
        // SAFETY: it only counts a register down.
        unsafe {
            core::arch::asm!("2: subs {0}, #1", "bne 2b", inout(reg) 1_000_000 => _, options(nomem, nostack))
        }
    });
}

fn ticks() -> u32 {
    CAPTURE.write(1);
    CAPTURED.read()
}

fn instructions(ticks: u32) -> usize {
    (u64::from(ticks) * 125 / 2).try_into().unwrap_or(usize::MAX)
}

/// Ends a slice of long work.
pub fn pause() {
    let now = ticks();
    LONGEST_SLICE.store(
        LONGEST_SLICE.load(Relaxed).max(now.wrapping_sub(SLICE_START.load(Relaxed))),
        Relaxed,
    );
    SLICE_START.store(now, Relaxed);
}

pub fn note(name: &str, value: usize) {
    print_all(&["meter ", name, " "]);
    print_number(value as u32, 0);
    print("\n");
}

/// The words of RAM between the statics and the stack in use.
#[inline(always)]
fn free_words() -> impl Iterator<Item = *mut u32> {
    let first = cortex_m_rt::heap_start();
    let count = (cortex_m::register::msp::read() as usize).saturating_sub(first as usize) / 4;
    (0..count).map(move |index| first.wrapping_add(index))
}

#[inline(always)]
fn paint() {
    for word in free_words() {
        // SAFETY: nothing lives below the stack pointer, and there are no interrupts.
        unsafe { word.write_volatile(PAINT) }
    }
}

/// The lowest address that the stack has reached since it was painted.
#[inline(always)]
fn high_water_mark() -> usize {
    // SAFETY: these words are RAM, and have been painted.
    let touched = free_words().find(|word| unsafe { word.read_volatile() } != PAINT);
    touched.map_or(cortex_m::register::msp::read() as usize, |word| word as usize)
}

#[inline(never)]
fn in_own_frame<T>(call: impl FnOnce() -> T) -> T {
    call()
}

/// Measures the stack of a call into the core, and the RAM in use since the last such call.
pub fn call<T>(call: impl FnOnce() -> T) -> T {
    let (earlier, top) = (high_water_mark(), cortex_m::register::msp::read() as usize);
    paint();
    let result = in_own_frame(call);
    let lowest = high_water_mark();
    note("stack", top - lowest);
    note("ram", RAM_END - lowest.min(earlier) + cortex_m_rt::heap_start() as usize - 0x2000_0000);
    result
}

/// Measures long work: its stack, its instructions, and the longest time between two pauses.
pub fn work<T>(name: &str, work: impl FnOnce() -> T) -> T {
    let mut total = 0;
    let result = call(|| {
        let start = ticks();
        SLICE_START.store(start, Relaxed);
        LONGEST_SLICE.store(0, Relaxed);
        let result = work();
        pause();
        total = ticks().wrapping_sub(start);
        result
    });
    note(name, instructions(total));
    note("slice", instructions(LONGEST_SLICE.load(Relaxed)));
    result
}
