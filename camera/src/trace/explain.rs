//! Explains a line that is not a trace line, by the mistakes that are common in other engines'
//! logs.

use super::fields::Fields;
use crate::file::syntax::{common_mistake, json_cause};

const FORMAT: &str = "each line is one JSON object with `t`, `position`, `rotation` and `vfov_deg` \
                      or `ortho_height`";
/// A line with this many separators and no brace is a row of a table.
const MIN_CSV_SEPARATORS: usize = 4;

/// The cause and the fix, for a `line` that failed with `error`.
pub(super) fn explain(line: &str, error: &serde_json::Error) -> String {
    if let Some(message) = not_an_object(line) {
        return message;
    }
    if error.is_data() {
        return wrong_field(line, error);
    }
    if let Some((_, message)) = common_mistake(line) {
        return message;
    }
    let hint = if error.is_eof() {
        "the object does not end on this line; turn off pretty-printing, or remove a damaged line"
    } else if line.ends_with("},") {
        "it ends with a comma; write no commas between the lines"
    } else if line.contains("}{") || line.contains("}\r{") {
        "it holds several objects; write a newline (\\n) after each one"
    } else if line.starts_with("{'") {
        "it has single quotes; JSON needs double quotes (in Python, use `json.dumps`)"
    } else {
        return format!("{} at column {}; {FORMAT}", json_cause(error), error.column());
    };
    format!("{hint}: {FORMAT}")
}

/// Explains a line that does not start as a JSON object does.
pub(super) fn not_an_object(line: &str) -> Option<String> {
    if line.contains('\0') {
        return Some(
            "it is binary data, or UTF-16 with no byte order mark; save the trace as UTF-8".into(),
        );
    }
    if line.starts_with('{') {
        return None;
    }
    let after_bracket = line.strip_prefix('[').map(str::trim_start);
    if after_bracket.is_some_and(|rest| rest.is_empty() || rest.starts_with(['{', ']'])) {
        return Some(
            "it is a list; a trace is one JSON object to a line, with no brackets around them"
                .into(),
        );
    }
    if let Some(start) = line.find("{\"") {
        return Some(common_mistake(&line[..start]).map_or_else(
            || "there is text before the JSON object, such as a log prefix; remove it from every line".into(),
            |(_, message)| message,
        ));
    }
    Some(if line.matches([',', ';', '\t']).count() >= MIN_CSV_SEPARATORS {
        format!("this looks like CSV, but a trace is JSON Lines; convert it so that {FORMAT}")
    } else {
        "it is not JSON, and looks like a log message or banner; write the trace to its own file, \
         or keep only the lines that start with `{`, as `grep '^{'` does"
            .into()
    })
}

/// Parses the line again, this time tracking the path, to name the field.
fn wrong_field(line: &str, error: &serde_json::Error) -> String {
    let mut parser = serde_json::Deserializer::from_str(line);
    match serde_path_to_error::deserialize::<_, Fields<'_>>(&mut parser) {
        Err(tracked) if tracked.inner().is_data() && tracked.path().iter().len() > 0 => {
            format!("`{}`: {}", tracked.path(), json_cause(tracked.inner()))
        }
        _ => format!("{}; {FORMAT}", json_cause(error)),
    }
}
