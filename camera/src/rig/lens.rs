//! A lens as a rig describes it, for a screen of any shape.

use glam::DVec2;
use serde::Deserialize;

use crate::lens::{Lens, NARROWEST_DEG, WIDEST_DEG, fov_deg, slope};
use crate::stages::check::{AMOUNT, ANGLE, POSITIVE, in_range};
use crate::stages::{Invalid, Shot};

/// A camera's `lens` table. Give its width one way: `vfov_deg`, `hfov_deg`, `focal_length_mm` or
/// `ortho_height`. With none it is 60° vertical. A wider screen always shows more at the sides.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct LensSettings {
    /// The vertical field of view.
    pub vfov_deg: Option<f64>,
    /// The horizontal field of view, on a screen of the shape `hfov_aspect`.
    pub hfov_deg: Option<f64>,
    /// The width ÷ height for which `hfov_deg` is given.
    pub hfov_aspect: f64,
    /// The focal length, on a sensor `sensor_height_mm` high.
    pub focal_length_mm: Option<f64>,
    /// The sensor's height: 24 is full frame.
    pub sensor_height_mm: f64,
    /// The picture's height in metres, for an orthographic lens.
    pub ortho_height: Option<f64>,
    /// On a narrower screen than this, the picture keeps its width and shows more above and below.
    /// It is 1 for a lens given by `hfov_deg`, and otherwise there is none.
    pub min_aspect: Option<f64>,
    /// Black bars crop a narrower screen to this width ÷ height.
    pub letterbox: Option<f64>,
    /// The most of the picture's height that the bars may cover, as in a narrow pane.
    pub max_bars: f64,
    /// The nearest distance drawn.
    pub near: f64,
    /// The furthest distance drawn.
    pub far: f64,
    /// Slides the picture without turning the camera: 1 is half its width or height.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
    pub shift: DVec2,
    /// Leans the top of the camera to the left.
    pub roll_deg: f64,
    /// The distance that is sharp.
    pub focus_distance: f64,
    /// The f-number. With none, everything is sharp.
    pub f_stop: Option<f64>,
}

impl Default for LensSettings {
    fn default() -> Self {
        let Lens { near, far, shift, focus_distance, .. } = Lens::default();
        Self {
            vfov_deg: None,
            hfov_deg: None,
            hfov_aspect: 16.0 / 9.0,
            focal_length_mm: None,
            sensor_height_mm: 24.0,
            ortho_height: None,
            min_aspect: None,
            letterbox: None,
            max_bars: 0.9,
            near,
            far,
            shift,
            roll_deg: 0.0,
            focus_distance,
            f_stop: None,
        }
    }
}

impl LensSettings {
    pub(super) fn check(&self) -> Result<(), Invalid> {
        in_range!(self, vfov_deg, hfov_deg: NARROWEST_DEG..=WIDEST_DEG; focal_length_mm, sensor_height_mm: 1.0..=10_000.0;
            hfov_aspect, min_aspect, letterbox, f_stop: 0.1..=*AMOUNT.end(); ortho_height, near, focus_distance: POSITIVE;
            max_bars: 0.0..=0.9; far: 0.0..=1e12; shift: -10.0..=10.0; roll_deg: ANGLE);
        let widths = [
            ("vfov_deg", self.vfov_deg),
            ("hfov_deg", self.hfov_deg),
            ("focal_length_mm", self.focal_length_mm),
            ("ortho_height", self.ortho_height),
        ];
        let mut given = widths.into_iter().filter(|(_, value)| value.is_some());
        if let (Some((first, _)), Some((second, _))) = (given.next(), given.next()) {
            return Invalid::unless(
                false,
                second,
                &format!("cannot be given as well as `{first}`"),
            );
        }
        Invalid::unless(self.near < self.far, "far", "must be more than `near`")
    }

    pub(crate) fn base_lens(&self) -> BaseLens {
        let vfov_deg = (self.vfov_deg)
            .or(self.hfov_deg.map(|hfov_deg| fov_deg(slope(hfov_deg) / self.hfov_aspect)))
            .or(self.focal_length_mm.map(|length| fov_deg(self.sensor_height_mm / 2.0 / length)));
        let plain = (self.ortho_height.map(Lens::orthographic))
            .or(vfov_deg.map(Lens::perspective))
            .unwrap_or_default();
        let focal_length = self.sensor_height_mm / 2e3 / plain.slope();
        let f_stop = self.f_stop.filter(|_| !plain.is_orthographic());
        let &Self { near, far, shift, focus_distance, .. } = self;
        let aperture = f_stop.map_or(0.0, |f_stop| focal_length / f_stop);
        BaseLens {
            lens: Lens { near, far, shift, focus_distance, aperture, ..plain },
            min_aspect: self.min_aspect.unwrap_or(f64::from(self.hfov_deg.is_some())),
            letterbox: self.letterbox.unwrap_or(0.0),
            max_bars: self.max_bars,
        }
    }
}

/// A camera's lens, worked out as far as it can be before the screen is known.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BaseLens {
    pub(crate) lens: Lens,
    min_aspect: f64,
    letterbox: f64,
    max_bars: f64,
}

impl BaseLens {
    /// Suits a shot that has this lens to its screen and its player.
    #[inline]
    pub(crate) fn fit_to_screen(&self, shot: &mut Shot, aspect: f64, fov_offset_deg: f64) {
        if fov_offset_deg != 0.0 || aspect < self.min_aspect || aspect < self.letterbox {
            self.adjust(shot, aspect, fov_offset_deg);
        }
    }

    #[inline(never)]
    fn adjust(&self, shot: &mut Shot, aspect: f64, fov_offset_deg: f64) {
        shot.lens.widen(fov_offset_deg);
        if aspect < self.min_aspect || aspect < self.letterbox {
            shot.display.letterbox = (1.0 - aspect / self.letterbox).clamp(0.0, self.max_bars);
            let between_bars = (1.0 - shot.display.letterbox).recip();
            shot.lens = shot.lens.scaled(between_bars.max(self.min_aspect / aspect));
        }
    }
}
