//! The scene, and everything that is drawn in it on each frame.

use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles};
use sightline_engine::frame::Viewport;
use sightline_sim::scene::{Color, DrawList, Instance, Layers, Material, Mesh, Particle, Scene};
use sightline_sim::tick::MAX_PLAYERS;
use smallvec::SmallVec;

use super::units::{UnitModels, slope};
use super::{SELECTED, combat_effects, distance_m, icon_opacity, terrain};
use crate::kit::effects;
use crate::kit::panels::{BLOOD, CREAM, GOLD, PLAYER_COLORS, player_color};
use crate::rts::rules::{CAPTURE_RADIUS_M, IssuedOrder, Order, Round, Terrain};

/// A unit this far outside a view can still cast a shadow or fire a shell into it.
const CULL_MARGIN_M: f64 = 12.0;
/// The shadow distance, as a multiple of the distance to the ground at the screen's centre.
const SHADOW_REACH: f64 = 1.9;
const ORDER_MARK_S: f64 = 0.6;

/// The bounding rectangle of the ground that one view sees.
struct VisibleArea {
    min: DVec2,
    max: DVec2,
    /// The layers on which to draw models. Empty if the view shows only icons.
    models: Layers,
}

pub(in crate::rts) struct GameScene {
    pub(in crate::rts) scene: Scene,
    unit_models: [UnitModels; MAX_PLAYERS],
    neutral_models: UnitModels,
    selection_ring: Instance,
    visible_areas: SmallVec<[VisibleArea; MAX_PLAYERS]>,
    shadows_m: f64,
}

impl GameScene {
    pub(in crate::rts) fn new(terrain: &Terrain) -> Self {
        let mut scene = terrain::scene(terrain);
        let selection_ring = Mesh::lathe(&[Vec2::new(1.0, 0.0), Vec2::new(0.9, 0.0)], 20);
        let selection_ring = Instance::new(
            scene.add_mesh(selection_ring),
            scene.add_material(Material::unlit(SELECTED)),
        );
        Self {
            unit_models: PLAYER_COLORS.map(|rgb| UnitModels::new(&mut scene, &[("team", rgb)])),
            neutral_models: UnitModels::new(&mut scene, &[]),
            selection_ring: selection_ring.shadowless(),
            visible_areas: SmallVec::new(),
            shadows_m: 0.0,
            scene,
        }
    }

    /// Records what this frame's views can see, for culling.
    pub(in crate::rts) fn set_viewports(&mut self, viewports: &[Viewport]) {
        self.visible_areas.clear();
        self.shadows_m = 0.0;
        for Viewport { view, layers, .. } in viewports {
            let footprint = view.footprint(0.0, view.lens.far).map(|corner| corner.xz());
            self.visible_areas.push(VisibleArea {
                min: footprint.into_iter().fold(DVec2::MAX, DVec2::min) - CULL_MARGIN_M,
                max: footprint.into_iter().fold(DVec2::MIN, DVec2::max) + CULL_MARGIN_M,
                models: if icon_opacity(view) < 1.0 { *layers } else { Layers(0) },
            });
            self.shadows_m = self.shadows_m.max(SHADOW_REACH * distance_m(view));
        }
    }

    pub(in crate::rts) fn draw(&self, list: &mut DrawList, round: &Round, terrain: &Terrain) {
        let time_s = round.time_s;
        let mut environment = self.scene.environment;
        environment.sun.shadow_distance_m = self.shadows_m as f32;
        list.environment = Some(environment);
        list.time_s = time_s;

        for unit in round.units.iter().filter(|unit| !unit.is_gone(time_s)) {
            let layers = if unit.kind.is_building() {
                Layers::ALL
            } else {
                self.layers_at(unit.position.xz())
            };
            if layers == Layers(0) {
                continue;
            }
            let side = usize::from(unit.side);
            let instances = list.instances.len();
            let particles = list.particles.len();
            self.unit_models[side].draw(list, unit, terrain, time_s);
            combat_effects::draw(
                list,
                unit,
                player_color(side).lerp(GOLD, 0.25).scaled(5.0),
                time_s,
            );
            for part in &mut list.instances[instances..] {
                part.layers = layers;
            }
            for spark in &mut list.particles[particles..] {
                spark.layers = layers;
            }
            if unit.selected && unit.is_alive() && layers.meets(Layers::only(side)) {
                let size = Vec3::splat(unit.kind.stats().radius_m as f32 + 0.3);
                let selection_ring = self
                    .selection_ring
                    .at(unit.position + DVec3::Y * 0.12)
                    .on_layers(Layers::only(side));
                list.instances
                    .push(selection_ring.scaled(size).rotated(slope(terrain, unit.position.xz())));
            }
        }

        for well in &round.wells {
            well.owner
                .map_or(&self.neutral_models, |side| &self.unit_models[side])
                .draw_well(list, well, time_s);
            let color = well.owner.map_or(CREAM, player_color);
            effects::motes(
                list,
                well.position + DVec3::Y * 2.5,
                DVec3::splat(3.0),
                8,
                GOLD.scaled(4.0),
                time_s,
            );
            terrain_ring(
                list,
                terrain,
                well.position.xz(),
                CAPTURE_RADIUS_M,
                color.with_alpha(0.85),
            );
        }
        for (side, state) in round.sides.iter().enumerate().filter(|(_, state)| !state.is_computer)
        {
            let Some(IssuedOrder { time_s: at_s, order, position }) = state.last_order else {
                continue;
            };
            let remaining = 1.0 - (time_s - at_s) / ORDER_MARK_S;
            let first = list.particles.len();
            if (0.0..=1.0).contains(&remaining) {
                let color = if matches!(order, Order::Move(_)) { SELECTED } else { BLOOD };
                terrain_ring(
                    list,
                    terrain,
                    position.xz(),
                    0.4 + 2.2 * remaining * remaining,
                    color,
                );
                for dash in &mut list.particles[first..] {
                    dash.layers = Layers::only(side);
                }
            }
        }
    }

    /// The layers of the views that show a model at `position`.
    fn layers_at(&self, position: DVec2) -> Layers {
        let containing = self
            .visible_areas
            .iter()
            .filter(|it| position.cmpgt(it.min).all() && position.cmplt(it.max).all());
        Layers(containing.fold(0, |layers, area| layers | area.models.0))
    }
}

/// Draws a dashed circle that follows the terrain.
fn terrain_ring(
    list: &mut DrawList,
    terrain: &Terrain,
    center: DVec2,
    radius_m: f64,
    color: Color,
) {
    const DASHES: u8 = 24;
    let point = |turns: f64| {
        let out = DVec2::from_angle(std::f64::consts::TAU * turns / f64::from(DASHES));
        terrain.ground(center + out * radius_m) + DVec3::Y * 0.3
    };
    for dash in (0..DASHES).map(f64::from) {
        let midpoint = point(dash);
        let half = (point(dash + 0.25) - midpoint).as_vec3();
        list.particles.push(Particle::puff(midpoint, 0.22, color).stretched(half));
    }
}
