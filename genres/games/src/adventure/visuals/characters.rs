//! Poses and draws the heroes, the warden and the enemies.

use sightline_assets::models;
use sightline_camera::math::Angles;
use sightline_engine::frame::avatar_fade;
use sightline_sim::scene::{DrawList, Scene};

use crate::adventure::rules::{
    AiState, COLOSSUS_FADE, CharacterState, Enemy, Hero, Round, Speaker,
};
use crate::kit::figure::{Figure, Gesture, MODEL_HEIGHT_M, Posture};
use crate::kit::model::DrawParams;

/// Time to blend out of a gesture, and time to fall over.
const RECOVER_S: f64 = 0.2;
const FALL_S: f64 = 0.6;
/// The final fraction of a wind-up, in which the weapon swings down.
const SWING_FRACTION: f64 = 0.16;
/// A dead enemy stays for this long, then fades out over the same time.
const CORPSE_S: f64 = 1.1;

pub(super) struct Characters {
    heroes: Vec<Figure>,
    warden: Figure,
    sentinel: Figure,
    colossus: Figure,
}

impl Characters {
    pub(super) fn new(scene: &mut Scene, palettes: &[[(&str, u32); 4]]) -> Self {
        let mut figure = |text, recolor: &[_]| Figure::load(scene, text, recolor);
        Self {
            heroes: palettes.iter().map(|palette| figure(models::HERO, palette)).collect(),
            warden: figure(models::WARDEN, &[]),
            sentinel: figure(models::SENTINEL, &[]),
            colossus: figure(models::COLOSSUS, &[]),
        }
    }

    pub(super) fn draw(&self, list: &mut DrawList, round: &Round) {
        let time_s = round.time_s;
        for (player, (figure, hero)) in self.heroes.iter().zip(&round.heroes).enumerate() {
            let fade = Some(avatar_fade(player));
            let flash = hero.hearts.flash(time_s);
            figure.draw(
                list,
                &DrawParams { fade, flash, ..DrawParams::at(hero.feet()) },
                &pose_hero(hero, time_s),
            );
        }
        if let Some(warden) = round.warden {
            let line = round.talk.filter(|talk| talk.speaker() == Speaker::Warden);
            let point = line.map_or(0.0, |talk| {
                ((time_s - talk.line_since_s) / talk.line_length_s() * std::f64::consts::PI).sin()
            });
            let posture =
                Posture::standing(MODEL_HEIGHT_M, warden.yaw_deg, time_s).blend(Gesture::LEAN, 1.0);
            self.warden.draw(
                list,
                &DrawParams::at(warden.feet),
                &posture.blend(Gesture::EXPLAIN, 1.5 * point),
            );
        }
        for enemy in &round.enemies {
            let figure = if enemy.kind.is_boss { &self.colossus } else { &self.sentinel };
            let showing = enemy_appearance(enemy, time_s);
            if showing.opacity > 0.0 {
                figure.draw(list, &showing, &pose_enemy(enemy, time_s));
            }
        }
    }
}

fn pose_hero(hero: &Hero, time_s: f64) -> Posture {
    let age_s = time_s - hero.state_since_s;
    let pull = ((time_s - hero.fired_at_s) / Hero::DRAW_S).clamp(0.0, 1.0) as f32;
    let pitch = Angles::toward(hero.aim - hero.chest()).pitch_deg.to_radians() as f32;
    let posture = Posture::walking(&hero.walker, Hero::BODY.height_m, time_s)
        .blend(Gesture::READY, hero.guard)
        .blend(Gesture::bow(pull, pitch), hero.bow)
        .blend(Gesture::REEL, 1.0 - hero.hearts.since_hurt_s(time_s) / (2.0 * RECOVER_S));
    match hero.state {
        CharacterState::Striking => {
            let mut cut = [Gesture::WIND_RIGHT, Gesture::CUT, Gesture::WIND_LEFT];
            if hero.strikes.is_multiple_of(2) {
                cut.reverse();
            }
            let progress = age_s / Hero::STRIKE_S;
            let weight = (progress / 0.18).min((1.0 - progress) / 0.25);
            posture.blend(Gesture::sample(&cut, (progress - 0.15) / 0.45), weight)
        }
        CharacterState::Down => posture.blend(Gesture::REEL, 1.0).toppled(age_s / FALL_S),
        CharacterState::Cheering => posture.blend(Gesture::CHEER, age_s / (2.0 * RECOVER_S)),
        CharacterState::Talking => posture.sheathed(),
        CharacterState::Free if hero.bow > 0.5 => posture.sheathed(),
        CharacterState::Free => posture,
    }
}

fn pose_enemy(enemy: &Enemy, time_s: f64) -> Posture {
    let kind = enemy.kind;
    let age_s = time_s - enemy.state_since_s;
    let (asleep, attack) = match kind.is_boss {
        true => (1.0, [Gesture::HEAVE, Gesture::HEAVE, Gesture::SLAM]),
        false => (0.45, [Gesture::WIND_RIGHT, Gesture::CUT, Gesture::WIND_LEFT]),
    };
    let posture = Posture::walking(
        &enemy.walker,
        kind.agility.body.height_m,
        if enemy.is_awake() { time_s } else { 0.0 },
    );
    let posture = posture.blend(Gesture::READY, if kind.is_boss { 0.3 } else { 1.0 });
    match enemy.state {
        AiState::Asleep => posture.blend(Gesture::SLUMP, asleep),
        AiState::Waking => posture.blend(Gesture::SLUMP, asleep * (1.0 - age_s / kind.waking_s)),
        AiState::Chasing => posture,
        AiState::WindingUp => {
            let progress = age_s / kind.wind_up_s;
            posture.blend(
                Gesture::sample(&attack, 1.0 + (progress - 1.0) / SWING_FRACTION),
                progress / 0.6,
            )
        }
        AiState::Recovering => posture.blend(attack[2], 2.0 * (1.0 - age_s / kind.recovery_s)),
        AiState::Staggered => posture.blend(Gesture::REEL, 2.0 - age_s / RECOVER_S),
        AiState::Dead if kind.is_boss => posture.blend(Gesture::SLUMP, age_s / CORPSE_S),
        AiState::Dead => posture.blend(Gesture::REEL, 1.0).toppled(age_s / FALL_S),
    }
}

/// An enemy's glow shows its AI state: dim while asleep, and bright before it attacks.
fn enemy_appearance(enemy: &Enemy, time_s: f64) -> DrawParams {
    let age_s = time_s - enemy.state_since_s;
    let (embers, opacity) = match enemy.state {
        AiState::Asleep if enemy.kind.is_boss => (0.04, 1.0),
        AiState::Asleep => (0.4, 1.0),
        AiState::Waking => (0.2 + 0.8 * age_s / enemy.kind.waking_s, 1.0),
        AiState::WindingUp => (1.0 + 2.0 * age_s / enemy.kind.wind_up_s, 1.0),
        AiState::Dead => (0.04, (2.0 - age_s / CORPSE_S).min(1.0)),
        _ => (1.0, 1.0),
    };
    DrawParams {
        origin: enemy.feet(),
        fade: enemy.kind.is_boss.then_some(COLOSSUS_FADE),
        opacity: opacity as f32,
        flash: enemy.health.flash(time_s) * if enemy.kind.is_boss { 0.25 } else { 1.0 },
        emissive: embers as f32,
    }
}
