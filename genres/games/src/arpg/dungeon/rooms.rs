//! Floors, bridges, and what stands on them.

use glam::{DVec2, dvec2};

use super::mason::{
    BRASS, EMBER, FLAGS, FOOTING, Finish, Mason, Stuff, TRIM, WARD, grown, solid, square,
};
use super::plan::{
    Bridge, DOOR_HALF_M, FRONT_DEG, Fixture, Plan, Plot, Purpose, Room, SIDES, WALL_M,
};

const CARPET: Stuff = (Finish::Plain, 0x9A2438);
const BORDER: Stuff = (Finish::Tiles, 0x565C7E);
const LITTER: [&str; 5] = ["bones", "rubble", "candles", "mushrooms", "slabs"];
const LITTER_PER_ROOM: usize = 60;

impl Mason {
    pub(super) fn lay_floor(&mut self, plan: &Plan, room: &Room) {
        let (floor, center) = (room.floor, room.floor.center);
        let slab = grown(floor, WALL_M);
        self.level.colliders.push(solid(slab, [-1.0, 0.0]));
        self.block(slab, [-0.3, 0.0], BORDER);
        self.block(grown(slab, 0.25), [-0.7, -0.3], TRIM);
        self.block(slab, [-8.0, -0.7], FOOTING);
        self.block(grown(floor, -0.85), [0.0, 0.005], TRIM);
        let paving = match room.purpose {
            Purpose::Entry | Purpose::Court => FLAGS,
            Purpose::Vault => (Finish::Tiles, 0x7C7498),
            Purpose::Throne => (Finish::Flags, 0x5E5268),
        };
        self.block(grown(floor, -1.0), [0.0, 0.01], paving);
        match room.purpose {
            Purpose::Entry => self.sigil(center, 2.8, WARD),
            Purpose::Court => self.circle(center, 2.6, TRIM),
            Purpose::Vault => self.carpet(room),
            Purpose::Throne => self.sigil(center, 6.0, EMBER),
        }
        // Litter gathers along the walls, and leaves the doorways clear.
        for _ in 0..LITTER_PER_ROOM {
            let offset = dvec2(self.between(-1.0, 1.0), self.between(-1.0, 1.0)) * floor.half;
            let is_aside =
                !floor.holds(center + offset, 1.7) && offset.abs().min_element() > DOOR_HALF_M;
            if is_aside && plan.has_room(center + offset, 0.5) {
                let (litter, yaw_deg) =
                    (LITTER[self.rng.usize(..LITTER.len())], self.between(0.0, 360.0));
                self.prop(litter, center + offset, 0.0, yaw_deg);
            }
        }
    }

    /// Two circles, with marks between them.
    fn sigil(&mut self, center: DVec2, radius_m: f64, stuff: Stuff) {
        const MARKS: u32 = 12;
        for part in [1.0, 0.78, 0.3] {
            self.circle(center, (radius_m * part) as f32, stuff);
        }
        for mark in 0..MARKS {
            let way = DVec2::from_angle(f64::from(mark * 360 / MARKS).to_radians());
            self.block(
                square(center + way * 0.875 * radius_m, 0.03 * radius_m),
                [0.0, 0.03],
                stuff,
            );
        }
    }

    /// A runner from each door to the middle.
    fn carpet(&mut self, room: &Room) {
        let Plot { center, half } = room.floor;
        let doors = SIDES.into_iter().zip(room.doors).filter(|(_, has_door)| *has_door);
        let runners = doors.map(|(out, _)| Plot {
            center: center + out * half / 2.0,
            half: out.abs() * half / 2.0 + out.perp().abs() * 1.1,
        });
        for plot in runners.chain([square(center, 2.3)]) {
            self.block(grown(plot, 0.12), [0.0, 0.018], BRASS);
            self.block(plot, [0.0, 0.026], CARPET);
        }
        self.circle(center, 1.7, BRASS);
    }

    pub(super) fn span(&mut self, &Bridge { floor, along }: &Bridge) {
        let (deck, across) = (Plot { half: floor.half - along * WALL_M, ..floor }, 1.0 - along);
        let length = deck.half * along;
        self.level.colliders.push(solid(deck, [-1.0, 0.0]));
        self.block(deck, [-0.5, 0.0], FLAGS);
        self.block(Plot { half: along * 0.8 + across * 2.2, ..deck }, [-8.0, -0.5], FOOTING);
        for side in [-1.0, 1.0] {
            let center = deck.center + across * side * (DOOR_HALF_M + 0.15);
            self.block(Plot { center, half: length + across * 0.25 }, [-0.9, 0.3], FOOTING);
            self.block(Plot { center, half: length + across * 0.3 }, [0.3, 0.42], TRIM);
            for end in [-1.0, 0.0, 1.0] {
                self.prop("post", center + (length - along * 0.5) * end, 0.0, 0.0);
                // Corbels make an arch of each half.
                for (reach_m, low_m) in
                    [(1.9, -1.5), (1.3, -2.2)].into_iter().filter(|_| side > 0.0)
                {
                    let half = along * reach_m + across * (1.7 + 0.2 * reach_m);
                    self.block(
                        Plot { center: deck.center + length * end, half },
                        [low_m, -0.5],
                        FOOTING,
                    );
                }
            }
        }
    }

    /// What is taller than a hero's chest fades, and leaves its base.
    pub(super) fn set_up(&mut self, fixture: Fixture, at: DVec2) {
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
        let yaw_deg =
            if matches!(fixture, Fixture::Statue | Fixture::Throne) { FRONT_DEG } else { 0.0 };
        self.prop(base, at, 0.0, yaw_deg);
        if let Some((top, half_m, height_m)) = top {
            self.fading(solid(square(at, half_m), [0.0, height_m]), |it| {
                it.prop(top, at, 0.0, yaw_deg)
            });
        }
    }
}
