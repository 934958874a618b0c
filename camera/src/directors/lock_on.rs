//! Choosing the enemy to lock on to.

use glam::DVec3;

use crate::cues::{Frame, Target};
use crate::math::wrap_deg;
use crate::query::WorldQuery;
use crate::view::View;

/// A flick is a stick past the first of these, after it has been within the second.
const STICK_FLICK: f64 = 0.7;
const STICK_REST: f64 = 0.3;
/// A mouse's counts are forgotten over about this long, so that only a quick move is a flick.
const MOUSE_MEMORY_S: f64 = 0.15;
/// In picking an enemy, a metre of distance counts as much as this angle from the middle.
const DEG_PER_METRE: f64 = 2.0;

/// Picks, steps through and lets go of enemies. Publish the one that it holds as the target of a
/// [`HardLock`](crate::stages::steer::HardLock) stage. Candidates are told apart by their `id`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LockOn {
    /// The furthest that an enemy can be locked.
    pub range: f64,
    /// The distance at which a lock breaks.
    pub release_range: f64,
    /// How long an enemy may be hidden before the lock breaks.
    pub hidden_s: f64,
    /// The mouse counts that make a flick.
    pub flick_counts: f64,
    held: Option<Held>,
    released: Option<Release>,
}

#[derive(Clone, Copy, Debug)]
struct Held {
    id: u64,
    hidden_s: f64,
    counts: f64,
    /// The stick and mouse have been at rest since the last flick.
    ready: bool,
}

/// Why a lock broke.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub enum Release {
    /// The enemy is no longer a candidate: it died.
    Gone,
    /// It is too far away.
    OutOfRange,
    /// It was hidden for too long.
    OutOfSight,
}

impl Default for LockOn {
    fn default() -> Self {
        Self {
            range: 20.0,
            release_range: 26.0,
            hidden_s: 1.0,
            flick_counts: 120.0,
            held: None,
            released: None,
        }
    }
}

/// How far right of the middle of the picture a point is, all the way round.
fn bearing_deg(view: &View, point: DVec3) -> f64 {
    let local = view.unshaken.to_local(point);
    local.x.atan2(-local.z).to_degrees()
}

impl LockOn {
    /// The id of the enemy that is held.
    pub fn locked(&self) -> Option<u64> {
        self.held.map(|held| held.id)
    }

    /// Why the lock broke in the last update, if it did.
    pub fn released(&self) -> Option<Release> {
        self.released
    }

    /// Lets go; or locks the enemy in sight that is nearest, and nearest the middle of the picture.
    pub fn toggle(
        &mut self,
        view: &View,
        player: &Target,
        candidates: &[Target],
        world: &dyn WorldQuery,
    ) {
        if self.held.take().is_none() {
            let cost = |enemy: &Target| {
                bearing_deg(view, enemy.point(0.5)).abs()
                    + enemy.position.distance(player.position) * DEG_PER_METRE
            };
            let best =
                self.lockable(player, candidates, world).min_by(|a, b| cost(a).total_cmp(&cost(b)));
            self.held =
                best.map(|enemy| Held { id: enemy.id, hidden_s: 0.0, counts: 0.0, ready: false });
        }
    }

    /// Steps to the next enemy across the picture on a flick, and breaks a lock that cannot hold.
    /// Gives the enemy that is then held.
    pub fn update(
        &mut self,
        view: &View,
        player: &Target,
        candidates: &[Target],
        frame: &Frame<'_>,
    ) -> Option<Target> {
        self.released = None;
        let mut held = self.held.take()?;
        let enemy = self
            .keep(&mut held, player, candidates, frame)
            .map_err(|why| self.released = Some(why))
            .ok()?;
        let next = self.flick(&mut held, frame).and_then(|side| {
            let from_deg = bearing_deg(view, enemy.point(0.5));
            let step =
                |other: &Target| wrap_deg(bearing_deg(view, other.point(0.5)) - from_deg) * side;
            let others =
                self.lockable(player, candidates, frame.world).filter(|other| step(other) > 0.0);
            others.min_by(|a, b| step(a).total_cmp(&step(b)))
        });
        let enemy = *next.unwrap_or(enemy);
        self.held = Some(Held { id: enemy.id, ..held });
        Some(enemy)
    }

    fn keep<'a>(
        &self,
        held: &mut Held,
        player: &Target,
        candidates: &'a [Target],
        frame: &Frame<'_>,
    ) -> Result<&'a Target, Release> {
        let enemy =
            candidates.iter().find(|it| it.id == held.id && it.is_sound()).ok_or(Release::Gone)?;
        held.hidden_s = if enemy.is_seen_from(player.point(0.9), frame.world) {
            0.0
        } else {
            held.hidden_s + frame.seconds().1
        };
        if enemy.position.distance(player.position) > self.release_range {
            Err(Release::OutOfRange)
        } else if held.hidden_s > self.hidden_s {
            Err(Release::OutOfSight)
        } else {
            Ok(enemy)
        }
    }

    /// 1 for a flick to the right, and −1 for one to the left.
    fn flick(&self, held: &mut Held, frame: &Frame<'_>) -> Option<f64> {
        let look = frame.look.or_none();
        held.counts = held.counts * (-frame.seconds().0 / MOUSE_MEMORY_S).exp() + look.mouse.x;
        let push = look.stick.x + STICK_FLICK * held.counts / self.flick_counts;
        let flicked = held.ready && push.abs() >= STICK_FLICK;
        held.ready = push.abs() < STICK_REST || (held.ready && !flicked);
        flicked.then_some(push.signum())
    }

    fn lockable<'a>(
        &self,
        player: &Target,
        candidates: &'a [Target],
        world: &dyn WorldQuery,
    ) -> impl Iterator<Item = &'a Target> {
        candidates.iter().filter(move |enemy| {
            enemy.position.distance(player.position) <= self.range
                && enemy.is_seen_from(player.point(0.9), world)
        })
    }
}
