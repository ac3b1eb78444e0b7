//! The fonts of a PDF: DejaVu Sans, which is built in, and installed ones for what it lacks.

use std::cell::LazyCell;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use fontdb::{Database, FaceInfo, Style, Weight};
use krilla::text::Font;
use ttf_parser::Face;
use unicode_bidi::BidiInfo;

/// Characters that one font sets.
pub(super) struct Run {
    pub font: Font,
    pub text: String,
    /// Their width, in heights of the font.
    pub advance: f32,
}

struct Typeface {
    font: Font,
    bytes: Arc<Vec<u8>>,
    index: u32,
}

impl Typeface {
    fn new(bytes: &[u8], index: u32) -> Option<Self> {
        let bytes = Arc::new(bytes.to_vec());
        Some(Self { font: Font::new(bytes.clone().into(), index)?, bytes, index })
    }
}

/// How wide a font has `character`, if it has it.
fn advance(bytes: &[u8], index: u32, character: char) -> Option<f32> {
    let face = Face::parse(bytes, index).ok()?;
    let advance = face.glyph_hor_advance(face.glyph_index(character)?)?;
    Some(f32::from(advance) / f32::from(face.units_per_em()))
}

pub(super) struct Fonts {
    in_use: Vec<Typeface>,
    installed: LazyCell<Database>,
}

impl Fonts {
    pub fn new() -> Self {
        let installed = || {
            let mut database = Database::new();
            database.load_system_fonts();
            database
        };
        let built_in = Typeface::new(dejavu::sans::regular(), 0);
        Self { in_use: built_in.into_iter().collect(), installed: LazyCell::new(installed) }
    }

    /// `text` from left to right, cut where the font changes.
    pub fn runs(&mut self, text: &str) -> Result<Vec<Run>> {
        ensure!(
            !BidiInfo::new(text, None).has_rtl(),
            "a PDF cannot have `{text}`, which is written from right to left; `--format svg` can"
        );
        let mut runs: Vec<Run> = Vec::new();
        for character in text.chars() {
            let (font, advance) = self.find(character).with_context(|| {
                format!(
                    "no font here has `{character}` of `{text}`; install one that does, such as a \
                     Noto font, or use `--format svg`"
                )
            })?;
            match runs.last_mut().filter(|run| run.font == font) {
                Some(run) => {
                    run.text.push(character);
                    run.advance += advance;
                }
                None => runs.push(Run { font, text: character.into(), advance }),
            }
        }
        Ok(runs)
    }

    fn find(&mut self, character: char) -> Option<(Font, f32)> {
        let set = |it: &Typeface| Some((it.font.clone(), advance(&it.bytes, it.index, character)?));
        self.in_use.iter().find_map(set).or_else(|| {
            let oddness = |face: &&FaceInfo| {
                (face.style != Style::Normal, face.weight != Weight::NORMAL, face.monospaced)
            };
            let mut faces: Vec<_> = self.installed.faces().collect();
            faces.sort_by_key(|face| (oddness(face), &face.post_script_name));
            let load = |bytes: &[u8], index| {
                advance(bytes, index, character).and_then(|_| Typeface::new(bytes, index))
            };
            let found =
                faces.iter().find_map(|face| self.installed.with_face_data(face.id, load)?);
            self.in_use.push(found?);
            set(self.in_use.last()?)
        })
    }
}
