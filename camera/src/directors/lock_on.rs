//! Target selection for lock-on.
//!
//! The first target is the visible enemy with the lowest cost in angle and distance. A flick of the
//! stick or the mouse then switches to the next one by bearing.

use glam::DVec3;

use crate::cues::{Frame, Target};
use crate::math::wrap_deg;
use crate::query::WorldQuery;
use crate::view::View;

/// The stick deflection that makes a flick.
const STICK_FLICK: f64 = 0.7;
/// The stick must return within this before the next flick.
const STICK_REST: f64 = 0.3;
/// Accumulated mouse counts decay with this time constant, so that only a quick move is a flick.
const MOUSE_MEMORY_S: f64 = 0.15;
/// When choosing an enemy, one metre of distance costs as much as this angle from the screen's
/// centre.
const DEG_PER_METRE: f64 = 2.0;

/// Chooses, switches and releases lock-on targets. Publish the locked one as the target of a
/// [`HardLock`](crate::stages::steer::HardLock) stage. Candidates are identified by their `id`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LockOn {
    /// The greatest distance at which an enemy can be locked. Too low and the button seems broken;
    /// too high picks enemies outside the fight.
    pub range: f64,
    /// The distance at which a lock breaks. Too near `range` and a step back breaks it; too high
    /// holds on after a retreat.
    pub release_range: f64,
    /// How long an enemy may be hidden before the lock breaks. Too low and any pillar breaks it;
    /// too high and the camera stares at a wall.
    pub hidden_s: f64,
    /// The mouse counts that make a flick. Too low switches by accident; too high needs a sweep of
    /// the arm.
    pub flick_counts: f64,
    lock: Option<Lock>,
    released: Option<Release>,
}

#[derive(Clone, Copy, Debug)]
struct Lock {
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
    /// The enemy is no longer a candidate, as when it dies.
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
            lock: None,
            released: None,
        }
    }
}

/// The angle to the right of the view's centre at which a point lies, from −180° to 180°.
fn bearing_deg(view: &View, point: DVec3) -> f64 {
    let local = view.unshaken.to_local(point);
    local.x.atan2(-local.z).to_degrees()
}

impl LockOn {
    /// The id of the locked enemy.
    pub fn locked(&self) -> Option<u64> {
        self.lock.map(|lock| lock.id)
    }

    /// Why the lock broke in the last update, if it did.
    pub fn released(&self) -> Option<Release> {
        self.released
    }

    /// Releases the lock if there is one. Otherwise, locks the visible enemy that is nearest to the
    /// player and to the screen's centre.
    pub fn toggle(
        &mut self,
        view: &View,
        player: &Target,
        candidates: &[Target],
        world: &dyn WorldQuery,
    ) {
        if self.lock.take().is_none() {
            let cost = |enemy: &Target| {
                bearing_deg(view, enemy.point(0.5)).abs()
                    + enemy.position.distance(player.position) * DEG_PER_METRE
            };
            let best =
                self.lockable(player, candidates, world).min_by(|a, b| cost(a).total_cmp(&cost(b)));
            self.lock =
                best.map(|enemy| Lock { id: enemy.id, hidden_s: 0.0, counts: 0.0, ready: false });
        }
    }

    /// Switches to the next enemy across the screen on a flick, and breaks a lock that is no longer
    /// valid. Returns the locked enemy.
    pub fn update(
        &mut self,
        view: &View,
        player: &Target,
        candidates: &[Target],
        frame: &Frame<'_>,
    ) -> Option<Target> {
        self.released = None;
        let mut lock = self.lock.take()?;
        let enemy = match self.validate(&mut lock, player, candidates, frame) {
            Ok(enemy) => enemy,
            Err(reason) => {
                self.released = Some(reason);
                return None;
            }
        };
        let next = self.flick(&mut lock, frame).and_then(|side| {
            let from_deg = bearing_deg(view, enemy.point(0.5));
            let step =
                |other: &Target| wrap_deg(bearing_deg(view, other.point(0.5)) - from_deg) * side;
            let others =
                self.lockable(player, candidates, frame.world).filter(|other| step(other) > 0.0);
            others.min_by(|a, b| step(a).total_cmp(&step(b)))
        });
        let enemy = *next.unwrap_or(enemy);
        self.lock = Some(Lock { id: enemy.id, ..lock });
        Some(enemy)
    }

    /// The locked enemy, or the reason why the lock breaks.
    fn validate<'a>(
        &self,
        lock: &mut Lock,
        player: &Target,
        candidates: &'a [Target],
        frame: &Frame<'_>,
    ) -> Result<&'a Target, Release> {
        let enemy = candidates
            .iter()
            .find(|enemy| enemy.id == lock.id && enemy.is_valid())
            .ok_or(Release::Gone)?;
        lock.hidden_s = if enemy.is_visible_from(player.point(0.9), frame.world) {
            0.0
        } else {
            lock.hidden_s + frame.seconds().1
        };
        if enemy.position.distance(player.position) > self.release_range {
            Err(Release::OutOfRange)
        } else if lock.hidden_s > self.hidden_s {
            Err(Release::OutOfSight)
        } else {
            Ok(enemy)
        }
    }

    /// 1 for a flick to the right, and −1 for one to the left.
    fn flick(&self, lock: &mut Lock, frame: &Frame<'_>) -> Option<f64> {
        let look = frame.look.sanitized();
        lock.counts = lock.counts * (-frame.seconds().0 / MOUSE_MEMORY_S).exp() + look.mouse.x;
        let push = look.stick.x + STICK_FLICK * lock.counts / self.flick_counts;
        let flicked = lock.ready && push.abs() >= STICK_FLICK;
        lock.ready = push.abs() < STICK_REST || (lock.ready && !flicked);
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
                && enemy.is_visible_from(player.point(0.9), world)
        })
    }
}
