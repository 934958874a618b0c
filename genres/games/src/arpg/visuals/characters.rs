//! Draws the heroes and enemies, and picks each one's pose from its state.

use glam::DVec3;
use sightline_assets::models;
use sightline_sim::scene::{DrawList, Scene};

use super::DRAW_DISTANCE_M;
use crate::arpg::rules::{AiState, Attack, Enemy, EnemyKind, Hero, HeroAction, Round};
use crate::kit::figure::{Figure, Gesture, Posture};
use crate::kit::model::DrawParams;
use crate::kit::panels::PLAYER_COLORS;

const TOPPLE_S: f64 = 0.45;
/// A dead enemy lies still for this long, and then takes as long again to sink into the floor.
const CORPSE_S: f64 = 1.2;
/// The final fraction of a wind-up, in which the weapon swings.
const SWING_FRACTION: f64 = 0.2;

pub(super) struct Characters {
    heroes: Vec<Figure>,
    /// In the order of [`EnemyKind`].
    enemies: [Figure; 5],
}

impl Characters {
    pub(super) fn new(scene: &mut Scene, players: usize) -> Self {
        let mut hero = |color: &u32| Figure::load(scene, models::PALADIN, &[("livery", *color)]);
        let heroes = PLAYER_COLORS[..players].iter().map(&mut hero).collect();
        let enemy_models =
            [models::IMP, models::SKELETON, models::CULTIST, models::BRUTE, models::CINDER_KING];
        Self { heroes, enemies: enemy_models.map(|text| Figure::load(scene, text, &[])) }
    }

    pub(super) fn draw(&self, list: &mut DrawList, round: &Round) {
        let time_s = round.time_s;
        let center = round.center();
        for (figure, hero) in self.heroes.iter().zip(&round.heroes) {
            // Each rune makes the blade glow brighter.
            let flash = hero.health.flash(time_s);
            let embers = (0.35 * round.damage_multiplier()) as f32;
            let showing =
                DrawParams { flash, emissive: embers, ..DrawParams::at(hero.walker.feet()) };
            figure.draw(list, &showing, &pose_hero(hero, time_s));
        }
        for enemy in
            round.enemies.iter().filter(|it| it.position().distance(center) < DRAW_DISTANCE_M)
        {
            if let Some(showing) = appearance(enemy, time_s) {
                self.enemies[enemy.kind as usize].draw(list, &showing, &pose_enemy(enemy, time_s));
            }
        }
    }
}

fn pose_hero(hero: &Hero, time_s: f64) -> Posture {
    let age_s = time_s - hero.action_since_s;
    let progress = age_s / hero.action.timing_s().1;
    let weight = (progress / 0.15).min((1.0 - progress) / 0.25);
    let posture =
        Posture::walking(&hero.walker, Hero::BODY.height_m, time_s).blend(Gesture::READY, 0.7);
    match hero.action {
        HeroAction::Idle => posture,
        HeroAction::Strike => {
            let mut swing_keys = [Gesture::WIND_RIGHT, Gesture::CUT, Gesture::WIND_LEFT];
            if hero.strike_count.is_multiple_of(2) {
                swing_keys.reverse();
            }
            posture.blend(Gesture::sample(&swing_keys, (progress - 0.12) / 0.45), weight)
        }
        HeroAction::Bolt | HeroAction::Dash => posture.blend(Gesture::CUT, weight),
        HeroAction::Nova => posture
            .blend(Gesture::sample(&[Gesture::HEAVE, Gesture::SLAM], progress * 3.0 - 0.5), weight),
        HeroAction::Down => posture.blend(Gesture::REEL, 1.0).toppled(age_s / TOPPLE_S),
        HeroAction::Cheer => posture.blend(Gesture::CHEER, age_s / TOPPLE_S),
    }
}

fn pose_enemy(enemy: &Enemy, time_s: f64) -> Posture {
    let stats = enemy.stats();
    let age_s = time_s - enemy.state_since_s;
    let attack_keys = match enemy.attack() {
        Attack::Melee if !stats.is_elite => [Gesture::WIND_RIGHT, Gesture::CUT, Gesture::WIND_LEFT],
        Attack::Melee => [Gesture::HEAVE, Gesture::HEAVE, Gesture::SLAM],
        Attack::Fireball | Attack::FireRing => [Gesture::CHEER, Gesture::CHEER, Gesture::CUT],
        Attack::Meteors => [Gesture::SLUMP, Gesture::READY, Gesture::CHEER],
    };
    // Offset the idle animation, so that enemies do not breathe in step. Frozen ones do not move.
    let breath_s = if enemy.state == AiState::Frozen { 0.0 } else { time_s + enemy.attack_point.x };
    let posture = Posture::walking(&enemy.walker, stats.agility.body.height_m, breath_s)
        .blend(Gesture::READY, 0.8);
    match enemy.state {
        AiState::Buried | AiState::Chasing => posture,
        AiState::Dormant => posture.blend(Gesture::SLUMP, if stats.is_elite { 0.8 } else { 0.35 }),
        AiState::Rising => posture.blend(Gesture::HEAVE, 2.0 - 2.0 * age_s / Enemy::RISING_S),
        AiState::Waking => {
            let keys = [Gesture::SLUMP, Gesture::CHEER, Gesture::CHEER, Gesture::READY];
            posture.blend(Gesture::sample(&keys, age_s / stats.waking_s), 0.8)
        }
        AiState::WindingUp => {
            let progress = age_s / stats.wind_up_s;
            posture.blend(
                Gesture::sample(&attack_keys, 1.0 + (progress - 1.0) / SWING_FRACTION),
                progress / 0.5,
            )
        }
        AiState::Recovering => {
            posture.blend(attack_keys[2], 2.0 * (1.0 - age_s / stats.recovery_s))
        }
        AiState::Staggered => posture.blend(Gesture::REEL, 2.0 * (1.0 - age_s / Enemy::STAGGER_S)),
        AiState::Frozen => posture.blend(Gesture::REEL, 0.7),
        AiState::Dead if enemy.kind == EnemyKind::King => {
            posture.blend(Gesture::SLUMP, age_s / CORPSE_S)
        }
        AiState::Dead => posture.blend(Gesture::REEL, 1.0).toppled(age_s / TOPPLE_S),
    }
}

/// An enemy's position and glow. The glow shows its state: dim while dormant, and bright just
/// before an attack. `None` if it is under the floor.
fn appearance(enemy: &Enemy, time_s: f64) -> Option<DrawParams> {
    let age_s = time_s - enemy.state_since_s;
    let (embers, sunk) = match enemy.state {
        AiState::Buried => return None,
        AiState::Dormant | AiState::Frozen => (0.3, 0.0),
        AiState::Rising => (1.0, 1.0 - age_s / Enemy::RISING_S),
        AiState::WindingUp => (1.0 + 1.5 * age_s / enemy.stats().wind_up_s, 0.0),
        AiState::Dead => (0.03, (age_s / CORPSE_S - 1.0).max(0.0)),
        _ => (1.0, 0.0),
    };
    let flash = enemy.health.flash(time_s) * if enemy.stats().is_elite { 0.3 } else { 1.0 };
    let origin = enemy.walker.feet() - DVec3::Y * sunk * sunk * enemy.height_m();
    (sunk < 1.0).then_some(DrawParams { emissive: embers as f32, flash, ..DrawParams::at(origin) })
}
