//! The thresholds of the detectors.

use serde::{Deserialize, Serialize};

/// The threshold of each detector. Start from the default and set the fields that matter to you.
///
/// Pixels are measured on a screen 1080 pixels high.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Limits {
    /// How far sustained jitter moves the image, peak to peak.
    pub jitter_px: f64,
    /// The slowest oscillation that counts as jitter. Head bob and sway are slower.
    pub jitter_min_hz: f64,
    /// A jump in position. It grows in proportion when the subject is over 10 m away.
    pub pop_m: f64,
    /// A jump in aim with no player input.
    pub pop_deg: f64,
    /// A jump in vertical field of view. It shrinks in proportion below 45°.
    pub fov_pop_deg: f64,
    /// A jump in an orthographic view's height, as a percentage of that height.
    pub ortho_pop_percent: f64,
    /// The smallest change of boom length that counts as a retraction.
    pub pumping_m: f64,
    /// Three retractions within this time are pumping.
    pub pumping_window_s: f64,
    /// Roll within a thirtieth of a second.
    pub roll_flip_deg: f64,
    /// How far geometry may reach in from the edge of the near plane.
    pub penetration_m: f64,
    /// How long a subject may stay hidden.
    pub occluded_s: f64,
    /// How long a subject may stay out of frame.
    pub off_screen_s: f64,
    /// The minimum change of angle in a cut between two shots of one subject at a similar size.
    pub jump_cut_deg: f64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            jitter_px: 0.75,
            jitter_min_hz: 5.0,
            pop_m: 0.1,
            pop_deg: 5.0,
            fov_pop_deg: 1.5,
            ortho_pop_percent: 3.0,
            pumping_m: 0.2,
            pumping_window_s: 3.0,
            roll_flip_deg: 20.0,
            penetration_m: 0.001,
            occluded_s: 0.5,
            off_screen_s: 0.25,
            jump_cut_deg: 30.0,
        }
    }
}

/// A limit with an unknown name or an invalid value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct LimitError(String);

impl Limits {
    /// Sets a limit by the name of its field, as a command line or a settings file would.
    pub fn set(&mut self, name: &str, value: f64) -> Result<(), LimitError> {
        let mut fields = self.fields();
        let Some((_, field)) = fields.iter_mut().find(|(known, _)| *known == name) else {
            let names = fields.map(|(known, _)| known).join(", ");
            return Err(LimitError(format!("there is no limit `{name}`; the limits are {names}")));
        };
        check_limit(name, value)?;
        **field = value;
        Ok(())
    }

    /// Checks that every limit is finite and not negative.
    pub fn validate(mut self) -> Result<(), LimitError> {
        self.fields().into_iter().try_for_each(|(name, value)| check_limit(name, *value))
    }

    fn fields(&mut self) -> [(&'static str, &mut f64); 13] {
        [
            ("jitter_px", &mut self.jitter_px),
            ("jitter_min_hz", &mut self.jitter_min_hz),
            ("pop_m", &mut self.pop_m),
            ("pop_deg", &mut self.pop_deg),
            ("fov_pop_deg", &mut self.fov_pop_deg),
            ("ortho_pop_percent", &mut self.ortho_pop_percent),
            ("pumping_m", &mut self.pumping_m),
            ("pumping_window_s", &mut self.pumping_window_s),
            ("roll_flip_deg", &mut self.roll_flip_deg),
            ("penetration_m", &mut self.penetration_m),
            ("occluded_s", &mut self.occluded_s),
            ("off_screen_s", &mut self.off_screen_s),
            ("jump_cut_deg", &mut self.jump_cut_deg),
        ]
    }
}

fn check_limit(name: &str, value: f64) -> Result<(), LimitError> {
    if value.is_finite() && value >= 0.0 {
        return Ok(());
    }
    Err(LimitError(format!("the limit `{name}` is {value}; give a finite number, 0 or more")))
}
