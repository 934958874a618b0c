//! Helpers for placing static parts in the scene, and for culling moving ones.

use glam::{Affine3A, DVec3, Vec3};
use sightline_sim::scene::{DrawList, Scene};

use crate::kit::model::{DrawParams, Model, Part};
use crate::platformer::rules::Round;

/// Moving objects are drawn only within this horizontal distance of a hero. It covers the widest
/// view.
pub(super) const DRAW_DISTANCE_M: f64 = 45.0;

pub(super) fn is_near_a_hero(round: &Round, x: f64) -> bool {
    round.heroes.iter().any(|hero| (hero.feet().x - x).abs() < DRAW_DISTANCE_M)
}

/// Adds a part of a model to the static scene.
pub(super) fn add_static_part(scene: &mut Scene, part: Part, at: DVec3, transform: Affine3A) {
    let mut list = DrawList::default();
    part.draw(&mut list, &DrawParams::at(at), transform);
    scene.instances.append(&mut list.instances);
}

/// Adds a pagoda of three storeys, each smaller than the one below.
pub(super) fn add_pagoda(scene: &mut Scene, model: &Model, mut at: DVec3, mut size: f32) {
    for _ in 0..3 {
        add_static_part(scene, model.part("storey"), at, Affine3A::from_scale(Vec3::splat(size)));
        at.y += 2.8 * f64::from(size);
        size *= 0.8;
    }
}
