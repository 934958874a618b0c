//! The simulation. It takes commands and produces a [`Snapshot`]. It never reads a camera.

mod command;
mod harbour;
mod state;
mod stations;

use glam::{DQuat, DVec3, Quat, Vec3, Vec3Swizzles};
use sightline_camera::WorldQuery;
use sightline_camera::math::Angles;
use sightline_sim::level::{Collider, Level, Marker};
use sightline_sim::motion::{Float, WaterReport};
use sightline_sim::physics::{BodyId, BodyKind, Vehicle, spawn};
use sightline_sim::tick::{Outcome, Rules, Setup, SetupError, StateHash};

pub(super) use command::{Command, Movement};
pub(super) use harbour::CRATE;
pub(super) use state::{Actor, State};
pub(super) use stations::{GIANT_FADE, GIANT_HEIGHT_M, Platform};

use super::character::{Character, USUAL_HEIGHT_M};
use crate::kit::car::{CHASSIS, Car, DriveContext};
use crate::kit::site::{self, Site};
use crate::kit::steering::{arrive, seek};
use crate::kit::ticks::TickBuffer;
use crate::kit::walker::{Walker, WalkerInput};
use crate::kit::water::{WaterGrid, steer_boat};
use command::horizontal;
use harbour::Harbour;
use state::{PARTNER, walker_settings};
use stations::Stations;

pub(super) const MOVE: &str = "move";
pub(super) const HEADING: &str = "heading";

/// The car has this fraction of a racing car's top speed, and a boat this many times a rower's power.
const CAR_POWER: f32 = 0.6;
const BOAT_POWER: f64 = 1.8;
/// Cars start this far apart.
const CAR_SPACING_M: f64 = 3.0;
/// A boat is drawn this far above its hull, so that short waves stay under its deck.
pub(super) const BOAT_LIFT_M: f64 = 0.11;
/// Where a boat's rider stands, in its space.
const DECK: DVec3 = DVec3::new(0.0, 0.3 + BOAT_LIFT_M, 0.4);
/// The partner keeps this far from the first player, and is brought back from beyond the second.
const PARTNER_GAP_M: f64 = 3.5;
const PARTNER_LOST_M: f64 = 16.0;
const PARTNER_SPEED: f64 = 8.0;
const WATER_FACET_M: f64 = 0.85;

/// The built-in level.
pub(super) fn gym_level() -> Level {
    let mut level = Level::from_toml(sightline_assets::GYM)
        .unwrap_or_else(|error| panic!("the built-in gym: {error}"));
    Stations::of(&level).build_into(&mut level);
    level
}

#[derive(Default)]
pub(super) struct Snapshot {
    pub(super) state: State,
    /// The harbour's boats, and then its crates.
    pub(super) floats: Vec<Float>,
    pub(super) water: Option<WaterGrid>,
}

pub(super) struct SandboxRules {
    pub(super) site: Site,
    pub(super) character: Option<Character>,
    pub(super) harbour: Option<Harbour>,
    pub(super) ticks: TickBuffer<State>,
    pub(super) first_movement: Movement,
    pub(super) seed: u64,
    /// Where cars start: on the level's road, unless a spawn was given.
    road_start: Option<Marker>,
    platforms: Vec<(Platform, BodyId)>,
    /// One for each player, while they drive.
    vehicles: Vec<Vehicle>,
}

impl SandboxRules {
    /// Changes how everybody moves. Those who stay on foot stay where they are.
    fn set_movement(&mut self, movement: Movement) {
        let state = &mut self.ticks.now;
        let old = std::mem::replace(&mut state.movement, movement);
        let is_on_foot = |movement| !matches!(movement, Movement::Drive | Movement::Boat);
        if is_on_foot(old) && is_on_foot(movement) {
            return;
        }
        self.rebuild_bodies();
        for player in 0..self.site.spawns.len() {
            let walker = self.ticks.now.actors[player].walker;
            let stays =
                old != Movement::Boat && (movement != Movement::Drive || self.road_start.is_none());
            self.place(player, stays.then(|| Marker::new("", walker.feet(), walker.yaw_deg)));
        }
    }

    /// Removes the cars, which only a reset of the physics can.
    fn rebuild_bodies(&mut self) {
        let State { stations, time_s, .. } = self.ticks.now;
        let physics = &mut self.site.physics;
        physics.reset();
        self.vehicles.clear();
        self.platforms.clear();
        for platform in Platform::ALL {
            if let Some((top, rotation)) = stations.platform_pose(platform, time_s) {
                let collider = Collider::new(platform.shape(), top).rotated(rotation);
                self.platforms.push((platform, physics.add_body(&collider, BodyKind::Kinematic)));
            }
        }
        physics.step();
    }

    /// Teleports a player to `at`, or else to their start.
    fn place(&mut self, player: usize, at: Option<Marker>) {
        let Self { site, ticks, vehicles, .. } = self;
        let state = &mut ticks.now;
        let is_driving = state.movement == Movement::Drive;
        let road = self.road_start.as_ref().filter(|_| is_driving);
        let Marker { position, yaw_deg, .. } =
            at.unwrap_or_else(|| road.unwrap_or(&site.spawns[player]).clone());
        let walker = Walker::new(&state.settings, &site.physics, position, yaw_deg);
        let actor = &mut state.actors[player];
        *actor = Actor::new(walker, actor.teleports + 1);
        if is_driving {
            let rotation = Angles::new(yaw_deg, 0.0).rotation();
            let position =
                position + rotation * DVec3::new(CAR_SPACING_M * player as f64, 0.1, 0.0);
            let rotation = rotation.as_quat();
            match vehicles.get(player) {
                Some(vehicle) => vehicle.place(&mut site.physics, position, rotation),
                None => vehicles.push(Vehicle::new(&mut site.physics, CHASSIS, position, rotation)),
            }
            actor.car = Car { position, rotation, ..Car::default() };
        }
        if let Some(harbour) = &self.harbour {
            actor.boat = harbour.basin.floats()[player];
        }
    }

    fn drive(&mut self, player: usize, command: &Command) {
        let car = &mut self.ticks.now.actors[player].car;
        let physics = &mut self.site.physics;
        let ground = physics.cast_ray(car.point(Vec3::Y * 0.2), car.position - DVec3::Y * 2.0);
        let up = ground.map(|hit| hit.normal).filter(|normal| normal.y > 0.5).unwrap_or(Vec3::Y);
        car.drive(DriveContext {
            vehicle: &mut self.vehicles[player],
            physics,
            command: command.car.unwrap_or_default().clamped(),
            power: CAR_POWER,
            road: Quat::from_rotation_arc(Vec3::Y, up),
            is_off_road: false,
            dt: Self::TICK_S as f32,
        });
    }

    /// Reads the cars and the boats back after their step, and moves their riders with them.
    fn follow_vehicles(&mut self) {
        let state = &mut self.ticks.now;
        for (player, actor) in state.actors.iter_mut().enumerate() {
            if let Some(harbour) = &self.harbour {
                actor.boat = harbour.basin.floats()[player];
            }
            let (seat, rotation): (DVec3, DQuat) = match state.movement {
                Movement::Drive => {
                    actor.car.read_back(&self.vehicles[player].state(&self.site.physics));
                    (actor.car.position, actor.car.rotation.as_dquat())
                }
                Movement::Boat => (actor.boat.pose.to_world(DECK), actor.boat.pose.rotation),
                _ => continue,
            };
            actor.walker.ride(&state.settings, seat, rotation * DVec3::NEG_Z, Self::TICK_S);
        }
    }

    fn move_partner(&mut self) {
        let state = &mut self.ticks.now;
        let (leader, feet) = (state.actors[0].walker.feet(), state.partner.feet());
        let is_on_foot = !matches!(state.movement, Movement::Drive | Movement::Boat);
        if (is_on_foot
            && feet.distance(leader) > PARTNER_LOST_M
            && state.actors[0].loop_rad.is_none())
            || feet.y < self.site.kill_plane_y
        {
            self.place_partner();
            return;
        }
        let goal = leader + seek(leader, feet, PARTNER_GAP_M);
        let velocity =
            if is_on_foot { arrive(feet, goal, PARTNER_SPEED, 3.0) } else { DVec3::ZERO };
        let input = WalkerInput { velocity, facing: Some(leader), ..WalkerInput::default() };
        state.partner.step(&PARTNER, &input, &self.site.physics, Self::TICK_S);
    }

    /// Puts the partner to the right of the first player, or else on any side that has room.
    fn place_partner(&mut self) {
        let state = &mut self.ticks.now;
        let leader = &state.actors[0].walker;
        let beside = [-90.0, 90.0, 0.0, 180.0].into_iter().find_map(|bearing_deg| {
            let to = leader.feet() + Angles::new(leader.yaw_deg + bearing_deg, 0.0).forward() * 2.0;
            let ground = crate::kit::navigation::walk(&self.site.physics, leader.feet(), to)?;
            spawn::ground_below(&self.site.physics, &PARTNER.body, ground)
        });
        let fallback = if state.movement == Movement::Boat {
            self.site.spawns[0].position
        } else {
            leader.feet()
        };
        state.partner =
            Walker::new(&PARTNER, &self.site.physics, beside.unwrap_or(fallback), leader.yaw_deg);
        state.partner_teleports += 1;
    }

    /// Whether `feet` are under the level, or in the harbour.
    fn is_lost(&self, feet: DVec3) -> bool {
        let is_sunk = |harbour: &Harbour| harbour.zone.contains(feet + DVec3::Y * 0.6);
        feet.y < self.site.kill_plane_y
            || !feet.xz().is_finite()
            || self.harbour.as_ref().is_some_and(is_sunk)
    }
}

impl Rules for SandboxRules {
    type Command = Command;
    type Snapshot = Snapshot;

    fn new(setup: &Setup) -> Result<Self, SetupError> {
        let first_movement = setup.option(MOVE)?.unwrap_or_default();
        let heading_deg: Option<f64> = setup.option(HEADING)?;
        if heading_deg.is_some_and(|degrees| !degrees.is_finite()) {
            return Err(format!("--{HEADING} must be a number of degrees").into());
        }
        let mut level = site::load_level(setup, gym_level)?;
        let harbour = Harbour::new(&level, setup.players)?;
        if first_movement == Movement::Boat && harbour.is_none() {
            return Err(
                "the level has no water for a boat: leave out --level, or mark a box at least \
                        24 m wide as `camera_volume_harbour`"
                    .into(),
            );
        }
        let character = Character::load(setup, &mut level.scene)?;
        let settings =
            walker_settings(character.as_ref().map_or(USUAL_HEIGHT_M, |it| it.height_m) as f32);
        let mut site = Site::new(level, setup, &settings.body, Self::TICK_S)?;
        for spawn in &mut site.spawns {
            spawn.yaw_deg = heading_deg.map_or(spawn.yaw_deg, |degrees| degrees % 360.0);
        }
        let road_start =
            site.level.markers_named("road").next().filter(|_| setup.spawn.is_none()).cloned();
        let stations = Stations::of(&site.level);
        let mut rules = Self {
            site,
            character,
            harbour,
            ticks: TickBuffer::new(State { settings, stations, ..State::default() }),
            first_movement,
            seed: setup.seed,
            road_start,
            platforms: Vec::new(),
            vehicles: Vec::new(),
        };
        rules.restart();
        Ok(rules)
    }

    fn restart(&mut self) {
        let players = self.site.spawns.len();
        // It was built from the same level before, so it cannot fail.
        self.harbour = Harbour::new(&self.site.level, players).ok().flatten();
        let State { settings, stations, .. } = self.ticks.now;
        let actors =
            (0..players).map(|_| Actor::new(Walker::on_floor(DVec3::ZERO, 0.0), 0)).collect();
        self.ticks.now =
            State { movement: self.first_movement, actors, settings, stations, ..State::default() };
        self.rebuild_bodies();
        (0..players).for_each(|player| self.place(player, None));
        self.follow_vehicles();
        self.place_partner();
        self.ticks = TickBuffer::new(self.ticks.now.clone());
    }

    fn tick(&mut self, commands: &[Command]) {
        let dt = Self::TICK_S;
        let time_s = self.ticks.advance().time_s;
        let is_possible =
            |movement: &Movement| *movement != Movement::Boat || self.harbour.is_some();
        let wanted = commands.iter().find_map(|command| command.movement).filter(is_possible);
        if let Some(movement) = wanted.filter(|wanted| *wanted != self.ticks.now.movement) {
            self.set_movement(movement);
        }

        let movement = self.ticks.now.movement;
        for (player, command) in commands.iter().enumerate() {
            let feet = self.ticks.now.actors[player].walker.feet();
            if movement != Movement::Boat && (command.respawn || self.is_lost(feet)) {
                self.place(player, None);
            }
            match (movement, &mut self.harbour) {
                (Movement::Drive, _) => self.drive(player, command),
                (Movement::Boat, Some(harbour)) => {
                    let boat = &mut harbour.basin.floats_mut()[player];
                    steer_boat(boat, horizontal(command.direction), BOAT_POWER * dt);
                }
                _ => self.ticks.now.walk(player, command, &self.site.physics, dt),
            }
        }
        self.move_partner();

        for &(platform, body) in &self.platforms {
            if let Some((top, rotation)) =
                self.ticks.now.stations.platform_pose(platform, time_s + dt)
            {
                self.site.physics.move_body(body, top, rotation);
            }
        }
        self.site.physics.step();
        // A refused tick leaves the water as it was, and the next would be refused too. So it starts again.
        if let Some(harbour) = &mut self.harbour
            && harbour.tick(time_s, dt).is_err()
            && let Ok(Some(calm)) = Harbour::new(&self.site.level, commands.len())
        {
            harbour.basin = calm.basin;
            self.ticks.now.actors.iter_mut().for_each(|actor| actor.teleports += 1);
        }
        self.follow_vehicles();
        self.ticks.now.time_s += dt;
    }

    fn interpolate(&mut self, alpha: f64, snapshot: &mut Snapshot) {
        self.ticks.interpolate(alpha, &mut snapshot.state);
        self.site.physics.interpolate(alpha);
        snapshot.floats.clear();
        let Some(Harbour { zone, basin, .. }) = &self.harbour else {
            snapshot.water = None;
            return;
        };
        let time_s = snapshot.state.time_s;
        snapshot.floats.extend(basin.floats_at(time_s));
        // At time 0 the level may be a new one.
        snapshot.water.take_if(|_| time_s == 0.0);
        snapshot
            .water
            .get_or_insert_with(|| WaterGrid::over(zone, WATER_FACET_M))
            .sample(basin, time_s);
    }

    fn world(&self) -> impl WorldQuery + '_ {
        self.site.physics.camera_world()
    }

    fn outcome(&self, _player: usize) -> Outcome {
        Outcome::Running
    }

    fn water(&self) -> Option<WaterReport> {
        self.harbour.as_ref().map(|harbour| harbour.report)
    }

    fn hash(&self, hash: &mut StateHash) {
        self.ticks.now.hash(hash);
        hash.add_floats(self.harbour.iter().flat_map(|harbour| harbour.basin.state()));
    }
}
