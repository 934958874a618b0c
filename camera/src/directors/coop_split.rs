//! One picture for two players while they are together, and two when they part.

use glam::{DVec3, FloatExt};

use crate::cues::Frame;
use crate::math::{Angles, Pose, Ramp};
use crate::query::{Layer, WorldQuery};
use crate::stages::probe::Probe;
use crate::view::View;

/// A player nearer the edge of the shared picture than this is about to leave it.
const IN_PICTURE: f64 = 0.95;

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
    /// It also splits once the shared view has lost sight of a player for this long.
    pub lost_s: f64,
    /// It merges only once the shared view has had them both in sight for this long.
    pub found_s: f64,
    /// How long splitting and merging take.
    pub seconds: f64,
    held_apart: bool,
    apart: bool,
    players: [DVec3; 2],
    /// Whether the shared view sees them both, and for how long that has been so.
    in_sight: (bool, f64),
    ramp: Ramp,
    /// How much of its own view each pane last showed, and whether a wall was in its way.
    last: [(f64, bool); 2],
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
            lost_s: 0.1,
            found_s: 2.0,
            seconds: 0.9,
            held_apart: false,
            apart: false,
            players: [DVec3::ZERO; 2],
            in_sight: (true, f64::MAX),
            ramp: Ramp::default(),
            last: [(0.0, false); 2],
        }
    }
}

impl CoopSplit {
    /// Takes this frame's positions of the two players' chests.
    pub fn update(&mut self, first: DVec3, second: DVec3, frame: &Frame<'_>) {
        let ((real_dt, dt), distance) = (frame.seconds(), first.distance(second));
        self.players = [first, second];
        self.in_sight.1 += dt;
        let (in_sight, since_s) = self.in_sight;
        if self.held_apart || distance > self.split_distance || (!in_sight && since_s > self.lost_s)
        {
            self.apart = true;
        } else if distance < self.merge_distance && in_sight && since_s > self.found_s {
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
        let sees = |player: DVec3| {
            shared.project(player).is_some_and(|at| at.abs().max_element() < IN_PICTURE)
                && world.ray(player, shared.unshaken.position, Layer::Sight).is_none()
        };
        let in_sight = self.players.into_iter().all(sees);
        if in_sight != self.in_sight.0 {
            self.in_sight = (in_sight, 0.0);
        }
        let panes = [0, 1].map(|side| self.pane(side, &half_of(shared, side), own[side], world));
        if self.split() == 0.0 { Panes::Shared(*shared) } else { Panes::Split(panes) }
    }

    fn pane(&mut self, side: usize, half: &View, own: &View, world: &dyn WorldQuery) -> View {
        let weight = self.split();
        let probe = Probe::for_lens(world, &own.lens, own.aspect);
        // Once walled off, it stays at the end that it is heading for.
        let walled = (weight > 0.0 && weight < 1.0)
            && (self.last[side].1
                || probe.sweep(half.unshaken.position, own.unshaken.position).is_some());
        let shown = if walled { f64::from(self.apart) } else { weight };
        let (was_shown, was_walled) = std::mem::replace(&mut self.last[side], (shown, walled));
        let mut view = between(half, own, shown);
        view.cut |= (walled || was_walled) && shown != was_shown;
        view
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
        blending: true,
        fade: from.fade.lerp(to.fade, weight),
        letterbox: from.letterbox.lerp(to.letterbox, weight),
        avatar_opacity: from.avatar_opacity.lerp(to.avatar_opacity, weight),
        basis: level,
        ..*to
    }
}
