//! What the game tells its cameras. It states facts; `camera/rigs/racing.toml` decides the shots.

use glam::DVec3;
use sightline_camera::Cues;
use sightline_camera::cues::Impulse;

use super::circuit::Circuit;
use super::controls::Hands;
use super::rules::{Happening, Snapshot};
use super::vantage::Vantage;

/// The course is published as points about this far apart.
const COURSE_STEP_M: f64 = 16.0;
/// Trauma, and the dip of a landing, for each metre a second that the car is stopped by.
const BUMP_TRAUMA_S: f64 = 0.06;
const LANDING_DIP_S: f64 = 0.012;

/// Speaks to one brain, and remembers what it has said.
#[derive(Clone, Copy, Default)]
pub(super) struct Herald {
    has_begun: bool,
    /// The last journal entry that was passed on.
    told: u64,
}

impl Herald {
    pub(super) fn publish(
        &mut self,
        cues: &mut Cues,
        hands: &Hands,
        now: &Snapshot,
        circuit: &Circuit,
    ) {
        if !std::mem::replace(&mut self.has_begun, true) {
            cues.set_path("course", circuit.every(COURSE_STEP_M).map(|at| circuit.at(at).center));
            cues.set_path("posts", circuit.posts());
        }
        // A car that is put back on the road, or seen again in the replay, has a new speed and heading
        // as well as a new place. So it is a new target, which the rig cuts to, and not a warp.
        let car = &now.race.cars[hands.car];
        let id = u64::from(now.showing) << 40 | u64::from(car.recoveries) << 8 | hands.car as u64;
        cues.set_target("player", car.target().with_id(id));

        for vantage in Vantage::ALL {
            cues.set_state(vantage.name(), vantage == hands.vantage(now));
        }
        cues.set_state("grid", hands.is_on_grid(now));
        cues.set_state("look_back", hands.looks_back);
        cues.set_state("horizon_lock", hands.horizon_lock);
        cues.set_state("boost", car.boost_s > 0.0);
        cues.set_state("replay", now.showing > 0);

        let journal = &now.race.journal;
        for entry in journal.unread(&mut self.told) {
            match entry.what {
                Happening::Bumped { car, speed } if car == hands.car => {
                    cues.add_trauma(f64::from(speed) * BUMP_TRAUMA_S);
                }
                Happening::Landed { car, speed } if car == hands.car => {
                    cues.add_impulse(Impulse::new(
                        DVec3::NEG_Y * f64::from(speed) * LANDING_DIP_S,
                        0.3,
                    ));
                }
                _ => {}
            }
        }
    }
}
