//! The work that readies an arena for a position.

use super::lines::{HAS_CACHES, WORTHS};
use super::workspace::{Layout, Parts};
use super::worth::Worth;
use super::{AlphaBeta, steps};
use crate::Budget;
use crate::checksum::crc32;
use crate::gomoku::View;
use crate::slices::Slice;

const BUCKETS_AT_ONCE: usize = 64;

/// How far it has come.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Stage {
    #[default]
    CheckStamp,
    DeriveShapes,
    CacheWorths,
    ClearTable,
    LoadStones,
    SurveyPoints,
    Ready,
}

impl AlphaBeta {
    /// Builds the tables if they are new, and sets up the position, as far as `budget` goes.
    pub(super) fn prepare<const BLOCKS: usize>(
        &mut self,
        parts: &mut Parts<'_, BLOCKS>,
        view: View<'_>,
        budget: &mut Budget,
    ) {
        let Parts { position, network, table, history, stamp, .. } = parts;
        let mut network = network.as_deref_mut().filter(|_| HAS_CACHES);
        let surveying = position.charges().surveying;
        while self.stage != Stage::Ready && !budget.is_spent() {
            let (item, lookup) = (self.items, &mut position.lookup);
            let mut following = item + 1;
            let (cost, next) = match self.stage {
                Stage::CheckStamp => {
                    let Layout { bytes, plies, has_network, .. } = self.layout;
                    let layout = [bytes as u32, plies.into(), has_network.into()];
                    let checksum = crc32(&[view.rules.tables(), bytemuck::bytes_of(&layout)]);
                    self.layout.stamp = u32::from_le_bytes(checksum) | 1;
                    *table.age = table.age.wrapping_add(1);
                    let next = match core::mem::take(*stamp) == self.layout.stamp {
                        false => Stage::DeriveShapes,
                        true if self.settings.is_afresh => Stage::ClearTable,
                        true => Stage::LoadStones,
                    };
                    (300, Some(next))
                }
                Stage::DeriveShapes => {
                    let next = lookup.shapes.derive(view.rules, item);
                    following = next.unwrap_or_default();
                    (steps::DERIVING, next.is_none().then_some(Stage::CacheWorths))
                }
                Stage::CacheWorths if item < lookup.worths.len() => {
                    let scale = lookup.scales.at(item < WORTHS);
                    lookup.worths.put(item, Worth::of(item as u16, scale));
                    network.iter_mut().for_each(|network| network.embed(item as u16));
                    (2, None)
                }
                Stage::CacheWorths => (0, Some(Stage::ClearTable)),
                Stage::ClearTable => {
                    let (start, length) = (item * BUCKETS_AT_ONCE, table.buckets.len());
                    let end = length.min(start + BUCKETS_AT_ONCE);
                    bytemuck::fill_zeroes(table.buckets.span_mut(start..end));
                    *table.age = 0;
                    (22, (end == length).then_some(Stage::LoadStones))
                }
                Stage::LoadStones => {
                    **stamp = self.layout.stamp;
                    bytemuck::write_zeroes(*history);
                    position.load(view);
                    (32 * BLOCKS as u32, Some(Stage::SurveyPoints))
                }
                Stage::SurveyPoints | Stage::Ready => {
                    let is_empty = position.empty.contains(item);
                    if is_empty {
                        position.lines.survey(lookup, item);
                    }
                    let is_last = following == 16 * BLOCKS;
                    network.iter_mut().filter(|_| is_last).for_each(|it| it.load(position));
                    (if is_empty { surveying } else { 1 }, is_last.then_some(Stage::Ready))
                }
            };
            self.charge(cost, &mut position.lines, budget);
            (self.stage, self.items) = next.map_or((self.stage, following), |next| (next, 0));
        }
    }
}
