
/// The emulator's RAM starts as zeros, so the gap between the statics and the stack is still those.
fn print_ram() {
    // SAFETY: it is all RAM, and the stack in use ends the search.
    let is_unused = |&index: &usize| unsafe { cortex_m_rt::heap_start().add(index).read_volatile() } == 0;
    hprintln!("{}", (16 << 10) - 4 * (0..).take_while(is_unused).count());
}
