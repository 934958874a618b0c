//! Draws towers, cores, fountains and shrines, and ambient effects on the river and in the woods.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{Affine3A, DVec3, Vec3};
use sightline_assets::models::vale::MONUMENTS;
use sightline_sim::scene::{Color, Debris, DrawList, Particle, Scene, Shatter};

use super::{TeamStyle, team_light};
use crate::kit::effects;
use crate::kit::model::{DrawParams, Model, Part};
use crate::kit::steering::Ground;
use crate::moba::rules::{Layout, Round, STRUCTURES, Team, Unit, UnitKind, structure_fade};

pub(super) const HEALING: Color = Color::rgb(0.6, 2.6, 0.8);
const FIREFLY: Color = Color::rgb(4.0, 3.4, 1.2);
const FOAM: Color = Color::rgb(0.7, 0.95, 1.1).with_alpha(0.4);
/// The number of ripples around each shrine.
const RIPPLES: u32 = 44;
const RIPPLE_S: f64 = 3.0;
const RIPPLE_AREA_LENGTH_M: f64 = 29.0;
const RIPPLE_AREA_WIDTH_M: f64 = 6.0;
/// How long a structure takes to sink into its rubble.
const COLLAPSE_S: f64 = 1.3;
/// The debris from a destroyed tower.
const DEBRIS_COUNT: u32 = 220;
const DEBRIS_SPEED: f32 = 9.0;
const MARBLE: Color = Color::hex(0xDDD6D2);
/// A structure burns below this fraction of its health.
const BURN_BELOW_HEALTH: f32 = 0.45;
/// The number of shards that orbit a shielded structure.
const SHARDS: u32 = 5;
/// The size of a core's crystal and shield, relative to a tower's.
const CORE_SCALE: f32 = 2.3;

/// One team's structure models.
struct TeamModels {
    tower: Part,
    core: Part,
    crystal: Part,
    shard: Part,
    rubble: Part,
    fountain: Part,
}

pub(super) struct Structures {
    parts: [TeamModels; 2],
    shrine: Part,
    blossom: Part,
}

impl Structures {
    pub(super) fn new(scene: &mut Scene) -> Self {
        let models =
            Team::BOTH.map(|team| Model::load(scene, MONUMENTS, &TeamStyle::of(team).palette()));
        let parts = models.each_ref().map(|model| {
            let [tower, core, crystal, shard, rubble, fountain] =
                ["tower", "core", "crystal", "shard", "rubble", "fountain"]
                    .map(|name| model.part(name));
            TeamModels { tower, core, crystal, shard, rubble, fountain }
        });
        Self { parts, shrine: models[0].part("shrine"), blossom: models[0].part("blossom") }
    }

    pub(super) fn draw(&self, list: &mut DrawList, round: &Round, layout: &Layout) {
        let time_s = round.time_s;
        for slot in STRUCTURES {
            self.draw_structure(list, round, slot);
        }
        for team in Team::BOTH {
            let position = DVec3::from_flat(layout.side(team).fountain);
            self.parts[team as usize].fountain.draw(
                list,
                &DrawParams::at(position),
                Affine3A::IDENTITY,
            );
            effects::motes(
                list,
                position + DVec3::Y,
                DVec3::new(6.0, 2.0, 6.0),
                24,
                team_light(team),
                time_s,
            );
        }
        for (&position, ready_at_s) in layout.shrines.iter().zip(round.shrines_ready_at_s) {
            let position = DVec3::from_flat(position);
            let grown = (time_s - ready_at_s).min(1.0) as f32;
            self.shrine.draw(list, &DrawParams::at(position), Affine3A::IDENTITY);
            if grown > 0.0 {
                let position = position + DVec3::Y * (1.2 + 0.15 * (2.0 * time_s).sin());
                self.blossom.draw(list, &DrawParams::at(position), spin(time_s / 5.0, grown));
                list.particles.push(Particle::spark(
                    position,
                    1.6 * grown,
                    HEALING.with_alpha(0.12),
                ));
            }
        }
        draw_ripples(list, layout, time_s);
        for thicket in &layout.thickets {
            let position = DVec3::from_flat(thicket.center) + DVec3::Y * 2.0;
            effects::motes(list, position, DVec3::new(11.0, 2.0, 11.0), 8, FIREFLY, time_s);
        }
    }

    fn draw_structure(&self, list: &mut DrawList, round: &Round, slot: usize) {
        let unit = &round.units[slot];
        let time_s = round.time_s;
        let parts = &self.parts[unit.team as usize];
        let feet = unit.walker.feet();
        let (body, scale) =
            if unit.kind == UnitKind::Core { (parts.core, CORE_SCALE) } else { (parts.tower, 1.0) };
        let flash = 0.15 * unit.health.flash(time_s);
        let showing =
            DrawParams { fade: Some(structure_fade(slot)), flash, ..DrawParams::at(feet) };
        let Some(dead_for_s) = unit.dead_for_s(time_s) else {
            body.draw(list, &showing, Affine3A::IDENTITY);
            return draw_crystal(
                list,
                parts,
                unit,
                showing,
                scale,
                round.is_shielded(slot),
                time_s,
            );
        };
        parts.rubble.draw(list, &DrawParams::at(feet), spin(feet.x, scale.powf(0.8)));
        let shatter =
            Shatter::blast(DEBRIS_COUNT * scale as u32, scale, DEBRIS_SPEED).seeded(slot as u64);
        let debris = Debris::new(shatter, feet + DVec3::Y * f64::from(scale), dead_for_s, MARBLE);
        list.debris.extend(Some(debris.glowing(team_light(unit.team))).filter(Debris::is_alive));
        let sunk = (dead_for_s / COLLAPSE_S).powi(2) as f32;
        if sunk < 1.0 {
            let down = Vec3::NEG_Y * sunk * unit.kind.stats().height_m as f32;
            let lean = Affine3A::from_translation(down) * Affine3A::from_rotation_z(0.3 * sunk);
            body.draw(list, &DrawParams { emissive: 0.05, ..showing }, lean);
        }
    }
}

/// Highlights that drift along the river, around each shrine.
fn draw_ripples(list: &mut DrawList, layout: &Layout, time_s: f64) {
    let flow = DVec3::from_flat(layout.shrines[1] - layout.shrines[0]).normalize();
    for (shrine, ripple) in
        layout.shrines.iter().flat_map(|position| (0..RIPPLES).map(move |n| (position, n)))
    {
        let cycles = time_s / RIPPLE_S + f64::from(ripple) / f64::from(RIPPLES);
        let mut rng = Rng::with_seed((cycles as u64) << 8 | u64::from(ripple));
        let along = rng.f64() - 0.5 + 0.08 * cycles.fract();
        let across = rng.f64() - 0.5;
        let offset = flow * along * RIPPLE_AREA_LENGTH_M
            + flow.cross(DVec3::Y) * across * RIPPLE_AREA_WIDTH_M;
        let color = FOAM.with_alpha(FOAM.a * (cycles.fract() as f32 * TAU / 2.0).sin());
        let streak =
            Particle::puff(DVec3::from_flat(*shrine) + offset + DVec3::Y * 0.12, 0.09, color);
        list.particles.push(streak.stretched(Vec3::X * (0.2 + 0.4 * rng.f32())));
    }
}

/// Draws a structure's crystal, which flashes when it fires, and its shield and fires.
fn draw_crystal(
    list: &mut DrawList,
    parts: &TeamModels,
    unit: &Unit,
    showing: DrawParams,
    scale: f32,
    is_shielded: bool,
    time_s: f64,
) {
    let flare = (1.0 - 3.0 * (time_s - unit.attacked_at_s)).clamp(0.0, 1.0) as f32;
    let origin = unit.point(0.9) + DVec3::Y * 0.12 * (1.7 * time_s + unit.position().x).sin();
    let showing = DrawParams { origin, emissive: 0.6 + flare, ..showing };
    parts.crystal.draw(list, &showing, spin(time_s / 6.0, scale));
    let halo = team_light(unit.team).with_alpha(0.1 + 0.25 * flare);
    list.particles.push(Particle::spark(origin, 1.7 * scale, halo));
    for shard in (0..SHARDS).filter(|_| is_shielded) {
        let turns = f64::from(shard) / f64::from(SHARDS) - time_s / 7.0;
        parts.shard.draw(list, &showing, spin(turns, scale.powf(0.8)));
    }
    for side in [-0.7, 0.8].into_iter().filter(|_| unit.health.fraction() < BURN_BELOW_HEALTH) {
        let out = DVec3::new(side, 0.0, 0.6) * unit.kind.stats().radius_m;
        effects::fire(list, unit.point(0.3 + 0.1 * side) + out, time_s);
    }
}

fn spin(turns: f64, scale: f32) -> Affine3A {
    Affine3A::from_rotation_y(turns.fract() as f32 * TAU) * Affine3A::from_scale(Vec3::splat(scale))
}
