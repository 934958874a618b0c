//! The heroes and the monsters: which gesture each makes, and when.

use glam::DVec3;
use sightline_assets::models;
use sightline_sim::scene::{DrawList, Scene};

use super::SEEN_M;
use crate::arpg::rules::{Attack, Deed, Hero, Kind, Monster, Mood, Round};
use crate::kit::figure::{Figure, Gesture, Posture};
use crate::kit::model::Showing;
use crate::kit::panels::PLAYER_COLORS;

const TOPPLE_S: f64 = 0.45;
/// The slain lie for this long, and then take as long to sink.
const LINGER_S: f64 = 1.2;
/// The share of a wind-up in which the blow itself comes down.
const SWING: f64 = 0.2;

pub(super) struct Cast {
    heroes: Vec<Figure>,
    /// In the order of [`Kind`].
    monsters: [Figure; 5],
}

impl Cast {
    pub(super) fn new(scene: &mut Scene, players: usize) -> Self {
        let mut hero = |color: &u32| Figure::carve(scene, models::PALADIN, &[("livery", *color)]);
        let heroes = PLAYER_COLORS[..players].iter().map(&mut hero).collect();
        let breeds =
            [models::IMP, models::SKELETON, models::CULTIST, models::BRUTE, models::CINDER_KING];
        Self { heroes, monsters: breeds.map(|text| Figure::carve(scene, text, &[])) }
    }

    pub(super) fn draw(&self, list: &mut DrawList, round: &Round) {
        let (time_s, middle) = (round.time_s, round.middle());
        for (figure, hero) in self.heroes.iter().zip(&round.heroes) {
            // Each rune makes the blade burn brighter.
            let (flash, embers) = (hero.health.flash(time_s), (0.35 * round.power()) as f32);
            let showing = Showing { flash, embers, ..Showing::at(hero.walker.feet()) };
            figure.draw(list, &showing, &pose_hero(hero, time_s));
        }
        for monster in round.monsters.iter().filter(|it| it.at().distance(middle) < SEEN_M) {
            if let Some(showing) = show(monster, time_s) {
                self.monsters[monster.kind as usize].draw(list, &showing, &pose(monster, time_s));
            }
        }
    }
}

fn pose_hero(hero: &Hero, time_s: f64) -> Posture {
    let age_s = time_s - hero.deed_at_s;
    let progress = age_s / hero.deed.timing_s().1;
    let weight = (progress / 0.15).min((1.0 - progress) / 0.25);
    let posture =
        Posture::walking(&hero.walker, Hero::BODY.height_m, time_s).with(Gesture::READY, 0.7);
    match hero.deed {
        Deed::Free => posture,
        Deed::Strike => {
            let mut cut = [Gesture::WIND_RIGHT, Gesture::CUT, Gesture::WIND_LEFT];
            if hero.strikes.is_multiple_of(2) {
                cut.reverse();
            }
            posture.with(Gesture::through(&cut, (progress - 0.12) / 0.45), weight)
        }
        Deed::Bolt | Deed::Dash => posture.with(Gesture::CUT, weight),
        Deed::Nova => posture
            .with(Gesture::through(&[Gesture::HEAVE, Gesture::SLAM], progress * 3.0 - 0.5), weight),
        Deed::Down => posture.with(Gesture::REEL, 1.0).toppled(age_s / TOPPLE_S),
        Deed::Cheer => posture.with(Gesture::CHEER, age_s / TOPPLE_S),
    }
}

fn pose(monster: &Monster, time_s: f64) -> Posture {
    let (breed, age_s) = (monster.breed(), time_s - monster.mood_at_s);
    let blow = match monster.attack() {
        Attack::Blow if !breed.is_mighty => [Gesture::WIND_RIGHT, Gesture::CUT, Gesture::WIND_LEFT],
        Attack::Blow => [Gesture::HEAVE, Gesture::HEAVE, Gesture::SLAM],
        Attack::Fireball | Attack::FireRing => [Gesture::CHEER, Gesture::CHEER, Gesture::CUT],
        Attack::Meteors => [Gesture::SLUMP, Gesture::READY, Gesture::CHEER],
    };
    // Each breathes in its own time, and the frozen not at all.
    let breath_s = if monster.mood == Mood::Frozen { 0.0 } else { time_s + monster.mark.x };
    let posture = Posture::walking(&monster.walker, breed.agility.body.height_m, breath_s)
        .with(Gesture::READY, 0.8);
    match monster.mood {
        Mood::Buried | Mood::Hunting => posture,
        Mood::Dormant => posture.with(Gesture::SLUMP, if breed.is_mighty { 0.8 } else { 0.35 }),
        Mood::Rising => posture.with(Gesture::HEAVE, 2.0 - 2.0 * age_s / Monster::RISING_S),
        Mood::Waking => {
            let keys = [Gesture::SLUMP, Gesture::CHEER, Gesture::CHEER, Gesture::READY];
            posture.with(Gesture::through(&keys, age_s / breed.waking_s), 0.8)
        }
        Mood::WindingUp => {
            let progress = age_s / breed.wind_up_s;
            posture.with(Gesture::through(&blow, 1.0 + (progress - 1.0) / SWING), progress / 0.5)
        }
        Mood::Recovering => posture.with(blow[2], 2.0 * (1.0 - age_s / breed.recovery_s)),
        Mood::Staggered => posture.with(Gesture::REEL, 2.0 * (1.0 - age_s / Monster::STAGGER_S)),
        Mood::Frozen => posture.with(Gesture::REEL, 0.7),
        Mood::Slain if monster.kind == Kind::King => posture.with(Gesture::SLUMP, age_s / LINGER_S),
        Mood::Slain => posture.with(Gesture::REEL, 1.0).toppled(age_s / TOPPLE_S),
    }
}

/// What glows in a monster tells its mood: dull while it sleeps, and flaring before it strikes.
fn show(monster: &Monster, time_s: f64) -> Option<Showing> {
    let age_s = time_s - monster.mood_at_s;
    let (embers, sunk) = match monster.mood {
        Mood::Buried => return None,
        Mood::Dormant | Mood::Frozen => (0.3, 0.0),
        Mood::Rising => (1.0, 1.0 - age_s / Monster::RISING_S),
        Mood::WindingUp => (1.0 + 1.5 * age_s / monster.breed().wind_up_s, 0.0),
        Mood::Slain => (0.03, (age_s / LINGER_S - 1.0).max(0.0)),
        _ => (1.0, 0.0),
    };
    let flash = monster.health.flash(time_s) * if monster.breed().is_mighty { 0.3 } else { 1.0 };
    let origin = monster.walker.feet() - DVec3::Y * sunk * sunk * monster.height_m();
    (sunk < 1.0).then_some(Showing { embers: embers as f32, flash, ..Showing::at(origin) })
}
