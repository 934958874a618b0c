//! Draws the heroes and minions, and picks each one's pose from its state.

use sightline_assets::models::vale as models;
use sightline_sim::scene::{DrawList, Scene};

use super::TeamStyle;
use crate::kit::figure::{Figure, Gesture, Posture};
use crate::kit::model::DrawParams;
use crate::moba::rules::{CORPSE_S, LANCE, Round, STARFALL, Team, Unit, UnitKind};

/// Animation times: an attack's swing, the return to idle, and falling over.
const SWING_S: f64 = 0.16;
const RELAX_S: f64 = 0.45;
const TOPPLE_S: f64 = 0.5;
/// How long a unit takes to fade in, and a dead minion to fade out.
const FADE_S: f64 = 0.5;

/// One team's character models.
struct TeamFigures {
    /// Indexed by lane.
    heroes: [Figure; 3],
    footman: Figure,
    caster: Figure,
    brute: Figure,
}

pub(super) struct Characters([TeamFigures; 2]);

impl Characters {
    pub(super) fn new(scene: &mut Scene) -> Self {
        Self(Team::BOTH.map(|team| {
            let mut carve = |text| Figure::load(scene, text, &TeamStyle::of(team).palette());
            TeamFigures {
                heroes: [models::PALADIN, models::SORCERER, models::DRUID].map(&mut carve),
                footman: carve(models::FOOTMAN),
                caster: carve(models::CASTER),
                brute: carve(models::BRUTE),
            }
        }))
    }

    pub(super) fn draw(&self, list: &mut DrawList, round: &Round) {
        let time_s = round.time_s;
        for (slot, unit) in round.units.iter().enumerate() {
            let figures = &self.0[unit.team as usize];
            let figure = match unit.kind {
                UnitKind::Hero => &figures.heroes[unit.lane],
                UnitKind::Footman => &figures.footman,
                UnitKind::Caster => &figures.caster,
                UnitKind::Brute => &figures.brute,
                UnitKind::Tower | UnitKind::Core => continue,
            };
            let left_s = match unit.dead_for_s(time_s) {
                Some(dead_for_s) if unit.kind.is_minion() => CORPSE_S - dead_for_s,
                _ if unit.spawned_at_s > 0.0 => time_s - unit.spawned_at_s,
                _ => FADE_S,
            };
            if left_s > 0.0 {
                let showing = DrawParams {
                    opacity: (left_s / FADE_S).min(1.0) as f32,
                    flash: 0.3 * unit.health.flash(time_s),
                    emissive: if unit.is_alive() { 1.0 } else { 0.05 },
                    ..DrawParams::at(unit.walker.feet())
                };
                figure.draw(list, &showing, &pose(round, slot, unit));
            }
        }
    }
}

fn pose(round: &Round, slot: usize, unit: &Unit) -> Posture {
    let time_s = round.time_s;
    let height_m = unit.kind.stats().height_m as f32;
    if let Some(dead_for_s) = unit.dead_for_s(time_s) {
        let posture = Posture::standing(height_m, unit.walker.yaw_deg, 0.0);
        return posture.blend(Gesture::REEL, 1.0).toppled(dead_for_s / TOPPLE_S);
    }
    // Offset the idle animation, so that units do not breathe in step.
    let animation_s = time_s + slot as f64;
    let posture = Posture::walking(&unit.walker, height_m, animation_s);
    if round.winner == Some(unit.team) {
        return posture.blend(Gesture::CHEER, 0.8 + 0.2 * (6.0 * animation_s).sin());
    }
    let with_action = |posture: Posture, keys: &[Gesture], at_s: f64| {
        let age_s = (time_s - at_s).max(0.0);
        posture.blend(Gesture::sample(keys, age_s / SWING_S), 2.0 - 2.0 * age_s / RELAX_S)
    };
    let attack_keys = match unit.kind {
        UnitKind::Brute => [Gesture::HEAVE, Gesture::SLAM],
        UnitKind::Footman => [Gesture::WIND_RIGHT, Gesture::WIND_LEFT],
        _ => [Gesture::READY, Gesture::CUT],
    };
    let guard = if unit.kind == UnitKind::Footman { Gesture::READY } else { Gesture::LEAN };
    let posture = with_action(posture.blend(guard, 0.7), &attack_keys, unit.attacked_at_s);
    let Some(hero) = round.heroes.get(slot) else { return posture };
    let cast_at_s = |ability: usize| hero.casts[ability].map_or(f64::MIN, |cast| cast.at_s);
    let posture = with_action(posture, &[Gesture::WIND_RIGHT, Gesture::CUT], cast_at_s(LANCE));
    with_action(posture, &[Gesture::READY, Gesture::CHEER], cast_at_s(STARFALL))
}
