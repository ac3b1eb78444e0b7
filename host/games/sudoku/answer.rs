//! What `solve` says.

use anyhow::Result;
use gridlet_core::sudoku::{Constraint, logic};
use serde_json::{Value, json};

use super::check::check;
use super::count::{Count, End};
use super::description::Layout;
use super::listing::some_names;
use super::puzzle::{SudokuPuzzle, json_digits};
use super::{explain, formats};
use crate::games::{Facts, Report, Search, json_grid};
use crate::options::Options;
use crate::render::{Canvas, Picture, style};

pub struct Answer<'a> {
    board: &'a SudokuPuzzle,
    count: Count,
    path: Option<Box<Facts>>,
}

impl<'a> Answer<'a> {
    pub fn find(board: &'a SudokuPuzzle, options: &Options, search: &Search<'_>) -> Result<Self> {
        let count = board.count(options.limit()?.try_into().unwrap_or(u32::MAX), search)?;
        let explain = || board.with_view(|view| explain::path(view, count.found == 1, search.work));
        // Of several solutions, the path might lead to one that the hooks refuse.
        let is_explained = options.is_on("explain")
            && count.found > 0
            && count.end != End::OutOfTime
            && (search.referee.is_none() || count.status() == "unique");
        let path = is_explained.then(explain).transpose()?.map(Box::new);
        Ok(Self { board, count, path })
    }

    fn solution(&self) -> Option<&[u8]> {
        (self.count.found > 0).then(|| &self.count.digits[..])
    }

    fn verdict(&self) -> String {
        match (self.count.found, self.count.end) {
            (0, End::AllCounted) => match check(self.board.core().view()) {
                (facts, cells) if !cells.is_empty() => format!("No solution. {}", facts.text),
                _ => "No solution.".into(),
            },
            (1, End::AllCounted) => "The solution is unique.".into(),
            (count, End::AllCounted) => format!("There are {count} solutions; this is one."),
            (1, End::AtLimit) => "This is a solution; others were not looked for.".into(),
            (count, End::AtLimit) => format!("There are {count} solutions or more; this is one."),
            (0, End::OutOfTime) => "The time ran out before a solution was found.".into(),
            (count, End::OutOfTime) => format!("The time ran out with {count} found; this is one."),
            (0, End::InDoubt) if self.count.refused == 0 => {
                "No grid fits the rules, but a hook may give a win without one.".into()
            }
            (0, End::InDoubt) => "No way was found to enter a solution past the hooks.".into(),
            (count, End::InDoubt) => format!(
                "The hooks allow {count} of the {} solutions; this is one. \
                 No way was found to enter the rest.",
                count + self.count.refused
            ),
        }
    }

    /// How the solution in the puzzle's file compares, if it has one: a word, and a sentence.
    fn comparison(&self) -> Option<(&'static str, String)> {
        let remarks = Some(&self.board.remarks).filter(|remarks| !remarks.solution.is_empty())?;
        let differences = self.solution().map(|ours| remarks.differences(self.board.size(), ours));
        let is_sound = self.board.faults_of_stated_solution().is_empty();
        Some(match differences {
            Some(cells) if cells.is_empty() => ("same", "The file's solution is the same.".into()),
            Some(_) if is_sound && !remarks.solution.contains(&0) => {
                ("another", "The file's solution is another that fits the constraints.".into())
            }
            Some(cells) => {
                ("different", format!("The file's solution differs in {}.", some_names(&cells)))
            }
            None => ("different", "The file has a solution, which was not confirmed.".into()),
        })
    }

    /// The regions of the solution, where those were to be found.
    fn regions(&self) -> Option<Layout> {
        let (size, hidden) =
            (self.board.size(), Some(&self.count.hidden).filter(|it| !it.is_empty())?);
        self.board.with_view(|view| {
            let is_partition =
                |it: &Constraint<'_>| it.kind().logic().next() == logic::partition(size, 0).next();
            let partition = view.constraints().find(is_partition)?;
            let labels = partition.cells().skip(size.area());
            let label = |cell| hidden.get(size.index(cell).checked_sub(size.area())?);
            let labels: Option<Vec<_>> = labels.take(size.area()).map(label).collect();
            Some(Layout::numbered(&labels?))
        })
    }

    /// The puzzle, with the solution in it if there is one.
    fn grid(&self) -> Picture {
        let board = self.regions().and_then(|map| self.board.with_regions(map).ok());
        let empty = board.as_ref().unwrap_or(self.board).with_view(|view| Picture::of(&view));
        self.solution().into_iter().fold(empty, |empty, digits| self.board.filled(empty, digits))
    }

    /// What stands beside the verdict: the comparison, and the setter's words.
    fn remarks(&self, words: Vec<String>) -> Vec<String> {
        let has_rules = !self.board.remarks.rules.is_empty();
        let scope = has_rules.then(|| "Only the file's constraints count, not its words.".into());
        let comparison = self.comparison().map(|(_, sentence)| sentence);
        comparison.into_iter().chain(words).chain(scope).collect()
    }
}

impl Report for Answer<'_> {
    fn json(&self) -> Value {
        let solution = self.solution().map(|digits| json_digits(self.board.geometry, digits));
        let Count { found, refused, .. } = self.count;
        let mut json =
            json!({ "status": self.count.status(), "count": found, "solution": solution });
        if let Some(Layout::Map(map)) = self.regions() {
            let size = self.board.size();
            json["regions"] = json_grid(size, |cell| map[size.index(cell)] + 1);
        }
        if refused > 0 {
            json["refused"] = refused.into();
        }
        if let Some((word, _)) = self.comparison() {
            json["file_solution"] = word.into();
        }
        self.board.remarks.add_to(&mut json);
        for (name, value) in self.path.iter().filter_map(|path| path.json.as_object()).flatten() {
            json[name] = value.clone();
        }
        json
    }

    fn text(&self) -> Canvas {
        let mut canvas = self.path.as_ref().map_or_else(Canvas::default, |path| path.text());
        if self.solution().is_some() {
            canvas.paste(0, canvas.height(), &self.grid().canvas());
        }
        let mut lines = self.board.remarks.lines();
        // Without a setter's words, the verdict is the last line.
        let level = lines.drain(..usize::from(!self.board.remarks.level.is_empty())).collect();
        let text = [level, vec![self.verdict()], self.remarks(lines)].concat();
        canvas.push_text(&text.join("\n"), style::PLAIN);
        canvas
    }

    fn picture(&self) -> Result<Picture> {
        let title = if self.count.status() == "unique" { String::new() } else { self.verdict() };
        Ok(self.grid().titled(title).with_words(self.remarks(self.board.remarks.paragraphs())))
    }

    fn write(&self, format: &str, out: &mut Vec<u8>) -> Result<()> {
        let Count { found, end, .. } = self.count;
        let is_one = found == 1 && matches!(end, End::AllCounted | End::AtLimit);
        match self.solution().filter(|_| is_one) {
            Some(digits) => formats::write(format, self.board.geometry, digits, out)?,
            None => out.extend([self.count.status(), "\n"].concat().bytes()),
        }
        Ok(())
    }

    fn is_unsolved(&self) -> bool {
        self.count.found == 0 || self.count.end == End::OutOfTime
    }
}
