//! What the host adds to the core's scene.

use gridlet_core::nonogram::{Line, View};
use gridlet_core::scene::{Face, Figure, Tone};

use super::lines::reviews;
use super::sheet::Look;
use crate::render::Picture;

/// A blank of a finished picture, which needs no cross.
const PAPER: Face = Face::new(Figure::Clear, Tone::Plain);

impl Look {
    /// The scene of `view`, in these colours and under this title.
    pub fn picture(&self, view: View<'_>) -> Picture {
        let mut picture = Picture::of(&view);
        picture.palette = (0..=view.clues().colors()).map(|it| self.palette.rgb(it)).collect();
        let terms = ["copyright", "license"].into_iter().filter_map(|key| self.credits.get(key));
        picture.credit = terms.cloned().collect::<Vec<_>>().join("; ");
        picture.titled(match self.credits.get("by") {
            Some(author) => format!("{} by {author}", self.title()),
            None => self.title().to_owned(),
        })
    }

    /// With `cells`, in reading order, in place of the marks.
    pub fn solution(&self, view: View<'_>, cells: &[u8]) -> Picture {
        let mut picture = self.picture(view);
        if self.title().is_empty() {
            picture.title = self.subject().to_owned();
        }
        picture.with_faces(|cell, _| match cells[view.size().index(cell)] {
            0 => PAPER,
            color => Face { tone: Tone::Plain, ..view.face_of(cell, Some(color)) },
        })
    }

    /// With finished runs dimmed and broken clues flagged. Once it is won, the crosses go.
    pub fn game(&self, view: View<'_>, is_won: bool) -> Picture {
        let mut picture = self.picture(view);
        let mut clues = picture.clues.iter_mut();
        for (line, review) in Line::all(view.size()).zip(reviews(view)) {
            let labels = view.clues().runs(line).count().max(1);
            for (index, clue) in clues.by_ref().take(labels).enumerate() {
                if review.is_broken() {
                    clue.look.tone = Tone::Wrong;
                } else if review.is_finished(index) {
                    clue.look.tone = Tone::Faint;
                }
            }
        }
        let is_blank = |face: Face| !matches!(face.figure, Figure::Ink(_));
        picture.with_faces(|_, face| if is_won && is_blank(face) { PAPER } else { face })
    }
}
