//! Draws the level's props: decorations, spikes, springs, platforms, pickups, checkpoints and the
//! lighthouse.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{Affine3A, DVec2, DVec3, Vec3, dvec3};
use sightline_sim::scene::{Color, DrawList, Light, Particle, Scene};
use sightline_sim::tick::Outcome;

use super::greenery::Greenery;
use super::placement::{add_pagoda, add_static_part, is_near_a_hero};
use crate::kit::effects::{self, Burst};
use crate::kit::model::{DrawParams, Model, Part};
use crate::platformer::rules::{Decoration, HazardKind, Layout, Round, Tile};

pub(super) const LAMP: Color = Color::rgb(2.0, 1.0, 0.3);
pub(super) const JADE: Color = Color::rgb(0.3, 2.0, 1.4);
/// The offsets of a checkpoint's lantern and of the lighthouse from their tiles, and the heights of
/// their lights.
const POST: DVec3 = dvec3(0.0, 0.0, -1.4);
const POST_LIGHT_M: f64 = 1.7;
const LIGHTHOUSE: DVec3 = dvec3(0.0, 0.0, -3.4);
const BEACON_M: f64 = 11.0;
const FIREWORK: Burst = Burst {
    count: 60,
    life_s: 1.5,
    reach_m: DVec2::new(8.0, 7.0),
    radius_m: 0.32,
    color: LAMP,
    dust: false,
};

pub(super) struct Props {
    gem: Part,
    star_point: Part,
    platform: Part,
    post_light: Part,
    beacon: Part,
}

impl Props {
    /// Adds the static props to `scene`, and keeps the models of the animated ones.
    pub(super) fn new(
        scene: &mut Scene,
        layout: &Layout,
        model: &Model,
        greenery: &Greenery,
    ) -> Self {
        let mut rng = Rng::with_seed(5);
        let add_part = |scene: &mut Scene, name, at| {
            add_static_part(scene, model.part(name), at, Affine3A::IDENTITY)
        };
        for &(decoration, foot) in &layout.decorations {
            match decoration {
                Decoration::Tree => {
                    greenery.blossom(scene, foot.extend(-2.5), 0.9 + 0.3 * rng.f32(), &mut rng)
                }
                Decoration::Gate => add_part(scene, "gate", foot.extend(-2.0)),
                Decoration::Pagoda => {
                    let plinth = greenery.lump.at(foot.extend(-22.0) - DVec3::Y * 14.0);
                    scene.instances.push(
                        plinth.scaled(Vec3::new(13.0, 17.0, 12.0)).tinted(Color::hex(0x96628A)),
                    );
                    add_pagoda(scene, model, foot.extend(-22.0), 1.5);
                }
            }
        }
        for (x, y) in (0..layout.size.x).flat_map(|x| (0..layout.size.y).map(move |y| (x, y))) {
            let foot = dvec3(f64::from(x) + 0.5, y.into(), 0.0);
            match layout.tile(x, y) {
                Tile::Spring => add_part(scene, "spring", foot),
                Tile::Spikes => {
                    add_part(scene, "urchin", foot);
                    for spine in -3..=3 {
                        let lean = Affine3A::from_rotation_z(0.36 * spine as f32)
                            * Affine3A::from_rotation_x(rng.f32() - 0.3);
                        add_static_part(scene, model.part("spine"), foot + DVec3::Y * 0.12, lean);
                    }
                }
                _ => {}
            }
        }
        for wheel in layout.hazards.iter().filter(|hazard| hazard.kind == HazardKind::Wheel) {
            add_part(scene, "hub", wheel.home.extend(-0.6));
        }
        for foot in &layout.checkpoints {
            add_part(scene, "post", foot.extend(0.0) + POST);
        }
        add_part(scene, "lighthouse", layout.goal.extend(0.0) + LIGHTHOUSE);

        let [gem, star_point, platform, post_light, beacon] =
            ["gem", "star_point", "raft", "post_light", "beacon"].map(|name| model.part(name));
        Self { gem, star_point, platform, post_light, beacon }
    }

    pub(super) fn draw(&self, list: &mut DrawList, round: &Round, layout: &Layout) {
        self.draw_pickups(list, round, layout);
        for deck in
            layout.platforms.iter().map(|platform| platform.position(round.time_s).extend(0.0))
        {
            self.platform.draw(list, &DrawParams::at(deck), Affine3A::IDENTITY);
        }
        let posts = layout.checkpoints.iter().enumerate();
        for (index, foot) in posts.filter(|(_, foot)| is_near_a_hero(round, foot.x)) {
            let at = foot.extend(0.0) + POST;
            let is_lit = round.lit_checkpoints.contains(index);
            let embers = if is_lit { 1.0 } else { 0.03 };
            self.post_light.draw(
                list,
                &DrawParams { emissive: embers, ..DrawParams::at(at) },
                Affine3A::IDENTITY,
            );
            if is_lit {
                let light = at + DVec3::Y * POST_LIGHT_M;
                list.particles.push(Particle::spark(light + DVec3::Z, 1.3, LAMP.with_alpha(0.16)));
                effects::motes(list, light, DVec3::splat(2.0), 6, LAMP, round.time_s);
            }
        }
        self.draw_beacon(list, round, layout.goal.extend(0.0) + LIGHTHOUSE);
    }

    fn draw_pickups(&self, list: &mut DrawList, round: &Round, layout: &Layout) {
        for (index, pickup) in layout.pickups.iter().enumerate() {
            if round.collected.contains(index) || !is_near_a_hero(round, pickup.at.x) {
                continue;
            }
            let phase = 2.5 * round.time_s + 0.6 * pickup.at.x;
            let at = pickup.at.extend(0.0) + DVec3::Y * 0.08 * phase.sin();
            let showing = DrawParams { flash: 1.1, ..DrawParams::at(at) };
            if pickup.is_star {
                let sway = Affine3A::from_rotation_y(0.7 * phase.cos() as f32);
                for point in 0..5 {
                    let turn = Affine3A::from_rotation_z(TAU * point as f32 / 5.0);
                    self.star_point.draw(list, &showing, sway * turn);
                }
                list.particles.push(Particle::spark(at, 1.7, JADE.with_alpha(0.16)));
                effects::motes(list, at, DVec3::splat(2.5), 8, JADE, round.time_s);
            } else {
                self.gem.draw(list, &showing, Affine3A::from_rotation_y(phase as f32 % TAU));
            }
        }
    }

    /// The lighthouse is dark until the round is won. Then its beam rotates, with fireworks.
    fn draw_beacon(&self, list: &mut DrawList, round: &Round, foot: DVec3) {
        let since_s =
            if round.outcome == Outcome::Won { round.time_s - round.clock_s } else { 0.0 };
        let lit = (since_s / 1.5).clamp(0.0, 1.0) as f32;
        let showing = DrawParams { emissive: 0.03 + 1.5 * lit, ..DrawParams::at(foot) };
        self.beacon.draw(list, &showing, Affine3A::IDENTITY);
        if lit == 0.0 {
            return;
        }
        let lamp = foot + DVec3::Y * BEACON_M;
        list.lights.push(Light::point(lamp + DVec3::Z * 5.0, LAMP, 40.0 * lit, 30.0));
        let direction = DVec2::from_angle(0.8 * since_s);
        for step in (-14..=14).map(f64::from) {
            let at = lamp + dvec3(direction.x, 0.0, direction.y) * step * 1.4;
            let away = step.abs() as f32;
            let color = LAMP.with_alpha(0.3 * lit * (1.0 - away / 15.0));
            list.particles.push(Particle::spark(at, 1.5 + 0.12 * away, color));
        }
        for shell in 0..3 {
            let fired = since_s / FIREWORK.life_s - f64::from(shell) / 3.0;
            let seed = 3 * fired as u64 + shell as u64;
            let mut rng = Rng::with_seed(seed);
            let at = lamp + dvec3(36.0 * rng.f64() - 18.0, 5.0 * rng.f64(), -4.0);
            let color = [LAMP, JADE, Color::rgb(2.2, 0.4, 1.0)][shell as usize];
            Burst { color, ..FIREWORK }.draw(list, at, fired.fract() * FIREWORK.life_s, seed);
        }
    }
}
