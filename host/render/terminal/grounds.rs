//! The colours under a picture on the screen.

use anstyle::Effects;
use gridlet_core::scene::{Face, Figure, Ground, Scene, Tiling};
use gridlet_core::{Cell, Offset, Player};

use crate::render::{Canvas, Picture, Spot, style};

const WOOD: u8 = 223;
const COVER: u8 = 251;
const TILE: u8 = 187;
/// For cages and irregular regions, of which no two that touch are alike.
const TINTS: [u8; 5] = [230, 195, 225, 194, 224];

pub(super) fn paint(picture: &Picture, canvas: &mut Canvas, is_zoomed: bool) {
    let (size, groups) = (picture.board.size, picture.groups());
    let (tints, spots) = (tints(picture, &groups), canvas.spots.clone());
    // Small cells stay apart while they have to be counted.
    let joins_ink = is_zoomed || picture.faces().iter().all(|face| !face.has_cursor);
    for &spot in &spots {
        let (index, face) = (size.index(spot.cell), picture.face(spot.cell));
        // A figure with a ground of its own has put that where it stands.
        let own = spot.glyphs().find_map(|(x, y)| style::background(canvas.glyph(x, y).style));
        let color = match (face.figure, face.ground) {
            (Figure::Stone(player, _), _) => {
                stone(canvas, spot, player);
                continue;
            }
            (Figure::Ink(0), _) if joins_ink => Some(style::BLACK),
            (Figure::Risk(_), _) => own,
            (Figure::Number(name), Ground::Block { is_target }) => Some(block(name, is_target)),
            (Figure::Letter(name), Ground::Block { is_target }) => {
                Some(block(name.into(), is_target))
            }
            (_, Ground::Cover(_)) => Some(COVER),
            (_, Ground::Tile) => Some(TILE),
            _ => tints[index],
        };
        let Some(color) = color else { continue };
        let joined = |down, right| {
            let other = size.step(spot.cell, Offset::new(down, right))?;
            let is_same_ink = is_inked(face) && is_inked(picture.face(other));
            let is_same_group =
                groups[index].is_some() && groups[index] == groups[size.index(other)];
            (is_same_ink || is_same_group).then(|| spots[size.index(other)])
        };
        let (right, below) = (joined(0, 1), joined(1, 0));
        for far in
            [Some(spot), right, below, right.and(below).and(joined(1, 1))].into_iter().flatten()
        {
            if is_inked(face) {
                // The glyphs of the ink are black already, and those of a given must show through.
                canvas.tint(spot.columns().end..far.x, spot.lines(), color);
            } else {
                canvas.tint(spot.x..far.columns().end, spot.y..far.lines().end, color);
            }
        }
    }
    if picture.board.is_lettered {
        canvas.tint(canvas.pinned.0..canvas.width(), canvas.pinned.1..canvas.height(), WOOD);
    }
}

fn is_inked(face: Face) -> bool {
    face.figure == Figure::Ink(0)
}

/// The colour of a block. Its name tells it from its neighbours too.
pub(super) fn block(name: u16, is_target: bool) -> u8 {
    const COLORS: [u8; 7] = [153, 157, 183, 187, 152, 225, 252];
    if is_target { 210 } else { COLORS[usize::from(name) % COLORS.len()] }
}

/// Fills the cell around a stone's letter, and rounds its corners.
fn stone(canvas: &mut Canvas, spot: Spot, player: Player) {
    let color = if player == Player::Black { style::BLACK } else { style::WHITE };
    let (last_x, last_y) = (spot.columns().end - 1, spot.lines().end - 1);
    for (x, y) in spot.glyphs().filter(|_| spot.width > 2) {
        let side = usize::from(x == last_x);
        let corner = match (x == spot.x || x == last_x, y == spot.y, y == last_y) {
            (true, true, _) | (true, _, true) if spot.height > 2 => continue,
            (false, true, _) if spot.height > 2 => "▄",
            (false, _, true) if spot.height > 2 => "▀",
            (true, true, true) => ["▐", "▌"][side],
            (true, true, false) => ["▟", "▙"][side],
            (true, false, true) => ["▜", "▛"][side],
            _ => "",
        };
        if !corner.is_empty() {
            canvas.put(x, y, corner, style::colored(color));
        } else if style::background(canvas.glyph(x, y).style).is_none() {
            canvas.put(x, y, " ", style::black_on(color));
        }
    }
}

fn tints(picture: &Picture, groups: &[Option<usize>]) -> Vec<Option<u8>> {
    let (board, mut tints) = (picture.board, vec![None; groups.len()]);
    let is_irregular =
        board.has_regions && board.boxes.is_none() && groups.iter().all(Option::is_none);
    let group = |cell: Cell| match is_irregular {
        true => picture.is_cell(cell).then(|| picture.region(cell).into()),
        false => groups[board.size.index(cell)].filter(|_| board.tiling == Tiling::Squares),
    };
    for first in board.size.cells().filter(|&cell| group(cell).is_some()) {
        if tints[board.size.index(first)].is_some() {
            continue;
        }
        let members = || board.size.cells().filter(|&cell| group(cell) == group(first));
        let sides =
            [(0, 1), (1, 0), (0, -1), (-1, 0)].map(|(down, right)| Offset::new(down, right));
        let around = members().flat_map(|cell| sides.map(|side| board.size.step(cell, side)));
        let taken: Vec<_> = around.flatten().filter_map(|it| tints[board.size.index(it)]).collect();
        let tint = TINTS.into_iter().find(|tint| !taken.contains(tint)).unwrap_or(style::WHITE);
        members().for_each(|cell| tints[board.size.index(cell)] = Some(tint));
    }
    tints
}

/// Makes it black on white wherever it has no colours yet.
pub(super) fn paper(canvas: &mut Canvas) {
    let (width, height) = (canvas.width() + 1, canvas.height());
    canvas.tint(0..width, 0..height, style::WHITE);
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let look = &mut canvas.glyph_mut(x, y).style;
        let is_faint = look.get_effects().contains(Effects::DIMMED);
        let ink = if is_faint { style::GREY } else { style::colored(style::BLACK) };
        *look = look.fg_color(look.get_fg_color().or(ink.get_fg_color()));
    }
}
