//! Puts a text on one line.

/// The text with one space between its words, and none around them.
pub fn single_spaced(text: &str) -> String {
    let mut line = String::with_capacity(text.len() + 1);
    line.extend(text.split_whitespace().flat_map(|word| [word, " "]));
    line.pop();
    line
}

/// The text [`single_spaced`], and cut to `limit` characters.
pub fn one_line(text: &str, limit: usize) -> String {
    let line = single_spaced(text);
    match line.char_indices().nth(limit) {
        Some((cut, _)) => format!("{}…", line[..cut].trim_end()),
        None => line,
    }
}

/// The text [`single_spaced`], and if it is long, only so many characters of its start and its end.
pub fn ends_of(text: &str, (start, end): (usize, usize)) -> String {
    let line = single_spaced(text);
    let places = Vec::from_iter(line.char_indices().map(|(at, _)| at));
    if places.len() <= start + end {
        return line;
    }
    format!("{} […] {}", &line[..places[start]], &line[places[places.len() - end.max(1)]..])
}
