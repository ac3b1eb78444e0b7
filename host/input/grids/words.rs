//! Takes one line of a grid apart.

pub fn characters(word: &str) -> impl Iterator<Item = &str> {
    word.split_inclusive(|_| true)
}

/// Whether source code opens a list here, unlike a title such as `Puzzle 3 (hard)` or `[Puzzle]`.
pub fn opens_list(line: &str, is_cell: fn(&str) -> bool) -> bool {
    let code = after_assignment(line).trim_start();
    code.find(['[', '{', '(']).is_some_and(|at| {
        let (before, inside) = code.split_at(at);
        let is_call =
            !before.contains(' ') || before.starts_with("new ") || before.starts_with("return ");
        let items = inside.trim_start_matches(['[', '{', '(', ']', ' ']);
        let first = items.split_once(',').map(|(first, _)| first.trim());
        let is_title = items.starts_with(char::is_alphabetic) && !first.is_some_and(is_cell);
        is_call && (!is_title || items.starts_with("vec!"))
    })
}

/// The value of an assignment; but a keyword argument, as in `[1, 2], dtype=int`, assigns no list.
pub fn after_assignment(line: &str) -> &str {
    let is_closed =
        |target: &str| target.matches(['[', '(']).count() <= target.matches([']', ')']).count();
    let assignment = line.split_once('=').filter(|(target, _)| is_closed(target));
    let value = assignment.map_or(line, |(_, value)| value);
    // Go puts the type before the list: `[9][9]int{`.
    let is_type = |text: &str| {
        text.trim_start().starts_with('[') && text.contains(']') && !text.contains(',')
    };
    value.find('{').filter(|&at| is_type(&value[..at])).map_or(value, |at| &value[at..])
}

/// Splits a line at whatever separates its cells.
pub fn split(line: &str) -> Vec<String> {
    let unquoted = |word: &str| word.trim().trim_matches(['"', '\'']).trim().to_owned();
    let spaced = |text: &str| text.split_whitespace().map(unquoted).collect::<Vec<_>>();
    if let Some(separator) = [';', ',', '\t'].into_iter().find(|&c| line.contains(c)) {
        let fields: Vec<_> = line.split(separator).map(unquoted).collect();
        // Tabs may only indent, or stand between boxes.
        if separator != '\t' || !fields.iter().any(|field| field.contains(' ')) {
            return fields;
        }
    }
    let line = line.trim();
    if !line.contains('|') {
        return spaced(line);
    }
    let inner = line.strip_prefix('|').unwrap_or(line);
    let fields: Vec<_> = inner.strip_suffix('|').unwrap_or(inner).split('|').collect();
    if fields.iter().any(|field| field.trim().contains(' ')) {
        spaced(&fields.join(" "))
    } else {
        fields
            .into_iter()
            .filter(|field| !field.is_empty() || !line.contains(' '))
            .map(unquoted)
            .collect()
    }
}

/// Whether `text` starts as a spreadsheet's `#N/A`, `#REF!` or `#NAME?` does, and not as a comment.
pub fn starts_with_sheet_error(text: &str) -> bool {
    let word = text.split([',', ';', '\t', ' ', '"']).next().unwrap_or(text);
    let is_name = word.strip_prefix('#').is_some_and(|name| name.starts_with(char::is_uppercase));
    let is_shouted = !word.contains(char::is_lowercase) && word.ends_with(['!', '?']);
    word == "#N/A" || (is_shouted && is_name)
}

/// The whole numbers that `words` spell, if all are floats: `1.0`, `1E+00` or, in a list, `1.`.
pub fn without_points(words: &[String], is_in_list: bool) -> Option<Vec<String>> {
    let whole = |word: &String| {
        if word.is_empty() {
            return Some(String::new());
        }
        let (before, after) = word.split_once(['.', '+'])?;
        let number = word.parse::<f64>().ok().filter(|number| number.fract() == 0.0)?;
        (!before.is_empty() && (is_in_list || !after.is_empty())).then(|| number.to_string())
    };
    words.iter().map(whole).collect::<Option<_>>().filter(|_| words.len() > 1)
}
