//! The camera trace: one line of JSON for each view and frame. Any engine can write one.
//!
//! A [`TraceLine`] is plain data, and is all that the [`audit`](crate::audit) needs. With the
//! `json` feature, `TraceWriter` and `TraceReader` stream lines to and from files.

#[cfg(feature = "json")]
mod consistency;
#[cfg(feature = "json")]
mod explain;
#[cfg(feature = "json")]
mod fields;
mod intent;
mod line;
#[cfg(feature = "json")]
mod reader;
#[cfg(feature = "json")]
mod recorder;
#[cfg(feature = "json")]
mod space;
#[cfg(feature = "json")]
mod writer;

pub use line::{Exemption, TraceLine};
#[cfg(feature = "json")]
pub use reader::{TraceError, TraceReader};
#[cfg(feature = "json")]
pub use recorder::{TraceRecorder, create_file};
#[cfg(feature = "json")]
pub use space::Space;
#[cfg(feature = "json")]
pub use writer::TraceWriter;
