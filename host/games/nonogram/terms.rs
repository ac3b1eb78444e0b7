//! The rules that a file carries with its puzzle: those that bear on solving and on play.

use anyhow::{Context, Result, ensure};
use gridlet_core::nonogram::{Points, Rules, RulesBuilder, RulesError};

use crate::games::intern;
use crate::notation::parse_number;

/// Each is `None` where the classic rule holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Terms {
    gap: Option<u8>,
    lives: Option<u8>,
    points: Option<Points>,
}

impl Terms {
    /// What every format calls them.
    pub const KEYS: [&str; 3] = ["gap", "lives", "points"];

    pub fn of(rules: Rules<'_>) -> Self {
        let gap = Some(rules.gap()).filter(|&gap| gap > 1);
        Self { gap, lives: rules.lives(), points: rules.points() }
    }

    /// Reads the text that `value` has for each key, if it has one.
    pub fn read(value: impl Fn(&str) -> Option<String>) -> Result<Self> {
        let count = |key| value(key).map(|it| parse_number(&format!("`{key}`"), &it, 1..=u8::MAX));
        let points = |text: String| {
            let numbers = text.split([' ', ',']).filter(|word| !word.is_empty());
            let numbers: Vec<_> = numbers.map(|word| word.parse().ok()).collect::<Option<_>>()?;
            let [start, right, wrong, win] = numbers.try_into().ok()?;
            Some(Points::new(start, right, wrong, win))
        };
        let points = value("points").map(|text| {
            points(text).context("`points` must be four numbers: start, right, wrong and win")
        });
        Ok(Self {
            gap: count("gap").transpose()?,
            lives: count("lives").transpose()?,
            points: points.transpose()?,
        })
    }

    /// Each term that is set, with the numbers of its value.
    pub fn entries(self) -> impl Iterator<Item = (&'static str, Vec<i16>)> {
        let one = |count: u8| vec![count.into()];
        let points = self.points.map(|it| vec![it.start, it.right, it.wrong, it.win]);
        let values = [self.gap.map(one), self.lives.map(one), points];
        Self::KEYS.into_iter().zip(values).filter_map(|(key, value)| Some((key, value?)))
    }

    /// The same, as text.
    pub fn spelled(self) -> impl Iterator<Item = (&'static str, String)> {
        self.entries().map(|(key, numbers)| {
            (key, numbers.iter().map(i16::to_string).collect::<Vec<_>>().join(" "))
        })
    }

    /// A variant's `rules` with these terms, unless it has others of its own.
    pub fn added_to(self, rules: Rules<'static>) -> Result<Rules<'static>> {
        if self == Self::default() {
            return Ok(rules);
        }
        for (key, own) in Terms::of(rules).spelled() {
            if let Some((_, stated)) = self.spelled().find(|&(other, _)| other == key) {
                ensure!(
                    stated == own,
                    "the file has `{key} {stated}`, but this variant has {own}; \
                     read it as `nonogram` to go by the file"
                );
            }
        }
        Ok(amended(rules, |builder| {
            let builder = self.gap.into_iter().fold(builder, RulesBuilder::gap);
            let builder = self.lives.into_iter().fold(builder, RulesBuilder::lives);
            self.points.into_iter().fold(builder, RulesBuilder::points)
        })?)
    }
}

/// `rules` with what `change` sets.
pub fn amended(
    rules: Rules<'_>,
    change: impl FnOnce(RulesBuilder<'_>) -> RulesBuilder<'_>,
) -> Result<Rules<'static>, RulesError> {
    let mut buffer = [0; Rules::MAX_TABLES];
    let changed = change(RulesBuilder::from_rules(rules, &mut buffer)).finish()?;
    Rules::from_tables(intern(changed.tables()))
}
