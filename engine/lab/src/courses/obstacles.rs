//! The boxes that stand along each leg of a route.

use fastrand::Rng;
use glam::DVec3;
use sightline_camera::math::Cuboid;

use super::route::{LANDING, Leg, Route, STEP_RISE, STEP_RUN};
use super::{Key, Obstacles, between, either_side};

const WALL: f64 = 0.3;
/// A box that comes this close to the hero's chest would block the route, and is left out.
const HERO_RADIUS: f64 = 0.45;
const CHEST_HEIGHT: f64 = 1.2;

/// The floor, and the obstacles of every leg.
pub(super) fn along(route: &Route, keys: &[Key], random: &mut Rng) -> Vec<Cuboid> {
    let mut boxes = vec![Cuboid::new(DVec3::new(0.0, -0.5, -50.0), DVec3::new(300.0, 1.0, 300.0))];
    let half_width = between(random, 1.35, 1.6);
    for leg in &route.legs {
        let mut builder = Builder { leg, boxes: &mut boxes };
        match leg.kind {
            Obstacles::Pillars => builder.pillars(random),
            Obstacles::Doorways => builder.doorways(random),
            Obstacles::WallEnds => builder.wall_ends(random),
            Obstacles::LowCeilings => builder.low_ceiling(random),
            Obstacles::Stairs => builder.stairs(half_width),
            Obstacles::Corridors | Obstacles::Mixed => builder.corridor(half_width),
        }
    }
    let chests = || keys.iter().map(|key| key.position + DVec3::Y * CHEST_HEIGHT);
    boxes.retain(|cuboid| chests().all(|chest| cuboid.distance(chest) > HERO_RADIUS));
    boxes
}

struct Builder<'a> {
    leg: &'a Leg,
    boxes: &'a mut Vec<Cuboid>,
}

impl Builder<'_> {
    /// Adds the box that spans these ranges, in the leg's own axes.
    fn add(&mut self, along: [f64; 2], right: [f64; 2], up: [f64; 2]) {
        let [a, b] = [0, 1].map(|end| self.leg.point(along[end], right[end], up[end]));
        self.boxes.push(Cuboid::new(a.midpoint(b), (b - a).abs()));
    }

    fn pillars(&mut self, random: &mut Rng) {
        for side in [-1.0, 1.0] {
            let mut along = between(random, 1.0, 2.5);
            while along < self.leg.length {
                let half = [0.2, 0.3, 0.45, 0.6][random.usize(..4)];
                let right = side * between(random, 1.1, 2.6);
                self.add([along - half, along + half], [right - half, right + half], [0.0, 4.0]);
                along += between(random, 2.6, 3.6);
            }
        }
    }

    fn doorways(&mut self, random: &mut Rng) {
        let mut along = between(random, 3.0, 6.5);
        while along < self.leg.length - 2.5 {
            let half = between(random, 0.6, 0.85);
            let wall = [along, along + WALL];
            self.add(wall, [-5.0, -half], [0.0, 4.0]);
            self.add(wall, [half, 5.0], [0.0, 4.0]);
            self.add(wall, [-half, half], [between(random, 2.05, 2.4), 4.0]);
            along += between(random, 6.0, 10.0);
        }
    }

    /// One wall on the inside of the next corner, and one that points at the path.
    fn wall_ends(&mut self, random: &mut Rng) {
        let Leg { length, turn_out, .. } = *self.leg;
        let end = length - between(random, 0.9, 1.6);
        let gap = between(random, 0.9, 1.6);
        let beside = [turn_out * gap, turn_out * (gap + WALL)];
        self.add([end - between(random, 4.0, 6.5), end], beside, [0.0, 3.5]);

        let along = length * between(random, 0.25, 0.5);
        let side = either_side(random);
        let gap = between(random, 0.8, 1.4);
        self.add([along, along + WALL], [side * gap, side * (gap + 4.2)], [0.0, 3.5]);
    }

    fn low_ceiling(&mut self, random: &mut Rng) {
        let start = between(random, 2.0, 4.0);
        let height = between(random, 2.0, 2.3);
        self.add([start, start + between(random, 4.5, 8.0)], [-3.0, 3.0], [height, height + 1.5]);
    }

    /// At a corner, the inner wall stops short and the outer wall runs on.
    fn corridor(&mut self, half_width: f64) {
        let Leg { length, turn_in, turn_out, .. } = *self.leg;
        let start = |side: f64| if turn_in == 0.0 { -6.0 } else { side * turn_in * half_width };
        for side in [-1.0, 1.0] {
            let along = [start(side), length - side * turn_out * half_width];
            self.add(along, [side * half_width, side * (half_width + WALL)], [0.0, 3.0]);
        }
        self.add([-half_width, length + half_width], [-half_width, half_width], [3.0, 3.0 + WALL]);
    }

    fn stairs(&mut self, half_width: f64) {
        let length = self.leg.length;
        for step in (0..self.leg.steps()).map(f64::from) {
            let inset = LANDING + step * STEP_RUN;
            let up = [step * STEP_RISE, (step + 1.0) * STEP_RISE];
            self.add([inset, length - inset], [-half_width, half_width], up);
        }
        for side in [-1.0, 1.0] {
            let right = [side * half_width, side * (half_width + WALL)];
            self.add([LANDING, length - LANDING], right, [0.0, 7.0]);
        }
    }
}
