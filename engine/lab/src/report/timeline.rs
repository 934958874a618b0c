//! One view's lines, downsampled in constant memory.
//!
//! Method: min/max decimation. Frames are grouped in slices that keep the extremes of each measure,
//! so a one-frame spike still shows. When the slices are full, pairs of them are merged.

use glam::{DVec2, DVec3};
use sightline_camera::trace::TraceLine;

/// At this many slices, pairs are merged. Half as many is still one slice for each pixel.
const MAX_SLICES: usize = 2048;
const MAX_CAMERAS: usize = 256;
pub(super) const SUBJECTS: usize = 3;

/// Something that is plotted against time.
#[derive(Clone, Copy)]
pub(super) enum Measure {
    Distance,
    ScreenX,
    ScreenY,
    FieldOfView,
    OrthoHeight,
    Acceleration,
    TurnRate,
}

const MEASURES: usize = Measure::TurnRate as usize + 1;

/// Consecutive frames: the pose of the first, and the extremes of each measure over all of them.
#[derive(Clone, Copy)]
pub(super) struct Slice {
    pub(super) t: f64,
    pub(super) position: DVec3,
    pub(super) forward: DVec3,
    pub(super) subjects: [Option<DVec3>; SUBJECTS],
    pub(super) camera: usize,
    pub(super) blending: bool,
    pub(super) cut: bool,
    extremes: [Option<[f64; 2]>; MEASURES],
}

impl Slice {
    /// The least and the greatest value.
    pub(super) fn extremes(&self, measure: Measure) -> Option<[f64; 2]> {
        self.extremes[measure as usize]
    }

    fn extend(&mut self, later: &Slice) {
        if later.cut {
            // Paths break before a slice that has a cut, so it must take the pose from after the
            // cut.
            *self = Slice { t: self.t, extremes: self.extremes, ..*later };
        }
        self.blending |= later.blending;
        for (ours, theirs) in self.extremes.iter_mut().zip(later.extremes) {
            let both = ours.zip(theirs).map(|(a, b)| [a[0].min(b[0]), a[1].max(b[1])]);
            *ours = both.or(*ours).or(theirs);
        }
    }
}

#[derive(Default)]
pub(super) struct Timeline {
    pub(super) slices: Vec<Slice>,
    pub(super) cameras: Vec<String>,
    pub(super) end_t: f64,
    frames: u64,
    /// Each slice holds 2^`merges` frames.
    merges: u32,
    last: Option<Motion>,
}

#[derive(Clone, Copy)]
struct Motion {
    t: f64,
    position: DVec3,
    forward: DVec3,
    /// The velocity during the frame, and the time of the frame's midpoint.
    velocity: Option<(DVec3, f64)>,
}

impl Timeline {
    pub(super) fn add(&mut self, line: &TraceLine) {
        let slice = self.measure(line);
        self.end_t = line.t;
        match self.slices.last_mut() {
            Some(open) if !self.frames.is_multiple_of(1 << self.merges) => open.extend(&slice),
            _ => {
                if self.slices.len() == MAX_SLICES {
                    self.merge();
                }
                self.slices.push(slice);
            }
        }
        self.frames += 1;
    }

    fn merge(&mut self) {
        for index in 0..MAX_SLICES / 2 {
            let mut merged = self.slices[2 * index];
            let later = self.slices[2 * index + 1];
            merged.extend(&later);
            self.slices[index] = merged;
        }
        self.slices.truncate(MAX_SLICES / 2);
        self.merges += 1;
    }

    fn measure(&mut self, line: &TraceLine) -> Slice {
        let pose = line.steady_pose();
        let t = line.t;
        let position = pose.position;
        let forward = pose.forward();
        let last = self.last.filter(|last| !line.cut && t > last.t);
        let velocity =
            last.map(|last| ((position - last.position) / (t - last.t), t.midpoint(last.t)));
        self.last = Some(Motion { t, position, forward, velocity });

        let subject = line.subjects.first();
        let screen = subject.and_then(|subject| line.project(*subject));
        let screen = screen.map(|screen| screen.clamp(DVec2::splat(-1.5), DVec2::splat(1.5)));
        let velocities = velocity.zip(last.and_then(|last| last.velocity));
        let values: [Option<f64>; MEASURES] = [
            subject.map(|subject| subject.distance(position)),
            screen.map(|screen| screen.x),
            screen.map(|screen| screen.y),
            Some(line.lens.vfov_deg).filter(|vfov_deg| *vfov_deg > 0.0),
            Some(line.lens.ortho_height).filter(|height| *height > 0.0),
            velocities.map(|((is, is_t), (was, was_t))| is.distance(was) / (is_t - was_t)),
            last.map(|last| forward.distance(last.forward).min(2.0)).map(|chord| {
                2.0 * (chord / 2.0).asin().to_degrees() / last.map_or(1.0, |last| t - last.t)
            }),
        ];

        let known = self.cameras.iter().position(|camera| *camera == line.camera);
        if known.is_none() && self.cameras.len() < MAX_CAMERAS {
            self.cameras.push(line.camera.clone());
        }
        Slice {
            t,
            position,
            forward,
            subjects: std::array::from_fn(|index| line.subjects.get(index).copied()),
            camera: known.unwrap_or(self.cameras.len() - 1),
            blending: line.blending,
            cut: line.cut && self.frames > 0,
            extremes: values
                .map(|value| value.filter(|value| value.is_finite()).map(|value| [value; 2])),
        }
    }
}
