//! What a player would notice on a course, as numbers. All are measured on the pose that is drawn.

use std::ops::AddAssign;

use glam::DVec3;
use sightline_camera::query::EmptyWorld;
use sightline_camera::{Layer, Rig, View, WorldQuery};

use super::host::{Sample, play};
use super::{Colliders, Course};

const FPS: f64 = 60.0;
/// The boom is measured to this height above the hero's feet.
const PIVOT_HEIGHT: f64 = 1.45;
/// The heights of the hero's head, chest and hips.
const BODY_HEIGHTS: [f64; 3] = [1.65, 1.3, 0.9];

/// The figures of one course, or the sum of several. They are taken at 60 Hz, except for the parting.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Figures {
    /// How many courses were run.
    pub courses: u32,
    /// The times that the camera closed on the hero by over 0.3 m and over 5% in one frame.
    pub snaps: u32,
    /// The times that it closed by over 1 m in 0.1 s.
    pub lurches: u32,
    /// The frames with the near plane in a wall.
    pub clipped_frames: u32,
    /// The frames that were flagged as a cut, or faded, after the first.
    pub cut_or_faded_frames: u32,
    /// The time for which the hero's head, chest and hips were all hidden.
    pub hidden_s: f64,
    /// The time for which the boom was under 0.9 m.
    pub short_boom_s: f64,
    /// For each course, the greatest distance between the cameras at 30 and 240 Hz.
    pub partings_m: Vec<f64>,
    boom_sum_m: f64,
    turned_frames: u32,
    /// The world queries of each frame.
    queries: Vec<u32>,
}

impl Figures {
    /// Plays `course` under `rig`, whose camera must follow the target `player`.
    pub fn measure(course: &Course, rig: &Rig, colliders: Colliders) -> Self {
        let world = course.world(colliders);
        Self {
            partings_m: vec![parting_m(course, rig, &world)],
            turned_frames: turned_frames(course, rig, &world),
            ..Self::of_samples(course, &play(course, rig, &world, FPS, 1.0))
        }
    }

    /// Judges the views that another engine drew on `course`: one for each frame at 60 Hz, from
    /// time 0. It measures no partings, turns or queries.
    pub fn of_views(course: &Course, views: impl IntoIterator<Item = View>) -> Self {
        let sample = |(frame, view): (u32, View)| {
            let (hero, _) = course.at(f64::from(frame) / FPS);
            Sample { view, feet: hero.position, queries: 0 }
        };
        Self::of_samples(course, &(0..).zip(views).map(sample).collect::<Vec<_>>())
    }

    fn of_samples(course: &Course, samples: &[Sample]) -> Self {
        // Solid boxes judge a mesh's run too, since they also find a camera that is deep in a wall.
        let solids = course.world(Colliders::Boxes);
        let frames = |is_counted: &dyn Fn(&Sample) -> bool| {
            samples.iter().skip(1).filter(|sample| is_counted(sample)).count() as u32
        };
        Self {
            courses: 1,
            snaps: closings(samples, 1, |closed, boom| closed > 0.3 && closed > 0.05 * boom),
            lurches: closings(samples, 6, |closed, _| closed > 1.0),
            clipped_frames: frames(&|sample| is_clipped(&sample.view, &solids)),
            cut_or_faded_frames: frames(&|sample| sample.view.cut || sample.view.fade > 0.0),
            hidden_s: f64::from(frames(&|sample| is_hidden(sample, &solids))) / FPS,
            short_boom_s: f64::from(frames(&|sample| boom(sample) < 0.9)) / FPS,
            boom_sum_m: samples.iter().map(boom).sum(),
            queries: samples.iter().map(|sample| sample.queries).collect(),
            ..Self::default()
        }
    }

    /// The mean distance from the camera to the hero.
    pub fn mean_boom_m(&self) -> f64 {
        self.boom_sum_m / self.frames()
    }

    /// The number of courses whose paths at 30 and 240 Hz part by over 0.3 m.
    pub fn parted_courses(&self) -> usize {
        self.partings_m.iter().filter(|parting| **parting > 0.3).count()
    }

    /// The fraction of frames in which walls turn the view by over 5°, with `assists` at 0.
    pub fn turned_fraction(&self) -> f64 {
        f64::from(self.turned_frames) / self.frames()
    }

    /// The world queries of a whole update, at a quantile from 0 to 1: 0.5 is the median.
    pub fn queries(&self, quantile: f64) -> u32 {
        let mut sorted = self.queries.clone();
        sorted.sort_unstable();
        let index = (quantile.clamp(0.0, 1.0) * (self.frames() - 1.0)).ceil() as usize;
        sorted.get(index).copied().unwrap_or(0)
    }

    /// The mean number of world queries in a whole update.
    pub fn mean_queries(&self) -> f64 {
        self.queries.iter().copied().map(f64::from).sum::<f64>() / self.frames()
    }

    fn frames(&self) -> f64 {
        self.queries.len().max(1) as f64
    }
}

impl AddAssign for Figures {
    fn add_assign(&mut self, other: Self) {
        self.courses += other.courses;
        self.snaps += other.snaps;
        self.lurches += other.lurches;
        self.clipped_frames += other.clipped_frames;
        self.cut_or_faded_frames += other.cut_or_faded_frames;
        self.hidden_s += other.hidden_s;
        self.short_boom_s += other.short_boom_s;
        self.partings_m.extend(other.partings_m);
        self.boom_sum_m += other.boom_sum_m;
        self.turned_frames += other.turned_frames;
        self.queries.extend(other.queries);
    }
}

fn pivot(sample: &Sample) -> DVec3 {
    sample.feet + DVec3::Y * PIVOT_HEIGHT
}

fn boom(sample: &Sample) -> f64 {
    sample.view.pose.position.distance(pivot(sample))
}

/// Counts the episodes in which the camera closes on the hero too far within `frames`.
///
/// The camera has closed by as much as the boom has shortened, but by no more than its own motion
/// accounts for: a hero who runs at the camera is not a snap.
fn closings(samples: &[Sample], frames: usize, is_too_far: impl Fn(f64, f64) -> bool) -> u32 {
    let mut episodes = 0;
    let mut was_too_far = false;
    for window in samples.windows(frames + 1) {
        let (before, after) = (&window[0], &window[frames]);
        let if_still = before.view.pose.position.distance(pivot(after));
        let too_far = is_too_far(boom(before).min(if_still) - boom(after), boom(before));
        episodes += u32::from(too_far && !was_too_far);
        was_too_far = too_far;
    }
    episodes
}

fn is_clipped(view: &View, solids: &dyn WorldQuery) -> bool {
    let [a, b, c, d] = view.near_corners();
    let eye = view.pose.position;
    let edges = [(a, b), (b, c), (c, d), (d, a), (a, c), (b, d), (eye, a), (eye, c)];
    edges.into_iter().any(|(from, to)| solids.ray(from, to, Layer::Sight).is_some())
}

fn is_hidden(sample: &Sample, solids: &dyn WorldQuery) -> bool {
    BODY_HEIGHTS.into_iter().all(|height| {
        let part = sample.feet + DVec3::Y * height;
        solids.ray(sample.view.pose.position, part, Layer::Sight).is_some()
    })
}

fn parting_m(course: &Course, rig: &Rig, world: &dyn WorldQuery) -> f64 {
    let [slow, fast] = [30.0, 240.0].map(|fps| play(course, rig, world, fps, 1.0));
    (slow.iter().zip(fast.iter().step_by(8)))
        .map(|(slow, fast)| slow.view.pose.position.distance(fast.view.pose.position))
        .fold(0.0, f64::max)
}

/// Compares the view among the walls with the view in an empty world.
fn turned_frames(course: &Course, rig: &Rig, world: &dyn WorldQuery) -> u32 {
    let [walled, open] = [world, &EmptyWorld].map(|world| play(course, rig, world, FPS, 0.0));
    let is_turned = |(walled, open): &(&Sample, &Sample)| {
        walled.view.pose.rotation.angle_between(open.view.pose.rotation) > 5_f64.to_radians()
    };
    walled.iter().zip(&open).filter(is_turned).count() as u32
}
