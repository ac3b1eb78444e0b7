//! What rules mean, in words.

use gridlet_core::slide::{Direction, Motion, Rules};

/// What a person with only paper and a pencil is to do.
pub fn on_paper(rules: Rules<'_>) -> String {
    let task = match rules.motion() {
        Motion::Blocks => "Find moves that bring each tinted block to its place in the goal.",
        Motion::Lines => "Find turns of lines that put the tiles as in the goal.",
        _ => "Find moves that put the tiles as in the goal. A tile moves into a blank.",
    };
    let notation = match rules.has_leaps() {
        true => "Write down the tiles that move.",
        _ if rules.motion() == Motion::Lines => {
            "Write a tile of the line, then U, D, L or R for the way that it goes."
        }
        false => "Write U, D, L or R for the way that a piece goes: up, down, left or right.",
    };
    format!("{task} {notation}")
}

/// How tiles move under rules with neighbours of their own, for a reader who has only the picture.
pub fn steps(rules: Rules<'_>) -> Option<String> {
    let ways: Vec<_> = rules.directions().step_by(2).map(|way| way.to_string()).collect();
    let is_usual = rules.directions().eq(Direction::ALL);
    (!is_usual).then(|| {
        format!(
            "A tile moves to a blank by one of these steps, or its reverse: {}.",
            ways.join("; ")
        )
    })
}

/// What the solver cannot promise.
pub fn caveat(rules: Rules<'_>) -> &'static str {
    match rules.motion() {
        Motion::Blocks => {
            "Blocks are solved by trying every position, so a layout with more than about \
                 three million of them gets no solution or hint."
        }
        Motion::Lines => {
            "Every position gets a solution, but one of more than about 8 moves is rarely \
                 proved the shortest."
        }
        _ if rules.has_one_blank() => {
            "Every position gets a solution, but beyond 16 cells it is rarely proved the \
                 shortest."
        }
        _ => {
            "With several blanks, a solution is proved the shortest only on small boards, \
                 and a position that needs two blanks to get past a wall may find none on a large \
                 one."
        }
    }
}
