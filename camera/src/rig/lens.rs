//! A rig's lens settings, and how they adapt to the screen's aspect ratio.

use glam::DVec2;
use serde::Deserialize;

use crate::lens::{Lens, MAX_VFOV_DEG, MIN_ASPECT, MIN_VFOV_DEG, fov_deg, slope};
use crate::stages::check::{AMOUNT, ANGLE, POSITIVE, Settings, numbers};
use crate::stages::{Invalid, Shot};

/// A camera's `lens` table. Give its size with one of `vfov_deg`, `hfov_deg`, `focal_length_mm` or
/// `ortho_height`; the default is 60° vertical. A wider screen always shows more at the sides
/// (Hor+).
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct LensSettings {
    /// The vertical field of view. Too narrow feels cramped and magnifies every turn; too wide
    /// stretches the edges and shrinks the subject.
    pub vfov_deg: Option<f64>,
    /// The horizontal field of view on a screen whose aspect ratio is `hfov_aspect`. Too narrow is
    /// tunnel vision; too wide is a fisheye.
    pub hfov_deg: Option<f64>,
    /// The aspect ratio (width ÷ height) at which `hfov_deg` is measured.
    pub hfov_aspect: f64,
    /// The focal length, on a sensor `sensor_height_mm` high. Too short distorts faces; too long
    /// flattens depth.
    pub focal_length_mm: Option<f64>,
    /// The sensor's height: 24 is full frame. A smaller sensor narrows the view.
    pub sensor_height_mm: f64,
    /// The view's height in metres, for an orthographic lens. Too low hides what is coming; too
    /// high makes characters tiny.
    pub ortho_height: Option<f64>,
    /// On a screen narrower than this, the view keeps its width and shows more above and below. The
    /// default is 1 for a lens given by `hfov_deg`, and otherwise 8:9, which is half of a 16:9
    /// screen. Too low crops the sides in portrait; too high makes a tall screen a fisheye.
    pub min_aspect: Option<f64>,
    /// Black bars crop a narrower screen to this aspect ratio. 2.39 is a cinema's; much higher
    /// leaves a slit.
    pub letterbox: Option<f64>,
    /// The largest fraction of the screen's height that the bars may cover. Too low loses the
    /// cinema look; too high leaves a narrow pane almost black.
    pub max_bars: f64,
    /// The distance to the near clip plane. Too low wastes depth precision; too high cuts into
    /// nearby things, and needs more room beside walls.
    pub near: f64,
    /// The distance to the far clip plane. Too low and distant scenery pops in; too high draws more
    /// than can be seen.
    pub far: f64,
    /// Lens shift, which moves the image without rotating the camera: 1 is half its width or
    /// height. Large values look skewed.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
    pub shift: DVec2,
    /// Rolls the top of the camera to the left. A few degrees feel uneasy; many look like a
    /// mistake.
    pub roll_deg: f64,
    /// The distance that is in focus, if there is an `f_stop`. Too near or too far blurs the
    /// subject.
    pub focus_distance: f64,
    /// The f-number; with none, everything is sharp. Too low looks like a miniature; too high shows
    /// no depth of field.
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

impl Settings for LensSettings {
    numbers!(vfov_deg, hfov_deg: MIN_VFOV_DEG..=MAX_VFOV_DEG; focal_length_mm, sensor_height_mm: 1.0..=10_000.0;
        hfov_aspect, min_aspect, letterbox, f_stop: 0.1..=*AMOUNT.end(); ortho_height, near, focus_distance: POSITIVE;
        max_bars: 0.0..=0.9; far: 0.0..=1e12; shift: -10.0..=10.0; roll_deg: ANGLE);

    fn check(&self) -> Result<(), Invalid> {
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
}

impl LensSettings {
    pub(crate) fn base_lens(&self) -> BaseLens {
        let vfov_deg = (self.vfov_deg)
            .or(self.hfov_deg.map(|hfov_deg| fov_deg(slope(hfov_deg) / self.hfov_aspect)))
            .or(self.focal_length_mm.map(|length| fov_deg(self.sensor_height_mm / 2.0 / length)));
        let plain = (self.ortho_height.map(Lens::orthographic))
            .or(vfov_deg.map(Lens::perspective))
            .unwrap_or_default();
        let focal_length = || self.sensor_height_mm / 2e3 / plain.slope();
        let f_stop = self.f_stop.filter(|_| !plain.is_orthographic());
        let &Self { near, far, shift, focus_distance, .. } = self;
        let aperture = f_stop.map_or(0.0, |f_stop| focal_length() / f_stop);
        let letterbox = self.letterbox.unwrap_or(0.0);
        // Bars widen the view on a 16:9 screen too, and a narrow one must show half of that.
        let between_bars = (16.0 / 9.0 / letterbox).clamp(1.0 - self.max_bars, 1.0);
        let half_width = MIN_ASPECT / between_bars;
        let default_min_aspect = half_width.max(f64::from(self.hfov_deg.is_some()));
        BaseLens {
            lens: Lens { near, far, shift, focus_distance, aperture, ..plain },
            min_aspect: self.min_aspect.unwrap_or(default_min_aspect),
            letterbox,
            max_bars: self.max_bars,
        }
    }
}

/// The part of a camera's lens that can be computed before the screen's shape is known.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BaseLens {
    pub(crate) lens: Lens,
    min_aspect: f64,
    letterbox: f64,
    max_bars: f64,
}

impl BaseLens {
    /// Adapts a shot that has this lens to the aspect ratio and to the player's field of view
    /// setting.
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
