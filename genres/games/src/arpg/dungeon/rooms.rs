//! Builds the floors, the bridges and the fixtures.

use glam::{DVec2, dvec2};

use super::builder::{
    BRASS, EMBER_GLOW, FLAGSTONES, FOUNDATION, LevelBuilder, Surface, SurfaceStyle, TEAL_GLOW,
    TRIM, box_collider, expanded, square,
};
use super::layout::{
    Bridge, DOOR_HALF_WIDTH_M, FACE_CAMERA_YAW_DEG, Fixture, Layout, Rect, Room, RoomKind, SIDES,
    WALL_THICKNESS_M,
};

const CARPET: SurfaceStyle = (Surface::Plain, 0x9A2438);
const BORDER: SurfaceStyle = (Surface::Tiles, 0x565C7E);
const CLUTTER: [&str; 5] = ["bones", "rubble", "candles", "mushrooms", "slabs"];
const CLUTTER_PER_ROOM: usize = 60;

impl LevelBuilder {
    pub(super) fn add_floor(&mut self, layout: &Layout, room: &Room) {
        let floor = room.floor;
        let center = room.floor.center;
        let slab = expanded(floor, WALL_THICKNESS_M);
        self.level.colliders.push(box_collider(slab, [-1.0, 0.0]));
        self.block(slab, [-0.3, 0.0], BORDER);
        self.block(expanded(slab, 0.25), [-0.7, -0.3], TRIM);
        self.block(slab, [-8.0, -0.7], FOUNDATION);
        self.block(expanded(floor, -0.85), [0.0, 0.005], TRIM);
        let paving = match room.kind {
            RoomKind::Entry | RoomKind::Courtyard => FLAGSTONES,
            RoomKind::Vault => (Surface::Tiles, 0x7C7498),
            RoomKind::Throne => (Surface::Flagstones, 0x5E5268),
        };
        self.block(expanded(floor, -1.0), [0.0, 0.01], paving);
        match room.kind {
            RoomKind::Entry => self.floor_emblem(center, 2.8, TEAL_GLOW),
            RoomKind::Courtyard => self.circle(center, 2.6, TRIM),
            RoomKind::Vault => self.carpet(room),
            RoomKind::Throne => self.floor_emblem(center, 6.0, EMBER_GLOW),
        }
        // Scatter clutter along the walls, away from the doorways.
        for _ in 0..CLUTTER_PER_ROOM {
            let offset =
                dvec2(self.random_range(-1.0, 1.0), self.random_range(-1.0, 1.0)) * floor.half;
            let is_by_wall = !floor.contains(center + offset, 1.7)
                && offset.abs().min_element() > DOOR_HALF_WIDTH_M;
            if is_by_wall && layout.is_walkable(center + offset, 0.5) {
                let clutter = CLUTTER[self.rng.usize(..CLUTTER.len())];
                let yaw_deg = self.random_range(0.0, 360.0);
                self.prop(clutter, center + offset, 0.0, yaw_deg);
            }
        }
    }

    /// Adds a floor decoration: concentric rings with a circle of small squares.
    fn floor_emblem(&mut self, center: DVec2, radius_m: f64, style: SurfaceStyle) {
        const MARKS: u32 = 12;
        for fraction in [1.0, 0.78, 0.3] {
            self.circle(center, (radius_m * fraction) as f32, style);
        }
        for mark in 0..MARKS {
            let direction = DVec2::from_angle(f64::from(mark * 360 / MARKS).to_radians());
            self.block(
                square(center + direction * 0.875 * radius_m, 0.03 * radius_m),
                [0.0, 0.03],
                style,
            );
        }
    }

    /// Adds a carpet from each door to the centre of the room.
    fn carpet(&mut self, room: &Room) {
        let Rect { center, half } = room.floor;
        let doors = SIDES.into_iter().zip(room.doors).filter(|(_, has_door)| *has_door);
        let runners = doors.map(|(out, _)| Rect {
            center: center + out * half / 2.0,
            half: out.abs() * half / 2.0 + out.perp().abs() * 1.1,
        });
        for rect in runners.chain([square(center, 2.3)]) {
            self.block(expanded(rect, 0.12), [0.0, 0.018], BRASS);
            self.block(rect, [0.0, 0.026], CARPET);
        }
        self.circle(center, 1.7, BRASS);
    }

    pub(super) fn add_bridge(&mut self, &Bridge { floor, along }: &Bridge) {
        let deck = Rect { half: floor.half - along * WALL_THICKNESS_M, ..floor };
        let across = 1.0 - along;
        let length = deck.half * along;
        self.level.colliders.push(box_collider(deck, [-1.0, 0.0]));
        self.block(deck, [-0.5, 0.0], FLAGSTONES);
        self.block(Rect { half: along * 0.8 + across * 2.2, ..deck }, [-8.0, -0.5], FOUNDATION);
        for side in [-1.0, 1.0] {
            let center = deck.center + across * side * (DOOR_HALF_WIDTH_M + 0.15);
            self.block(Rect { center, half: length + across * 0.25 }, [-0.9, 0.3], FOUNDATION);
            self.block(Rect { center, half: length + across * 0.3 }, [0.3, 0.42], TRIM);
            for end in [-1.0, 0.0, 1.0] {
                self.prop("post", center + (length - along * 0.5) * end, 0.0, 0.0);
                // Stepped brackets under the deck make each half look like an arch.
                for (reach_m, low_m) in
                    [(1.9, -1.5), (1.3, -2.2)].into_iter().filter(|_| side > 0.0)
                {
                    let half = along * reach_m + across * (1.7 + 0.2 * reach_m);
                    self.block(
                        Rect { center: deck.center + length * end, half },
                        [low_m, -0.5],
                        FOUNDATION,
                    );
                }
            }
        }
    }

    /// Adds a fixture. Any part above a hero's chest can fade; the base always stays.
    pub(super) fn add_fixture(&mut self, fixture: Fixture, position: DVec2) {
        let (base, top) = match fixture {
            Fixture::Brazier => ("brazier", None),
            Fixture::Pillar => ("pedestal", Some(("pillar", 0.3, 4.4))),
            Fixture::Obelisk => ("pedestal", Some(("obelisk", 0.3, 3.6))),
            Fixture::Statue => ("plinth", Some(("statue", 0.45, 3.6))),
            Fixture::Crystals => ("crystals", None),
            Fixture::Well => ("well", None),
            Fixture::Tomb => ("tomb", None),
            Fixture::Throne => ("throne", None),
        };
        let yaw_deg = if matches!(fixture, Fixture::Statue | Fixture::Throne) {
            FACE_CAMERA_YAW_DEG
        } else {
            0.0
        };
        self.prop(base, position, 0.0, yaw_deg);
        if let Some((top, half_m, height_m)) = top {
            self.fade_group(box_collider(square(position, half_m), [0.0, height_m]), |it| {
                it.prop(top, position, 0.0, yaw_deg)
            });
        }
    }
}
