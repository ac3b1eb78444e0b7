//! Compares the public Rust API of the core with its listing, so that every change to it shows in review.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

/// All but `internals`, which promises nothing.
const FEATURES: &str = "all-games,defmt,embedded-graphics,embedded-storage,serde";
/// Which traits a type has matters; their methods, listed again for each type, are noise.
const TRAIT_METHODS: &str = "clone( eq( fmt( hash< cmp( partial_cmp( default( from( format( \
                             serialize< deserialize< advance( finish(&mut";

#[test]
fn the_listing_is_current() {
    let core = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../core");
    let target = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let mut rustdoc = Command::new(env!("CARGO"));
    rustdoc.args(["rustdoc", "--quiet", "-p", "gridlet-core", "--features", FEATURES]);
    rustdoc.arg("--target-dir").arg(target).current_dir(&core);
    // JSON output is unstable; this asks for it on a stable toolchain.
    rustdoc.args(["--", "-Zunstable-options", "--output-format=json"]).env("RUSTC_BOOTSTRAP", "1");
    assert!(rustdoc.status().unwrap().success());

    let builder = public_api::Builder::from_rustdoc_json(target.join("doc/gridlet_core.json"));
    let api = builder.omit_blanket_impls(true).omit_auto_trait_impls(true).build().unwrap();
    let is_noise = |item: &str| {
        TRAIT_METHODS.split(' ').any(|method| item.contains(&format!("::{method}")))
            && !item.starts_with("pub fn Task::")
    };
    let mut seen = BTreeSet::new();
    let items = api.items().map(|item| format!("{item}\n").replace("gridlet_core::", ""));
    let listing: String = items.filter(|it| !is_noise(it) && seen.insert(it.clone())).collect();

    let path = core.join("public-api.txt");
    if std::env::var_os("GRIDLET_BLESS").is_some() {
        std::fs::write(&path, &listing).unwrap();
    }
    let listed = std::fs::read_to_string(&path).unwrap();
    let (listed, found): (BTreeSet<_>, BTreeSet<_>) =
        (listed.lines().collect(), listing.lines().collect());
    let (gone, new): (Vec<_>, Vec<_>) =
        (listed.difference(&found).collect(), found.difference(&listed).collect());
    assert!(
        gone.is_empty() && new.is_empty(),
        "GRIDLET_BLESS=1 rewrites the listing. Gone: {gone:#?} New: {new:#?}"
    );
}
