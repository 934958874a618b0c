//! The circuit: its plan, the road that is laid from that, and where things are on it.
//!
//! A place is `along_m` the lap, counted on through every lap, and `across_m` right of the middle.

mod land;
mod road;
mod rock;
mod skin;

use glam::{DQuat, DVec2, DVec3, FloatExt};
use serde::Deserialize;
use sightline_camera::file;
use sightline_camera::math::{Angles, wrap_deg};
use sightline_sim::level::Level;

/// From the middle to the edge of the asphalt, and to the barrier.
pub(super) const EDGE_M: f64 = 7.0;
pub(super) const BARRIER_M: f64 = 9.5;
/// Half the length and width of a boost pad.
pub(super) const PAD_M: DVec2 = DVec2::new(4.0, 1.6);
/// The road is straight between stations about this far apart.
const STEP_M: f64 = 2.0;
/// How far the racing line strays from the middle.
const LINE_M: f64 = 4.4;
/// The back of the ramp is this long.
const DROP_M: f64 = 6.0;

/// What `assets/levels/canyon.toml` says.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Plan {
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

/// A section across the road.
#[derive(Clone, Copy, Default)]
pub(super) struct Station {
    pub(super) center: DVec3,
    /// Along the road, and banked with it. It takes no notice of the ramp.
    pub(super) rotation: DQuat,
    /// One over the bend's radius; positive is left.
    pub(super) bend: f64,
    /// Where the racing line is, and how it bends.
    pub(super) line_m: f64,
    pub(super) line_bend: f64,
    /// The height of the land under it.
    floor_y: f64,
}

impl Station {
    pub(super) fn point(&self, across_m: f64, up_m: f64) -> DVec3 {
        self.center + self.rotation * DVec3::new(across_m, up_m, 0.0)
    }

    pub(super) fn forward(&self) -> DVec3 {
        self.rotation * DVec3::NEG_Z
    }
}

#[derive(Clone)]
pub(crate) struct Circuit {
    pub(super) plan: Plan,
    pub(super) lap_m: f64,
    stations: Vec<Station>,
}

impl Circuit {
    /// # Panics
    /// If the built-in plan cannot be read, which any run of the game would show.
    pub(crate) fn canyon() -> Self {
        let plan: Plan = file::from_toml(sightline_assets::CANYON)
            .unwrap_or_else(|why| panic!("the built-in circuit: {why}"));
        let (centers, lap_m) = survey(&plan.points);
        let bends = bends(&centers);
        let [banked, near, far] = [9, 4, 18].map(|reach| blurred(&blurred(&bends, reach), reach));

        let count = centers.len();
        let station = |index: usize| {
            let ahead = centers[(index + 1) % count] - centers[(index + count - 1) % count];
            let bank_deg = plan.bank.deg * (1.5 * banked[index] * plan.bank.radius).tanh();
            let ramp_m = plan.jump.height_at(lap_m * index as f64 / count as f64);
            Station {
                center: centers[index] + DVec3::Y * ramp_m,
                rotation: Angles::toward(ahead).rolled(bank_deg),
                bend: bends[index],
                // Toward the inside where the road bends more than it does round about, and so toward
                // the outside before and after.
                line_m: -LINE_M * (130.0 * (near[index] - 0.75 * far[index])).tanh(),
                line_bend: 0.0,
                floor_y: centers[index].y - BARRIER_M * bank_deg.to_radians().sin().abs() - 0.7,
            }
        };
        let mut stations: Vec<Station> = (0..count).map(station).collect();
        let line: Vec<DVec3> = stations.iter().map(|it| it.point(it.line_m, 0.0)).collect();
        for (station, bend) in stations.iter_mut().zip(blurred(&self::bends(&line), 4)) {
            station.line_bend = bend;
        }
        Self { plan, lap_m, stations }
    }

    /// The road, the land and the rock: all that a car or a camera can meet.
    pub(crate) fn level(&self) -> Level {
        let mut level = Level::default();
        road::lay(self, &mut level);
        land::raise(self, &mut level);
        rock::carve(self, &mut level);
        level
    }

    pub(super) fn at(&self, along_m: f64) -> Station {
        let count = self.stations.len();
        let place = (along_m / self.lap_m).rem_euclid(1.0) * count as f64;
        let [from, to] = [0, 1].map(|next| &self.stations[(place as usize + next) % count]);
        let part = place.fract();
        Station {
            center: from.center.lerp(to.center, part),
            rotation: from.rotation.lerp(to.rotation, part),
            line_m: from.line_m.lerp(to.line_m, part),
            floor_y: from.floor_y.lerp(to.floor_y, part),
            ..*from
        }
    }

    /// How the racing line bends there. Drivers ask this many times a tick.
    pub(super) fn line_bend(&self, along_m: f64) -> f64 {
        let count = self.stations.len();
        self.stations[((along_m / self.lap_m).rem_euclid(1.0) * count as f64) as usize % count]
            .line_bend
    }

    /// How far along and across `point` is, given that it was lately about `along_m` along.
    pub(super) fn locate(&self, point: DVec3, along_m: f64) -> (f64, f64) {
        (0..2).fold((along_m, 0.0), |(along_m, _), _| {
            let station = self.at(along_m);
            let local = station.rotation.conjugate() * (point - station.center);
            (along_m - local.z, local.x)
        })
    }

    pub(super) fn is_in_tunnel(&self, along_m: f64) -> bool {
        (self.plan.tunnel[0]..self.plan.tunnel[1]).contains(&along_m.rem_euclid(self.lap_m))
    }

    pub(super) fn is_on_pad(&self, along_m: f64, across_m: f64) -> bool {
        let at = DVec2::new(along_m.rem_euclid(self.lap_m), across_m);
        self.plan.pads.iter().any(|pad| (at - pad).abs().cmplt(PAD_M + DVec2::Y * 0.6).all())
    }

    /// Places round the lap, evenly and about `apart_m` apart.
    pub(super) fn every(&self, apart_m: f64) -> impl Iterator<Item = f64> + Clone + use<> {
        let (count, lap_m) = ((self.lap_m / apart_m).round(), self.lap_m);
        (0..count as u32).map(move |index| lap_m * f64::from(index) / count)
    }

    /// Where the replay's cameras stand.
    pub(super) fn posts(&self) -> impl Iterator<Item = DVec3> {
        self.plan.posts.iter().map(|post| self.at(post.x).point(post.y, post.z))
    }

    fn step_m(&self) -> f64 {
        self.lap_m / self.stations.len() as f64
    }
}

impl Jump {
    fn height_at(&self, along_m: f64) -> f64 {
        let past_m = along_m - self.lip;
        let (rising, falling) = ((1.0 + past_m / self.length).max(0.0), 1.0 - past_m / DROP_M);
        self.height * if past_m <= 0.0 { rising * rising } else { falling.max(0.0) }
    }
}

/// Even steps round the closed B-spline of `points`, and its length. Unlike a spline that passes
/// through its points, its curvature has no jumps for the steering to meet.
fn survey(points: &[DVec3]) -> (Vec<DVec3>, f64) {
    const CHORDS: usize = 200;
    let at = |chord: usize| {
        let (t, count) = ((chord % CHORDS) as f64 / CHORDS as f64, points.len());
        let [a, b, c, d] = [0, 1, 2, 3].map(|n| points[(chord / CHORDS + count + n - 1) % count]);
        let inner = |t: f64| 3.0 * t * t * t - 6.0 * t * t + 4.0;
        (a * (1.0 - t).powi(3) + b * inner(t) + c * inner(1.0 - t) + d * t.powi(3)) / 6.0
    };
    let mut marks = vec![(at(0), 0.0)];
    for chord in 1..=points.len() * CHORDS {
        let (point, (last, along_m)) = (at(chord), marks[chord - 1]);
        marks.push((point, along_m + point.distance(last)));
    }
    let lap_m = marks[marks.len() - 1].1;
    let count = (lap_m / STEP_M).round();
    let center = |index: u32| {
        let along_m = lap_m * f64::from(index) / count;
        let next = marks.partition_point(|mark| mark.1 <= along_m);
        let (from, to) = (marks[next - 1], marks[next]);
        from.0.lerp(to.0, (along_m - from.1) / (to.1 - from.1))
    };
    ((0..count as u32).map(center).collect(), lap_m)
}

/// How a closed line bends at each of its points, seen from above.
fn bends(line: &[DVec3]) -> Vec<f64> {
    let count = line.len();
    let bend = |index: usize| {
        let [from, to] =
            [count - 1, 0].map(|n| line[(index + n + 1) % count] - line[(index + n) % count]);
        let turn_deg = wrap_deg(Angles::toward(to).yaw_deg - Angles::toward(from).yaw_deg);
        turn_deg.to_radians() / to.length()
    };
    (0..count).map(bend).collect()
}

/// Each value of a ring as the mean of those within `reach` of it.
fn blurred(ring: &[f64], reach: usize) -> Vec<f64> {
    let (count, width) = (ring.len(), 2 * reach + 1);
    let sum = |index| (0..width).map(|n| ring[(index + count + n - reach) % count]).sum::<f64>();
    (0..count).map(|index: usize| sum(index) / width as f64).collect()
}
