//! Writes a trouble spot as a scenario that reproduces it.
//!
//! A camera's state depends on all that came before, so a case is the spot's run from its start.
//! It is cut short after the finding, if playing it again shows that the finding is still there.

use std::fmt::{self, Write};

use serde::Serialize;
use serde_json::{Map, Value, json};
use sightline_camera::audit::Limits;

use super::character::FRAME_RATE;
use super::script::Script;
use super::{Spot, Survey, parallel};

/// How long a case continues after its finding.
const TAIL_S: f64 = 1.0;

/// How a case names its rig and its level: by a game's name, or by a path from the case's folder.
#[derive(Clone, Copy, Debug)]
pub struct CaseSources<'a> {
    /// The scenario's `rig`.
    pub rig: &'a str,
    /// The scenario's `level`.
    pub level: &'a str,
}

impl Survey {
    /// A scenario in JSON for each of `spots`, which must be from this survey. Each expects no
    /// findings, so it fails in the lab until its fault is fixed.
    pub fn cases(&self, spots: &[Spot], sources: CaseSources<'_>) -> Vec<String> {
        parallel::map(spots, self.runner.settings.threads, |spot| {
            let mut text = String::new();
            self.write_case(&mut text, spot, sources).expect("writing to a String cannot fail");
            text
        })
    }

    fn write_case(&self, out: &mut String, spot: &Spot, sources: CaseSources<'_>) -> fmt::Result {
        let settings = &self.runner.settings;
        let script = spot.run.script(&self.runner.physics, &self.runner.ground);
        let seconds = self.seconds_to_reproduce(spot, &script);
        let description = format!("Found by a survey: {}", spot.worst);
        let mut expect = json!({"findings": 0});
        if settings.limits != Limits::default() {
            expect["limits"] = changed_limits(&settings.limits).into();
        }

        writeln!(out, r#"{{"version":1,"description":{},"#, json!(description))?;
        writeln!(out, r#""rig":{},"level":{},"#, json!(sources.rig), json!(sources.level))?;
        writeln!(
            out,
            r#""seed":{},"seconds":{},"expect":{expect},"#,
            settings.seed,
            json!(seconds)
        )?;
        writeln!(out, r#""events":[{}],"#, json_lines(&script.events(seconds)))?;
        writeln!(out, r#""targets":{{"player":[{}]}}}}"#, json_lines(&script.keys(seconds)))
    }

    fn seconds_to_reproduce(&self, spot: &Spot, script: &Script) -> f64 {
        let shortened_s = script.frame_at(spot.worst.end_t + TAIL_S) as f64 / FRAME_RATE;
        let scenario = self.runner.scenario(script, shortened_s);
        let audit = scenario.and_then(|scenario| self.runner.play(&scenario, |_| {}));
        let is_reproduced = audit.is_ok_and(|audit| audit.findings.contains(&spot.worst));
        if is_reproduced { shortened_s } else { script.seconds() }
    }
}

/// Only the limits that the user set are saved, so that a case follows later defaults.
fn changed_limits(limits: &Limits) -> Map<String, Value> {
    let defaults = json!(Limits::default());
    let mut changed = json!(limits).as_object().cloned().unwrap_or_default();
    changed.retain(|name, value| defaults[name] != *value);
    changed
}

/// The items of a JSON list, one on each line.
fn json_lines(items: &[impl Serialize]) -> String {
    let line = |item| "\n".to_owned() + &serde_json::to_string(item).expect("it is plain data");
    items.iter().map(line).collect::<Vec<_>>().join(",")
}
