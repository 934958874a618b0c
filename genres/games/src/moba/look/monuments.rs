//! Towers, cores, fountains and shrines, and what stirs on the river and in the woods.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{Affine3A, DVec3, Vec3};
use sightline_assets::models::vale::MONUMENTS;
use sightline_sim::scene::{Color, Debris, DrawList, Particle, Scene, Shatter};

use super::{Livery, team_light};
use crate::kit::effects;
use crate::kit::model::{Model, Part, Showing};
use crate::kit::steering::Ground;
use crate::moba::rules::{Kind, Round, STRUCTURES, Team, Unit, Vale, structure_fade};

pub(super) const HEALING: Color = Color::rgb(0.6, 2.6, 0.8);
const FIREFLY: Color = Color::rgb(4.0, 3.4, 1.2);
const FOAM: Color = Color::rgb(0.7, 0.95, 1.1).with_alpha(0.4);
/// The ripples by each shrine, how long each lasts, and the length and width of water that they cover.
const RIPPLES: u32 = 44;
const RIPPLE_S: f64 = 3.0;
const REACH_M: (f64, f64) = (29.0, 6.0);
/// How long a structure takes to sink into its rubble.
const COLLAPSE_S: f64 = 1.3;
/// What flies out of a tower as it falls.
const CHIPS: u32 = 220;
const CHIP_SPEED: f32 = 9.0;
const MARBLE: Color = Color::hex(0xDDD6D2);
/// A structure burns below this share of its health.
const BURNING: f32 = 0.45;
/// The shards that circle a shielded structure.
const SHARDS: u32 = 5;
/// A core's crystal and shield are this many times a tower's.
const CORE_SCALE: f32 = 2.3;

/// One team's.
struct Works {
    tower: Part,
    core: Part,
    crystal: Part,
    shard: Part,
    rubble: Part,
    fountain: Part,
}

pub(super) struct Monuments {
    works: [Works; 2],
    shrine: Part,
    blossom: Part,
}

impl Monuments {
    pub(super) fn new(scene: &mut Scene) -> Self {
        let models =
            Team::BOTH.map(|team| Model::carve(scene, MONUMENTS, &Livery::of(team).palette()));
        let works = models.each_ref().map(|model| {
            let [tower, core, crystal, shard, rubble, fountain] =
                ["tower", "core", "crystal", "shard", "rubble", "fountain"]
                    .map(|name| model.part(name));
            Works { tower, core, crystal, shard, rubble, fountain }
        });
        Self { works, shrine: models[0].part("shrine"), blossom: models[0].part("blossom") }
    }

    pub(super) fn draw(&self, list: &mut DrawList, round: &Round, vale: &Vale) {
        let time_s = round.time_s;
        STRUCTURES.for_each(|slot| self.draw_structure(list, round, slot));
        for team in Team::BOTH {
            let at = DVec3::from_flat(vale.side(team).fountain);
            self.works[team as usize].fountain.draw(list, &Showing::at(at), Affine3A::IDENTITY);
            effects::motes(
                list,
                at + DVec3::Y,
                DVec3::new(6.0, 2.0, 6.0),
                24,
                team_light(team),
                time_s,
            );
        }
        for (&at, ready_at_s) in vale.shrines.iter().zip(round.shrines_ready_at_s) {
            let (at, grown) = (DVec3::from_flat(at), (time_s - ready_at_s).min(1.0) as f32);
            self.shrine.draw(list, &Showing::at(at), Affine3A::IDENTITY);
            if grown > 0.0 {
                let at = at + DVec3::Y * (1.2 + 0.15 * (2.0 * time_s).sin());
                self.blossom.draw(list, &Showing::at(at), spin(time_s / 5.0, grown));
                list.particles.push(Particle::spark(at, 1.6 * grown, HEALING.with_alpha(0.12)));
            }
        }
        draw_ripples(list, vale, time_s);
        for thicket in &vale.thickets {
            let at = DVec3::from_flat(thicket.center) + DVec3::Y * 2.0;
            effects::motes(list, at, DVec3::new(11.0, 2.0, 11.0), 8, FIREFLY, time_s);
        }
    }

    fn draw_structure(&self, list: &mut DrawList, round: &Round, slot: usize) {
        let (unit, time_s) = (&round.units[slot], round.time_s);
        let (works, feet) = (&self.works[unit.team as usize], unit.walker.feet());
        let (body, scale) =
            if unit.kind == Kind::Core { (works.core, CORE_SCALE) } else { (works.tower, 1.0) };
        let flash = 0.15 * unit.health.flash(time_s);
        let showing = Showing { fade: Some(structure_fade(slot)), flash, ..Showing::at(feet) };
        let Some(fallen_s) = unit.fallen_s(time_s) else {
            body.draw(list, &showing, Affine3A::IDENTITY);
            return draw_crown(list, works, unit, showing, scale, round.is_shielded(slot), time_s);
        };
        works.rubble.draw(list, &Showing::at(feet), spin(feet.x, scale.powf(0.8)));
        let shatter = Shatter::blast(CHIPS * scale as u32, scale, CHIP_SPEED).seeded(slot as u64);
        let chips = Debris::new(shatter, feet + DVec3::Y * f64::from(scale), fallen_s, MARBLE);
        list.debris.extend(Some(chips.glowing(team_light(unit.team))).filter(Debris::is_alive));
        let sunk = (fallen_s / COLLAPSE_S).powi(2) as f32;
        if sunk < 1.0 {
            let down = Vec3::NEG_Y * sunk * unit.kind.breed().height_m as f32;
            let lean = Affine3A::from_translation(down) * Affine3A::from_rotation_z(0.3 * sunk);
            body.draw(list, &Showing { embers: 0.05, ..showing }, lean);
        }
    }
}

/// Streaks of light that drift past each shrine, down the river that the two stand in.
fn draw_ripples(list: &mut DrawList, vale: &Vale, time_s: f64) {
    let flow = DVec3::from_flat(vale.shrines[1] - vale.shrines[0]).normalize();
    for (shrine, ripple) in vale.shrines.iter().flat_map(|at| (0..RIPPLES).map(move |n| (at, n))) {
        let lives = time_s / RIPPLE_S + f64::from(ripple) / f64::from(RIPPLES);
        let mut rng = Rng::with_seed((lives as u64) << 8 | u64::from(ripple));
        let (along, across) = (rng.f64() - 0.5 + 0.08 * lives.fract(), rng.f64() - 0.5);
        let offset = flow * along * REACH_M.0 + flow.cross(DVec3::Y) * across * REACH_M.1;
        let color = FOAM.with_alpha(FOAM.a * (lives.fract() as f32 * TAU / 2.0).sin());
        let streak =
            Particle::puff(DVec3::from_flat(*shrine) + offset + DVec3::Y * 0.12, 0.09, color);
        list.particles.push(streak.stretched(Vec3::X * (0.2 + 0.4 * rng.f32())));
    }
}

/// A structure's crystal, which flares as it fires; its shield; and its fires.
fn draw_crown(
    list: &mut DrawList,
    works: &Works,
    unit: &Unit,
    showing: Showing,
    scale: f32,
    is_shielded: bool,
    time_s: f64,
) {
    let flare = (1.0 - 3.0 * (time_s - unit.struck_at_s)).clamp(0.0, 1.0) as f32;
    let origin = unit.point(0.9) + DVec3::Y * 0.12 * (1.7 * time_s + unit.at().x).sin();
    let showing = Showing { origin, embers: 0.6 + flare, ..showing };
    works.crystal.draw(list, &showing, spin(time_s / 6.0, scale));
    let halo = team_light(unit.team).with_alpha(0.1 + 0.25 * flare);
    list.particles.push(Particle::spark(origin, 1.7 * scale, halo));
    for shard in (0..SHARDS).filter(|_| is_shielded) {
        let turns = f64::from(shard) / f64::from(SHARDS) - time_s / 7.0;
        works.shard.draw(list, &showing, spin(turns, scale.powf(0.8)));
    }
    for side in [-0.7, 0.8].into_iter().filter(|_| unit.health.fraction() < BURNING) {
        let out = DVec3::new(side, 0.0, 0.6) * unit.kind.breed().radius_m;
        effects::fire(list, unit.point(0.3 + 0.1 * side) + out, time_s);
    }
}

fn spin(turns: f64, scale: f32) -> Affine3A {
    Affine3A::from_rotation_y(turns.fract() as f32 * TAU) * Affine3A::from_scale(Vec3::splat(scale))
}
