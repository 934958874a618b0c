//! What is heard. The recipes and the music are in `assets/sounds/moba.toml`.

use sightline_engine::sound::{Sound, SoundList};
use sightline_sim::tick::Moment;

use super::rules::{GameEvent, HERO_COUNT, LANCE, MobaRules, STARFALL, STRUCTURES, UnitKind};
use crate::kit::sounds::{self, FrameSpan};

pub(super) fn play(list: &mut SoundList, moment: &Moment<'_, MobaRules>) {
    let round = moment.snapshot;
    let span = FrameSpan::until(list, round.time_s);
    for event in round.journal.new_events() {
        let at = |name| Sound::at(name, event.position);
        list.play(match event.kind {
            GameEvent::HeroDamaged { .. } => at("hit").gain(0.6),
            GameEvent::LanceHit { .. } => at("shatter").gain(0.6),
            GameEvent::StarfallImpact { .. } => at("explosion").gain(0.7),
            GameEvent::Killed { slot, .. } if slot < HERO_COUNT => at("fallen"),
            GameEvent::Killed { slot, .. } if STRUCTURES.contains(&slot) => at("collapse"),
            GameEvent::Killed { .. } => at("land"),
            GameEvent::LevelUp => at("treasure"),
            GameEvent::Healed => at("heal"),
        });
    }
    for unit in round.units.iter().filter(|unit| span.contains(unit.attacked_at_s)) {
        let at = |name| Sound::at(name, unit.point(0.5));
        list.play(match unit.kind {
            UnitKind::Hero => at("spark"),
            UnitKind::Caster => at("spark").pitch(1.5).gain(0.5),
            UnitKind::Footman => at("sword"),
            UnitKind::Brute => at("sword").pitch(0.6),
            UnitKind::Tower | UnitKind::Core => at("tower"),
        });
    }
    for (slot, (hero, unit)) in round.heroes.iter().zip(&round.units).enumerate() {
        sounds::footsteps(list, "soft_step", slot, &unit.walker);
        for (ability, name) in [(LANCE, "lance"), (STARFALL, "falling")] {
            if hero.casts[ability].is_some_and(|cast| span.contains(cast.at_s)) {
                list.play(Sound::at(name, unit.point(0.5)));
            }
        }
    }
    list.hold(0, Sound::new("wind"));
    list.hold(0, Sound::new("crickets"));
    let players = round.heroes.iter().filter(|hero| hero.is_player).count();
    sounds::outcome(list, moment, players.max(1));
}
