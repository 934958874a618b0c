//! Ground markers: rings under heroes, danger zones, tower ranges and ability indicators.

use glam::{DVec2, DVec3, Quat, Vec2, Vec3};
use sightline_sim::scene::{AlphaMode, Color, DrawList, Instance, Layers, Material, Mesh, Scene};

use super::team_color;
use crate::kit::panels::{BLOOD, CREAM, GOLD};
use crate::kit::steering::Ground;
use crate::moba::controls::Controller;
use crate::moba::rules::{
    ABILITIES, HERO_COUNT, LANCE, Order, Round, STARFALL, STARFALL_S, STRUCTURES,
};

/// Raises markers above the paving.
const MARKER_OFFSET: DVec3 = DVec3::new(0.0, 0.09, 0.0);
const MOVE_MARKER: Color = Color::hex(0x7CF08A);
/// An enemy tower's range circle starts to fade in this far outside its range.
const WARNING_M: f64 = 4.0;

/// The marker meshes. Each has unit size: a radius, or a length and half width, of 1 m.
pub(super) struct Markers {
    ring: Instance,
    /// A faint disc with a thin, bright rim.
    area: Instance,
    arrow: Instance,
}

impl Markers {
    pub(super) fn new(scene: &mut Scene) -> Self {
        let mut material = Material::unlit(Color::WHITE.scaled(1.4));
        material.alpha = AlphaMode::Blend;
        let material = scene.add_material(material);
        let mut marker = |mut mesh: Mesh, opacity: fn(Vec3) -> f32| {
            for vertex in &mut mesh.vertices {
                vertex.color.a = opacity(vertex.position);
            }
            Instance::new(scene.add_mesh(mesh), material)
        };
        let disc =
            |radii: &[f32]| Mesh::lathe(&radii.iter().map(|r| Vec2::X * r).collect::<Vec<_>>(), 48);
        let mut arrow = Mesh::default();
        let outline = [(-1.0, 0.0), (1.0, 0.0), (1.0, -0.93), (0.0, -1.0), (-1.0, -0.93)];
        arrow.add_polygon(&outline.map(|(x, z)| Vec3::new(x, 0.0, z)), Color::WHITE);
        Self {
            ring: marker(disc(&[1.0, 0.84]), |_| 0.9),
            area: marker(disc(&[1.0, 0.975, 0.97, 0.6]), |position| match position.length() {
                0.973.. => 0.85,
                0.7.. => 0.2,
                _ => 0.0,
            }),
            arrow: marker(arrow, |position| 0.1 - 0.45 * position.z),
        }
    }

    /// Draws the markers that all players see.
    pub(super) fn draw(&self, list: &mut DrawList, round: &Round) {
        for (hero, unit) in round.heroes.iter().zip(&round.units[..HERO_COUNT]) {
            let color = team_color(unit.team);
            if unit.is_alive() {
                list.instances.push(circle(self.ring, unit.position(), 1.05, color));
            }
            let Some(starfall) = hero.casts[STARFALL] else { continue };
            let progress = (round.time_s - starfall.at_s) / STARFALL_S;
            let radius_m = ABILITIES[STARFALL].radius_m;
            if (0.0..1.0).contains(&progress) {
                list.instances.push(circle(self.area, starfall.aim, radius_m, color));
                list.instances.push(circle(
                    self.ring,
                    starfall.aim,
                    radius_m * progress.max(0.01),
                    color,
                ));
            }
        }
    }

    /// Draws the markers that only `player` sees.
    pub(super) fn draw_for(
        &self,
        list: &mut DrawList,
        round: &Round,
        player: usize,
        controller: &Controller,
    ) {
        let unit = &round.units[player];
        let hero = &round.heroes[player];
        if controller.is_spectating || !unit.is_alive() {
            return;
        }
        let mut draw =
            |marker: Instance| list.instances.push(marker.on_layers(Layers::only(player)));
        let ring_under = |slot: usize, color| {
            let other = &round.units[slot];
            circle(self.ring, other.position(), other.kind.stats().radius_m + 0.65, color)
        };
        draw(ring_under(player, GOLD));
        match hero.order {
            Some(Order::MoveTo(to)) => {
                draw(circle(self.ring, to, 0.55 + 0.1 * (8.0 * round.time_s).sin(), MOVE_MARKER));
            }
            Some(Order::Attack(slot)) => draw(ring_under(slot, BLOOD)),
            None => {}
        }
        if let Some(slot) = controller.hovered {
            draw(ring_under(slot, CREAM.with_alpha(0.5)));
        }

        for tower in round.units[STRUCTURES]
            .iter()
            .filter(|tower| tower.team != unit.team && tower.is_alive())
        {
            let reach_m = tower.kind.stats().range_m + unit.kind.stats().radius_m;
            let nearness = 1.0 - (tower.position().distance(unit.position()) - reach_m) / WARNING_M;
            let color =
                if tower.attack_target == Some(player) { BLOOD } else { GOLD.with_alpha(0.6) };
            if nearness > 0.0 {
                let color = color.with_alpha(color.a * nearness.min(1.0) as f32);
                draw(circle(self.area, tower.position(), reach_m, color));
            }
        }

        let Some(ground) = controller.ground else { return };
        let tint =
            |ability| if hero.cooldown_s(ability, round.time_s) > 0.0 { BLOOD } else { CREAM };
        if controller.is_aiming[LANCE] {
            let lance = &ABILITIES[LANCE];
            let direction = (ground - unit.position()).as_vec2();
            let size = Vec3::new(lance.radius_m as f32, 1.0, lance.range_m as f32);
            let arrow = self
                .arrow
                .scaled(size)
                .rotated(Quat::from_rotation_y(direction.angle_to(Vec2::NEG_Y)));
            draw(arrow.at(DVec3::from_flat(unit.position()) + MARKER_OFFSET).tinted(tint(LANCE)));
        }
        if controller.is_aiming[STARFALL] {
            let starfall = &ABILITIES[STARFALL];
            let tint = tint(STARFALL);
            draw(circle(self.area, unit.position(), starfall.range_m, tint.with_alpha(0.35)));
            draw(circle(
                self.area,
                unit.position().move_towards(ground, starfall.range_m),
                starfall.radius_m,
                tint,
            ));
        }
    }
}

fn circle(marker: Instance, center: DVec2, radius_m: f64, color: Color) -> Instance {
    marker
        .at(DVec3::from_flat(center) + MARKER_OFFSET)
        .scaled(Vec3::splat(radius_m as f32))
        .tinted(color)
}
