//! What the game tells its cameras: the play space where the floor is, and the rig where the player is.

use glam::DVec3;
use sightline_camera::math::Angles;
use sightline_camera::{Cues, Target};
use sightline_sim::tick::Moment;

use super::controls::Player;
use super::rules::{Course, Range, Round};

/// What the player's room stands on. Each teleport and each round gives it a new id.
pub(super) fn floor(course: &Course, moment: &Moment<'_, Range>) -> Target {
    let round = moment.snapshot;
    let id = u64::from(moment.round) << 32 | u64::from(round.teleports);
    let yaw_deg = course.stations[round.station].yaw_deg;
    Target::at(round.floor).moving(round.velocity).facing(yaw_deg).with_id(id)
}

/// Speaks to the spectator's brain.
#[derive(Default)]
pub(super) struct Herald {
    last_feet: Option<DVec3>,
}

impl Herald {
    pub(super) fn publish(&mut self, cues: &mut Cues, player: &Player, round: &Round) {
        let head = player.space.place(player.head.pose());
        let feet = head.position - DVec3::Y * player.eye_height_m();
        if let Some(last) = self.last_feet.replace(feet).filter(|_| player.space.is_cut()) {
            cues.warp("player", feet - last);
        }
        let yaw_deg = Angles::with_roll(head.rotation).0.yaw_deg;
        cues.set_target("player", Target::at(feet).moving(round.velocity).facing(yaw_deg));
    }
}
