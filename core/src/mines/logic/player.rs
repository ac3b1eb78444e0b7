//! The ways in which steps are looked for, from the easiest on.

/// In place of how many numbers: all at once.
pub(super) const ALL: u8 = u8::MAX;

/// The cells that a stage asks about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// None: it sees only what is forced as things stand.
    Glance,
    /// Those that its numbers count.
    Near,
    /// The same, but the numbers need not overlap: the cell that joined them when the generator
    /// played may be known by now, while a limit still does.
    Apart,
    /// All, as a limit may carry a number's effect further.
    Far,
    /// All, and it looks for whole layouts.
    Whole,
}

/// A way to look for a step: with so many numbers at a time, which must overlap.
#[derive(Clone, Copy)]
pub(super) struct Stage(pub u8, pub Reach);

/// Who looks for steps.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Player {
    /// One who says which numbers each step takes.
    #[default]
    Tutor,
    /// The same, who has no count to fall back on, and so takes all numbers at once in the end.
    LoneTutor,
    /// One who finds no more than the tutor does, with at most so many numbers to a step.
    Plain(u8),
    /// One who finds all that so many numbers show.
    Thorough(u8),
    /// One who knows of no limits, and finds at least all that can be found without them: a
    /// search that it gives up on counts as refuted.
    Unaware,
}

impl Player {
    pub fn stage(self, index: u8) -> Option<Stage> {
        use Reach::*;
        let (stages, most): (&[Stage], u8) = match self {
            Self::Tutor | Self::LoneTutor => (
                &[
                    Stage(0, Glance),
                    Stage(1, Glance),
                    Stage(1, Near),
                    Stage(0, Far),
                    Stage(2, Near),
                    Stage(3, Near),
                    Stage(2, Apart),
                    Stage(3, Apart),
                    Stage(ALL, Whole),
                ],
                if self == Self::LoneTutor { ALL } else { 3 },
            ),
            Self::Plain(0) | Self::Thorough(0) => (&[Stage(0, Glance), Stage(0, Far)], 0),
            Self::Plain(most) => (
                &[
                    Stage(ALL, Glance),
                    Stage(1, Near),
                    Stage(0, Far),
                    Stage(2, Near),
                    Stage(3, Near),
                ],
                most,
            ),
            Self::Thorough(most) => (
                &[
                    Stage(ALL, Glance),
                    Stage(1, Near),
                    Stage(0, Far),
                    Stage(1, Far),
                    Stage(2, Near),
                    Stage(2, Far),
                    Stage(3, Near),
                    Stage(3, Far),
                ],
                most,
            ),
            Self::Unaware => (&[Stage(ALL, Glance), Stage(ALL, Whole)], ALL),
        };
        // A glance at all numbers takes them one at a time.
        stages.get(usize::from(index)).copied().filter(|stage| stage.0 <= most || stage.1 == Glance)
    }

    /// The choices after which a search is abandoned. The tutor has more, so as to find again what
    /// the generator found in another position.
    pub const fn patience(self) -> u16 {
        if let Self::Tutor | Self::LoneTutor = self { 1000 } else { 120 }
    }
}
