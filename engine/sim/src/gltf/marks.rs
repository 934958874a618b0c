//! Reads a node's role (spawn, camera volume and so on) from its name or its `extras`.

use super::error::{Result, refuse};
use super::schema::Node;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NodeRole {
    Spawn,
    CameraBlocker,
    CameraVolume,
    Fadeable,
    NoCollision,
    /// Ordinary geometry. It overrides the role of a parent, or of the node's name.
    Solid,
}

const KEYWORDS: [(&str, NodeRole); 6] = [
    ("spawn", NodeRole::Spawn),
    ("camera_blocker", NodeRole::CameraBlocker),
    ("camera_volume", NodeRole::CameraVolume),
    ("fadeable", NodeRole::Fadeable),
    ("no_collision", NodeRole::NoCollision),
    ("solid", NodeRole::Solid),
];

/// Returns the node's role, and the name of the spawn or volume that it defines.
pub(super) fn read(node: &Node) -> Result<Option<(NodeRole, &str)>> {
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

/// Removes a suffix such as `.001`, which editors add to the names of copies.
fn without_copy_number(name: &str) -> &str {
    let is_number = |end: &str| end.len() >= 3 && end.bytes().all(|byte| byte.is_ascii_digit());
    name.rsplit_once('.').filter(|(_, end)| is_number(end)).map_or(name, |(stem, _)| stem)
}
