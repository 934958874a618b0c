//! What is painted on the ground: rings under heroes, warnings, and a player's own aim.

use glam::{DVec2, DVec3, Quat, Vec2, Vec3};
use sightline_sim::scene::{AlphaMode, Color, DrawList, Instance, Layers, Material, Mesh, Scene};

use super::team_color;
use crate::kit::panels::{BLOOD, CREAM, GOLD};
use crate::kit::steering::Ground;
use crate::moba::controls::Hands;
use crate::moba::rules::{
    ABILITIES, HEROES, LANCE, Order, Round, STARFALL, STARFALL_S, STRUCTURES,
};

/// Above all paving.
const LIFT: DVec3 = DVec3::new(0.0, 0.09, 0.0);
const GO: Color = Color::hex(0x7CF08A);
/// An enemy tower's reach starts to show from this far outside it.
const WARNING_M: f64 = 4.0;

/// Each is 1 m in radius, or in length and half width.
pub(super) struct Marks {
    ring: Instance,
    /// A thin bright rim round a faint disc.
    area: Instance,
    arrow: Instance,
}

impl Marks {
    pub(super) fn new(scene: &mut Scene) -> Self {
        let mut paint = Material::unlit(Color::WHITE.scaled(1.4));
        paint.alpha = AlphaMode::Blend;
        let paint = scene.add_material(paint);
        let mut mark = |mut mesh: Mesh, opacity: fn(Vec3) -> f32| {
            mesh.vertices.iter_mut().for_each(|vertex| vertex.color.a = opacity(vertex.position));
            Instance::new(scene.add_mesh(mesh), paint)
        };
        let disc =
            |radii: &[f32]| Mesh::lathe(&radii.iter().map(|r| Vec2::X * r).collect::<Vec<_>>(), 48);
        let mut arrow = Mesh::default();
        let outline = [(-1.0, 0.0), (1.0, 0.0), (1.0, -0.93), (0.0, -1.0), (-1.0, -0.93)];
        arrow.add_polygon(&outline.map(|(x, z)| Vec3::new(x, 0.0, z)), Color::WHITE);
        Self {
            ring: mark(disc(&[1.0, 0.84]), |_| 0.9),
            area: mark(disc(&[1.0, 0.975, 0.97, 0.6]), |at| match at.length() {
                0.973.. => 0.85,
                0.7.. => 0.2,
                _ => 0.0,
            }),
            arrow: mark(arrow, |at| 0.1 - 0.45 * at.z),
        }
    }

    /// What everybody sees.
    pub(super) fn draw(&self, list: &mut DrawList, round: &Round) {
        for (hero, unit) in round.heroes.iter().zip(&round.units[..HEROES]) {
            let color = team_color(unit.team);
            if unit.is_alive() {
                list.instances.push(circle(self.ring, unit.at(), 1.05, color));
            }
            let Some(star) = hero.casts[STARFALL] else { continue };
            let (part, radius_m) =
                ((round.time_s - star.at_s) / STARFALL_S, ABILITIES[STARFALL].radius_m);
            if (0.0..1.0).contains(&part) {
                list.instances.push(circle(self.area, star.aim, radius_m, color));
                list.instances.push(circle(self.ring, star.aim, radius_m * part.max(0.01), color));
            }
        }
    }

    /// What only `player` sees.
    pub(super) fn draw_for(
        &self,
        list: &mut DrawList,
        round: &Round,
        player: usize,
        hands: &Hands,
    ) {
        let (unit, hero) = (&round.units[player], &round.heroes[player]);
        if hands.is_spectating || !unit.is_alive() {
            return;
        }
        let mut paint = |mark: Instance| list.instances.push(mark.on_layers(Layers::only(player)));
        let under = |slot: usize, color| {
            let other = &round.units[slot];
            circle(self.ring, other.at(), other.kind.breed().radius_m + 0.65, color)
        };
        paint(under(player, GOLD));
        match hero.order {
            Some(Order::Go(to)) => {
                paint(circle(self.ring, to, 0.55 + 0.1 * (8.0 * round.time_s).sin(), GO));
            }
            Some(Order::Attack(slot)) => paint(under(slot, BLOOD)),
            None => {}
        }
        hands.hovered.into_iter().for_each(|slot| paint(under(slot, CREAM.with_alpha(0.5))));

        for gun in
            round.units[STRUCTURES].iter().filter(|gun| gun.team != unit.team && gun.is_alive())
        {
            let reach_m = gun.kind.breed().range_m + unit.kind.breed().radius_m;
            let nearness = 1.0 - (gun.at().distance(unit.at()) - reach_m) / WARNING_M;
            let color = if gun.foe == Some(player) { BLOOD } else { GOLD.with_alpha(0.6) };
            if nearness > 0.0 {
                let color = color.with_alpha(color.a * nearness.min(1.0) as f32);
                paint(circle(self.area, gun.at(), reach_m, color));
            }
        }

        let Some(ground) = hands.ground else { return };
        let tint =
            |ability| if hero.cooldown_s(ability, round.time_s) > 0.0 { BLOOD } else { CREAM };
        if hands.aims[LANCE] {
            let (lance, way) = (&ABILITIES[LANCE], (ground - unit.at()).as_vec2());
            let size = Vec3::new(lance.radius_m as f32, 1.0, lance.range_m as f32);
            let arrow =
                self.arrow.scaled(size).rotated(Quat::from_rotation_y(way.angle_to(Vec2::NEG_Y)));
            paint(arrow.at(DVec3::from_flat(unit.at()) + LIFT).tinted(tint(LANCE)));
        }
        if hands.aims[STARFALL] {
            let (star, tint) = (&ABILITIES[STARFALL], tint(STARFALL));
            paint(circle(self.area, unit.at(), star.range_m, tint.with_alpha(0.35)));
            paint(circle(
                self.area,
                unit.at().move_towards(ground, star.range_m),
                star.radius_m,
                tint,
            ));
        }
    }
}

fn circle(mark: Instance, center: DVec2, radius_m: f64, color: Color) -> Instance {
    mark.at(DVec3::from_flat(center) + LIFT).scaled(Vec3::splat(radius_m as f32)).tinted(color)
}
