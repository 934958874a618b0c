//! What a node's name or extras say it is for.

use super::error::{Result, refuse};
use super::schema::Node;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Spawn,
    CameraBlocker,
    CameraVolume,
    Fadeable,
    NoCollision,
    /// Ordinary geometry, whatever its name or its parent says.
    Solid,
}

const KEYWORDS: [(&str, Mark); 6] = [
    ("spawn", Mark::Spawn),
    ("camera_blocker", Mark::CameraBlocker),
    ("camera_volume", Mark::CameraVolume),
    ("fadeable", Mark::Fadeable),
    ("no_collision", Mark::NoCollision),
    ("solid", Mark::Solid),
];

/// The node's mark, and the name that it gives to a spawn or a volume.
pub(super) fn read(node: &Node) -> Result<Option<(Mark, &str)>> {
    let name = without_copy_number(node.name.as_deref().unwrap_or_default());
    let by_name = KEYWORDS.iter().find_map(|&(keyword, mark)| {
        let (start, rest) = name.split_at_checked(keyword.len())?;
        let is_word = start.eq_ignore_ascii_case(keyword) && !rest.starts_with(char::is_alphabetic);
        let label = rest.trim_start_matches(['_', '-', '.', ':', ' ']);
        is_word.then_some((mark, if label.is_empty() { name } else { label }))
    });
    let label =
        node.extras["sightline_name"].as_str().or(by_name.map(|(_, label)| label)).unwrap_or(name);

    let extra = &node.extras["sightline"];
    if extra.is_null() {
        return Ok(by_name.map(|(mark, _)| (mark, label)));
    }
    match KEYWORDS.iter().find(|(keyword, _)| extra == keyword) {
        Some(&(_, mark)) => Ok(Some((mark, label))),
        None => {
            let keywords = KEYWORDS.map(|(keyword, _)| keyword).join(", ");
            refuse!("`{name}` has the extra `sightline` = {extra}; use one of {keywords}")
        }
    }
}

/// Editors tell copies apart by ending their names in `.001` and so on.
fn without_copy_number(name: &str) -> &str {
    let is_number = |end: &str| end.len() >= 3 && end.bytes().all(|byte| byte.is_ascii_digit());
    name.rsplit_once('.').filter(|(_, end)| is_number(end)).map_or(name, |(stem, _)| stem)
}
