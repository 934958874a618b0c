//! A bot's thumb on the right stick. It is only for show: no rule ever sees it.

use glam::{DVec2, Vec3Swizzles};
use sightline_camera::math::{Angles, wrap_deg};
use sightline_camera::{Look, View};

use super::rules::{Deed, Hero};

/// A person lets the view drift this far from where they are going, then brings it back to within
/// the second angle.
const SLACK_DEG: (f64, f64) = (28.0, 5.0);
/// With a bow, they mind much smaller errors.
const AIMING_SLACK_DEG: (f64, f64) = (2.5, 1.0);
/// The pitch that they like to travel with.
const TRAVEL_PITCH_DEG: f64 = -7.0;
/// The least and the most that they push the stick. A bow turns slowly, so with one they push fully.
const PUSH: (f64, f64) = (0.3, 0.72);
/// The error at which they push hardest.
const FULL_PUSH_DEG: f64 = 70.0;
/// A thumb takes about this long to move.
const THUMB_S: f64 = 0.1;

#[derive(Clone, Copy, Default)]
pub(super) struct Gaze {
    is_turning: bool,
    stick: DVec2,
}

impl Gaze {
    /// The look input that brings `view` round to what `hero` is about.
    pub(super) fn look(&mut self, view: &View, hero: &Hero, dt: f64) -> Look {
        let facing = Angles::toward(view.unshaken.forward());
        let (wanted, slack_deg) = if hero.aiming {
            (Angles::toward(hero.aim - view.unshaken.position), AIMING_SLACK_DEG)
        } else if hero.deed == Deed::Free && hero.lock.is_none() {
            let is_going = hero.walker.velocity.xz().length() > 1.0;
            let heading_deg =
                if is_going || self.is_turning { hero.walker.yaw_deg } else { facing.yaw_deg };
            (Angles::new(heading_deg, TRAVEL_PITCH_DEG), SLACK_DEG)
        } else {
            (facing, SLACK_DEG)
        };
        let error_deg = DVec2::new(
            wrap_deg(facing.yaw_deg - wanted.yaw_deg),
            wanted.pitch_deg - facing.pitch_deg,
        );
        self.is_turning =
            error_deg.length() > if self.is_turning { slack_deg.1 } else { slack_deg.0 };

        let most = if hero.aiming { 1.0 } else { PUSH.1 };
        let push = PUSH.0 + (most - PUSH.0) * (error_deg.length() / FULL_PUSH_DEG).min(1.0).sqrt();
        let goal = if self.is_turning { error_deg.normalize() * push } else { DVec2::ZERO };
        self.stick = self.stick.lerp(goal, 1.0 - (-dt / THUMB_S).exp());
        // A stick that is let go snaps home, so the camera's own assists get their turn.
        Look::stick(if hero.lock.is_some() && !hero.aiming { DVec2::ZERO } else { self.stick })
    }
}
