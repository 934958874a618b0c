//! What is heard. The recipes and the music are in `assets/sounds/sandbox.toml`.

use sightline_engine::sound::{Sound, SoundList};

use super::rules::{Movement, State};
use crate::kit::sounds;

/// A motor's pitch doubles at this speed, in a car and in a boat.
const CAR_OCTAVE_M_S: f64 = 16.0;
const BOAT_OCTAVE_M_S: f64 = 6.0;

pub(super) fn play(list: &mut SoundList, state: &State) {
    for (player, actor) in state.actors.iter().enumerate() {
        let target = state.target(player);
        let motor = |octave_m_s: f64| {
            let pitch = 1.0 + target.velocity.length() / octave_m_s;
            Sound::at("motor", target.position).moving(target.velocity).pitch(pitch)
        };
        match state.movement {
            Movement::Drive => list.hold(player, motor(CAR_OCTAVE_M_S)),
            Movement::Boat => {
                list.hold(player, motor(BOAT_OCTAVE_M_S).gain(0.6));
                list.hold(player, Sound::at("water", target.position));
            }
            _ => {
                sounds::footsteps(list, "step", player, &actor.walker);
                sounds::jumps(list, player, &actor.walker);
            }
        }
    }
    list.hold(0, Sound::new("wind"));
    list.hold(0, Sound::new("birds"));
}
