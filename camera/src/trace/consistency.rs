//! Finds mistakes in a trace that no single line shows, because each line alone is valid.

use super::TraceLine;

/// π. A field of view that never exceeds this was probably written in radians.
const MAX_FOV_RADIANS: f64 = std::f64::consts::PI;

/// What was written in a line, but is lost in its [`TraceLine`].
#[derive(Clone, Copy, Debug)]
pub(super) struct LineDetails {
    /// The line has a `blending` key, true or false.
    pub(super) has_blending: bool,
    /// `rotation` was far from unit length before it was normalized.
    pub(super) has_long_rotation: bool,
    /// `vfov_deg` and `hfov_deg` are both given, and disagree at the line's aspect ratio.
    pub(super) has_conflicting_fovs: bool,
}

/// Totals over the lines read so far.
#[derive(Debug, Default)]
pub(super) struct ConsistencyCheck {
    lines: u64,
    lines_not_blending: u64,
    /// Lines that have both lenses, are not blending, and keep the last line's `ortho_height`.
    lines_with_fixed_lens_pair: u64,
    last_ortho_height: Option<f64>,
    has_conflicting_fovs: bool,
    has_blending: bool,
    has_long_rotation: bool,
    max_vfov_deg: f64,
}

impl ConsistencyCheck {
    pub(super) fn add(&mut self, line: &TraceLine, details: LineDetails) {
        let lens = &line.lens;
        let last_height = self.last_ortho_height.replace(lens.ortho_height);
        let has_both = lens.vfov_deg > 0.0 && lens.ortho_height > 0.0;
        self.lines += 1;
        self.lines_not_blending += u64::from(!line.blending);
        self.has_conflicting_fovs |= details.has_conflicting_fovs;
        self.lines_with_fixed_lens_pair += u64::from(
            has_both && !line.blending && last_height.is_none_or(|it| it == lens.ortho_height),
        );
        self.has_blending |= details.has_blending;
        self.has_long_rotation |= details.has_long_rotation;
        self.max_vfov_deg = self.max_vfov_deg.max(lens.vfov_deg);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.lines == 0
    }

    /// Refuses a trace whose lens cannot be known.
    ///
    /// Unity, Unreal and Godot cameras keep both values whichever projection is in use, so a writer
    /// that logs every field gives both on every line. A writer that means a lens between the two
    /// says so by writing `blending`.
    pub(super) fn check(&self) -> Result<(), &'static str> {
        if self.mostly_has_both_lenses() && !self.has_blending {
            return Err(
                "most lines have both `vfov_deg` and `ortho_height`, so the projection is \
                        unknown; write only the one that the camera uses. If the lens really is a \
                        blend of the two, also write `blending`",
            );
        }
        Ok(())
    }

    /// What is probably a mistake, but may be meant.
    pub(super) fn warnings(&self) -> impl Iterator<Item = &'static str> {
        let is_fov_tiny = self.max_vfov_deg > 0.0 && self.max_vfov_deg <= MAX_FOV_RADIANS;
        [
            self.mostly_has_both_lenses().then_some(
                "most lines have both `vfov_deg` and `ortho_height`, and are read as a blend of the \
                 two; if the camera uses only one, write only that one",
            ),
            (is_fov_tiny && self.lines_with_fixed_lens_pair == 0).then_some(
                "the field of view is never over 3.2°; if it is in radians, convert it to degrees",
            ),
            self.has_conflicting_fovs.then_some(
                "`vfov_deg` and `hfov_deg` disagree at the trace's `aspect`, so `hfov_deg` is \
                 ignored; write only one of them, and the image's true `aspect`",
            ),
            self.has_long_rotation.then_some(
                "a `rotation` is not of unit length, and was normalized; it must be a quaternion \
                 (x, y, z, w), not an axis and an angle",
            ),
        ]
        .into_iter()
        .flatten()
    }

    fn mostly_has_both_lenses(&self) -> bool {
        2 * self.lines_with_fixed_lens_pair > self.lines_not_blending
    }
}
