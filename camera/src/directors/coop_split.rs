//! Dynamic split screen: one view for two players while they are together, and two when they part.
//!
//! The decision has hysteresis in both distance and line of sight. A split starts from the two
//! halves of the shared view, as off-axis projections, so its first frame looks the same. Each half
//! then blends to that player's own view.

use glam::{DVec3, FloatExt};

use crate::cues::Frame;
use crate::math::{Angles, Pose, Ramp, wrap_deg};
use crate::query::{Layer, WorldQuery};
use crate::stages::probe::Probe;
use crate::view::{Listener, View};

/// A player beyond this screen coordinate is about to leave the shared view.
const SCREEN_LIMIT: f64 = 0.95;
/// A pane that would average more than this many metres a second would snap, so the blend is
/// stretched, by up to this factor.
const MAX_MEAN_SPEED: f64 = 9.0;
const MAX_STRETCH: f64 = 1.5;

/// Decides when two players share a view, and blends between the shared view and their own.
///
/// Run three brains: one for the pair at the full aspect ratio, and one for each player at half of
/// it. At the moment of splitting, the two panes are exactly the halves of the shared view.
#[doc(alias("SplitScreen"))]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CoopSplit {
    /// The view splits when the players are further apart than this. Too low splits constantly; too
    /// high and they look tiny first.
    pub split_distance: f64,
    /// It merges when they are nearer than this. Too near `split_distance` toggles; too low rarely
    /// merges.
    pub merge_distance: f64,
    /// It also splits once the shared view has lost sight of a player for this long. Too low splits
    /// at every post; too high leaves a player blind.
    pub lost_s: f64,
    /// It merges only once the shared view has seen both for this long. Too low toggles among
    /// walls; too high stays split needlessly.
    pub found_s: f64,
    /// How long splitting and merging take; up to half as long again if a camera has far to go. Too
    /// low is disorienting; too high and the views are badly framed meanwhile.
    pub seconds: f64,
    held_apart: bool,
    apart: bool,
    players: [DVec3; 2],
    /// Whether the shared view sees both players.
    in_sight: bool,
    /// The time since `in_sight` last changed.
    since_s: f64,
    /// The greater distance from the shared camera to a player's own, in the last frame.
    travel: f64,
    ramp: Ramp,
    last: [PaneState; 2],
}

#[derive(Clone, Copy, Debug, Default)]
struct PaneState {
    /// The blend weight of the player's own view.
    weight_shown: f64,
    /// Whether a wall blocked the blend.
    is_blocked: bool,
    /// The yaw from the shared view to the player's own, unwrapped.
    turn_deg: f64,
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
            in_sight: true,
            since_s: f64::MAX,
            travel: 0.0,
            ramp: Ramp::default(),
            last: [PaneState::default(); 2],
        }
    }
}

impl CoopSplit {
    /// Call it on each frame with the positions of the two players' chests.
    pub fn update(&mut self, first: DVec3, second: DVec3, frame: &Frame<'_>) {
        let (real_dt, dt) = frame.seconds();
        let distance = first.distance(second);
        self.players = [first, second];
        self.since_s += dt;
        let is_lost = !self.in_sight && self.since_s > self.lost_s;
        let is_found = self.in_sight && self.since_s > self.found_s;
        if self.held_apart || distance > self.split_distance || is_lost {
            self.apart = true;
        } else if distance < self.merge_distance && is_found {
            self.apart = false;
        }
        let stretched_s = (self.travel / MAX_MEAN_SPEED).min(self.seconds * MAX_STRETCH);
        self.ramp.step(self.apart, self.seconds.max(stretched_s), real_dt);
    }

    /// Forces a split while a player needs their own camera, as when aiming.
    pub fn hold_apart(&mut self, hold: bool) {
        self.held_apart = hold;
    }

    /// 0 when the view is shared, and 1 when it is fully split. Use it to fade in a dividing line.
    pub fn split(&self) -> f64 {
        self.ramp.weight()
    }

    /// What to draw, from the three brains' views. A pane cuts if its blend would pass through a
    /// wall.
    pub fn views(&mut self, shared: &View, own: [&View; 2], world: &dyn WorldQuery) -> Panes {
        let sees = |player: DVec3| {
            shared.project(player).is_some_and(|at| at.abs().max_element() < SCREEN_LIMIT)
                && world.ray(player, shared.unshaken.position, Layer::Sight).is_none()
        };
        let in_sight = self.players.into_iter().all(sees);
        if in_sight != self.in_sight {
            self.in_sight = in_sight;
            self.since_s = 0.0;
        }
        let [first, second] = own.map(|it| it.unshaken.position.distance(shared.unshaken.position));
        self.travel = first.max(second);
        let panes = [0, 1].map(|side| self.pane(side, &half_of(shared, side), own[side], world));
        if self.split() == 0.0 { Panes::Shared(*shared) } else { Panes::Split(panes) }
    }

    fn pane(&mut self, side: usize, half: &View, own: &View, world: &dyn WorldQuery) -> View {
        let weight = self.split();
        let probe = Probe::for_lens(world, &own.lens, own.aspect);
        // Once a wall has blocked the blend, the pane stays at the end that it is heading for.
        let is_blocked = (weight > 0.0 && weight < 1.0)
            && (self.last[side].is_blocked
                || probe.sweep(half.unshaken.position, own.unshaken.position).is_some());
        let weight_shown = if is_blocked { f64::from(self.apart) } else { weight };
        let last = self.last[side];
        // Taking the shortest way on each frame would flip as the two views pass 180° apart.
        let yaw_deg = |view: &View| Angles::with_roll(view.unshaken.rotation).0.yaw_deg;
        let was_blending = last.weight_shown > 0.0 && last.weight_shown < 1.0;
        let near_deg = if was_blending { last.turn_deg } else { 0.0 };
        let turn_deg = near_deg + wrap_deg(yaw_deg(own) - yaw_deg(half) - near_deg);
        self.last[side] = PaneState { weight_shown, is_blocked, turn_deg };
        let mut view = blend(half, own, weight_shown, turn_deg);
        view.cut |= (is_blocked || last.is_blocked) && weight_shown != last.weight_shown;
        view
    }
}

/// The off-axis view that shows the left or right half of another.
fn half_of(whole: &View, side: usize) -> View {
    let mut half = View { aspect: whole.aspect / 2.0, ..*whole };
    half.lens.shift.x = whole.lens.shift.x * 2.0 + if side == 0 { -1.0 } else { 1.0 };
    half
}

/// `turn_deg` is the yaw from the one view to the other, which may be the long way round.
fn blend(from: &View, to: &View, weight: f64, turn_deg: f64) -> View {
    if weight == 0.0 || weight == 1.0 {
        return if weight == 0.0 { *from } else { *to };
    }
    let pose = |from: Pose, to: Pose| {
        let (start, start_roll) = Angles::with_roll(from.rotation);
        let (end, end_roll) = Angles::with_roll(to.rotation);
        let end = end.nearest_to(start + Angles::new(turn_deg, 0.0));
        let angles = start + (end - start) * weight;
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
        listener: Listener::at(pose(from.listener.pose, to.listener.pose))
            .moving(from.listener.velocity.lerp(to.listener.velocity, weight)),
        ..*to
    }
}
