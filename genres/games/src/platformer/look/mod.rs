//! What is drawn. All of it is a function of one snapshot, so no frame depends on the one before.

mod backdrop;
mod cast;
mod greenery;
pub(super) mod hud;
mod mosaic;
mod props;
mod terrain;
mod weather;

use glam::{Affine3A, DVec3, Vec3};
use sightline_assets::models;
use sightline_sim::scene::{DrawList, Scene};

use super::rules::{Course, Round};
use crate::kit::model::{Model, Part, Showing};
use cast::Cast;
use greenery::Greenery;
use props::Props;

/// What moves is drawn only this far across from a hero, which covers the widest view.
const SIGHT_M: f64 = 45.0;

/// The course's scene, and what moves in it.
pub(super) struct Stage {
    pub(super) scene: Scene,
    cast: Cast,
    props: Props,
}

impl Stage {
    pub(super) fn new(course: &Course, players: usize) -> Self {
        let mut scene = Scene::default();
        let model = Model::carve(&mut scene, models::COAST, &[]);
        let greenery = Greenery::new(&mut scene, &model);
        terrain::build(&mut scene, course, &greenery);
        mosaic::build(&mut scene, course);
        backdrop::build(&mut scene, course, &model, &greenery);
        let props = Props::new(&mut scene, course, &model, &greenery);
        Self { cast: Cast::new(&mut scene, &model, players), scene, props }
    }

    pub(super) fn draw(&self, list: &mut DrawList, round: &Round, course: &Course) {
        self.cast.draw(list, round, course);
        self.props.draw(list, round, course);
        weather::draw(list, round);
    }
}

fn is_in_sight(round: &Round, x: f64) -> bool {
    round.heroes.iter().any(|hero| (hero.feet().x - x).abs() < SIGHT_M)
}

/// Stands a part of a model in the scene for good.
fn erect(scene: &mut Scene, part: Part, at: DVec3, transform: Affine3A) {
    let mut list = DrawList::default();
    part.draw(&mut list, &Showing::at(at), transform);
    scene.instances.append(&mut list.instances);
}

/// A pagoda: each storey smaller than the last, and standing over its roof's point.
fn erect_pagoda(scene: &mut Scene, model: &Model, mut at: DVec3, mut size: f32) {
    for _ in 0..3 {
        erect(scene, model.part("storey"), at, Affine3A::from_scale(Vec3::splat(size)));
        (at.y, size) = (at.y + 2.8 * f64::from(size), size * 0.8);
    }
}
