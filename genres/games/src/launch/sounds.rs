//! What is heard. The recipes and the music are in `assets/sounds/launch.toml`.

use sightline_camera::math::smoothstep;
use sightline_engine::sound::{Sound, SoundList};
use sightline_sim::tick::Moment;

use super::flight::{PHASES, Phase};
use super::rules::LaunchRules;
use crate::kit::sounds::FrameSpan;

/// The engines fade out between these times after lift-off, as the ship stops accelerating.
const CUT_OFF_S: [f64; 2] = [15.0, 20.0];
/// The wind has gone at this height.
const AIRLESS_M: f64 = 3000.0;

pub(super) fn play(list: &mut SoundList, moment: &Moment<'_, LaunchRules>) {
    let playhead = moment.snapshot.playhead;
    let state = moment.snapshot.flight_state;
    let time_s = playhead.time_s;
    let at = |name| Sound::at(name, state.ship.position);
    list.set_speed(playhead.rate());

    let last_s = FrameSpan::until(list, time_s).from_s;
    // A seek must not play everything that it skips.
    if !playhead.has_jumped(last_s, moment.game_dt_s) {
        for phase in PHASES.begun(last_s, time_s) {
            list.play(match phase {
                Phase::Climb => at("ignition"),
                Phase::Staging | Phase::Docked => at("latch"),
                Phase::Match | Phase::Approach => at("thruster"),
                Phase::Burst => at("burst"),
                Phase::Hold => continue,
            });
        }
    }
    let climb_s = PHASES.since_s(Phase::Climb, time_s);
    let thrust = smoothstep(-1.0, 1.0, climb_s) - smoothstep(CUT_OFF_S[0], CUT_OFF_S[1], climb_s);
    list.hold(0, at("rocket").gain(thrust));
    list.hold(0, Sound::new("wind").gain(1.0 - state.height_m / AIRLESS_M));
    list.hold(0, Sound::new("cabin").gain(state.height_m / AIRLESS_M));
}
