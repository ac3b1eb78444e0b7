//! Compressing to lz-string's base 64, which [`lz_string`](crate::games::sudoku::formats::lz_string) reads.

use std::collections::HashMap;

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// The codes before those of phrases: a new byte, a new 16-bit unit, and the end.
const COMMANDS: usize = 3;
const END: usize = 2;

pub fn compress(text: &str) -> String {
    let units: Vec<u16> = text.encode_utf16().collect();
    let (mut bits, mut phrases) = (Vec::new(), HashMap::<&[u16], usize>::new());
    let mut put = |number: usize, count: u32| bits.extend((0..count).map(|bit| number >> bit & 1));
    // A code is as wide as the highest that could come.
    let width = |phrases: usize| (COMMANDS + phrases - 1).ilog2() + 1;
    let (mut rest, mut newest) = (&units[..], &units[..0]);
    while let Some(&first) = rest.first() {
        let known = (1..=rest.len()).take_while(|&end| phrases.contains_key(&rest[..end])).count();
        if known == 0 {
            let is_wide = u32::from(first > 0xFF);
            put(is_wide as usize, width(phrases.len()));
            put(first.into(), 8 << is_wide);
            // The reader numbers it before the phrase that ends with it.
            let next = COMMANDS + phrases.len();
            let own = phrases.get_mut(newest).map_or(next, |code| std::mem::replace(code, next));
            phrases.insert(&rest[..1], own);
        } else {
            put(phrases[&rest[..known]], width(phrases.len()));
        }
        let length = known.max(1);
        // At the end, the reader still counts on one more phrase.
        newest = rest.get(..=length).unwrap_or(&[]);
        phrases.insert(newest, COMMANDS + phrases.len());
        rest = &rest[length..];
    }
    put(END, width(phrases.len()));
    bits.resize(bits.len() / 6 * 6 + 6, 0);
    let sextet =
        |bits: &[usize]| char::from(ALPHABET[bits.iter().fold(0, |all, bit| all << 1 | bit)]);
    let encoded: String = bits.chunks(6).map(sextet).collect();
    format!("{encoded:=<0$}", encoded.len().next_multiple_of(4))
}

#[test]
fn what_is_compressed_reads_back() {
    use crate::games::sudoku::formats::lz_string::decompress;
    let long = (0..3000).map(|n| (n * n % 89).to_string()).collect::<String>();
    for end in (1..200).chain([long.len()]) {
        assert_eq!(decompress(&compress(&long[..end]), 1 << 20).as_deref(), Some(&long[..end]));
    }
    for text in ["aaaaaaaaaa", "数独 × 🙂 数独", "{\"size\":9}"] {
        assert_eq!(decompress(&compress(text), 100).as_deref(), Some(text));
    }
    assert!(compress("{\"size\":9}").starts_with("N4Ig"));
}
