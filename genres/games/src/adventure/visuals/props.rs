//! Draws relics, barrels and arrows, and the particle effects of recent events.

use std::f32::consts::TAU;

use glam::{Affine3A, DVec2, DVec3, Quat, Vec3};
use sightline_assets::models;
use sightline_sim::level::Level;
use sightline_sim::scene::{Color, Debris, DrawList, Light, Particle, Scene, Shatter};

use super::moat::Moat;
use crate::adventure::rules::{AiState, GATE_FADE, GameEvent, Relic, RelicState, Round, Shockwave};
use crate::kit::effects::{self, Burst};
use crate::kit::level_effects::LevelEffects;
use crate::kit::model::{DrawParams, Model, Part};

const SUNLIGHT: Color = Color::rgb(3.0, 1.9, 0.5);
const SEAL_GLOW: Color = Color::rgb(1.4, 0.6, 3.0);
const RUNE: Color = Color::rgb(0.5, 2.2, 3.0);
const EMBER: Color = Color::rgb(3.0, 0.7, 0.2);
const SPRAY: Color = Color::rgb(0.8, 0.95, 1.0).with_alpha(0.8);
const DUST: Color = Color::rgb(0.75, 0.62, 0.46).with_alpha(0.5);

const SPARKS: Burst = Burst {
    count: 14,
    life_s: 0.4,
    reach_m: DVec2::new(1.1, 0.9),
    radius_m: 0.06,
    color: SUNLIGHT,
    dust: false,
};
const SHOWER: Burst =
    Burst { count: 44, life_s: 1.2, reach_m: DVec2::splat(2.2), radius_m: 0.045, ..SPARKS };
const PUFF: Burst = Burst {
    count: 8,
    life_s: 0.55,
    reach_m: DVec2::new(0.8, 0.2),
    radius_m: 0.22,
    color: DUST,
    dust: true,
};
const CLOUD: Burst =
    Burst { count: 24, life_s: 1.4, reach_m: DVec2::new(3.6, 1.2), radius_m: 0.8, ..PUFF };

/// Every light adds per-pixel cost, so a relic's light fades out between this distance from a hero
/// and twice that.
const LIT_WITHIN_M: f64 = 7.0;
/// The number of shards that orbit a sealed relic.
const SHARDS: u32 = 5;

pub(super) struct Props {
    relic: Part,
    seal: Part,
    barrel: Part,
    arrow: Part,
    portcullis: Part,
    dressing: LevelEffects,
    moat: Moat,
}

impl Props {
    pub(super) fn new(scene: &mut Scene, level: &Level) -> Self {
        let model = Model::load(scene, models::PROPS, &[]);
        Self {
            relic: model.part("relic"),
            seal: model.part("seal"),
            barrel: model.part("barrel"),
            arrow: model.part("arrow"),
            portcullis: model.part("portcullis"),
            dressing: LevelEffects::new(scene, level),
            moat: Moat::new(scene, level, model.part("boat")),
        }
    }

    pub(super) fn draw(&mut self, list: &mut DrawList, round: &Round) {
        let time_s = round.time_s;
        self.dressing.draw(list, time_s);
        self.moat.draw(list, round);
        for relic in &round.relics {
            self.draw_relic(list, relic, round);
        }
        for &(at, rotation) in &round.barrels {
            self.barrel.draw(list, &DrawParams::at(at), Affine3A::from_quat(rotation));
        }
        if let Some((at, rotation)) = round.gate {
            let showing = DrawParams { fade: Some(GATE_FADE), ..DrawParams::at(at) };
            self.portcullis.draw(list, &showing, Affine3A::from_quat(rotation));
        }
        for arrow in round.arrows.iter() {
            let at = arrow.position(time_s);
            let direction = arrow.velocity().normalize();
            let pointing = Quat::from_rotation_arc(Vec3::Y, direction.as_vec3());
            self.arrow.draw(list, &DrawParams::at(at), Affine3A::from_quat(pointing));
            list.particles.push(
                Particle::spark(at - direction, 0.06, SUNLIGHT).stretched(direction.as_vec3()),
            );
        }
        draw_attack_warnings(list, round);
        for event in round.journal.iter() {
            for burst in bursts(event.kind).into_iter().flatten() {
                burst.draw(list, event.position, time_s - event.time_s, event.serial);
            }
            if let Some((shatter, color, ember)) = death_debris(event.kind) {
                let at = event.position + DVec3::Y * f64::from(shatter.radius_m);
                let shatter = shatter.seeded(event.serial);
                list.debris
                    .push(Debris::new(shatter, at, time_s - event.time_s, color).glowing(ember));
            }
        }
    }

    fn draw_relic(&self, list: &mut DrawList, relic: &Relic, round: &Round) {
        let time_s = round.time_s;
        if !matches!(relic.state, RelicState::Free | RelicState::Sealed) {
            return;
        }
        let showing =
            DrawParams::at(relic.position(time_s) + DVec3::Y * 0.08 * (2.0 * time_s).sin());
        let at = showing.origin;
        let spin = (time_s / 4.0).fract() as f32 * TAU;
        let color = if relic.state == RelicState::Sealed { SEAL_GLOW } else { SUNLIGHT };
        self.relic.draw(list, &showing, Affine3A::from_rotation_y(spin));
        list.particles.push(Particle::spark(at, 0.9, color.with_alpha(0.14)));
        let nearest_m =
            round.heroes.iter().map(|hero| hero.feet().distance(at)).fold(f64::MAX, f64::min);
        let nearness = (2.0 - nearest_m / LIT_WITHIN_M).min(1.0) as f32;
        if nearness > 0.0 {
            list.lights.push(Light::point(at, color, 0.7 * nearness, 4.5));
        }
        effects::motes(list, at, DVec3::splat(1.2), 12, color, time_s);
        for shard in (0..SHARDS).filter(|_| relic.state == RelicState::Sealed) {
            self.seal.draw(
                list,
                &showing,
                Affine3A::from_rotation_y(TAU * shard as f32 / SHARDS as f32 - spin),
            );
        }
    }
}

/// Marks where the colossus's attack will land, and draws the shockwave that follows.
fn draw_attack_warnings(list: &mut DrawList, round: &Round) {
    let lift = DVec3::Y * 0.2;
    if let Some(enemy) = round.colossus().filter(|enemy| enemy.state == AiState::WindingUp) {
        let progress =
            ((round.time_s - enemy.state_since_s) / enemy.kind.wind_up_s).max(0.0) as f32;
        effects::ring(
            list,
            enemy.hit_center() + lift,
            enemy.kind.hit_radius_m,
            0.12,
            EMBER.with_alpha(0.6 * progress),
        );
    }
    if let Some(wave) = round.shockwave {
        let radius_m = wave.radius_m(round.time_s);
        let left = (1.0 - radius_m / Shockwave::RANGE_M).max(0.0).sqrt() as f32;
        effects::ring(list, wave.center + lift, radius_m, 0.26, RUNE.with_alpha(0.7 * left));
    }
}

/// The debris of a dead enemy, with its colour and emissive colour.
fn death_debris(event: GameEvent) -> Option<(Shatter, Color, Color)> {
    match event {
        GameEvent::SentinelDied => {
            Some((Shatter::blast(90, 0.8, 5.0), Color::hex(0x55535E), EMBER))
        }
        GameEvent::BossDied => Some((Shatter::blast(900, 2.0, 10.0), Color::hex(0x9C948C), RUNE)),
        _ => None,
    }
}

fn bursts(event: GameEvent) -> [Option<Burst>; 2] {
    match event {
        GameEvent::ArrowFired { .. } => [None, None],
        GameEvent::Landed { .. } => [Some(PUFF), None],
        GameEvent::EnemyHit { .. } | GameEvent::ArrowBlocked => [Some(SPARKS), None],
        GameEvent::HeroHurt { .. } => [Some(Burst { color: EMBER, ..SPARKS }), None],
        GameEvent::SentinelDied => [Some(Burst { color: EMBER, ..SHOWER }), Some(PUFF)],
        GameEvent::BossFootstep => {
            [Some(Burst { reach_m: DVec2::new(2.0, 0.3), radius_m: 0.4, ..PUFF }), None]
        }
        GameEvent::BossSlam => [Some(CLOUD), Some(Burst { color: RUNE, ..SHOWER })],
        GameEvent::BossDied => [
            Some(CLOUD),
            Some(Burst { color: RUNE, life_s: 2.4, reach_m: DVec2::new(5.0, 8.0), ..SHOWER }),
        ],
        GameEvent::SealBroken => [Some(Burst { color: SEAL_GLOW, ..SHOWER }), None],
        GameEvent::RelicCollected => [Some(SHOWER), None],
        GameEvent::FellInWater => {
            [Some(Burst { color: SPRAY, reach_m: DVec2::new(1.0, 1.6), count: 24, ..PUFF }), None]
        }
    }
}
