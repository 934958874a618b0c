//! What is heard. The recipes and the music are in `assets/sounds/rts.toml`.

use sightline_engine::sound::{Sound, SoundList};
use sightline_sim::tick::Moment;

use super::rules::{RtsRules, SHELL_FLIGHT_S, Unit, UnitKind};
use crate::kit::sounds::{self, FrameSpan};

/// This many units, spread through the armies, stand for the sound of them all moving.
const MOVERS: usize = 48;

pub(super) fn play(list: &mut SoundList, moment: &Moment<'_, RtsRules>) {
    let round = moment.snapshot;
    let span = FrameSpan::until(list, round.time_s);
    for unit in &round.units {
        play_combat(list, span, unit);
    }
    let movers = round.units.iter().step_by(round.units.len().div_ceil(MOVERS)).enumerate();
    for (source, unit) in movers.filter(|(_, unit)| unit.is_alive() && unit.speed_fraction > 0.0) {
        list.hold(source, Sound::at("tracks", unit.position).gain(unit.speed_fraction.into()));
    }
    let players = round.sides.iter().filter(|side| !side.is_computer);
    for (player, side) in players.clone().enumerate() {
        if side.last_order.is_some_and(|order| span.contains(order.time_s)) {
            list.play(Sound::new("order"));
        } else if span.contains(side.selected_s) {
            list.play(Sound::new("select"));
        }
        list.play_on_rise(player, side.queue.len() as f64, Sound::new("click"));
        list.play_on_rise(player, side.wells, Sound::new("treasure"));
    }
    list.hold(0, Sound::new("wind"));
    sounds::outcome(list, moment, players.count());
}

/// A large battle would overflow a journal, so these come from the times that each unit stores.
fn play_combat(list: &mut SoundList, span: FrameSpan, unit: &Unit) {
    let at = |name| Sound::at(name, unit.position);
    if span.contains(unit.fired_s) {
        list.play(match unit.kind {
            UnitKind::Strider => at("gun"),
            UnitKind::Tank => at("cannon"),
            UnitKind::Mortar => at("mortar"),
            UnitKind::Tower | UnitKind::Base => at("cannon").pitch(1.3),
        });
    }
    if unit.kind == UnitKind::Mortar && span.contains(unit.fired_s + SHELL_FLIGHT_S) {
        list.play(Sound::at("shell", unit.last_aim_point.as_dvec3()));
    }
    if !unit.is_alive() && span.contains(unit.health.hurt_at_s()) {
        list.play(at(if unit.kind.is_building() { "collapse" } else { "wreck" }));
    }
}
