//! Reads files that people write by hand, with errors that give the line, the cause and the fix.

#[cfg(feature = "toml")]
mod error;
#[cfg(feature = "toml")]
mod path;
#[cfg(feature = "toml")]
pub(crate) mod strict;
#[cfg(feature = "toml")]
mod suggest;
pub(crate) mod syntax;

#[cfg(feature = "toml")]
pub use error::FileError;
#[cfg(feature = "toml")]
pub use strict::from_toml;
#[cfg(all(feature = "json", feature = "toml"))]
pub use strict::{from_json, from_json_or_toml};
#[cfg(feature = "toml")]
pub use suggest::nearest;
pub use syntax::describe_lookalike;

/// The text after any byte order mark. Use it on text that did not come from a decoder which
/// removes the mark, such as that of `std::fs::read_to_string` or `include_str!`.
pub fn without_bom(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}
