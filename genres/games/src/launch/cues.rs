//! What the sequence tells its cameras: which shot it is, where the ship is, and the clip's time.

use glam::DVec3;
use sightline_camera::clips::{Clip, Feed};
use sightline_camera::{Cues, Target};
use sightline_sim::motion::Phases;

use super::rules::Still;

/// The edit. Each is a state that a camera of `camera/rigs/launch.toml` waits for.
const SHOTS: Phases<&str> = Phases::new(&[
    ("pad", 4.6),
    ("tower", 3.2),
    ("hull", 6.2),
    ("chase", 9.5),
    ("side", 7.7),
    ("station", 7.3),
    ("riding", 4.5),
    ("port", 11.0),
    ("burst", 9.7),
]);
/// The other players each stay with one camera.
const OTHERS: [&str; 3] = ["side", "chase", "hull"];
/// Cameras look at the middle of the ship, which is this far behind its nose.
const MIDDLE_M: f64 = 6.0;

pub(super) struct Director(Vec<Feed>);

impl Director {
    pub(super) fn new(clip: &Clip) -> Self {
        let feed = |name| Some(Feed::new(clip.camera(Some(name)).ok()?, name));
        Self(clip.camera_names().filter_map(feed).collect())
    }

    pub(super) fn publish(&self, cues: &mut Cues, player: usize, still: &Still) {
        let (time_s, ship) = (still.head.time_s, still.fix.ship);
        let live = player.checked_sub(1).map_or(SHOTS.at(time_s).phase, |other| OTHERS[other]);
        SHOTS.starts().for_each(|(shot, _)| cues.set_state(shot, shot == live));
        let middle = Target::at(ship.to_world(DVec3::NEG_Y * MIDDLE_M)).grounded(false);
        cues.set_target("player", middle.rotated(ship.rotation).moving(still.fix.velocity));
        self.0.iter().for_each(|feed| feed.publish(cues, time_s));
    }
}
