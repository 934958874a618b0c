//! Builds the parts that can fade: walls, doorways, turrets and roofs.

use glam::{DVec2, DVec3, Vec3};
use sightline_camera::math::Angles;
use sightline_sim::level::{Collider, Shape, forms};

use super::builder::{
    BRASS, COPPER, FOUNDATION, LevelBuilder, TRIM, WALL, box_collider, expanded, square,
};
use super::layout::{DOOR_HALF_WIDTH_M, Rect, Room, RoomKind, SIDES, WALL_THICKNESS_M};
use crate::kit::steering::Ground;

/// The height of a wall's base, which never fades.
const BASE_HEIGHT_M: f64 = 0.5;
const DOOR_HEIGHT_M: f64 = 3.5;
const WALL_HEIGHT_M: f64 = 4.4;
const TURRET_HEIGHT_M: f64 = 5.2;
/// How far a roof rises above the walls.
const ROOF_HEIGHT_M: f32 = 2.6;
/// The horizontal distance from the eaves to the roof's flat top.
const ROOF_INSET_M: f32 = 4.6;
/// The approximate spacing of the flat columns (pilasters) on a wall.
const COLUMN_SPACING_M: f64 = 3.2;
/// The approximate spacing of the battlements.
const BATTLEMENT_SPACING_M: f64 = 1.5;

/// The centre line of a straight wall. Distances along it are measured from its midpoint.
#[derive(Clone, Copy)]
struct WallLine {
    center: DVec2,
    out: DVec2,
}

impl WallLine {
    fn point(self, along_m: f64) -> DVec2 {
        self.center + self.out.perp() * along_m
    }

    fn rect(self, [from, to]: [f64; 2], thickness_m: f64) -> Rect {
        let half = (self.out.perp().abs() * (to - from) + self.out.abs() * thickness_m) / 2.0;
        Rect { center: self.point(from.midpoint(to)), half }
    }

    /// The outward yaw of the wall's face that the camera sees.
    fn visible_face_yaw_deg(self) -> f64 {
        Angles::toward(DVec3::from_flat(self.out.abs())).yaw_deg
    }
}

/// Divides a range into equal parts about `part_m` long. Yields each part's centre and length.
fn divide([from, to]: [f64; 2], part_m: f64) -> impl Iterator<Item = (f64, f64)> {
    let parts = ((to - from) / part_m).round().max(1.0);
    let length_m = (to - from) / parts;
    (0..parts as u32).map(move |part| (from + length_m * (f64::from(part) + 0.5), length_m))
}

impl LevelBuilder {
    pub(super) fn add_walls(&mut self, room: &Room) {
        let Room { floor, kind, doors, .. } = *room;
        for (out, has_door) in SIDES.into_iter().zip(doors) {
            let line = WallLine {
                center: floor.center + out * (floor.half + WALL_THICKNESS_M / 2.0),
                out,
            };
            let end_m = floor.half.dot(out.perp().abs());
            if has_door {
                self.wall(line, [-end_m, -DOOR_HALF_WIDTH_M], kind);
                self.wall(line, [DOOR_HALF_WIDTH_M, end_m], kind);
                self.doorway(line, kind);
            } else {
                self.wall(line, [-end_m, end_m], kind);
            }
            self.turret(floor.corner(out + out.perp(), -WALL_THICKNESS_M / 2.0 - 0.25), kind);
        }
        if kind == RoomKind::Vault {
            self.roof(expanded(floor, WALL_THICKNESS_M + 0.2));
        }
    }

    fn wall(&mut self, line: WallLine, range: [f64; 2], kind: RoomKind) {
        self.block(line.rect(range, WALL_THICKNESS_M), [0.0, BASE_HEIGHT_M], FOUNDATION);
        self.fade_group(
            box_collider(line.rect(range, WALL_THICKNESS_M - 0.2), [0.0, WALL_HEIGHT_M + 0.5]),
            |builder| {
                builder.block(
                    line.rect(range, WALL_THICKNESS_M - 0.3),
                    [BASE_HEIGHT_M, WALL_HEIGHT_M - 0.3],
                    WALL,
                );
                builder.block(
                    line.rect(range, WALL_THICKNESS_M),
                    [WALL_HEIGHT_M - 0.3, WALL_HEIGHT_M],
                    TRIM,
                );
                for (bay, (center_m, length_m)) in divide(range, COLUMN_SPACING_M).enumerate() {
                    for edge_m in [-1.0, 1.0].map(|side| center_m + side * (length_m / 2.0 - 0.15))
                    {
                        let pilaster =
                            line.rect([edge_m - 0.15, edge_m + 0.15], WALL_THICKNESS_M - 0.04);
                        builder.block(pilaster, [BASE_HEIGHT_M, WALL_HEIGHT_M - 0.3], FOUNDATION);
                    }
                    let decoration = match kind {
                        RoomKind::Throne | RoomKind::Vault if bay % 2 == 0 => "window",
                        RoomKind::Throne | RoomKind::Vault => "banner",
                        _ => ["niche", "banner", "niche", "ward"][builder.rng.usize(..4)],
                    };
                    let face =
                        line.point(center_m) + line.out.abs() * (WALL_THICKNESS_M - 0.3) / 2.0;
                    builder.prop(decoration, face, 0.0, line.visible_face_yaw_deg());
                }
                for (center_m, _) in
                    divide(range, BATTLEMENT_SPACING_M).filter(|_| kind != RoomKind::Vault)
                {
                    let battlement = line.rect([center_m - 0.4, center_m + 0.4], 0.7);
                    let top_m = builder.random_range(-0.1, 0.7);
                    if top_m > 0.1 {
                        builder.block(
                            battlement,
                            [WALL_HEIGHT_M, WALL_HEIGHT_M + top_m.min(0.5)],
                            WALL,
                        );
                    }
                }
            },
        );
    }

    fn doorway(&mut self, line: WallLine, kind: RoomKind) {
        let across = [-DOOR_HALF_WIDTH_M, DOOR_HALF_WIDTH_M];
        self.fade_group(
            box_collider(
                line.rect(across, WALL_THICKNESS_M),
                [DOOR_HEIGHT_M - 0.4, WALL_HEIGHT_M + 0.5],
            ),
            |builder| {
                builder.block(
                    line.rect(across, WALL_THICKNESS_M + 0.2),
                    [DOOR_HEIGHT_M, WALL_HEIGHT_M + 0.1],
                    TRIM,
                );
                builder.prop("corbels", line.center, DOOR_HEIGHT_M, line.visible_face_yaw_deg());
                let sign = if matches!(kind, RoomKind::Vault | RoomKind::Throne) {
                    "skull"
                } else {
                    "keystone"
                };
                builder.prop(
                    sign,
                    line.center + line.out.abs() * 0.6,
                    DOOR_HEIGHT_M,
                    line.visible_face_yaw_deg(),
                );
            },
        );
    }

    fn turret(&mut self, position: DVec2, kind: RoomKind) {
        self.block(square(position, 0.95), [-8.0, BASE_HEIGHT_M + 0.1], FOUNDATION);
        self.fade_group(
            box_collider(square(position, 0.8), [0.0, TURRET_HEIGHT_M + 1.0]),
            |builder| {
                builder.block(square(position, 0.75), [BASE_HEIGHT_M, TURRET_HEIGHT_M - 0.3], WALL);
                builder.block(
                    square(position, 0.95),
                    [TURRET_HEIGHT_M - 0.3, TURRET_HEIGHT_M],
                    TRIM,
                );
                builder.prop(
                    if kind == RoomKind::Throne { "horn" } else { "spire" },
                    position,
                    TURRET_HEIGHT_M,
                    0.0,
                );
            },
        );
    }

    fn roof(&mut self, eaves: Rect) {
        let tier = |inset_m: f32, y: f32| {
            let half = eaves.half.as_vec2() - inset_m;
            SIDES
                .map(|out| half * (out + out.perp()).as_vec2())
                .map(|position| Vec3::new(position.x, y, position.y))
        };
        let points = [tier(0.0, 0.0), tier(0.0, 0.15), tier(ROOF_INSET_M, ROOF_HEIGHT_M)].concat();
        let base = DVec3::from_flat(eaves.center).with_y(WALL_HEIGHT_M);
        let mesh = self.level.scene.add_mesh(forms::hull(&points));
        self.fade_group(Collider::new(Shape::Hull(points), base), |builder| {
            // Roofs cast no shadow. It would stay after the roof had faded, and darken the room
            // with no visible cause.
            let first = builder.level.scene.instances.len();
            builder.add(mesh, COPPER, |roof| roof.at(base));
            let deck = expanded(eaves, 0.15 - f64::from(ROOF_INSET_M));
            let top_m = WALL_HEIGHT_M + f64::from(ROOF_HEIGHT_M);
            builder.block(deck, [top_m - 0.1, top_m + 0.1], BRASS);
            builder.block(expanded(deck, -0.2), [top_m, top_m + 0.15], COPPER);
            builder.prop("lantern", eaves.center, top_m, 0.0);
            for it in &mut builder.level.scene.instances[first..] {
                it.casts_shadow = false;
            }
        });
    }
}
