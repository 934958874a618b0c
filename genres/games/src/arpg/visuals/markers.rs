//! Gameplay markers: player rings, danger zones, shock waves, the sword trail and the tether.

use glam::{DVec2, Quat, Vec2, Vec3};
use sightline_sim::scene::{
    AlphaMode, Color, DrawList, Instance, Material, Mesh, Particle, Scene, Vertex,
};

use super::{FIRE, FROST, at_height};
use crate::arpg::controls::Controller;
use crate::arpg::rules::{
    CLEAVE, DangerZone, GameEvent, Hero, HeroAction, NOVA, Order, Round, TETHER,
};
use crate::kit::panels::{BLOOD, CREAM, GOLD, player_color};

/// Ground markers are drawn at this height, above carpets and blob shadows.
const MARKER_HEIGHT_M: f64 = 0.06;
/// How long the shock wave of a nova or a ground slam takes to spread.
const SHOCK_WAVE_S: f64 = 0.4;
const TETHER_BEADS: u32 = 36;

pub(super) struct Markers {
    ring: Instance,
    /// A disc that is transparent at the centre and opaque at the rim.
    wave: Instance,
    sword_trail: Instance,
}

impl Markers {
    pub(super) fn new(scene: &mut Scene) -> Self {
        let mut material = Material::unlit(Color::WHITE);
        material.alpha = AlphaMode::Blend;
        material.double_sided = true;
        let material = scene.add_material(material);
        let mut wave = Mesh::lathe(&[Vec2::X, Vec2::X * 0.75, Vec2::ZERO], 36);
        for vertex in &mut wave.vertices {
            vertex.color.a = if vertex.position.length() > 0.9 { 1.0 } else { 0.2 };
        }
        let mut marker = |mesh| Instance::new(scene.add_mesh(mesh), material);
        let ring = Mesh::lathe(&[Vec2::X, Vec2::X * 0.9], 36);
        Self { ring: marker(ring), wave: marker(wave), sword_trail: marker(sword_trail()) }
    }

    pub(super) fn draw(&self, list: &mut DrawList, round: &Round, controllers: &[Controller]) {
        let time_s = round.time_s;
        for (player, hero) in round.heroes.iter().enumerate() {
            let color = player_color(player).scaled(1.6);
            draw_on_ground(list, self.ring, hero.position(), 0.75, color);
            if let Some(Order::MoveTo(to)) = hero.order {
                draw_on_ground(
                    list,
                    self.ring,
                    to,
                    0.35 + 0.05 * (9.0 * time_s).sin(),
                    color.with_alpha(0.8),
                );
            }
            self.draw_action(list, hero, time_s);
            for other in round.heroes[..player].iter() {
                draw_tether(list, hero, other);
            }
        }
        for enemy in
            controllers.iter().filter_map(|controller| round.enemies.get(controller.hovered?))
        {
            draw_on_ground(list, self.wave, enemy.position(), enemy.radius_m() + 0.35, GOLD);
        }
        for DangerZone { position, radius_m, since_s, impact_s } in round.danger_zones() {
            let progress = ((time_s - since_s) / (impact_s - since_s)).clamp(0.0, 1.0);
            draw_on_ground(list, self.wave, position, radius_m, BLOOD.scaled(1.4).with_alpha(0.6));
            draw_on_ground(list, self.ring, position, radius_m * progress, FIRE.scaled(2.5));
        }
        for event in round.journal.iter() {
            let (radius_m, color) = match event.kind {
                GameEvent::Nova { .. } => (NOVA.radius_m + 0.4, FROST),
                GameEvent::GroundSlam { radius_m } => (radius_m * 1.15, FIRE),
                GameEvent::BossRoar => (9.0, FIRE),
                _ => continue,
            };
            let remaining = 1.0 - (time_s - event.time_s) / SHOCK_WAVE_S;
            if (0.0..1.0).contains(&remaining) {
                let position = DVec2::new(event.position.x, event.position.z);
                let color = color.scaled(2.5).with_alpha(remaining as f32);
                draw_on_ground(
                    list,
                    self.wave,
                    position,
                    radius_m * (1.0 - remaining.powi(3)),
                    color,
                );
            }
        }
    }

    fn draw_action(&self, list: &mut DrawList, hero: &Hero, time_s: f64) {
        let (impact_s, end_s) = hero.action.timing_s();
        let age_s = time_s - hero.action_since_s;
        let swept = ((age_s - 0.5 * impact_s) / (end_s - impact_s)) as f32;
        if hero.action == HeroAction::Strike && (0.0..1.0).contains(&swept) {
            let side = if hero.strike_count.is_multiple_of(2) { -1.0 } else { 1.0 };
            let yaw = -hero.direction.to_angle() as f32 + side * (1.4 * swept.sqrt() - 0.3);
            let size = Vec3::new(1.0, 1.0, side) * (CLEAVE.radius_m + 0.3) as f32;
            let color = CREAM.lerp(FROST, 0.5).scaled(2.2).with_alpha(1.0 - swept * swept);
            let sword_trail = self.sword_trail.at(at_height(hero.position(), 1.0)).tinted(color);
            list.instances.push(sword_trail.rotated(Quat::from_rotation_y(yaw)).scaled(size));
        }
        if hero.action == HeroAction::Dash {
            let trail = at_height(hero.direction, 0.0) * 8.0 * age_s.max(0.0);
            let streak = Particle::spark(
                at_height(hero.position(), 1.0) - trail,
                0.5,
                FROST.with_alpha(0.7),
            );
            list.particles.push(streak.stretched(trail.as_vec3()));
        }
    }
}

fn draw_on_ground(
    list: &mut DrawList,
    marker: Instance,
    position: DVec2,
    radius_m: f64,
    color: Color,
) {
    let size = Vec3::splat(radius_m.max(0.01) as f32);
    list.instances.push(marker.at(at_height(position, MARKER_HEIGHT_M)).scaled(size).tinted(color));
}

/// The tether fades in as it tightens, which warns players before it stops them.
fn draw_tether(list: &mut DrawList, one: &Hero, other: &Hero) {
    let from = at_height(one.position(), 1.0);
    let to = at_height(other.position(), 1.0);
    let tension = TETHER.tension(from, to) as f32;
    if tension > 0.0 && one.is_alive() && other.is_alive() {
        let color = GOLD.lerp(BLOOD, tension * tension).scaled(3.0).with_alpha(tension);
        let beads = (1..TETHER_BEADS).map(|bead| f64::from(bead) / f64::from(TETHER_BEADS));
        list.particles.extend(beads.map(|part| Particle::spark(from.lerp(to, part), 0.11, color)));
    }
}

/// A sword trail of radius 1. Its leading edge is on +X, and its tail curves toward +Z.
fn sword_trail() -> Mesh {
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
