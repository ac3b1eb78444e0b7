//! How the marks of each line stand against its clue.

use gridlet_core::nonogram::{self, Line, Review, View};
use gridlet_core::{Arena, Effort};

/// How each line stands, rows first.
pub fn reviews(view: View<'_>) -> Vec<Review> {
    let bytes = nonogram::memory(view.size(), view.clues().colors(), Effort::Least);
    let mut words = vec![0; Arena::words(bytes)];
    let review = |line| Review::of(view, line, Arena::new(&mut words));
    Line::all(view.size()).map(review).collect::<Result<_, _>>().expect("the workspace fits")
}

pub fn broken_lines(view: View<'_>) -> Vec<Line> {
    let lines = Line::all(view.size()).zip(reviews(view));
    lines.filter(|(_, review)| review.is_broken()).map(|(line, _)| line).collect()
}
