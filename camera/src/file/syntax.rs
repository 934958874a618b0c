//! Explains syntax errors by their usual causes, which a parser's own message does not name.

/// Characters that word processors, web pages and chat programs put in place of plain ones.
const LOOKALIKES: [(&[char], &str, &str); 5] = [
    (&['\u{a0}', '\u{2007}', '\u{202f}'], "a non-breaking space", "replace it with a normal space"),
    (
        &['\u{2002}', '\u{2003}', '\u{2009}', '\u{3000}'],
        "a typographic space",
        "replace it with a normal space",
    ),
    (&['\u{200b}', '\u{200e}', '\u{2060}', '\u{feff}'], "an invisible character", "delete it"),
    (&['“', '”', '„', '‘', '’'], "a curly quote", "replace it with a straight one (\")"),
    (&['−', '–', '—'], "a typographic dash", "replace it with a plain minus sign (-)"),
];

/// Describes `character` and the fix, if it only looks like one that JSON and TOML allow.
pub fn describe_lookalike(character: char) -> Option<String> {
    let (_, name, fix) = LOOKALIKES.iter().find(|(known, ..)| known.contains(&character))?;
    Some(format!("{name} (U+{:04X}); {fix}", u32::from(character)))
}

/// Looks for a common mistake in a line that did not parse. Returns its offset in the line, and a
/// message.
pub(crate) fn common_mistake(line: &str) -> Option<(usize, String)> {
    if line.starts_with("```") {
        return Some((
            0,
            "this is a Markdown code fence; remove it, and the one at the end".into(),
        ));
    }
    let unquoted = outside_strings(line.as_bytes())
        .enumerate()
        .filter(|(_, (_, is_outside))| *is_outside)
        .take_while(|(_, (byte, _))| *byte != b'#');
    for (offset, (byte, _)) in unquoted {
        let Some(rest) = line.get(offset..) else { continue };
        if let Some(description) = rest.chars().next().and_then(describe_lookalike) {
            return Some((offset, format!("there is {description}")));
        }
        if matches!(byte, b':' | b'=') && starts_with_decimal_comma(&rest[1..]) {
            let message = "a number has a decimal comma; write numbers with a decimal point (0.5), \
                           and in a program format them with the invariant or \"C\" locale";
            return Some((offset + rest.find(',')?, message.into()));
        }
    }
    None
}

fn starts_with_decimal_comma(value: &str) -> bool {
    let digits = value.trim_start().trim_start_matches('-');
    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    rest.len() < digits.len() && matches!(rest.as_bytes(), [b',', b'0'..=b'9', ..])
}

/// Each byte, with whether it is outside all double-quoted strings.
pub(crate) fn outside_strings(bytes: &[u8]) -> impl Iterator<Item = (u8, bool)> + '_ {
    let mut quoted = false;
    let mut escaped = false;
    bytes.iter().map(move |&byte| {
        quoted ^= byte == b'"' && !escaped;
        escaped = quoted && byte == b'\\' && !escaped;
        (byte, !quoted && byte != b'"')
    })
}

/// Whether `text` is meant as JSON. TOML never starts with a brace, a list of tables or a `//`
/// comment.
#[cfg(all(feature = "json", feature = "toml"))]
pub(crate) fn is_json(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with(['{', '/'])
        || text.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with('{'))
}

/// Whether JSON has lists and objects nested more than `limit` deep.
#[cfg(feature = "json")]
pub(crate) fn is_nested_over(json: &[u8], limit: usize) -> bool {
    // Counting brackets is much faster than tracking strings, and nearly always gives the answer.
    if json.iter().filter(|byte| matches!(byte, b'[' | b'{')).count() <= limit {
        return false;
    }
    let mut depth = 0_usize;
    outside_strings(json).any(|(byte, is_outside)| {
        match byte {
            b'[' | b'{' if is_outside => depth += 1,
            b']' | b'}' if is_outside => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth > limit
    })
}

/// The message of a JSON error without its position, which serde_json offers no way to leave out.
#[cfg(feature = "json")]
pub(crate) fn json_cause(error: &serde_json::Error) -> String {
    let position = format!(" at line {} column {}", error.line(), error.column());
    error.to_string().trim_end_matches(&position).to_owned()
}
