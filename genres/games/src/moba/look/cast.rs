//! Heroes and minions: which gesture each makes, and when.

use sightline_assets::models::vale as models;
use sightline_sim::scene::{DrawList, Scene};

use super::Livery;
use crate::kit::figure::{Figure, Gesture, Posture};
use crate::kit::model::Showing;
use crate::moba::rules::{Kind, LANCE, LINGER_S, Round, STARFALL, Team, Unit};

/// How long a blow takes to land, a gesture to be let go of, and a fall.
const SWING_S: f64 = 0.16;
const RELAX_S: f64 = 0.45;
const TOPPLE_S: f64 = 0.5;
/// How long a unit takes to appear, and a minion to vanish.
const FADE_S: f64 = 0.5;

/// One team's figures.
struct Company {
    /// By lane.
    heroes: [Figure; 3],
    footman: Figure,
    caster: Figure,
    brute: Figure,
}

pub(super) struct Cast([Company; 2]);

impl Cast {
    pub(super) fn new(scene: &mut Scene) -> Self {
        Self(Team::BOTH.map(|team| {
            let mut carve = |text| Figure::carve(scene, text, &Livery::of(team).palette());
            Company {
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
            let company = &self.0[unit.team as usize];
            let figure = match unit.kind {
                Kind::Hero => &company.heroes[unit.lane],
                Kind::Footman => &company.footman,
                Kind::Caster => &company.caster,
                Kind::Brute => &company.brute,
                Kind::Tower | Kind::Core => continue,
            };
            let left_s = match unit.fallen_s(time_s) {
                Some(fallen_s) if unit.kind.is_minion() => LINGER_S - fallen_s,
                _ if unit.born_at_s > 0.0 => time_s - unit.born_at_s,
                _ => FADE_S,
            };
            if left_s > 0.0 {
                let showing = Showing {
                    opacity: (left_s / FADE_S).min(1.0) as f32,
                    flash: 0.3 * unit.health.flash(time_s),
                    embers: if unit.is_alive() { 1.0 } else { 0.05 },
                    ..Showing::at(unit.walker.feet())
                };
                figure.draw(list, &showing, &pose(round, slot, unit));
            }
        }
    }
}

fn pose(round: &Round, slot: usize, unit: &Unit) -> Posture {
    let (time_s, height_m) = (round.time_s, unit.kind.breed().height_m as f32);
    if let Some(fallen_s) = unit.fallen_s(time_s) {
        let posture = Posture::standing(height_m, unit.walker.yaw_deg, 0.0);
        return posture.with(Gesture::REEL, 1.0).toppled(fallen_s / TOPPLE_S);
    }
    // Nobody breathes in time with anybody else.
    let own_s = time_s + slot as f64;
    let posture = Posture::walking(&unit.walker, height_m, own_s);
    if round.winner == Some(unit.team) {
        return posture.with(Gesture::CHEER, 0.8 + 0.2 * (6.0 * own_s).sin());
    }
    let act = |posture: Posture, keys: &[Gesture], at_s: f64| {
        let age_s = (time_s - at_s).max(0.0);
        posture.with(Gesture::through(keys, age_s / SWING_S), 2.0 - 2.0 * age_s / RELAX_S)
    };
    let blow = match unit.kind {
        Kind::Brute => [Gesture::HEAVE, Gesture::SLAM],
        Kind::Footman => [Gesture::WIND_RIGHT, Gesture::WIND_LEFT],
        _ => [Gesture::READY, Gesture::CUT],
    };
    let guard = if unit.kind == Kind::Footman { Gesture::READY } else { Gesture::LEAN };
    let posture = act(posture.with(guard, 0.7), &blow, unit.struck_at_s);
    let Some(hero) = round.heroes.get(slot) else { return posture };
    let cast_at_s = |ability: usize| hero.casts[ability].map_or(f64::MIN, |cast| cast.at_s);
    let posture = act(posture, &[Gesture::WIND_RIGHT, Gesture::CUT], cast_at_s(LANCE));
    act(posture, &[Gesture::READY, Gesture::CHEER], cast_at_s(STARFALL))
}
