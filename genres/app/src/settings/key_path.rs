//! The path to a value in a TOML document.

use toml_edit::Item;

/// One part of a path such as `players[0].comfort`.
#[derive(Clone, Debug, Hash, PartialEq)]
pub(crate) enum Segment {
    Key(String),
    Index(usize),
}

impl From<&str> for Segment {
    fn from(key: &str) -> Self {
        Self::Key(key.to_owned())
    }
}

/// The item at `path` below `root`.
pub(crate) fn find<'a>(root: &'a Item, path: &[Segment]) -> Option<&'a Item> {
    path.iter().try_fold(root, |item, segment| match segment {
        Segment::Key(key) => item.get(key),
        Segment::Index(index) => item.get(index),
    })
}

/// `path` followed by `segment`.
pub(crate) fn child(path: &[Segment], segment: Segment) -> Vec<Segment> {
    [path, &[segment]].concat()
}

/// Formats `path` as in `players[0].comfort`.
pub(super) fn display(path: &[Segment]) -> String {
    let parts = path.iter().map(|segment| match segment {
        Segment::Key(key) => format!(".{key}"),
        Segment::Index(index) => format!("[{index}]"),
    });
    parts.collect::<String>().trim_start_matches('.').to_owned()
}
