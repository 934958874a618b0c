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
}

/// Totals over the lines read so far.
#[derive(Debug, Default)]
pub(super) struct Survey {
    lines: u64,
    /// Lines that have both lenses, are not blending, and keep the first line's `ortho_height`.
    lines_with_fixed_lens_pair: u64,
    first_ortho_height: Option<f64>,
    has_blending: bool,
    has_long_rotation: bool,
    max_vfov_deg: f64,
}

impl Survey {
    pub(super) fn add(&mut self, line: &TraceLine, details: LineDetails) {
        let lens = &line.lens;
        let first_height = *self.first_ortho_height.get_or_insert(lens.ortho_height);
        let has_both = lens.vfov_deg > 0.0 && lens.ortho_height > 0.0;
        self.lines += 1;
        self.lines_with_fixed_lens_pair +=
            u64::from(has_both && !line.blending && lens.ortho_height == first_height);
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
        if self.always_has_both_lenses() && !self.has_blending {
            return Err("every line has both `vfov_deg` and `ortho_height`, so the projection is \
                        unknown; write only the one that the camera uses. If the lens really is a \
                        blend of the two, also write `blending`");
        }
        Ok(())
    }

    /// What is probably a mistake, but may be meant.
    pub(super) fn warnings(&self) -> impl Iterator<Item = &'static str> {
        let is_fov_tiny = self.max_vfov_deg > 0.0 && self.max_vfov_deg <= MAX_FOV_RADIANS;
        [
            self.always_has_both_lenses().then_some(
                "every line has both `vfov_deg` and `ortho_height`, and is read as a blend of the \
                 two; if the camera uses only one, write only that one",
            ),
            (is_fov_tiny && self.lines_with_fixed_lens_pair == 0).then_some(
                "the field of view is never over 3.2°; if it is in radians, convert it to degrees",
            ),
            self.has_long_rotation.then_some(
                "a `rotation` is not of unit length, and was normalized; it must be a quaternion \
                 (x, y, z, w), not an axis and an angle",
            ),
        ]
        .into_iter()
        .flatten()
    }

    fn always_has_both_lenses(&self) -> bool {
        self.lines > 0 && self.lines_with_fixed_lens_pair == self.lines
    }
}
