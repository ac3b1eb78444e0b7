//! The reference firmware, the manual's handhelds, and pictures of what they show.

use std::fs;
use std::mem::MaybeUninit;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use embedded_graphics::pixelcolor::{BinaryColor, Rgb565};
use gridlet_core::handheld::{Button, Choice, Command, Handheld, Round, Row, draw_scene};
use gridlet_core::{Arena, Export, GameKind, Verb, gomoku, parts};
use rayon::prelude::*;

use crate::chip::Chip;
use crate::picture::Picture;
use crate::player::Player;
use crate::tools::{ensure_no_panic, project};
use crate::variant::Variant;

pub const SEED: u32 = 7;
/// A puzzle that takes more is left to the table, which says so.
const MOST_SLICES: u32 = 20_000;
/// Only gomoku's moves depend on the size of the workspace, and on the parts that are linked.
const ROOMY: usize = 1 << 18;

/// Plays on this machine as the reference firmware does.
fn like_reference<'c>(export: Export<'_>) -> Result<Player<'c>> {
    if !export.is_of(GameKind::Gomoku) {
        return Player::new(export.bytes(), ROOMY, SEED);
    }
    let round = Round::<gomoku::Classic<'_>, { parts::GENERATOR }>::open(
        Box::leak(Box::new(MaybeUninit::uninit())),
        export.bytes().to_vec().leak(),
        Arena::new(vec![0; Arena::words(8704)].leak()),
    )?;
    Ok(Player { handheld: Handheld::new(round, SEED), chip: None })
}

/// Plays each entry of the reference firmware's menu. If `resets`, each must then resume after a reset.
pub fn reference(chip: &mut Chip, resets: bool) -> Result<()> {
    let menu = chip.frame()?;
    for (place, export) in
        Export::all(&fs::read(project("core/firmware/variants.bin"))?).enumerate()
    {
        let mut play = || {
            let mut player = like_reference(export)?;
            player.chip = Some(&mut *chip);
            player.settle(&format!("new {} {SEED}\r", export.name()))?;
            player.tour()?;
            player.handheld.choose(Choice::Command(Command::Hint));
            player.settle("hint\r")?;
            let saved = player.save()?;
            if !resets {
                return Ok(());
            }
            chip.expect("quit\r", &menu)?;
            let mut resumed = like_reference(export)?;
            resumed.handheld.restore(&saved)?;
            resumed.chip = Some(&mut *chip);
            resumed.settle(&format!("{}\r", "\x1b[B".repeat(place)))
        };
        play().with_context(|| format!("the firmware's {}", export.name()))?;
    }
    Ok(())
}

/// Plays one of the manual's handhelds, which must be of `variant`.
pub fn own(image: &Path, variant: &Variant) -> Result<()> {
    ensure_no_panic(image)?;
    let mut player = Player::new(&variant.export("bin")?, ROOMY, SEED)?;
    let mut chip = Chip::microbit(image, &["-no-reboot"])?;
    player.chip = Some(&mut chip);
    player.settle("").and_then(|()| player.tour()).with_context(|| image.display().to_string())
}

fn start<'c>(export: &[u8]) -> Result<Player<'c>> {
    let mut player = Player::new(export, ROOMY, SEED)?;
    player.settle("")?;
    Ok(player)
}

/// Tries the buttons in each variant, and leaves pictures of it in `target/frames`, to look at.
pub fn try_buttons_and_displays(variants: &[Variant]) -> Result<()> {
    let folder = project("core/firmware/target/frames");
    fs::create_dir_all(&folder)?;
    let try_one = |variant: &Variant| {
        let export = variant.export("bin")?;
        let (mut player, mut twin) =
            (Player::new(&export, ROOMY, SEED)?, Player::new(&export, ROOMY, SEED)?);
        player.handheld.new_game(SEED);
        (0..MOST_SLICES).for_each(|_| _ = player.handheld.round().step());
        if !player.handheld.round().state().has_game() {
            // The table says so.
            return Ok(());
        }
        player.settle("")?;
        let first = player.save()?;
        twin.handheld.new_game(SEED);
        twin.handheld.restore(&first)?;
        player.try_moves(&mut twin)?;
        player.handheld.restore(&first)?;
        (0..3).try_for_each(|_| player.take_hint().map(drop))?;

        player.handheld.round().dismiss();
        let mut small = vec![player.picture::<BinaryColor>(128, 64)];
        player.command(Command::Hint)?;
        small.push(player.picture(128, 64));
        let mut large = vec![player.picture::<Rgb565>(320, 240), Picture::new(320, 240)];
        let cursor = Some(player.handheld.cursor().cell());
        player.handheld.round().scene(&mut |scene| _ = draw_scene(&mut large[1], scene, cursor));
        player.handheld.round().dismiss();
        player.command(Command::Zoom)?;
        small.push(player.picture(128, 64));
        // Upright and tiny displays, too, have nothing drawn off them.
        player.picture::<BinaryColor>(64, 128);
        player.picture::<Rgb565>(7, 5);
        ensure!(small[0].braille() != small[1].braille(), "a hint is not shown");

        let name = variant.0.replace(" --size", "").replace(['/', ' '], "-");
        Picture::write_sheet(&small, 3, 3, &folder.join(format!("{name}.png")))?;
        Picture::write_sheet(&large, 2, 1, &folder.join(format!("{name}-color.png")))
    };
    // Another size shows nothing new, and some take long to make.
    let usual = variants.par_iter().filter(|variant| !variant.0.contains("30x16"));
    let faults: Vec<_> =
        usual.filter_map(|it| Some(format!("{}: {:#}", it.0, try_one(it).err()?))).collect();
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    Ok(())
}

/// The manual's picture.
pub fn draw_for_manual() -> Result<()> {
    let mut frames = Vec::new();
    let games = [
        ("sudoku", 3),
        ("killer", 2),
        ("nonogram", 90),
        ("mines", 20),
        ("slide --size 4x4", 9),
        ("connect-four", 4),
    ];
    for (name, moves) in games {
        let mut player = start(&Variant(name.into()).export("bin")?)?;
        (0..moves).try_for_each(|_| player.take_hint().map(drop))?;
        if matches!(name, "sudoku" | "killer") {
            player.command(Command::Hint)?;
        }
        if name == "killer" {
            player.press(Button::Left)?;
            player.point_to(Row::Moves(Verb::Set))?;
        }
        frames.push(player.picture::<BinaryColor>(128, 64));
    }
    Picture::write_sheet(&frames, 2, 3, &project("docs/handheld.png"))
}
