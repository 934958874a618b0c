//! The cues that the game publishes to its cameras. `camera/rigs/racing.toml` decides how to use
//! them.

use glam::DVec3;
use sightline_camera::Cues;
use sightline_camera::cues::Impulse;

use super::circuit::Circuit;
use super::controls::Controller;
use super::rules::{GameEvent, Snapshot};
use super::view_mode::ViewMode;

/// The course is published as points about this far apart.
const COURSE_STEP_M: f64 = 16.0;
/// The trauma from a collision, and the dip in metres from a landing, for each m/s of impact speed.
const COLLISION_TRAUMA_S: f64 = 0.06;
const LANDING_DIP_S: f64 = 0.012;

/// Publishes the paths, which do not change during a round.
pub(super) fn publish_paths(cues: &mut Cues, circuit: &Circuit) {
    cues.set_path(
        "course",
        circuit.evenly_spaced(COURSE_STEP_M).map(|along_m| circuit.section_at(along_m).center),
    );
    cues.set_path("posts", circuit.posts());
}

/// Publishes one frame's state and events to one brain.
pub(super) fn publish(cues: &mut Cues, controller: &Controller, now: &Snapshot) {
    // When a car is reset on to the road, or the replay starts, its speed and heading jump as
    // well as its position. A warp would cover only the position, so publish a new target id,
    // and the rig cuts.
    let car = &now.race.cars[controller.car];
    let id =
        u64::from(now.replay_count) << 40 | u64::from(car.recoveries) << 8 | controller.car as u64;
    cues.set_target("player", car.target().with_id(id));

    for view_mode in ViewMode::ALL {
        cues.set_state(view_mode.name(), view_mode == controller.view_mode(now));
    }
    cues.set_state("grid", controller.is_on_grid(now));
    cues.set_state("look_back", controller.looks_back);
    cues.set_state("horizon_lock", controller.horizon_lock);
    cues.set_state("boost", car.boost_s > 0.0);
    cues.set_state("replay", now.replay_count > 0);

    for event in now.race.journal.new_events() {
        match event.kind {
            GameEvent::Collided { car, speed } if car == controller.car => {
                cues.add_trauma(f64::from(speed) * COLLISION_TRAUMA_S);
            }
            GameEvent::Landed { car, speed } if car == controller.car => {
                cues.add_impulse(Impulse::new(
                    DVec3::NEG_Y * f64::from(speed) * LANDING_DIP_S,
                    0.3,
                ));
            }
            _ => {}
        }
    }
}
