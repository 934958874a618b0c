//! Runs camera rigs through scenarios and reports on them, with no GPU or window.
//!
//! A [`Scenario`] says what a game would tell its cameras, and what they should do about it. A
//! [`Run`] plays it through the real brain and real physics queries; [`test()`] also audits it and
//! holds it to its expectations, and a [`Report`] draws it.
//!
//! ```
//! use sightline_lab::{Clock, Scenario};
//!
//! let text = r#"{"rig": "adventure", "seconds": 2,
//!     "targets": {"player": [{"t": 0, "position": [0, 0, 0]}, {"t": 2, "position": [0, 0, -10]}]},
//!     "expect": {"findings": 0, "cuts": 0}}"#;
//! let scenario = Scenario::parse(text, "stroll.json".as_ref(), &|_, _| None)?;
//! let outcome = sightline_lab::test(&scenario, &Clock::steady(60.0)?, |_| {})?;
//! assert!(outcome.passed(), "{:?}", outcome.failures);
//! # Ok::<(), sightline_lab::LabError>(())
//! ```

mod check;
mod error;
mod report;
mod run;
mod scenario;
mod stage;
mod text;

pub use check::{Checked, FileKind, check, find_scenarios, kind_of, read_clip};
pub use error::LabError;
pub use report::Report;
pub use run::{Clock, Outcome, Parting, Run, Sweep, sweep, test};
pub use scenario::{Recorder, Scenario, find_rig, read_rig};
pub use stage::{BuiltInLevels, DEFAULT_SEED, Stage};
