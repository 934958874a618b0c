//! Runs camera rigs through scenarios and reports on them, with no GPU or window.
//!
//! A [`Scenario`] scripts the cues and input that a game would give its cameras, and says what they
//! should do. A [`Run`] plays it through the real brain and real physics queries. [`test()`] also
//! audits the run and checks the expectations, and a [`Report`] plots it.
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
pub mod courses;
mod error;
mod kind;
mod level;
mod report;
mod run;
mod scenario;
mod survey;
mod text;

pub use check::{CheckedFile, check, find_scenarios, open_trace, read_clip};
pub use error::LabError;
pub use kind::{FileKind, kind_of};
pub use level::{BuiltInLevels, DEFAULT_SEED, LabLevel};
pub use report::Report;
pub use run::{Clock, Divergence, Outcome, Run, Sweep, sweep, test, test_until};
pub use scenario::{Recorder, Scenario, built_in_name, find_rig, read_rig};
pub use survey::{
    CaseSources, Spot, Survey, SurveyProgress, SurveySettings, SurveySummary, survey, survey_until,
};
