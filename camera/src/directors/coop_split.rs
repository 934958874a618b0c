//! One picture for two players while they are together, and two when they part.

use glam::{DVec3, FloatExt};

use crate::cues::Frame;
use crate::math::{Angles, Pose, Ramp};
use crate::query::{Layer, WorldQuery};
use crate::stages::probe::Probe;
use crate::view::View;

/// Decides when two players share a view, and eases between the shared view and their own.
///
/// Run three brains: one for the pair at the full aspect, and one for each player at half of it.
/// At the moment of splitting, the two panes are exactly the halves of the shared picture.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CoopSplit {
    /// The view splits when the players are further apart than this.
    pub split_distance: f64,
    /// It merges again when they are nearer than this.
    pub merge_distance: f64,
    /// It also splits once a wall has been between them for this long, and merges only once there
    /// has been none for as long.
    pub sight_s: f64,
    /// How long splitting and merging take.
    pub seconds: f64,
    held_apart: bool,
    apart: bool,
    /// Whether a wall is between them, and for how long that has been so.
    walled: Option<(bool, f64)>,
    ramp: Ramp,
    /// Each pane's last position, and whether it was cut to its own view.
    last: [Option<(DVec3, bool)>; 2],
}

/// What to draw for two players.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "it lives for one frame, on the stack")]
pub enum Panes {
    /// One view over the whole screen.
    Shared(View),
    /// The left and right halves.
    Split([View; 2]),
}

impl Default for CoopSplit {
    fn default() -> Self {
        Self {
            split_distance: 12.0,
            merge_distance: 10.0,
            sight_s: 0.7,
            seconds: 0.9,
            held_apart: false,
            apart: false,
            walled: None,
            ramp: Ramp::default(),
            last: [None; 2],
        }
    }
}

impl CoopSplit {
    /// Takes this frame's positions of the two players' chests.
    pub fn update(&mut self, first: DVec3, second: DVec3, frame: &Frame<'_>) {
        let ((real_dt, dt), distance) = (frame.seconds(), first.distance(second));
        let walled = frame.world.ray(first, second, Layer::Solid).is_some();
        let since_s = self
            .walled
            .map_or(f64::MAX, |(was, since_s)| if was == walled { since_s + dt } else { 0.0 });
        self.walled = Some((walled, since_s));
        if self.held_apart || distance > self.split_distance || (walled && since_s > self.sight_s) {
            self.apart = true;
        } else if distance < self.merge_distance && !walled && since_s > self.sight_s {
            self.apart = false;
        }
        self.ramp.step(self.apart, self.seconds, real_dt);
    }

    /// Keeps the view split while a player needs a camera of their own: to aim, say.
    pub fn hold_apart(&mut self, hold: bool) {
        self.held_apart = hold;
    }

    /// From 0, sharing one view, to 1, each with their own: for fading in a dividing line.
    pub fn split(&self) -> f64 {
        self.ramp.weight()
    }

    /// What to draw, from the three brains' views. A pane whose way lies through a wall cuts.
    pub fn views(&mut self, shared: &View, own: [&View; 2], world: &dyn WorldQuery) -> Panes {
        let weight = self.split();
        let mut panes = [0, 1].map(|side| {
            let half = half_of(shared, side);
            let between = between(&half, own[side], weight);
            let probe = Probe::for_lens(world, &between.lens, between.aspect);
            let (from, was_cut) = self.last[side].unwrap_or((between.pose.position, false));
            let moving = weight > 0.0 && weight < 1.0;
            let to = between.pose.position;
            let blocked = || !probe.fits(to) || world.ray(from, to, Layer::Solid).is_some();
            let is_cut = moving && (was_cut || blocked());
            let end = if self.apart { *own[side] } else { half };
            let view = if is_cut {
                View { cut: end.cut || from.distance(end.pose.position) > 1.0, ..end }
            } else {
                between
            };
            self.last[side] = Some((view.pose.position, is_cut));
            view
        });
        if weight == 0.0 {
            return Panes::Shared(*shared);
        }
        panes.iter_mut().for_each(|pane| pane.blending |= weight < 1.0);
        Panes::Split(panes)
    }
}

/// The view whose picture is the left or right half of another's.
fn half_of(whole: &View, side: usize) -> View {
    let mut half = View { aspect: whole.aspect / 2.0, ..*whole };
    half.lens.shift.x = whole.lens.shift.x * 2.0 + if side == 0 { -1.0 } else { 1.0 };
    half
}

fn between(from: &View, to: &View, weight: f64) -> View {
    if weight == 0.0 || weight == 1.0 {
        return if weight == 0.0 { *from } else { *to };
    }
    let pose = |from: Pose, to: Pose| {
        let ((start, start_roll), (end, end_roll)) =
            (Angles::with_roll(from.rotation), Angles::with_roll(to.rotation));
        let angles = start + (end.nearest_to(start) - start) * weight;
        Pose::new(
            from.position.lerp(to.position, weight),
            angles.rolled(start_roll.lerp(end_roll, weight)),
        )
    };
    let unshaken = pose(from.unshaken, to.unshaken);
    let level = View::new(unshaken, to.lens, to.aspect).basis;
    View {
        pose: pose(from.pose, to.pose),
        unshaken,
        lens: from.lens.lerp(&to.lens, weight),
        cut: from.cut || to.cut,
        fade: from.fade.lerp(to.fade, weight),
        letterbox: from.letterbox.lerp(to.letterbox, weight),
        avatar_opacity: from.avatar_opacity.lerp(to.avatar_opacity, weight),
        basis: level,
        ..*to
    }
}
