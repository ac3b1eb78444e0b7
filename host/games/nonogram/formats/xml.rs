//! The XML of webpbn.com.

use anyhow::{Context, Result, anyhow, bail, ensure};
use gridlet_core::nonogram::{Rules, Run};
use html_escape::decode_html_entities;
use roxmltree::{Document, Node, ParsingOptions};

use super::inks::Inks;
use super::{Found, TRIDDLER};
use crate::games::nonogram::palette::{letter, parse_rgb};
use crate::games::nonogram::sheet::{CREDITS, Clue, Sheet, size_of_rows};
use crate::games::nonogram::terms::Terms;
use crate::input::{Notes, excerpt, xml_depth};
use crate::notation::parse_number;
use crate::render::escape_xml;

const MOST_NODES: u32 = 1 << 20;
const MOST_DEPTH: usize = 32;

/// What a puzzle may hold besides its credits, without a word about it.
const ELEMENTS: [&str; 7] = ["color", "clues", "solution", "id", "authorid", "description", "note"];

/// `text` with numbers for the entities of HTML. webpbn's DTD defines them, but is never fetched.
fn with_numbered_entities(text: &str) -> String {
    let mut pieces = text.split('&');
    let mut numbered = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (name, rest) = piece.split_at(piece.find(';').map_or(0, |end| end + 1));
        let entity = format!("&{name}");
        match decode_html_entities(&entity) {
            plain if plain == entity => numbered += &entity,
            plain => numbered.extend(plain.chars().map(|c| format!("&#{};", u32::from(c)))),
        }
        numbered += rest;
    }
    numbered
}

/// Reads each document of a file, since a batch is written as several.
pub fn read(name: &str, text: &str, notes: &Notes, found: Found<'_>) -> Result<()> {
    ensure!(!text.contains("<!ENTITY"), "{name} declares XML entities, which are not supported");
    ensure!(xml_depth(text) <= MOST_DEPTH, "{name} nests its elements more than {MOST_DEPTH} deep");
    let (text, mut lines_before) = (with_numbered_entities(text), 0);
    for part in text.split_inclusive("</puzzleset>").filter(|part| part.contains("<puzzle")) {
        let start = part.find("<?xml").or(part.find('<')).unwrap_or(0);
        let options =
            ParsingOptions { allow_dtd: true, nodes_limit: MOST_NODES, ..Default::default() };
        let mut line = 1 + lines_before + part[..start].matches('\n').count();
        let document = Document::parse_with_options(&part[start..], options)
            .map_err(|error| anyhow!("{name}:{}: {error}", line - 1 + error.pos().row as usize))?;
        let mut counted = start;
        for node in document.descendants().filter(|node| node.has_tag_name("puzzle")) {
            line += part[counted..start + node.range().start].matches('\n').count();
            counted = start + node.range().start;
            let note = |note: String| notes.add(format!("{name}:{line}: {note}"));
            let puzzle = sheet(node, &note).map(|sheet| (line, sheet));
            if found(puzzle.with_context(|| format!("{name}:{line}"))).is_break() {
                return Ok(());
            }
        }
        lines_before += part.matches('\n').count();
    }
    Ok(())
}

fn children<'a, 'i>(node: Node<'a, 'i>, name: &'static str) -> impl Iterator<Item = Node<'a, 'i>> {
    node.children().filter(move |child| child.has_tag_name(name))
}

/// The colours of one puzzle, by name and by the character that images use.
struct Colors<'a> {
    inks: Inks,
    default: &'a str,
    background: &'a str,
}

impl<'a> Colors<'a> {
    fn of(puzzle: Node<'a, '_>) -> Result<Self> {
        let mut colors = Self {
            inks: Inks::default(),
            default: puzzle.attribute("defaultcolor").unwrap_or("black"),
            background: puzzle.attribute("backgroundcolor").unwrap_or("white"),
        };
        for node in children(puzzle, "color") {
            let name = node.attribute("name").context("a <color> has no name")?;
            let text = node.text().unwrap_or(name);
            let rgb =
                parse_rgb(text).with_context(|| format!("`{}` is not a colour", excerpt(text)))?;
            let number = if name == colors.background {
                colors.inks.paper = Some(rgb);
                0
            } else {
                colors.inks.declare(name, Some(rgb))?
            };
            let sign = node.attribute("char").and_then(|c| c.chars().next());
            colors.inks.signs.extend(sign.zip(Some(number)));
        }
        Ok(colors)
    }

    /// Black and white need no declaration.
    fn number(&mut self, name: &str) -> Result<u8> {
        ensure!(name != self.background, "a run has the colour of the background");
        match self.inks.find(name).filter(|&number| number > 0) {
            Some(number) => Ok(number),
            None if matches!(name, "black" | "white") => self.inks.declare(name, parse_rgb(name)),
            None => bail!("colour `{}` is not declared", excerpt(name)),
        }
    }

    fn clue(&mut self, line: Node<'_, '_>) -> Result<Clue> {
        let run = |count: Node<'_, '_>| {
            let length = parse_number("a <count>", count.text().unwrap_or_default(), 0..=u8::MAX)?;
            Ok(Run::new(length, self.number(count.attribute("color").unwrap_or(self.default))?))
        };
        children(line, "count").map(run).collect()
    }

    /// The rows of an image, each between bars. A `?` is open.
    fn image(&mut self, solution: Node<'_, '_>) -> Result<Vec<Vec<Option<u8>>>> {
        let text = children(solution, "image").next().and_then(|image| image.text());
        let mut cell = |c: char| match (self.inks.signs.get(&c), c) {
            (Some(&color), _) => Ok(Some(color)),
            (_, '?') => Ok(None),
            (_, '.') => Ok(Some(0)),
            (_, 'X') => self.number("black").map(Some),
            _ => bail!("`{c}` in an image is no colour's character"),
        };
        let rows = text.unwrap_or_default().split('|').skip(1).step_by(2);
        rows.take(256).map(|row| row.chars().take(256).map(&mut cell).collect()).collect()
    }
}

fn sheet(puzzle: Node<'_, '_>, note: &dyn Fn(String)) -> Result<Sheet> {
    match puzzle.attribute("type").unwrap_or("grid") {
        "grid" => {}
        "triddler" => bail!(TRIDDLER),
        other => bail!("puzzles of type `{}` are not supported", excerpt(other)),
    }
    let mut colors = Colors::of(puzzle)?;
    let mut clues = |kind: &str| {
        let node = children(puzzle, "clues").find(|node| node.attribute("type") == Some(kind));
        node.map(|node| children(node, "line").map(|line| colors.clue(line)).collect::<Result<_>>())
            .transpose()
    };
    let (rows, columns) = (clues("rows")?, clues("columns")?);
    let mut image = |wanted: fn(&Node<'_, '_>) -> bool| {
        children(puzzle, "solution").find(wanted).map(|node| colors.image(node)).transpose()
    };
    let goal = image(|node| node.attribute("type").unwrap_or("goal") == "goal")?;
    let givens = image(|node| node.attribute("id") == Some("givens"))?;
    let picture: Option<Vec<_>> =
        goal.as_ref().and_then(|rows| rows.concat().into_iter().collect());

    if goal.is_some() && picture.is_none() {
        note("the goal has open cells, and is not read".into());
    }
    for child in puzzle.children().filter(Node::is_element) {
        let name = child.tag_name().name();
        if !ELEMENTS.contains(&name) && CREDITS.iter().all(|&(_, credit)| credit != name) {
            note(format!("<{}> is not read", excerpt(name)));
        } else if child.attribute("type") == Some("saved")
            && child.attribute("id") != Some("givens")
        {
            note(r#"a saved position is not read; id="givens" makes its cells givens"#.into());
        }
    }

    let mut sheet = match (rows, columns, goal.zip(picture.as_ref())) {
        (Some(rows), Some(columns), _) => Sheet::new(rows, columns)?,
        (None, None, Some((rows, cells))) => {
            Sheet::of_picture(size_of_rows(&rows)?, cells, Rules::CLASSIC)?
        }
        (None, ..) => bail!("the puzzle has no clues for its rows"),
        _ => bail!("the puzzle has no clues for its columns"),
    };
    let (size, cells) = (sheet.size, picture.as_ref().map_or(sheet.size.area(), Vec::len));
    ensure!(cells == size.area(), "the goal has {cells} cells, but the board is {size}");
    sheet.picture = picture;
    if let Some(rows) = givens {
        sheet.set_givens(&rows.concat())?;
    }
    sheet.terms = Terms::read(|key| puzzle.attribute(key).map(str::to_owned))?;
    colors.inks.apply(&mut sheet)?;
    for (key, element) in CREDITS {
        let text = children(puzzle, element).next().and_then(|node| node.text());
        sheet.look.credit(key, text.unwrap_or_default());
    }
    Ok(sheet)
}

pub fn write(sheet: &Sheet, terms: Terms) -> String {
    let in_color = sheet.colors() > 1;
    let name = |color: u8| match color {
        0 => "white".to_owned(),
        1 => "black".to_owned(),
        color => letter(color).to_string(),
    };
    let symbol = |value: Option<u8>| match value {
        None => '?',
        Some(0) => '.',
        Some(1) if !in_color => 'X',
        Some(color) => letter(color),
    };
    let mut lines: Vec<String> = Vec::new();
    for (key, element) in CREDITS {
        let credit = sheet.look.credits.get(key);
        lines.extend(credit.map(|text| format!("<{element}>{}</{element}>", escape_xml(text))));
    }
    for color in 0..=sheet.colors() {
        let (name, symbol, rgb) =
            (name(color), symbol(Some(color)), sheet.look.palette.rgb(color).to_string());
        lines.push(format!(r#"<color name="{name}" char="{symbol}">{}</color>"#, &rgb[1..]));
    }
    for (kind, clues) in [("columns", &sheet.columns), ("rows", &sheet.rows)] {
        let count = |run: &Run| {
            let color =
                if in_color { format!(r#" color="{}""#, name(run.color())) } else { String::new() };
            format!("<count{color}>{}</count>", run.length().unwrap_or(0))
        };
        lines.push(format!(r#"<clues type="{kind}">"#));
        let line = |clue: &Clue| String::from_iter(clue.iter().map(count));
        lines.extend(clues.iter().map(|clue| format!("<line>{}</line>", line(clue))));
        lines.push("</clues>".into());
    }
    let [goal, givens] = sheet.grids();
    for (attributes, cells) in [(r#"type="goal""#, goal), (r#"type="saved" id="givens""#, givens)] {
        let Some(cells) = cells else { continue };
        let row = |row: &[Option<u8>]| {
            format!("|{}|", row.iter().copied().map(symbol).collect::<String>())
        };
        lines.push(format!("<solution {attributes}><image>"));
        lines.extend(cells.chunks(sheet.size.width().into()).map(row));
        lines.push("</image></solution>".into());
    }
    let terms: String =
        terms.spelled().map(|(key, value)| format!(r#" {key}="{value}""#)).collect();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<puzzleset>\n\
         <puzzle type=\"grid\" defaultcolor=\"black\"{terms}>\n{}\n</puzzle>\n</puzzleset>\n",
        lines.join("\n")
    )
}
