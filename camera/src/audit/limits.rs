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
    /// A jump in position. It grows in proportion when the subject looks over 10 m away.
    pub pop_m: f64,
    /// A jump in aim with no player input. It shrinks with the lens below 60°.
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
    /// How far the camera may close on its subject in 1/60 s.
    pub boom_snap_m: f64,
    /// The same, as a percentage of the distance. A snap exceeds both.
    pub boom_snap_percent: f64,
    /// How long the screen may stay black.
    pub black_screen_s: f64,
    /// A camera this near to its subject is inside it.
    pub inside_subject_m: f64,
    /// How long it may stay there.
    pub inside_subject_s: f64,
    /// How much distance a subject may gain on a camera that was following it.
    pub left_behind_m: f64,
    /// How far the horizon may stay tilted.
    pub tilt_deg: f64,
    /// How long a greater tilt may last.
    pub tilt_s: f64,
    /// The longest automatic turn, short of a full circle.
    pub long_way_deg: f64,
    /// A turn that takes longer than this is a deliberate orbit.
    pub long_way_s: f64,
    /// A shot shorter than this may be part of a flicker.
    pub flicker_s: f64,
    /// How many such shots may come in a row.
    pub flicker_shots: f64,
    /// How long look input may have no effect.
    pub ignored_input_s: f64,
    /// The smallest motion, peak to peak, that counts as shake.
    pub shake_px: f64,
    /// How long shake may last without a break.
    pub shake_s: f64,
    /// How far one step of a 32-bit position may move the image.
    pub precision_px: f64,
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
            boom_snap_m: 0.3,
            boom_snap_percent: 5.0,
            black_screen_s: 2.0,
            inside_subject_m: 0.3,
            inside_subject_s: 0.5,
            left_behind_m: 10.0,
            tilt_deg: 10.0,
            tilt_s: 1.5,
            long_way_deg: 200.0,
            long_way_s: 3.0,
            flicker_s: 0.6,
            flicker_shots: 3.0,
            ignored_input_s: 0.75,
            shake_px: 4.0,
            shake_s: 5.0,
            precision_px: 0.5,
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

    fn fields(&mut self) -> [(&'static str, &mut f64); 29] {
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
            ("boom_snap_m", &mut self.boom_snap_m),
            ("boom_snap_percent", &mut self.boom_snap_percent),
            ("black_screen_s", &mut self.black_screen_s),
            ("inside_subject_m", &mut self.inside_subject_m),
            ("inside_subject_s", &mut self.inside_subject_s),
            ("left_behind_m", &mut self.left_behind_m),
            ("tilt_deg", &mut self.tilt_deg),
            ("tilt_s", &mut self.tilt_s),
            ("long_way_deg", &mut self.long_way_deg),
            ("long_way_s", &mut self.long_way_s),
            ("flicker_s", &mut self.flicker_s),
            ("flicker_shots", &mut self.flicker_shots),
            ("ignored_input_s", &mut self.ignored_input_s),
            ("shake_px", &mut self.shake_px),
            ("shake_s", &mut self.shake_s),
            ("precision_px", &mut self.precision_px),
        ]
    }
}

fn check_limit(name: &str, value: f64) -> Result<(), LimitError> {
    if value.is_finite() && value >= 0.0 {
        return Ok(());
    }
    Err(LimitError(format!("the limit `{name}` is {value}; give a finite number, 0 or more")))
}
