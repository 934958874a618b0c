//! Publishes the camera cues: the live camera's state, the ship's target, and the clip's time.

use glam::DVec3;
use sightline_camera::clips::{Clip, Feed};
use sightline_camera::{Cues, Target};
use sightline_sim::motion::Phases;

use super::rules::Snapshot;

/// The cut list: each camera's name and duration. Each name is a state that activates one camera in
/// `camera/rigs/launch.toml`.
const CUT_LIST: Phases<&str> = Phases::new(&[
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
/// Players after the first each keep one camera.
const OTHER_PLAYERS_CAMERAS: [&str; 3] = ["side", "chase", "hull"];
/// The distance from the ship's nose back to its centre, which the cameras aim at.
const SHIP_CENTER_M: f64 = 6.0;

pub(super) struct CuePublisher {
    /// One for each camera in the scene clip.
    feeds: Vec<Feed>,
}

impl CuePublisher {
    pub(super) fn new(clip: &Clip) -> Self {
        let feed = |name| Some(Feed::new(clip.camera(Some(name)).ok()?, name));
        Self { feeds: clip.camera_names().filter_map(feed).collect() }
    }

    pub(super) fn publish(&self, cues: &mut Cues, player: usize, snapshot: &Snapshot) {
        let time_s = snapshot.playhead.time_s;
        let ship = snapshot.flight_state.ship;
        let live = player
            .checked_sub(1)
            .map_or(CUT_LIST.at(time_s).phase, |other| OTHER_PLAYERS_CAMERAS[other]);
        for (camera, _) in CUT_LIST.starts() {
            cues.set_state(camera, camera == live);
        }
        let center = Target::at(ship.to_world(DVec3::NEG_Y * SHIP_CENTER_M)).grounded(false);
        cues.set_target(
            "player",
            center.rotated(ship.rotation).moving(snapshot.flight_state.velocity),
        );
        for feed in &self.feeds {
            feed.publish(cues, time_s);
        }
    }
}
