//! What `help` says of fog, of chaos construction, and of the names that other programs give to rules.

use super::blocks::Module;

const WAYS_TO_PLAY: [(&str, &str); 2] = [
    (
        "fog",
        "`new sudoku --fog` plays any puzzle in fog of war. Givens and clues show only in the clear cells, \
         and each right digit clears the cells around it. A covered given passes for an empty cell.",
    ),
    (
        "chaos",
        "In a chaos construction the regions are to be found too. A script asks for it with \
         `chaos_construction`, and `help sudoku/lib/chaos` lists its clues. `solve` shows the regions.",
    ),
];

/// The constraints of Interactive Sudoku Solver that have another name here, and that name: a function of
/// the library, or else a block.
#[rustfmt::skip]
const OTHER_NAMES: &[(&str, &str)] = &[
    ("AllDifferent", "all_different"), ("And", "either"), ("AntiConsecutive", "non_consecutive"),
    ("AntiKing", "anti_king"), ("AntiKnight", "anti_knight"), ("AntiTaxicab", "anti_taxicab"),
    ("Binary", "pairs"), ("BinaryX", "all_pairs"), ("BlackDot", "black_dot"), ("ChaosArrow", "chaos_arrow"),
    ("ChaosConstruction", "chaos_construction"), ("ChaosCount", "chaos_count"),
    ("ConnectedValues", "connected_digits"), ("ContainAtLeast", "at_least"), ("ContainExact", "exactly"),
    ("Container", "either"), ("CountDistinct", "count_distinct"), ("CountingCircles", "counting_circles"),
    ("DisjointSets", "disjoint_groups"), ("DoubleArrow", "double_arrow"), ("DutchFlatmates", "dutch_flatmates"),
    ("EqualSum", "equal_sums"), ("EqualityCage", "equality"), ("FullRank", "full_rank"),
    ("FullRankTies", "no_rank_ties"), ("Given", "one_of"), ("GlobalEntropy", "global_entropy"),
    ("GlobalMod", "global_mod"), ("GreaterThan", "greater_than"), ("HiddenSkyscraper", "hidden_skyscraper"),
    ("Indexing", "column_indexer"), ("LittleKiller", "little_killer"), ("LookAndSay", "look_and_say"),
    ("NFA", "automaton"), ("NoBoxes", "no_boxes"), ("NumberedRoom", "numbered_room"), ("Or", "either"),
    ("Pair", "pairs"), ("PairX", "all_pairs"), ("PillArrow", "pill_arrow"), ("Quad", "quadruple"),
    ("RegionSameValues", "same_houses"), ("RegionSize", "boxes"), ("RegionSumLine", "region_sum"),
    ("RellikCage", "rellik"), ("Replicate", "rules"), ("SameValues", "same_values"), ("Shape", "grid"),
    ("StrictKropki", "clues"), ("StrictXV", "clues"), ("SumLine", "sum_line"), ("ValueIndexing", "value_indexing"),
    ("Var", "hidden"), ("Whisper", "whispers"), ("WhiteDot", "white_dot"), ("XSum", "x_sum"),
];

pub fn topics() -> impl Iterator<Item = (String, String)> {
    let renamed = OTHER_NAMES.iter().map(|&(theirs, ours)| {
        let text = match Module::ALL.into_iter().find_map(|module| module.about(ours)) {
            Some((signature, about)) => format!("It is `{signature}` in the library. {about}"),
            None => format!("`help {ours}` has the block that does its work."),
        };
        (theirs.to_owned(), format!("A constraint of Interactive Sudoku Solver. {text}"))
    });
    WAYS_TO_PLAY.into_iter().map(|(name, text)| (name.into(), text.into())).chain(renamed)
}
