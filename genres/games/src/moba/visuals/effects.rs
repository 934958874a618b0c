//! Particle effects for projectiles, abilities and recent events.

use glam::{DVec2, DVec3};
use sightline_sim::scene::{Color, DrawList, Light, Particle};

use super::structures::HEALING;
use super::team_light;
use crate::kit::effects::{self, Burst};
use crate::kit::steering::Ground;
use crate::moba::rules::{
    ABILITIES, GameEvent, ProjectileKind, Round, STARFALL, STARFALL_S, UnitKind,
};

const WHITE_HOT: Color = Color::rgb(3.0, 2.8, 2.4);
const REWARD_GOLD: Color = Color::rgb(3.0, 2.0, 0.5);

const SPARKS: Burst = Burst {
    count: 10,
    life_s: 0.35,
    reach_m: DVec2::splat(1.5),
    radius_m: 0.13,
    color: WHITE_HOT,
    dust: false,
};
const SHOWER: Burst = Burst { count: 40, life_s: 0.9, reach_m: DVec2::new(3.6, 4.0), ..SPARKS };
const COLUMN: Burst = Burst { reach_m: DVec2::new(1.2, 5.5), ..SHOWER };
const DUST: Burst = Burst {
    count: 14,
    life_s: 0.9,
    reach_m: DVec2::new(3.2, 0.8),
    radius_m: 0.8,
    color: Color::rgb(0.5, 0.44, 0.48).with_alpha(0.4),
    dust: true,
};
const COLLAPSE_DUST: Burst =
    Burst { count: 36, life_s: 2.2, reach_m: DVec2::new(5.0, 4.0), radius_m: 1.3, ..DUST };

/// A Starfall's start, relative to where it lands.
const STAR_FROM: DVec3 = DVec3::new(-7.0, 15.0, -3.0);
/// How long an impact's light and shock wave last.
const BLAST_S: f64 = 0.4;

pub(super) fn draw(list: &mut DrawList, round: &Round) {
    let time_s = round.time_s;
    for projectile in round.projectiles.iter() {
        let shooter = &round.units[projectile.payload.by];
        let (radius_m, tail_m) = match (projectile.payload.kind, shooter.kind) {
            (ProjectileKind::Lance(_), _) => (0.5, 4.5),
            (_, UnitKind::Tower | UnitKind::Core) => (0.55, 2.2),
            (_, UnitKind::Hero) => (0.32, 1.6),
            _ => (0.2, 0.7),
        };
        let velocity = projectile.velocity();
        let tail = (velocity * projectile.age_s(time_s)).clamp_length_max(tail_m);
        comet(list, projectile.position(time_s), tail, radius_m, team_light(shooter.team));
    }
    for (hero, unit) in round.heroes.iter().zip(round.units.iter()) {
        let Some(starfall) = hero.casts[STARFALL] else { continue };
        let fraction = (time_s - starfall.at_s) / STARFALL_S;
        if (0.0..1.0).contains(&fraction) {
            let position = DVec3::from_flat(starfall.aim) + STAR_FROM * (1.0 - fraction * fraction);
            comet(list, position, STAR_FROM * -0.35 * fraction, 0.9, team_light(unit.team));
        }
    }
    for event in round.journal.iter() {
        let age_s = time_s - event.time_s;
        for burst in bursts(round, event.kind).into_iter().flatten() {
            burst.draw(list, event.position, age_s, event.serial);
        }
        if let GameEvent::StarfallImpact { by } = event.kind
            && (0.0..BLAST_S).contains(&age_s)
        {
            let fraction = age_s / BLAST_S;
            let color = team_light(round.units[by].team);
            let position = event.position + DVec3::Y * 0.4;
            let remaining = 1.0 - fraction as f32;
            let radius_m = ABILITIES[STARFALL].radius_m * (0.3 + 0.9 * fraction.sqrt());
            effects::ring(list, position, radius_m, 0.35, color.with_alpha(0.6 * remaining));
            list.particles.push(Particle::spark(
                position + DVec3::Y,
                3.0,
                color.with_alpha(0.4 * remaining),
            ));
            list.lights.push(Light::point(position + DVec3::Y * 2.0, color, 4.0 * remaining, 8.0));
        }
    }
}

/// Draws a white head at `position`, and a coloured streak back along `tail`.
fn comet(list: &mut DrawList, position: DVec3, tail: DVec3, radius_m: f32, color: Color) {
    let streak = |fraction: f64, radius_m, color| {
        Particle::spark(position - tail * fraction, radius_m, color)
            .stretched((tail * fraction).as_vec3())
    };
    list.particles.extend([
        streak(0.5, 0.7 * radius_m, color.with_alpha(0.5)),
        streak(0.2, 1.3 * radius_m, color.with_alpha(0.6)),
        streak(0.12, 0.5 * radius_m, WHITE_HOT),
    ]);
}

fn bursts(round: &Round, event: GameEvent) -> [Option<Burst>; 2] {
    let team_burst =
        |slot: usize, burst| Some(Burst { color: team_light(round.units[slot].team), ..burst });
    match event {
        GameEvent::HeroDamaged { by, .. } | GameEvent::LanceHit { by } => {
            [team_burst(by, SPARKS), None]
        }
        GameEvent::StarfallImpact { by } => [Some(DUST), team_burst(by, SHOWER)],
        GameEvent::LevelUp => [Some(Burst { color: REWARD_GOLD, ..COLUMN }), None],
        GameEvent::Healed => [Some(Burst { color: HEALING, ..COLUMN }), None],
        GameEvent::Killed { slot, .. } => match round.units[slot].kind {
            UnitKind::Hero => {
                [team_burst(slot, Burst { life_s: 1.8, ..COLUMN }), team_burst(slot, SHOWER)]
            }
            UnitKind::Tower | UnitKind::Core => {
                let shards = Burst { count: 90, life_s: 2.0, reach_m: DVec2::splat(8.0), ..SHOWER };
                [Some(COLLAPSE_DUST), team_burst(slot, shards)]
            }
            _ => [Some(Burst { color: REWARD_GOLD, count: 6, life_s: 0.6, ..SPARKS }), None],
        },
    }
}
