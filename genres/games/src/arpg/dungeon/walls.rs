//! Walls, doorways, turrets and roofs: all that fades.

use glam::{DVec2, DVec3, Vec3};
use sightline_camera::math::Angles;
use sightline_sim::level::{Collider, Shape, forms};

use super::mason::{BRASS, COPPER, FOOTING, Mason, TRIM, WALL, grown, solid, square};
use super::plan::{DOOR_HALF_M, Plot, Purpose, Room, SIDES, WALL_M};
use crate::kit::steering::Ground;

/// The heights of the course that never fades, of a door, of a wall and of a turret.
const KERB_M: f64 = 0.5;
const DOOR_M: f64 = 3.5;
const HEIGHT_M: f64 = 4.4;
const TURRET_M: f64 = 5.2;
/// How far a roof rises, and how far in from its eaves it takes to.
const ROOF_M: (f32, f32) = (2.6, 4.6);
/// About how far apart pilasters are, and merlons.
const BAY_M: f64 = 3.2;
const MERLON_M: f64 = 1.5;

/// One straight wall: distances run along its middle line, from half way along it.
#[derive(Clone, Copy)]
struct Run {
    middle: DVec2,
    out: DVec2,
}

impl Run {
    fn at(self, along_m: f64) -> DVec2 {
        self.middle + self.out.perp() * along_m
    }

    fn plot(self, [from, to]: [f64; 2], thickness_m: f64) -> Plot {
        let half = (self.out.perp().abs() * (to - from) + self.out.abs() * thickness_m) / 2.0;
        Plot { center: self.at(from.midpoint(to)), half }
    }

    /// The yaw that faces the one of its sides which the camera sees.
    fn seen_yaw_deg(self) -> f64 {
        Angles::toward(DVec3::from_flat(self.out.abs())).yaw_deg
    }
}

/// The middles of the equal parts, each about `part_m` long, that a stretch divides into.
fn divide([from, to]: [f64; 2], part_m: f64) -> impl Iterator<Item = (f64, f64)> {
    let parts = ((to - from) / part_m).round().max(1.0);
    let length_m = (to - from) / parts;
    (0..parts as u32).map(move |part| (from + length_m * (f64::from(part) + 0.5), length_m))
}

impl Mason {
    pub(super) fn raise_walls(&mut self, room: &Room) {
        let Room { floor, purpose, doors, .. } = *room;
        for (out, has_door) in SIDES.into_iter().zip(doors) {
            let run = Run { middle: floor.center + out * (floor.half + WALL_M / 2.0), out };
            let end_m = floor.half.dot(out.perp().abs());
            if has_door {
                self.wall(run, [-end_m, -DOOR_HALF_M], purpose);
                self.wall(run, [DOOR_HALF_M, end_m], purpose);
                self.doorway(run, purpose);
            } else {
                self.wall(run, [-end_m, end_m], purpose);
            }
            self.turret(floor.corner(out + out.perp(), -WALL_M / 2.0 - 0.25), purpose);
        }
        if purpose == Purpose::Vault {
            self.roof(grown(floor, WALL_M + 0.2));
        }
    }

    fn wall(&mut self, run: Run, stretch: [f64; 2], purpose: Purpose) {
        self.block(run.plot(stretch, WALL_M), [0.0, KERB_M], FOOTING);
        self.fading(solid(run.plot(stretch, WALL_M - 0.2), [0.0, HEIGHT_M + 0.5]), |mason| {
            mason.block(run.plot(stretch, WALL_M - 0.3), [KERB_M, HEIGHT_M - 0.3], WALL);
            mason.block(run.plot(stretch, WALL_M), [HEIGHT_M - 0.3, HEIGHT_M], TRIM);
            for (bay, (middle_m, length_m)) in divide(stretch, BAY_M).enumerate() {
                for edge_m in [-1.0, 1.0].map(|side| middle_m + side * (length_m / 2.0 - 0.15)) {
                    let pilaster = run.plot([edge_m - 0.15, edge_m + 0.15], WALL_M - 0.04);
                    mason.block(pilaster, [KERB_M, HEIGHT_M - 0.3], FOOTING);
                }
                let hanging = match purpose {
                    Purpose::Throne | Purpose::Vault if bay % 2 == 0 => "window",
                    Purpose::Throne | Purpose::Vault => "banner",
                    _ => ["niche", "banner", "niche", "ward"][mason.rng.usize(..4)],
                };
                let face = run.at(middle_m) + run.out.abs() * (WALL_M - 0.3) / 2.0;
                mason.prop(hanging, face, 0.0, run.seen_yaw_deg());
            }
            for (middle_m, _) in divide(stretch, MERLON_M).filter(|_| purpose != Purpose::Vault) {
                let (merlon, top_m) =
                    (run.plot([middle_m - 0.4, middle_m + 0.4], 0.7), mason.between(-0.1, 0.7));
                if top_m > 0.1 {
                    mason.block(merlon, [HEIGHT_M, HEIGHT_M + top_m.min(0.5)], WALL);
                }
            }
        });
    }

    fn doorway(&mut self, run: Run, purpose: Purpose) {
        let across = [-DOOR_HALF_M, DOOR_HALF_M];
        self.fading(solid(run.plot(across, WALL_M), [DOOR_M - 0.4, HEIGHT_M + 0.5]), |mason| {
            mason.block(run.plot(across, WALL_M + 0.2), [DOOR_M, HEIGHT_M + 0.1], TRIM);
            mason.prop("corbels", run.middle, DOOR_M, run.seen_yaw_deg());
            let sign = if matches!(purpose, Purpose::Vault | Purpose::Throne) {
                "skull"
            } else {
                "keystone"
            };
            mason.prop(sign, run.middle + run.out.abs() * 0.6, DOOR_M, run.seen_yaw_deg());
        });
    }

    fn turret(&mut self, at: DVec2, purpose: Purpose) {
        self.block(square(at, 0.95), [-8.0, KERB_M + 0.1], FOOTING);
        self.fading(solid(square(at, 0.8), [0.0, TURRET_M + 1.0]), |mason| {
            mason.block(square(at, 0.75), [KERB_M, TURRET_M - 0.3], WALL);
            mason.block(square(at, 0.95), [TURRET_M - 0.3, TURRET_M], TRIM);
            mason.prop(
                if purpose == Purpose::Throne { "horn" } else { "spire" },
                at,
                TURRET_M,
                0.0,
            );
        });
    }

    fn roof(&mut self, eaves: Plot) {
        let tier = |inset_m: f32, y: f32| {
            let half = eaves.half.as_vec2() - inset_m;
            SIDES.map(|out| half * (out + out.perp()).as_vec2()).map(|at| Vec3::new(at.x, y, at.y))
        };
        let points = [tier(0.0, 0.0), tier(0.0, 0.15), tier(ROOF_M.1, ROOF_M.0)].concat();
        let foot = DVec3::from_flat(eaves.center).with_y(HEIGHT_M);
        let mesh = self.level.scene.add_mesh(forms::hull(&points));
        self.fading(Collider::new(Shape::Hull(points), foot), |mason| {
            // Its shadow would stay when it had faded, and leave the room unlit for no reason in sight.
            let first = mason.level.scene.instances.len();
            mason.add(mesh, COPPER, |roof| roof.at(foot));
            let (deck, top_m) =
                (grown(eaves, 0.15 - f64::from(ROOF_M.1)), HEIGHT_M + f64::from(ROOF_M.0));
            mason.block(deck, [top_m - 0.1, top_m + 0.1], BRASS);
            mason.block(grown(deck, -0.2), [top_m, top_m + 0.15], COPPER);
            mason.prop("lantern", eaves.center, top_m, 0.0);
            mason.level.scene.instances[first..].iter_mut().for_each(|it| it.casts_shadow = false);
        });
    }
}
