//! Bolts, lances and falling stars, and the sparks of whatever has just happened.

use glam::{DVec2, DVec3};
use sightline_sim::scene::{Color, DrawList, Light, Particle};

use super::monuments::HEALING;
use super::team_light;
use crate::kit::effects::{self, Burst};
use crate::kit::steering::Ground;
use crate::moba::rules::{ABILITIES, Flight, Happening, Kind, Round, STARFALL, STARFALL_S};

const WHITE_HOT: Color = Color::rgb(3.0, 2.8, 2.4);
const GLORY: Color = Color::rgb(3.0, 2.0, 0.5);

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
const RUIN: Burst =
    Burst { count: 36, life_s: 2.2, reach_m: DVec2::new(5.0, 4.0), radius_m: 1.3, ..DUST };

/// Where a star starts, from where it lands.
const STAR_FROM: DVec3 = DVec3::new(-7.0, 15.0, -3.0);
/// How long a blast lights the ground, and its wave takes to spread.
const BLAST_S: f64 = 0.4;

pub(super) fn draw(list: &mut DrawList, round: &Round) {
    let time_s = round.time_s;
    for missile in round.missiles.iter() {
        let sender = &round.units[missile.load.by];
        let (radius_m, tail_m) = match (missile.load.flight, sender.kind) {
            (Flight::Lance(_), _) => (0.5, 4.5),
            (_, Kind::Tower | Kind::Core) => (0.55, 2.2),
            (_, Kind::Hero) => (0.32, 1.6),
            _ => (0.2, 0.7),
        };
        let velocity = missile.velocity();
        let tail = (velocity * missile.age_s(time_s)).clamp_length_max(tail_m);
        comet(list, missile.position(time_s), tail, radius_m, team_light(sender.team));
    }
    for (hero, unit) in round.heroes.iter().zip(round.units.iter()) {
        let Some(star) = hero.casts[STARFALL] else { continue };
        let part = (time_s - star.at_s) / STARFALL_S;
        if (0.0..1.0).contains(&part) {
            let at = DVec3::from_flat(star.aim) + STAR_FROM * (1.0 - part * part);
            comet(list, at, STAR_FROM * -0.35 * part, 0.9, team_light(unit.team));
        }
    }
    for entry in round.journal.since(0) {
        let age_s = time_s - entry.time_s;
        for burst in bursts(round, entry.what).into_iter().flatten() {
            burst.draw(list, entry.at, age_s, entry.serial);
        }
        if let Happening::Blasted { by } = entry.what
            && (0.0..BLAST_S).contains(&age_s)
        {
            let (part, color) = (age_s / BLAST_S, team_light(round.units[by].team));
            let (at, left) = (entry.at + DVec3::Y * 0.4, 1.0 - part as f32);
            let radius_m = ABILITIES[STARFALL].radius_m * (0.3 + 0.9 * part.sqrt());
            effects::ring(list, at, radius_m, 0.35, color.with_alpha(0.6 * left));
            list.particles.push(Particle::spark(at + DVec3::Y, 3.0, color.with_alpha(0.4 * left)));
            list.lights.push(Light::point(at + DVec3::Y * 2.0, color, 4.0 * left, 8.0));
        }
    }
}

/// A white head at `at`, and a coloured streak back along `tail`.
fn comet(list: &mut DrawList, at: DVec3, tail: DVec3, radius_m: f32, color: Color) {
    let streak = |part: f64, radius_m, color| {
        Particle::spark(at - tail * part, radius_m, color).stretched((tail * part).as_vec3())
    };
    list.particles.extend([
        streak(0.5, 0.7 * radius_m, color.with_alpha(0.5)),
        streak(0.2, 1.3 * radius_m, color.with_alpha(0.6)),
        streak(0.12, 0.5 * radius_m, WHITE_HOT),
    ]);
}

fn bursts(round: &Round, what: Happening) -> [Option<Burst>; 2] {
    let of =
        |slot: usize, burst| Some(Burst { color: team_light(round.units[slot].team), ..burst });
    match what {
        Happening::Wounded { by, .. } | Happening::Pierced { by } => [of(by, SPARKS), None],
        Happening::Blasted { by } => [Some(DUST), of(by, SHOWER)],
        Happening::Promoted => [Some(Burst { color: GLORY, ..COLUMN }), None],
        Happening::Healed => [Some(Burst { color: HEALING, ..COLUMN }), None],
        Happening::Fell { slot, .. } => match round.units[slot].kind {
            Kind::Hero => [of(slot, Burst { life_s: 1.8, ..COLUMN }), of(slot, SHOWER)],
            Kind::Tower | Kind::Core => {
                let shards = Burst { count: 90, life_s: 2.0, reach_m: DVec2::splat(8.0), ..SHOWER };
                [Some(RUIN), of(slot, shards)]
            }
            _ => [Some(Burst { color: GLORY, count: 6, life_s: 0.6, ..SPARKS }), None],
        },
    }
}
