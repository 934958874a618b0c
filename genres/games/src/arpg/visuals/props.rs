//! Draws braziers, chests, loot and the gate, with their lights.

use std::f64::consts::PI;

use glam::{Affine3A, DVec2, DVec3, Vec3};
use sightline_assets::models;
use sightline_sim::scene::{Color, DrawList, Light, Particle, Scene};

use super::{DRAW_DISTANCE_M, FIRE, FROST, at_height, item_color};
use crate::arpg::dungeon::{Fixture, Layout, VAULT_COUNT};
use crate::arpg::rules::{AiState, Container, Item, Phase, Pickup, Round};
use crate::kit::effects::{self, Burst};
use crate::kit::model::{DrawParams, Model};

const LANTERN: Color = Color::hex(0xFFD9A8);
/// A view supports few lights, so they fade out between these distances from the party.
const LIGHT_FADE_START_M: f64 = 11.0;
const LIGHT_FADE_END_M: f64 = 16.0;
const GATE_OPEN_S: f64 = 2.0;
const GATE_CLOSE_S: f64 = 0.4;
const GATE_HEIGHT_M: f64 = 3.6;
const SHARDS: Burst = Burst {
    count: 10,
    life_s: 0.5,
    reach_m: DVec2::new(1.1, 0.9),
    radius_m: 0.16,
    color: Color::rgb(0.3, 0.14, 0.08),
    dust: true,
};

pub(super) struct Props(Model);

impl Props {
    pub(super) fn new(scene: &mut Scene) -> Self {
        Self(Model::load(scene, models::SPOILS, &[]))
    }

    fn draw_part(&self, list: &mut DrawList, name: &str, position: DVec3, pose: Affine3A) {
        self.0.part(name).draw(list, &DrawParams::at(position), pose);
    }

    pub(super) fn draw(&self, list: &mut DrawList, round: &Round, layout: &Layout) {
        let time_s = round.time_s;
        let center = round.center();
        list.lights.push(Light::point(at_height(center + 0.8, 4.2), LANTERN, 9.0, 14.0));
        for &(fixture, position) in
            layout.fixtures.iter().filter(|it| it.1.distance(center) < DRAW_DISTANCE_M)
        {
            let flicker =
                1.0 + 0.06 * ((11.0 * time_s + position.x).sin() + (17.0 * time_s).sin()) as f32;
            let (color, intensity) = match fixture {
                Fixture::Brazier => {
                    let height = Affine3A::from_scale(Vec3::new(1.0, flicker * flicker, 1.0));
                    self.draw_part(list, "flame", at_height(position, 1.15), height);
                    effects::fire(list, at_height(position, 1.3), time_s);
                    (FIRE, 11.0 * flicker)
                }
                Fixture::Crystals | Fixture::Well => {
                    effects::motes(
                        list,
                        at_height(position, 1.8),
                        DVec3::splat(2.4),
                        14,
                        FROST.scaled(3.0),
                        time_s,
                    );
                    (FROST, 6.0)
                }
                _ => continue,
            };
            let lit = ((LIGHT_FADE_END_M - position.distance(center))
                / (LIGHT_FADE_END_M - LIGHT_FADE_START_M))
                .min(1.0) as f32;
            if lit > 0.0 {
                list.lights.push(Light::point(
                    at_height(position, 2.4),
                    color,
                    intensity * lit,
                    9.0,
                ));
            }
        }
        for bridge in
            layout.bridges.iter().filter(|it| it.floor.center.distance(center) < DRAW_DISTANCE_M)
        {
            let position = at_height(bridge.floor.center, -1.5);
            let size = DVec3::new(14.0, 7.0, 14.0);
            effects::motes(list, position, size, 24, FIRE.scaled(5.0), time_s);
        }
        for container in &round.containers {
            self.draw_container(list, container, time_s);
        }
        for pickup in &round.pickups {
            self.draw_pickup(list, pickup, time_s);
        }
        for frozen in round.enemies.iter().filter(|it| it.state == AiState::Frozen) {
            let size =
                ((time_s - frozen.state_since_s) * 8.0).clamp(0.01, 1.0) * frozen.height_m() / 1.8;
            self.draw_part(
                list,
                "ice",
                frozen.walker.feet(),
                Affine3A::from_scale(Vec3::splat(size as f32)),
            );
        }
        for meteor in &round.meteors {
            let position = at_height(meteor.position, 0.0)
                + DVec3::new(-6.0, 24.0, 6.0) * (meteor.impact_s - time_s);
            self.draw_part(
                list,
                "meteor",
                position,
                Affine3A::from_rotation_x(9.0 * time_s.fract() as f32),
            );
            let tail = Vec3::new(-0.35, 1.4, 0.35);
            list.particles.push(
                Particle::spark(position + tail.as_dvec3(), 0.6, FIRE.scaled(2.0)).stretched(tail),
            );
        }
        self.draw_gate(list, round, layout);
    }

    fn draw_container(&self, list: &mut DrawList, container: &Container, time_s: f64) {
        let position = at_height(container.position, 0.0);
        let open_s = container.opened_at_s.map(|at_s| time_s - at_s);
        let turn =
            Affine3A::from_rotation_y(
                if container.is_chest { -0.75 * PI } else { position.x } as f32
            );
        match (container.is_chest, open_s) {
            (true, _) => {
                let raised = (open_s.unwrap_or(0.0) * 5.0).clamp(0.0, 1.0) as f32;
                let hinge = Affine3A::from_translation(Vec3::new(0.0, 0.55, 0.4));
                self.draw_part(list, "chest", position, turn);
                self.draw_part(
                    list,
                    "lid",
                    position,
                    turn * hinge * Affine3A::from_rotation_x(1.8 * raised),
                );
            }
            (false, None) => self.draw_part(list, "urn", position, turn),
            (false, Some(age_s)) => {
                self.draw_part(list, "shards", position, turn);
                SHARDS.draw(list, position + DVec3::Y * 0.4, age_s, position.x.to_bits());
            }
        }
    }

    /// A pickup flies in an arc and lands. Important ones then float and spin in a beam of light.
    fn draw_pickup(&self, list: &mut DrawList, pickup: &Pickup, time_s: f64) {
        let flight_progress = ((time_s - pickup.dropped_at_s) / Pickup::FLIGHT_S).clamp(0.0, 1.0);
        let (name, floats) = match pickup.item {
            Item::Gold(_) => ("gold", false),
            Item::Potion => ("potion", false),
            Item::Rune => ("rune", true),
            Item::Heart => ("heart", true),
            Item::Seal => ("seal", true),
        };
        let rest_m = if floats { 0.8 + 0.12 * (3.0 * time_s).sin() } else { 0.0 };
        let height_m = 7.0 * flight_progress * (1.0 - flight_progress)
            + 0.8
            + (rest_m - 0.8) * flight_progress;
        let position = at_height(pickup.from.lerp(pickup.position, flight_progress), height_m);
        let turn = pickup.position.x
            + 6.0 * flight_progress
            + if floats { 2.0 * time_s % (2.0 * PI) } else { 0.0 };
        self.draw_part(list, name, position, Affine3A::from_rotation_y(turn as f32));
        let color = item_color(pickup.item);
        list.particles.push(Particle::spark(
            position + DVec3::Y * 0.3,
            0.55,
            color.with_alpha(0.22),
        ));
        if floats {
            let beam = Particle::spark(
                at_height(pickup.position, 2.2),
                0.2,
                color.scaled(2.0).with_alpha(0.6 * flight_progress as f32),
            );
            list.particles.push(beam.stretched(Vec3::Y * 2.2));
        }
    }

    fn draw_gate(&self, list: &mut DrawList, round: &Round, layout: &Layout) {
        let age_s = round.time_s - round.phase_since_s;
        let sunk = match round.phase {
            Phase::GateOpen => age_s / GATE_OPEN_S,
            Phase::BossFight => 1.0 - age_s / GATE_CLOSE_S,
            _ => 0.0,
        };
        let position = at_height(layout.gate.center, -GATE_HEIGHT_M * sunk.clamp(0.0, 1.0));
        let turn = Affine3A::from_rotation_y(if layout.gate.half.x < layout.gate.half.y {
            PI / 2.0
        } else {
            0.0
        } as f32);
        self.draw_part(list, "gate", position, turn);
        for socket in 0..VAULT_COUNT as u32 {
            let embers = if socket < round.seals { 1.0 } else { 0.02 };
            let place = turn * Affine3A::from_translation(Vec3::new(socket as f32 - 1.0, 2.0, 0.0));
            self.0.part("seal").draw(
                list,
                &DrawParams { emissive: embers, ..DrawParams::at(position) },
                place,
            );
        }
    }
}
