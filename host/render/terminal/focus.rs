//! What stands out: the cells of a hint, and the cursor with its row, its column and its digit.

use anstyle::Effects;
use gridlet_core::scene::{Figure, Scene, Tiling};

use super::Figures;
use crate::render::{Canvas, Picture, Spot, style};

const UNDER_CURSOR: u8 = 117;
const SAME_DIGIT: u8 = 153;

/// Marks cells by colour and, where there is room, by brackets that need none.
pub(super) fn highlights(picture: &Picture, figures: &Figures<'_>, canvas: &mut Canvas) {
    let widest = figures.widest();
    for spot in canvas.spots.clone().into_iter().filter(|it| picture.face(it.cell).is_highlighted) {
        let is_target = picture.targets.contains(&spot.cell);
        let (marked, [open, close]) =
            if is_target { (style::TARGET, ['{', '}']) } else { (style::MARKED, ['[', ']']) };
        for (x, y) in spot.glyphs().filter(|_| !is_its_own_color(picture, spot)) {
            let look = &mut canvas.glyph_mut(x, y).style;
            let effects = look.get_effects().remove(Effects::DIMMED | Effects::INVERT);
            *look = marked.effects(effects);
        }
        // In a roomy cell, the brackets stand around its figure.
        let is_roomy = spot.width >= widest + 2 && !is_its_own_color(picture, spot);
        let inset = if is_roomy { (spot.width - widest) / 2 } else { 0 };
        let sides =
            [((spot.x + inset).saturating_sub(1), open), (spot.columns().end - inset, close)];
        // On a screen, colour is enough where a bracket would pass for a mark, or hide a shape.
        let is_crowded = matches!(picture.face(spot.cell).figure, Figure::Candidates(_))
            || picture.board.tiling == Tiling::Triangles;
        for (x, bracket) in sides.into_iter().filter(|_| !(figures.is_steady && is_crowded)) {
            let edge = canvas.glyph_mut(x, spot.middle_line());
            edge.character = match edge.character {
                Some(' ' | '/' | '\\' | '│' | '─') => Some(bracket),
                // Neighbours share one pair of brackets.
                Some(other) if other == open || other == close => Some(' '),
                Some('[' | ']') => Some(bracket),
                _ => continue,
            };
            edge.style = marked;
        }
    }
}

fn is_its_own_color(picture: &Picture, spot: Spot) -> bool {
    matches!(picture.face(spot.cell).figure, Figure::Stone(..) | Figure::Ink(_))
}

/// The cursor stands on either side of its cell, which stays as it is.
pub(super) fn cursor(picture: &Picture, canvas: &mut Canvas) {
    let spots = canvas.spots.clone();
    let Some(&cursor) = spots.iter().find(|spot| picture.face(spot.cell).has_cursor) else {
        return;
    };
    if matches!(picture.board.tiling, Tiling::Squares | Tiling::Crossings { .. }) {
        let row = cursor.lines().flat_map(|y| (0..canvas.width()).map(move |x| (x, y)));
        let others = (0..canvas.height()).filter(|y| !cursor.lines().contains(y));
        let column = others.flat_map(|y| cursor.columns().map(move |x| (x, y)));
        for (x, y) in Vec::from_iter(row.chain(column)) {
            let look = &mut canvas.glyph_mut(x, y).style;
            *look = style::shaded(*look);
        }
    }
    if let (figure @ Figure::Number(_), Some(_)) =
        (picture.face(cursor.cell).figure, picture.board.digits)
    {
        let equals = spots.iter().filter(|spot| picture.face(spot.cell).figure == figure);
        equals.for_each(|&spot| recolor(picture, canvas, spot, SAME_DIGIT));
    }
    if picture.board.digits.is_some() {
        recolor(picture, canvas, cursor, UNDER_CURSOR);
    }
    for (x, bracket) in [(cursor.x.saturating_sub(1), '['), (cursor.columns().end, ']')] {
        for y in cursor.lines() {
            let edge = canvas.glyph_mut(x, y);
            // A clue in the gap stays, and a dot keeps its colours.
            match edge.character {
                Some('○' | '●') => continue,
                Some(' ' | '[' | ']' | '{' | '}' | '│' | '┃' | '╏' | '─') => {
                    edge.character = Some(bracket);
                }
                _ => {}
            }
            edge.style = style::CURSOR;
        }
    }
}

fn recolor(picture: &Picture, canvas: &mut Canvas, spot: Spot, color: u8) {
    for (x, y) in spot.glyphs().filter(|_| !picture.face(spot.cell).is_highlighted) {
        let look = &mut canvas.glyph_mut(x, y).style;
        if !style::is_band(*look) {
            *look = look.bg_color(Some(color.into()));
        }
    }
}
