//! QEMU's `virt` machine for RISC-V. It has only a UART, and some RAM that stands in for flash.

use gridlet_core::handheld::Button;

use crate::flash::{PAGE, words};
use crate::register::Register;

// SAFETY: these are the machine's UART, its clock and its power switch.
const DATA: Register<u8> = unsafe { Register::at(0x1000_0000) };
const LINE_STATUS: Register<u8> = unsafe { Register::at(0x1000_0005) };
const TIME: Register<u32> = unsafe { Register::at(0x0200_BFF8) };
const POWER: Register<u32> = unsafe { Register::at(0x0010_0000) };

const HAS_RECEIVED: u8 = 1 << 0;
const HAS_SENT: u8 = 1 << 5;

/// Past the RAM of `virt.x`.
pub const SAVES: usize = 0x8010_0000;

pub fn start() {}

pub fn send(byte: u8) {
    while LINE_STATUS.read() & HAS_SENT == 0 {}
    DATA.write(byte);
}

pub fn receive() -> Option<u8> {
    (LINE_STATUS.read() & HAS_RECEIVED != 0).then(|| DATA.read())
}

pub fn microseconds() -> u32 {
    TIME.read() / 10
}

pub fn held() -> Option<Button> {
    None
}

pub fn display(_pages: &[u8]) {}

/// A seed, from the time.
pub fn random() -> u32 {
    TIME.read()
}

pub fn erase_page(offset: usize) {
    words(offset).take(PAGE / 4).for_each(|word| word.write(u32::MAX));
}

pub fn program(word: Register<u32>, value: u32) {
    word.write(word.read() & value);
}

/// Ends QEMU.
pub fn stop() -> ! {
    loop {
        POWER.write(0x5555);
    }
}
