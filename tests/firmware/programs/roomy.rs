
// Moves the stack to the top of 32 KB, so that a program which outgrows 16 can say by how much.
core::arch::global_asm!(
    ".global __pre_init",
    ".type __pre_init, %function",
    ".thumb_func",
    "__pre_init: ldr r0, =0x20008000",
    "mov sp, r0",
    "bx lr",
    ".ltorg",
);

/// The emulator's RAM starts as zeros, so the gap between the statics and the stack is still those.
fn print_ram() {
    // SAFETY: it is all RAM, and the stack in use ends the search.
    let is_unused = |&index: &usize| unsafe { cortex_m_rt::heap_start().add(index).read_volatile() } == 0;
    hprintln!("{}", (32 << 10) - 4 * (0..).take_while(is_unused).count());
}
