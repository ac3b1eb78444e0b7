//! How deep an XML document nests.

/// A bound on how deep the elements nest, found without the parser, which would recurse that deep.
pub fn xml_depth(mut text: &str) -> usize {
    let (mut depth, mut deepest) = (0_usize, 0);
    while let Some((_, rest)) = text.split_once('<') {
        let skipped = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>"), ("!", ">")];
        if let Some((_, end)) = skipped.iter().find(|(start, _)| rest.starts_with(start)) {
            text = rest.split_once(end).map_or("", |(_, after)| after);
            continue;
        }
        let mut quote = None;
        let is_end = |c: char| {
            if quote.map_or("\"'".contains(c), |open| open == c) {
                quote = quote.xor(Some(c));
            }
            c == '>' && quote.is_none()
        };
        let (tag, after) = rest.split_once(is_end).unwrap_or((rest, ""));
        depth = match tag.starts_with('/') {
            true => depth.saturating_sub(1),
            false => depth + usize::from(!tag.ends_with('/')),
        };
        (deepest, text) = (deepest.max(depth), after);
    }
    deepest
}
