//! What is said above a new game.

use gridlet_core::scene::{Figure, Scene};
use gridlet_core::{Status, Verb};

use super::help::{first_sentence, paragraph};
use crate::games::Move;
use crate::session::Round;

pub(super) fn welcome(round: &Round) -> String {
    let game = round.variant.game;
    let about = match (round.variant.about(), round.position.play.puzzle().basics()) {
        (about, _) if !about.is_empty() => about,
        (_, Some(basics)) => basics,
        _ if round.variant.name == game.name => first_sentence(game.about).to_owned(),
        _ => format!("A variant of {}.", game.name),
    };
    let moves =
        examples(round).into_iter().map(|m| format!("`{}`, ", round.position.play.spell(m)));
    let advice = format!("Try {}`hint` or `help`.", moves.collect::<String>());
    let notes = round.notes.iter().map(|note| format!("note: {note}\n"));
    notes.chain([&about, &advice].map(|line| paragraph(line))).collect::<String>().trim_end().into()
}

/// A legal move of each of the first few kinds, near the middle or where the game says to start.
fn examples(round: &Round) -> Vec<Move> {
    const MOST_KINDS: usize = 3;
    const MOST_TRIES: usize = 40;
    let (position, picture) = (&round.position, round.position.play.picture());
    let size = position.size();
    let mut moves = position.play.game().legal_moves();
    moves.sort_by_key(|m| {
        m.action.cell.filter(|&cell| picture.face(cell).figure != Figure::Start).map(|cell| {
            let (down, right) = (size.height() / 2, size.width() / 2);
            u16::from(cell.row.abs_diff(down)) + u16::from(cell.column.abs_diff(right))
        })
    });
    // On a blank board no move is known to lose, and the first may have a whole puzzle to make.
    let is_blank = size.cells().all(|cell| picture.face(cell).figure == Figure::Empty);
    let is_harmless = |m: Move| {
        let mut play = dyn_clone::clone_box(&*position.play);
        let is_made = round.work().and_then(|work| play.play(m, &work)).is_ok();
        is_made && play.game().status() != Status::Lost
    };
    let is_fit = |&m: &Move| {
        matches!(round.variant.hooks.objection(position, m), Ok(None))
            && (is_blank || is_harmless(m))
    };
    let of_kind = |verb: Verb| {
        moves.iter().copied().filter(|m| m.action.verb == verb).take(MOST_TRIES).find(is_fit)
    };
    let verbs = position.play.game().verbs().iter().filter(|_| !position.status().is_over());
    verbs.filter_map(|&verb| of_kind(verb)).take(MOST_KINDS).collect()
}
