//! What is painted on the floor and in the air: whose hero is whose, where blows will land, the sweep
//! of a sword and the tether.

use glam::{DVec2, Quat, Vec2, Vec3};
use sightline_sim::scene::{
    AlphaMode, Color, DrawList, Instance, Material, Mesh, Particle, Scene, Vertex,
};

use super::{FIRE, FROST, above};
use crate::arpg::controls::Hands;
use crate::arpg::rules::{CLEAVE, Danger, Deed, Happening, Hero, NOVA, Order, Round, TETHER};
use crate::kit::panels::{BLOOD, CREAM, GOLD, player_color};

/// Marks float this high, clear of carpets and of the shade under feet.
const LIFT_M: f64 = 0.06;
/// How long a ring takes to spread from a nova or a heavy blow.
const WAVE_S: f64 = 0.4;
const TETHER_BEADS: u32 = 36;

pub(super) struct Marks {
    ring: Instance,
    /// Clear in the middle and solid at the rim.
    wave: Instance,
    crescent: Instance,
}

impl Marks {
    pub(super) fn new(scene: &mut Scene) -> Self {
        let mut paint = Material::unlit(Color::WHITE);
        (paint.alpha, paint.double_sided) = (AlphaMode::Blend, true);
        let paint = scene.add_material(paint);
        let mut wave = Mesh::lathe(&[Vec2::X, Vec2::X * 0.75, Vec2::ZERO], 36);
        for vertex in &mut wave.vertices {
            vertex.color.a = if vertex.position.length() > 0.9 { 1.0 } else { 0.2 };
        }
        let mut mark = |mesh| Instance::new(scene.add_mesh(mesh), paint);
        let ring = Mesh::lathe(&[Vec2::X, Vec2::X * 0.9], 36);
        Self { ring: mark(ring), wave: mark(wave), crescent: mark(crescent()) }
    }

    pub(super) fn draw(&self, list: &mut DrawList, round: &Round, hands: &[Hands]) {
        let time_s = round.time_s;
        for (player, hero) in round.heroes.iter().enumerate() {
            let color = player_color(player).scaled(1.6);
            paint(list, self.ring, hero.at(), 0.75, color);
            if let Some(Order::Go(to)) = hero.order {
                paint(
                    list,
                    self.ring,
                    to,
                    0.35 + 0.05 * (9.0 * time_s).sin(),
                    color.with_alpha(0.8),
                );
            }
            self.draw_deed(list, hero, time_s);
            round.heroes[..player].iter().for_each(|other| draw_tether(list, hero, other));
        }
        for monster in hands.iter().filter_map(|hands| round.monsters.get(hands.hovered?)) {
            paint(list, self.wave, monster.at(), monster.radius_m() + 0.35, GOLD);
        }
        for Danger { at, radius_m, since_s, lands_s } in round.dangers() {
            let due = ((time_s - since_s) / (lands_s - since_s)).clamp(0.0, 1.0);
            paint(list, self.wave, at, radius_m, BLOOD.scaled(1.4).with_alpha(0.6));
            paint(list, self.ring, at, radius_m * due, FIRE.scaled(2.5));
        }
        for entry in round.journal.since(0) {
            let (radius_m, color) = match entry.what {
                Happening::Nova { .. } => (NOVA.radius_m + 0.4, FROST),
                Happening::Slammed { radius_m } => (radius_m * 1.15, FIRE),
                Happening::Roared => (9.0, FIRE),
                _ => continue,
            };
            let left = 1.0 - (time_s - entry.time_s) / WAVE_S;
            if (0.0..1.0).contains(&left) {
                let (at, color) =
                    (DVec2::new(entry.at.x, entry.at.z), color.scaled(2.5).with_alpha(left as f32));
                paint(list, self.wave, at, radius_m * (1.0 - left.powi(3)), color);
            }
        }
    }

    fn draw_deed(&self, list: &mut DrawList, hero: &Hero, time_s: f64) {
        let ((lands_s, ends_s), age_s) = (hero.deed.timing_s(), time_s - hero.deed_at_s);
        let swept = ((age_s - 0.5 * lands_s) / (ends_s - lands_s)) as f32;
        if hero.deed == Deed::Strike && (0.0..1.0).contains(&swept) {
            let side = if hero.strikes.is_multiple_of(2) { -1.0 } else { 1.0 };
            let turn = -hero.way.to_angle() as f32 + side * (1.4 * swept.sqrt() - 0.3);
            let size = Vec3::new(1.0, 1.0, side) * (CLEAVE.radius_m + 0.3) as f32;
            let color = CREAM.lerp(FROST, 0.5).scaled(2.2).with_alpha(1.0 - swept * swept);
            let crescent = self.crescent.at(above(hero.at(), 1.0)).tinted(color);
            list.instances.push(crescent.rotated(Quat::from_rotation_y(turn)).scaled(size));
        }
        if hero.deed == Deed::Dash {
            let trail = above(hero.way, 0.0) * 8.0 * age_s.max(0.0);
            let streak = Particle::spark(above(hero.at(), 1.0) - trail, 0.5, FROST.with_alpha(0.7));
            list.particles.push(streak.stretched(trail.as_vec3()));
        }
    }
}

fn paint(list: &mut DrawList, mark: Instance, at: DVec2, radius_m: f64, color: Color) {
    let size = Vec3::splat(radius_m.max(0.01) as f32);
    list.instances.push(mark.at(above(at, LIFT_M)).scaled(size).tinted(color));
}

/// It shows as it tightens, so that players see what is about to hold them.
fn draw_tether(list: &mut DrawList, one: &Hero, other: &Hero) {
    let (from, to) = (above(one.at(), 1.0), above(other.at(), 1.0));
    let tension = TETHER.tension(from, to) as f32;
    if tension > 0.0 && one.stands() && other.stands() {
        let color = GOLD.lerp(BLOOD, tension * tension).scaled(3.0).with_alpha(tension);
        let beads = (1..TETHER_BEADS).map(|bead| f64::from(bead) / f64::from(TETHER_BEADS));
        list.particles.extend(beads.map(|part| Particle::spark(from.lerp(to, part), 0.11, color)));
    }
}

/// A blade's trail of radius 1. Its head is on +X, and its tail curls away toward +Z.
fn crescent() -> Mesh {
    const STEPS: u32 = 12;
    let mut mesh = Mesh::default();
    for step in 0..=STEPS {
        let tail = step as f32 / STEPS as f32;
        let out = Vec2::from_angle(2.3 * tail);
        for (radius, opacity) in [(1.0, 1.0 - tail), (0.5 + 0.45 * tail, 0.0)] {
            let vertex = Vertex::new(Vec3::new(out.x, 0.0, out.y) * radius, Vec3::Y);
            mesh.vertices.push(Vertex { color: Color::WHITE.with_alpha(opacity), ..vertex });
        }
    }
    mesh.indices
        .extend((0..STEPS).flat_map(|step| [0, 1, 2, 2, 1, 3].map(|corner| 2 * step + corner)));
    mesh
}
