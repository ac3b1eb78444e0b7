//! What Cargo cannot know by itself about building the programs.

fn main() {
    // `include_dir!` does not tell it when a shipped script changes.
    println!("cargo::rerun-if-changed=scripts");

    // At a fixed address, a program need not relocate 700 KB of its libraries' tables at each start.
    let setting = |name| std::env::var(name).unwrap_or_default();
    let is_static = setting("CARGO_CFG_TARGET_FEATURE").contains("crt-static");
    if setting("TARGET").ends_with("-linux-gnu") && !is_static {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
