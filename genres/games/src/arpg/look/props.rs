//! Braziers, chests, loot and the gate, and the light that they give.

use std::f64::consts::PI;

use glam::{Affine3A, DVec2, DVec3, Vec3};
use sightline_assets::models;
use sightline_sim::scene::{Color, DrawList, Light, Particle, Scene};

use super::{FIRE, FROST, SEEN_M, above, color_of};
use crate::arpg::dungeon::{Fixture, Plan, VAULTS};
use crate::arpg::rules::{Cache, Chapter, Drop, Mood, Prize, Round};
use crate::kit::effects::{self, Burst};
use crate::kit::model::{Model, Showing};

const LANTERN: Color = Color::hex(0xFFD9A8);
/// A view has few lights, so one that is this far from the party dims, and is out by the second.
const LIT_M: (f64, f64) = (11.0, 16.0);
/// How long the gate takes to sink, and to rise.
const GATE_S: (f64, f64) = (2.0, 0.4);
const GATE_M: f64 = 3.6;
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
        Self(Model::carve(scene, models::SPOILS, &[]))
    }

    fn put(&self, list: &mut DrawList, name: &str, at: DVec3, pose: Affine3A) {
        self.0.part(name).draw(list, &Showing::at(at), pose);
    }

    pub(super) fn draw(&self, list: &mut DrawList, round: &Round, plan: &Plan) {
        let (time_s, middle) = (round.time_s, round.middle());
        list.lights.push(Light::point(above(middle + 0.8, 4.2), LANTERN, 9.0, 14.0));
        for &(fixture, at) in plan.fixtures.iter().filter(|it| it.1.distance(middle) < SEEN_M) {
            let flicker =
                1.0 + 0.06 * ((11.0 * time_s + at.x).sin() + (17.0 * time_s).sin()) as f32;
            let (color, intensity) = match fixture {
                Fixture::Brazier => {
                    let height = Affine3A::from_scale(Vec3::new(1.0, flicker * flicker, 1.0));
                    self.put(list, "flame", above(at, 1.15), height);
                    effects::fire(list, above(at, 1.3), time_s);
                    (FIRE, 11.0 * flicker)
                }
                Fixture::Crystals | Fixture::Well => {
                    effects::motes(
                        list,
                        above(at, 1.8),
                        DVec3::splat(2.4),
                        14,
                        FROST.scaled(3.0),
                        time_s,
                    );
                    (FROST, 6.0)
                }
                _ => continue,
            };
            let lit = ((LIT_M.1 - at.distance(middle)) / (LIT_M.1 - LIT_M.0)).min(1.0) as f32;
            if lit > 0.0 {
                list.lights.push(Light::point(above(at, 2.4), color, intensity * lit, 9.0));
            }
        }
        for bridge in plan.bridges.iter().filter(|it| it.floor.center.distance(middle) < SEEN_M) {
            let (at, size) = (above(bridge.floor.center, -1.5), DVec3::new(14.0, 7.0, 14.0));
            effects::motes(list, at, size, 24, FIRE.scaled(5.0), time_s);
        }
        round.caches.iter().for_each(|cache| self.draw_cache(list, cache, time_s));
        round.drops.iter().for_each(|drop| self.draw_drop(list, drop, time_s));
        for frozen in round.monsters.iter().filter(|it| it.mood == Mood::Frozen) {
            let size =
                ((time_s - frozen.mood_at_s) * 8.0).clamp(0.01, 1.0) * frozen.height_m() / 1.8;
            self.put(
                list,
                "ice",
                frozen.walker.feet(),
                Affine3A::from_scale(Vec3::splat(size as f32)),
            );
        }
        for meteor in &round.meteors {
            let at =
                above(meteor.at, 0.0) + DVec3::new(-6.0, 24.0, 6.0) * (meteor.lands_s - time_s);
            self.put(list, "meteor", at, Affine3A::from_rotation_x(9.0 * time_s.fract() as f32));
            let tail = Vec3::new(-0.35, 1.4, 0.35);
            list.particles
                .push(Particle::spark(at + tail.as_dvec3(), 0.6, FIRE.scaled(2.0)).stretched(tail));
        }
        self.draw_gate(list, round, plan);
    }

    fn draw_cache(&self, list: &mut DrawList, cache: &Cache, time_s: f64) {
        let (at, open_s) = (above(cache.at, 0.0), cache.opened_at_s.map(|at_s| time_s - at_s));
        let turn = Affine3A::from_rotation_y(if cache.is_chest { -0.75 * PI } else { at.x } as f32);
        match (cache.is_chest, open_s) {
            (true, _) => {
                let raised = (open_s.unwrap_or(0.0) * 5.0).clamp(0.0, 1.0) as f32;
                let hinge = Affine3A::from_translation(Vec3::new(0.0, 0.55, 0.4));
                self.put(list, "chest", at, turn);
                self.put(list, "lid", at, turn * hinge * Affine3A::from_rotation_x(1.8 * raised));
            }
            (false, None) => self.put(list, "urn", at, turn),
            (false, Some(age_s)) => {
                self.put(list, "shards", at, turn);
                SHARDS.draw(list, at + DVec3::Y * 0.4, age_s, at.x.to_bits());
            }
        }
    }

    /// It is flung in an arc, and then turns where it lies. What matters stands in a beam of light.
    fn draw_drop(&self, list: &mut DrawList, drop: &Drop, time_s: f64) {
        let flown = ((time_s - drop.dropped_at_s) / Drop::FLIGHT_S).clamp(0.0, 1.0);
        let (name, floats) = match drop.prize {
            Prize::Gold(_) => ("gold", false),
            Prize::Potion => ("potion", false),
            Prize::Rune => ("rune", true),
            Prize::Heart => ("heart", true),
            Prize::Seal => ("seal", true),
        };
        let rest_m = if floats { 0.8 + 0.12 * (3.0 * time_s).sin() } else { 0.0 };
        let height_m = 7.0 * flown * (1.0 - flown) + 0.8 + (rest_m - 0.8) * flown;
        let at = above(drop.from.lerp(drop.at, flown), height_m);
        let turn = drop.at.x + 6.0 * flown + if floats { 2.0 * time_s % (2.0 * PI) } else { 0.0 };
        self.put(list, name, at, Affine3A::from_rotation_y(turn as f32));
        let color = color_of(drop.prize);
        list.particles.push(Particle::spark(at + DVec3::Y * 0.3, 0.55, color.with_alpha(0.22)));
        if floats {
            let beam = Particle::spark(
                above(drop.at, 2.2),
                0.2,
                color.scaled(2.0).with_alpha(0.6 * flown as f32),
            );
            list.particles.push(beam.stretched(Vec3::Y * 2.2));
        }
    }

    fn draw_gate(&self, list: &mut DrawList, round: &Round, plan: &Plan) {
        let age_s = round.time_s - round.chapter_at_s;
        let sunk = match round.chapter {
            Chapter::GateOpen => age_s / GATE_S.0,
            Chapter::Showdown => 1.0 - age_s / GATE_S.1,
            _ => 0.0,
        };
        let at = above(plan.gate.center, -GATE_M * sunk.clamp(0.0, 1.0));
        let turn = Affine3A::from_rotation_y(if plan.gate.half.x < plan.gate.half.y {
            PI / 2.0
        } else {
            0.0
        } as f32);
        self.put(list, "gate", at, turn);
        for socket in 0..VAULTS as u32 {
            let embers = if socket < round.seals { 1.0 } else { 0.02 };
            let place = turn * Affine3A::from_translation(Vec3::new(socket as f32 - 1.0, 2.0, 0.0));
            self.0.part("seal").draw(list, &Showing { embers, ..Showing::at(at) }, place);
        }
    }
}
