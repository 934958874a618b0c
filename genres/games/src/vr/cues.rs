//! Publishes the floor to the play space, and the player's position to the spectator camera.

use glam::DVec3;
use sightline_camera::math::Angles;
use sightline_camera::{Cues, Target};
use sightline_sim::tick::Moment;

use super::controls::Player;
use super::rules::{Layout, Round, VrRules};

/// The floor that the play space follows. Its id changes on each teleport and round, which the play
/// space treats as a cut.
pub(super) fn floor(layout: &Layout, moment: &Moment<'_, VrRules>) -> Target {
    let round = moment.snapshot;
    let id = u64::from(moment.round) << 32 | u64::from(round.teleports);
    let yaw_deg = layout.stations[round.station].yaw_deg;
    Target::at(round.floor).moving(round.velocity).facing(yaw_deg).with_id(id)
}

/// Publishes the cues for the spectator camera's brain.
#[derive(Default)]
pub(super) struct CuePublisher {
    last_feet: Option<DVec3>,
}

impl CuePublisher {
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
