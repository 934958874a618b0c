//! The circuit: its layout file, the road built from that, and track-space coordinates.
//!
//! In track space, `along_m` is the distance along the road, which keeps growing from lap to lap,
//! and `across_m` is the distance to the right of the centre line.

mod loft;
mod road;
mod rock;
mod terrain;

use glam::{DQuat, DVec2, DVec3, FloatExt};
use serde::Deserialize;
use sightline_camera::file;
use sightline_camera::math::{Angles, wrap_deg};
use sightline_sim::level::Level;

/// The distances from the centre line to the edge of the asphalt, and to the barrier.
pub(super) const ROAD_HALF_WIDTH_M: f64 = 7.0;
pub(super) const BARRIER_OFFSET_M: f64 = 9.5;
/// Half the length and width of a boost pad.
pub(super) const PAD_HALF_SIZE_M: DVec2 = DVec2::new(4.0, 1.6);
/// The approximate spacing of cross-sections. The road is straight between them.
const STEP_M: f64 = 2.0;
/// The racing line's greatest offset from the centre line.
const MAX_LINE_OFFSET_M: f64 = 4.4;
/// The length of the ramp's back slope.
const RAMP_BACK_M: f64 = 6.0;

/// The contents of `assets/levels/canyon.toml`.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Layout {
    points: Vec<DVec3>,
    bank: Bank,
    tunnel: [f64; 2],
    jump: Jump,
    pub(super) pads: Vec<DVec2>,
    posts: Vec<DVec3>,
    pub(super) lake: Lake,
    mesas: Vec<Mesa>,
    arches: Vec<f64>,
    pub(super) balloons: Vec<DVec3>,
}

#[derive(Clone, Copy, Deserialize)]
struct Bank {
    deg: f64,
    radius: f64,
}

#[derive(Clone, Copy, Deserialize)]
struct Jump {
    lip: f64,
    length: f64,
    height: f64,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Lake {
    pub(super) at: DVec2,
    pub(super) radius: f64,
    pub(super) level: f64,
}

#[derive(Clone, Copy, Deserialize)]
struct Mesa {
    at: DVec2,
    radius: f64,
    height: f64,
}

/// A cross-section of the road.
#[derive(Clone, Copy, Default)]
pub(super) struct CrossSection {
    pub(super) center: DVec3,
    /// Faces along the road and includes the banking, but not the ramp's slope.
    pub(super) rotation: DQuat,
    /// The reciprocal of the bend's radius. Positive is left.
    pub(super) curvature: f64,
    /// The racing line's offset to the right of the centre line.
    pub(super) line_offset_m: f64,
    pub(super) line_curvature: f64,
    /// The height of the terrain under the road.
    ground_y: f64,
}

impl CrossSection {
    pub(super) fn point(&self, across_m: f64, up_m: f64) -> DVec3 {
        self.center + self.rotation * DVec3::new(across_m, up_m, 0.0)
    }

    pub(super) fn forward(&self) -> DVec3 {
        self.rotation * DVec3::NEG_Z
    }
}

#[derive(Clone)]
pub(crate) struct Circuit {
    pub(super) layout: Layout,
    pub(super) lap_m: f64,
    sections: Vec<CrossSection>,
}

impl Circuit {
    /// # Panics
    /// If the built-in layout does not parse. Any run of the game would catch that.
    pub(crate) fn canyon() -> Self {
        let layout: Layout = file::from_toml(sightline_assets::CANYON)
            .unwrap_or_else(|why| panic!("the built-in circuit: {why}"));
        let (centers, lap_m) = sample_spline(&layout.points);
        let curvatures = curvatures(&centers);
        let [banked, near, far] =
            [9, 4, 18].map(|radius| blurred(&blurred(&curvatures, radius), radius));

        let count = centers.len();
        let section = |index: usize| {
            let ahead = centers[(index + 1) % count] - centers[(index + count - 1) % count];
            let bank_deg = layout.bank.deg * (1.5 * banked[index] * layout.bank.radius).tanh();
            let ramp_m = layout.jump.height_at(lap_m * index as f64 / count as f64);
            CrossSection {
                center: centers[index] + DVec3::Y * ramp_m,
                rotation: Angles::toward(ahead).rolled(bank_deg),
                curvature: curvatures[index],
                // A difference of two blurs of the curvature puts the racing line on the inside at
                // the apex, and on the outside at the entry and exit.
                line_offset_m: -MAX_LINE_OFFSET_M
                    * (130.0 * (near[index] - 0.75 * far[index])).tanh(),
                line_curvature: 0.0,
                ground_y: centers[index].y
                    - BARRIER_OFFSET_M * bank_deg.to_radians().sin().abs()
                    - 0.7,
            }
        };
        let mut sections: Vec<CrossSection> = (0..count).map(section).collect();
        let line: Vec<DVec3> = sections.iter().map(|it| it.point(it.line_offset_m, 0.0)).collect();
        for (section, curvature) in sections.iter_mut().zip(blurred(&self::curvatures(&line), 4)) {
            section.line_curvature = curvature;
        }
        Self { layout, lap_m, sections }
    }

    /// The road, terrain and rocks: everything that a car or a camera can collide with.
    pub(crate) fn level(&self) -> Level {
        let mut level = Level::default();
        road::build(self, &mut level);
        terrain::build(self, &mut level);
        rock::build(self, &mut level);
        level
    }

    pub(super) fn section_at(&self, along_m: f64) -> CrossSection {
        let count = self.sections.len();
        let index = (along_m / self.lap_m).rem_euclid(1.0) * count as f64;
        let [from, to] = [0, 1].map(|next| &self.sections[(index as usize + next) % count]);
        let fraction = index.fract();
        CrossSection {
            center: from.center.lerp(to.center, fraction),
            rotation: from.rotation.lerp(to.rotation, fraction),
            line_offset_m: from.line_offset_m.lerp(to.line_offset_m, fraction),
            ground_y: from.ground_y.lerp(to.ground_y, fraction),
            ..*from
        }
    }

    /// The racing line's curvature. It does not interpolate, because AI drivers call it many times
    /// a tick.
    pub(super) fn line_curvature(&self, along_m: f64) -> f64 {
        let count = self.sections.len();
        self.sections[((along_m / self.lap_m).rem_euclid(1.0) * count as f64) as usize % count]
            .line_curvature
    }

    /// Converts `point` to track space, as `(along_m, across_m)`, by refining a recent `along_m`
    /// twice.
    pub(super) fn locate(&self, point: DVec3, mut along_m: f64) -> (f64, f64) {
        let mut across_m = 0.0;
        for _ in 0..2 {
            let section = self.section_at(along_m);
            let local = section.rotation.conjugate() * (point - section.center);
            along_m -= local.z;
            across_m = local.x;
        }
        (along_m, across_m)
    }

    pub(super) fn is_in_tunnel(&self, along_m: f64) -> bool {
        (self.layout.tunnel[0]..self.layout.tunnel[1]).contains(&along_m.rem_euclid(self.lap_m))
    }

    pub(super) fn is_on_pad(&self, along_m: f64, across_m: f64) -> bool {
        let position = DVec2::new(along_m.rem_euclid(self.lap_m), across_m);
        self.layout
            .pads
            .iter()
            .any(|pad| (position - pad).abs().cmplt(PAD_HALF_SIZE_M + DVec2::Y * 0.6).all())
    }

    /// Distances along the lap, evenly spaced about `apart_m` apart.
    pub(super) fn evenly_spaced(&self, apart_m: f64) -> impl Iterator<Item = f64> + Clone + use<> {
        let count = (self.lap_m / apart_m).round();
        let lap_m = self.lap_m;
        (0..count as u32).map(move |index| lap_m * f64::from(index) / count)
    }

    /// The positions of the trackside cameras.
    pub(super) fn posts(&self) -> impl Iterator<Item = DVec3> {
        self.layout.posts.iter().map(|post| self.section_at(post.x).point(post.y, post.z))
    }

    fn step_m(&self) -> f64 {
        self.lap_m / self.sections.len() as f64
    }
}

impl Jump {
    fn height_at(&self, along_m: f64) -> f64 {
        let past_m = along_m - self.lip;
        let rising = (1.0 + past_m / self.length).max(0.0);
        let falling = 1.0 - past_m / RAMP_BACK_M;
        self.height * if past_m <= 0.0 { rising * rising } else { falling.max(0.0) }
    }
}

/// Samples the closed cubic B-spline of `points` at equal arc lengths, and returns its length too.
/// Unlike a Catmull-Rom spline, it has continuous curvature, so the steering needs no sudden
/// changes.
fn sample_spline(points: &[DVec3]) -> (Vec<DVec3>, f64) {
    const CHORDS: usize = 200;
    let spline_point = |chord: usize| {
        let t = (chord % CHORDS) as f64 / CHORDS as f64;
        let count = points.len();
        let [a, b, c, d] = [0, 1, 2, 3].map(|n| points[(chord / CHORDS + count + n - 1) % count]);
        let inner = |t: f64| 3.0 * t * t * t - 6.0 * t * t + 4.0;
        (a * (1.0 - t).powi(3) + b * inner(t) + c * inner(1.0 - t) + d * t.powi(3)) / 6.0
    };
    let mut samples = vec![(spline_point(0), 0.0)];
    for chord in 1..=points.len() * CHORDS {
        let point = spline_point(chord);
        let (last, along_m) = samples[chord - 1];
        samples.push((point, along_m + point.distance(last)));
    }
    let lap_m = samples[samples.len() - 1].1;
    let count = (lap_m / STEP_M).round();
    let center = |index: u32| {
        let along_m = lap_m * f64::from(index) / count;
        let next = samples.partition_point(|sample| sample.1 <= along_m);
        let from = samples[next - 1];
        let to = samples[next];
        from.0.lerp(to.0, (along_m - from.1) / (to.1 - from.1))
    };
    ((0..count as u32).map(center).collect(), lap_m)
}

/// The curvature of a closed line at each of its points, seen from above.
fn curvatures(line: &[DVec3]) -> Vec<f64> {
    let count = line.len();
    let curvature_at = |index: usize| {
        let [from, to] =
            [count - 1, 0].map(|n| line[(index + n + 1) % count] - line[(index + n) % count]);
        let turn_deg = wrap_deg(Angles::toward(to).yaw_deg - Angles::toward(from).yaw_deg);
        turn_deg.to_radians() / to.length()
    };
    (0..count).map(curvature_at).collect()
}

/// A circular box blur: each value becomes the mean of those within `radius` of it.
fn blurred(ring: &[f64], radius: usize) -> Vec<f64> {
    let count = ring.len();
    let width = 2 * radius + 1;
    let sum = |index| (0..width).map(|n| ring[(index + count + n - radius) % count]).sum::<f64>();
    (0..count).map(|index: usize| sum(index) / width as f64).collect()
}
