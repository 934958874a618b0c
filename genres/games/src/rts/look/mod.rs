//! What is drawn. Each view gets models of what is near it, or icons if it is far from everything.

mod fire;
mod hud;
mod land;
mod machines;

use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles};
use sightline_camera::View;
use sightline_camera::math::smoothstep;
use sightline_engine::frame::Viewport;
use sightline_sim::scene::{Color, DrawList, Instance, Layers, Material, Mesh, Particle, Scene};
use sightline_sim::tick::MAX_PLAYERS;
use smallvec::SmallVec;

pub(super) use hud::Page;
pub(super) use land::island;
use machines::{Livery, slope};

use super::rules::{Order, Round, Terrain, WELL_M};
use crate::kit::effects;
use crate::kit::panels::{BLOOD, CREAM, GOLD, PLAYER_COLORS, player_color};

/// Icons fade in as the picture comes to show the first of these many metres from top to bottom,
/// and at the second they have replaced the models.
const STRATEGIC_M: (f64, f64) = (58.0, 72.0);
/// Whatever is this far outside a view may still cast a shadow or a shell into it.
const FRINGE_M: f64 = 12.0;
/// Shadows reach this many times as far as the middle of the picture.
const SHADOW_REACH: f64 = 1.9;
const ORDER_MARK_S: f64 = 0.6;
const SELECTED: Color = Color::hex(0xA6FF8A);

/// How far the ground in the middle of a view is.
fn distance_m(view: &View) -> f64 {
    view.ray(DVec2::ZERO).level_within(0.0, view.lens.far).distance(view.unshaken.position)
}

/// From 0, where a view shows models, to 1, where it shows icons.
fn strategic(view: &View) -> f32 {
    smoothstep(STRATEGIC_M.0, STRATEGIC_M.1, 2.0 * view.lens.half_height(distance_m(view))) as f32
}

/// The ground that one view needs drawn.
struct Window {
    min: DVec2,
    max: DVec2,
    /// None, if it shows icons.
    models: Layers,
}

pub(super) struct Stage {
    pub(super) scene: Scene,
    liveries: [Livery; MAX_PLAYERS],
    unowned: Livery,
    hoop: Instance,
    windows: SmallVec<[Window; MAX_PLAYERS]>,
    shadows_m: f64,
}

impl Stage {
    pub(super) fn new(terrain: &Terrain) -> Self {
        let mut scene = land::scene(terrain);
        let hoop = Mesh::lathe(&[Vec2::new(1.0, 0.0), Vec2::new(0.9, 0.0)], 20);
        let hoop =
            Instance::new(scene.add_mesh(hoop), scene.add_material(Material::unlit(SELECTED)));
        Self {
            liveries: PLAYER_COLORS.map(|rgb| Livery::new(&mut scene, &[("team", rgb)])),
            unowned: Livery::new(&mut scene, &[]),
            hoop: hoop.shadowless(),
            windows: SmallVec::new(),
            shadows_m: 0.0,
            scene,
        }
    }

    /// Notes what this frame's views can see.
    pub(super) fn watch(&mut self, viewports: &[Viewport]) {
        self.windows.clear();
        self.shadows_m = 0.0;
        for Viewport { view, layers, .. } in viewports {
            let seen = view.footprint(0.0, view.lens.far).map(|corner| corner.xz());
            self.windows.push(Window {
                min: seen.into_iter().fold(DVec2::MAX, DVec2::min) - FRINGE_M,
                max: seen.into_iter().fold(DVec2::MIN, DVec2::max) + FRINGE_M,
                models: if strategic(view) < 1.0 { *layers } else { Layers(0) },
            });
            self.shadows_m = self.shadows_m.max(SHADOW_REACH * distance_m(view));
        }
    }

    pub(super) fn draw(&self, list: &mut DrawList, round: &Round, terrain: &Terrain) {
        let (time_s, mut air) = (round.time_s, self.scene.environment);
        air.sun.shadow_distance_m = self.shadows_m as f32;
        (list.environment, list.time_s) = (Some(air), time_s);

        for unit in round.units.iter().filter(|unit| !unit.is_gone(time_s)) {
            let layers =
                if unit.kind.is_building() { Layers::ALL } else { self.seeing(unit.at.xz()) };
            if layers == Layers(0) {
                continue;
            }
            let (side, instances, particles) =
                (usize::from(unit.side), list.instances.len(), list.particles.len());
            self.liveries[side].draw(list, unit, terrain, time_s);
            fire::draw(list, unit, player_color(side).lerp(GOLD, 0.25).scaled(5.0), time_s);
            list.instances[instances..].iter_mut().for_each(|part| part.layers = layers);
            list.particles[particles..].iter_mut().for_each(|spark| spark.layers = layers);
            if unit.selected && unit.is_alive() && layers.meets(Layers::only(side)) {
                let size = Vec3::splat(unit.kind.stats().radius_m as f32 + 0.3);
                let hoop = self.hoop.at(unit.at + DVec3::Y * 0.12).on_layers(Layers::only(side));
                list.instances.push(hoop.scaled(size).rotated(slope(terrain, unit.at.xz())));
            }
        }

        for well in &round.wells {
            well.owner
                .map_or(&self.unowned, |side| &self.liveries[side])
                .draw_well(list, well, time_s);
            let color = well.owner.map_or(CREAM, player_color);
            effects::motes(
                list,
                well.at + DVec3::Y * 2.5,
                DVec3::splat(3.0),
                8,
                GOLD.scaled(4.0),
                time_s,
            );
            draped_ring(list, terrain, well.at.xz(), WELL_M, color.with_alpha(0.85));
        }
        for (side, state) in round.sides.iter().enumerate().filter(|(_, state)| !state.is_computer)
        {
            let Some((at_s, order, at)) = state.ordered else { continue };
            let (left, first) = (1.0 - (time_s - at_s) / ORDER_MARK_S, list.particles.len());
            if (0.0..=1.0).contains(&left) {
                let color = if matches!(order, Order::Move(_)) { SELECTED } else { BLOOD };
                draped_ring(list, terrain, at.xz(), 0.4 + 2.2 * left * left, color);
                list.particles[first..]
                    .iter_mut()
                    .for_each(|dash| dash.layers = Layers::only(side));
            }
        }
    }

    /// The views that show a model at this place.
    fn seeing(&self, at: DVec2) -> Layers {
        let holding =
            self.windows.iter().filter(|it| at.cmpgt(it.min).all() && at.cmplt(it.max).all());
        Layers(holding.fold(0, |layers, window| layers | window.models.0))
    }
}

/// A dashed circle that follows the ground.
fn draped_ring(list: &mut DrawList, terrain: &Terrain, center: DVec2, radius_m: f64, color: Color) {
    const DASHES: u8 = 24;
    let at = |turns: f64| {
        let out = DVec2::from_angle(std::f64::consts::TAU * turns / f64::from(DASHES));
        terrain.ground(center + out * radius_m) + DVec3::Y * 0.3
    };
    for dash in (0..DASHES).map(f64::from) {
        let middle = at(dash);
        let half = (at(dash + 0.25) - middle).as_vec3();
        list.particles.push(Particle::puff(middle, 0.22, color).stretched(half));
    }
}
