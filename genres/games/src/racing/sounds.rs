//! What is heard. The recipes and the music are in `assets/sounds/racing.toml`.

use glam::FloatExt;
use sightline_camera::math::smoothstep;
use sightline_engine::sound::{Sound, SoundList};
use sightline_sim::tick::Moment;

use super::rules::{Car, GameEvent, RacingRules, TOP_SPEED};
use crate::kit::sounds;

/// The speed at which each gear reaches full revs, in m/s.
const GEARS: [f64; 5] = [11.0, 19.0, 27.0, 35.0, 46.0];
/// A gear change is spread over this much speed, so that a car near it does not flutter.
const SHIFT_M_S: f64 = 1.0;
/// The engine's pitch at idle, and at full revs.
const IDLE_PITCH: f64 = 0.7;
const FULL_PITCH: f64 = 2.2;
/// An impact at this speed is at full volume.
const HARDEST_IMPACT_M_S: f64 = 10.0;

pub(super) fn play(list: &mut SoundList, moment: &Moment<'_, RacingRules>) {
    let race = &moment.snapshot.race;
    for event in race.journal.new_events() {
        let (name, speed) = match event.kind {
            GameEvent::Collided { speed, .. } => ("crash", speed),
            GameEvent::Landed { speed, .. } => ("thump", speed),
        };
        list.play(Sound::at(name, event.position).gain(f64::from(speed) / HARDEST_IMPACT_M_S));
    }
    for (index, car) in race.cars.iter().enumerate() {
        play_car(list, index, car);
    }
    for (player, times) in race.lap_times.iter().take(race.players).enumerate() {
        if list.has_risen("lap", player, times.laps) && times.finish_s.is_none() {
            list.play(Sound::new("treasure"));
        }
    }
    list.hold(0, Sound::new("wind"));
    sounds::countdown(list, -race.clock_s(), 3.0);
    sounds::outcome(list, moment, race.players);
}

fn play_car(list: &mut SoundList, index: usize, car: &Car) {
    let at = |name| Sound::at(name, car.position).moving(car.velocity.as_dvec3());
    let speed = f64::from(car.forward_speed().abs());
    // Wheels in the air have no load, so the engine races.
    let revs = revs(speed) + if car.is_grounded { 0.0 } else { 0.12 };
    let load = if car.is_braking { 0.45 } else { 0.5 + 0.5 * revs };
    list.hold(index, at("engine").pitch(IDLE_PITCH.lerp(FULL_PITCH, revs)).gain(load));
    if car.is_grounded {
        let pace = speed / f64::from(TOP_SPEED);
        list.hold(index, at(if car.is_off_road() { "gravel" } else { "road" }).gain(pace));
        list.hold(index, at("skid").gain(car.slide.abs().into()));
    }
    list.play_on_rise(index, car.boost_s > 0.0, at("boost"));
}

/// From 0 at rest to 1 at the top of each gear.
fn revs(speed: f64) -> f64 {
    let shifted = |[low, high]: &[f64; 2]| (high - low) * smoothstep(*low, low + SHIFT_M_S, speed);
    speed / (GEARS[0] + GEARS.array_windows().map(shifted).sum::<f64>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_revs_climb_through_each_gear_and_drop_at_the_change() {
        for (speed, wanted) in
            [(0.0, 0.0), (5.5, 0.5), (11.0, 1.0), (12.0, 12.0 / 19.0), (46.0, 1.0)]
        {
            assert!((revs(speed) - wanted).abs() < 1e-12, "{} at {speed}", revs(speed));
        }
    }
}
