//! What is heard. The recipes and the music are in `assets/sounds/platformer.toml`.

use sightline_engine::sound::{Sound, SoundList};
use sightline_sim::tick::Moment;

use super::rules::{BodyEvent, GameEvent, PlatformerRules};
use crate::kit::sounds;

/// Gems in a row climb the major pentatonic scale by these ratios, and then start again.
const GEM_PITCHES: [f64; 5] = [1.0, 9.0 / 8.0, 5.0 / 4.0, 3.0 / 2.0, 5.0 / 3.0];
/// A storm is at full volume this long after it starts.
const STORM_RISE_S: f64 = 1.5;

pub(super) fn play(list: &mut SoundList, moment: &Moment<'_, PlatformerRules>) {
    let round = moment.snapshot;
    for event in round.journal.new_events() {
        let at = |name| Sound::at(name, event.position);
        list.play(match event.kind.event {
            GameEvent::Body(BodyEvent::Jumped) => at("hop"),
            GameEvent::Body(BodyEvent::Dashed) => at("swing"),
            GameEvent::Body(BodyEvent::Landed { speed }) => {
                sounds::landing(event.position, speed / 2.0)
            }
            GameEvent::Body(BodyEvent::SpringLaunched) => at("spring"),
            GameEvent::Body(BodyEvent::Stomped) => at("squash"),
            GameEvent::Body(BodyEvent::Drowned) => at("splash"),
            GameEvent::Body(BodyEvent::Killed) => at("fallen"),
            GameEvent::Gem => at("gem").pitch(GEM_PITCHES[round.gems as usize % GEM_PITCHES.len()]),
            GameEvent::Star => at("treasure"),
            GameEvent::CheckpointReached | GameEvent::Respawned => at("heal"),
            // The outcome has its own sound.
            GameEvent::Won => continue,
        });
    }
    for (player, hero) in round.heroes.iter().enumerate().filter(|(_, hero)| hero.is_active()) {
        sounds::footsteps(list, "soft_step", player, &hero.walker);
        if hero.body.storm_x.is_some() {
            list.hold(player, Sound::new("storm").gain(hero.body.storm_s / STORM_RISE_S));
        }
    }
    list.hold(0, Sound::new("surf"));
    sounds::outcome(list, moment, round.heroes.len());
}
