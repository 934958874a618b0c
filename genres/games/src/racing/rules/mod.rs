//! The simulation. It takes commands and produces a [`Race`], and never sees a camera.

mod ai_driver;
mod race;
mod replay_buffer;
#[cfg(test)]
mod tests;

use fastrand::Rng;
use glam::{DVec3, Quat, Vec3};
use sightline_camera::WorldQuery;
use sightline_sim::level::Level;
use sightline_sim::physics::{Physics, Vehicle};
use sightline_sim::tick::{Journal, Outcome, Rules, Setup, SetupError, StateHash};

pub(super) use crate::kit::car::{CHASSIS, Car, Command, TOP_SPEED};
pub(super) use ai_driver::AiDriver;
pub(super) use race::{CAR_COUNT, GameEvent, Race, START_S};
pub(super) use replay_buffer::{SkidSample, Snapshot};

use super::circuit::{Circuit, ROAD_HALF_WIDTH_M};
use super::view_mode::{VIEW_OPTION, ViewMode};
use crate::kit::car::DriveContext;
use crate::kit::ticks::TickBuffer;
use replay_buffer::ReplayBuffer;

/// The option that sets the length of the race.
pub(super) const LAPS_OPTION: &str = "laps";
const MAX_LAPS: u32 = 20;

/// How the computer drives a car.
struct Rival {
    /// Its top speed, as a fraction of a player's.
    power: f32,
    /// Its cornering limit, in m/s².
    max_lateral_accel: f64,
    drifts: bool,
}

/// The rival for each car that has no player. The fastest start in front.
const RIVALS: [Rival; CAR_COUNT] = [
    Rival { power: 1.0, max_lateral_accel: 18.0, drifts: false },
    Rival { power: 0.87, max_lateral_accel: 16.0, drifts: false },
    Rival { power: 0.89, max_lateral_accel: 16.5, drifts: true },
    Rival { power: 0.91, max_lateral_accel: 17.5, drifts: false },
    Rival { power: 0.92, max_lateral_accel: 18.0, drifts: true },
    Rival { power: 0.95, max_lateral_accel: 19.0, drifts: false },
];
/// Rubber banding: a rival this far ahead of every player loses this fraction of its top speed, and
/// one as far behind gains it.
const RUBBER_BAND_M: f64 = 90.0;
const RUBBER_BAND_POWER: f32 = 0.05;
/// The distance from the start line back to the first car.
const GRID_FRONT_M: f64 = 7.0;
const GRID_SPACING_M: f64 = 6.0;
/// The distance from the centre line to each column of the grid.
const GRID_OFFSET_M: f64 = 3.0;
const PAD_BOOST_S: f32 = 1.0;
/// A car is reset on to the road after it has been stuck for this long.
const STUCK_S: f64 = 2.5;
/// The least change of velocity in one tick that counts as a collision.
const COLLISION_SPEED: f32 = 1.5;
/// The least downward speed that counts as a landing.
const LANDING_SPEED: f32 = 2.5;
/// The delay between the end of the race and its replay.
const REPLAY_DELAY_S: f64 = 6.0;

/// The rules: the circuit, its physics, the race at the last two ticks, and its replay buffer.
pub(super) struct RacingRules {
    pub(super) circuit: Circuit,
    pub(super) level: Level,
    pub(super) seed: u64,
    pub(super) race: TickBuffer<Race>,
    physics: Physics,
    vehicles: Vec<Vehicle>,
    /// One for each car. A player's takes over when the player finishes.
    drivers: [AiDriver; CAR_COUNT],
    replay_buffer: ReplayBuffer,
}

impl RacingRules {
    /// The pose of a car resting on the road at a track-space position.
    fn road_pose(&self, along_m: f64, across_m: f64) -> (DVec3, Quat) {
        let section = self.circuit.section_at(along_m);
        (section.point(across_m, 0.0), section.rotation.as_quat())
    }

    fn replay_from_s(&self) -> f64 {
        self.race.now.ended_s.map_or(f64::MAX, |ended_s| ended_s + REPLAY_DELAY_S)
    }

    /// A car's command for this tick, and its engine power.
    fn command_for(&mut self, car: usize, commands: &[Command]) -> (Command, f32) {
        let race = &self.race.now;
        if race.clock_s() < 0.0 {
            let steer = commands.get(car).map_or(0.0, |command| command.steer);
            return (Command { steer, ..Command::default() }.clamped(), 1.0);
        }
        if let Some(command) = commands.get(car).filter(|_| race.outcome(car) == Outcome::Running) {
            return (command.clamped(), 1.0);
        }
        let best_m =
            race.cars[..race.players].iter().map(|car| car.along_m).fold(f64::MIN, f64::max);
        let lead = ((race.cars[car].along_m - best_m) / RUBBER_BAND_M).clamp(-1.0, 1.0) as f32;
        let command = self.drivers[car].command(car, &race.cars, &self.circuit, Self::TICK_S);
        (command, RIVALS[car].power * (1.0 - RUBBER_BAND_POWER * lead))
    }

    /// Resets a car on to the road: at rest, no further along, and clear of other cars.
    fn recover(&mut self, index: usize) {
        let cars = &self.race.now.cars;
        let Car { along_m, across_m, recoveries, .. } = cars[index];
        let lanes =
            [across_m.clamp(2.0 - ROAD_HALF_WIDTH_M, ROAD_HALF_WIDTH_M - 2.0), 0.0, -4.5, 4.5];
        let is_free = |&across_m: &f64| {
            let spot = self.road_pose(along_m, across_m).0;
            (0..CAR_COUNT).all(|other| other == index || cars[other].position.distance(spot) > 4.4)
        };
        let Some(across_m) = lanes.into_iter().find(is_free) else { return };
        let (position, rotation) = self.road_pose(along_m, across_m);
        self.vehicles[index].place(&mut self.physics, position, rotation);
        let race = &mut self.race.now;
        let recoveries = recoveries + 1;
        race.cars[index] =
            Car { position, rotation, along_m, across_m, recoveries, ..Car::default() };
        race.lap_times[index].stuck_s = 0.0;
    }

    /// Reads a car's state back after the physics step. `velocity` is its velocity before the step.
    fn read_back(&mut self, index: usize, velocity: Vec3) {
        let ride = self.vehicles[index].state(&self.physics);
        let race = &mut self.race.now;
        let time_s = race.time_s;
        let car = &mut race.cars[index];
        let from_m = car.along_m;
        let up = ride.rotation * Vec3::Y;
        let impact = (ride.velocity - velocity).reject_from_normalized(up);
        let fall = -car.velocity.dot(up);
        if impact.length() > COLLISION_SPEED {
            let position = ride.position + (up * 0.6 - impact.normalize()).as_dvec3();
            race.journal.push(
                time_s,
                position,
                GameEvent::Collided { car: index, speed: impact.length() },
            );
        }
        let was_grounded = car.is_grounded;
        car.read_back(&ride);
        if car.is_grounded && !was_grounded && fall > LANDING_SPEED {
            race.journal.push(time_s, ride.position, GameEvent::Landed { car: index, speed: fall });
        }
        (car.along_m, car.across_m) = self.circuit.locate(car.position, from_m);
        if car.is_grounded && self.circuit.is_on_pad(car.along_m, car.across_m) {
            car.boost_s = car.boost_s.max(PAD_BOOST_S);
        }
        race.update_lap_times(index, from_m, self.circuit.lap_m, Self::TICK_S);
    }
}

impl Car {
    pub(in crate::racing) fn is_off_road(&self) -> bool {
        self.is_grounded && self.across_m.abs() > ROAD_HALF_WIDTH_M + 0.2
    }
}

impl Rules for RacingRules {
    type Command = Command;
    type Snapshot = Snapshot;

    fn new(setup: &Setup) -> Result<Self, SetupError> {
        setup.refuse_level("racing is run on its own circuit, from its grid")?;
        setup.option::<ViewMode>(VIEW_OPTION)?;
        let laps = setup.option(LAPS_OPTION)?.unwrap_or(3);
        if !(1..=MAX_LAPS).contains(&laps) {
            return Err(format!("--{LAPS_OPTION} is from 1 to {MAX_LAPS}, not {laps}").into());
        }
        let circuit = Circuit::canyon();
        let level = circuit.level();
        let mut rules = Self {
            physics: Physics::new(&level, Self::TICK_S),
            circuit,
            level,
            seed: setup.seed,
            race: TickBuffer::new(Race { players: setup.players, laps, ..Race::default() }),
            vehicles: Vec::new(),
            drivers: Default::default(),
            replay_buffer: ReplayBuffer::new(),
        };
        rules.restart();
        Ok(rules)
    }

    fn restart(&mut self) {
        let Race { players, laps, .. } = &self.race.now;
        let mut rng = Rng::with_seed(self.seed);
        let mut race = Race { players: *players, laps: *laps, ..Race::default() };
        self.physics.reset();
        self.vehicles.clear();
        for (index, car) in race.cars.iter_mut().enumerate() {
            // Players start at the back of the grid, in player order.
            let slot = if index < race.players {
                CAR_COUNT - race.players + index
            } else {
                CAR_COUNT - 1 - index
            };
            let along_m = -GRID_FRONT_M - GRID_SPACING_M * slot as f64;
            let across_m = if slot % 2 == 0 { -GRID_OFFSET_M } else { GRID_OFFSET_M };
            let (position, rotation) = self.road_pose(along_m, across_m);
            *car =
                Car { position, rotation, along_m, across_m, is_grounded: true, ..Car::default() };
            self.vehicles.push(Vehicle::new(&mut self.physics, CHASSIS, position, rotation));
        }
        self.drivers =
            RIVALS.map(|rival| AiDriver::new(rival.max_lateral_accel, rival.drifts, &mut rng));
        self.replay_buffer.clear();
        self.replay_buffer.record(race.cars);
        self.race = TickBuffer::new(race);
    }

    fn tick(&mut self, commands: &[Command]) {
        let dt = Self::TICK_S;
        let is_replaying = self.race.now.time_s >= self.replay_from_s();
        self.race.advance().time_s += dt;
        if is_replaying {
            return;
        }
        let velocities: [Vec3; CAR_COUNT] = std::array::from_fn(|index| {
            let (command, power) = self.command_for(index, commands);
            let car = &self.race.now.cars[index];
            let times = &mut self.race.now.lap_times[index];
            let is_stuck = command.throttle != 0.0 && car.velocity.length() < 1.5;
            times.stuck_s = if is_stuck { times.stuck_s + dt } else { 0.0 };
            let is_lost = car.position.y < self.circuit.section_at(car.along_m).center.y - 6.0;
            if command.recover || times.stuck_s > STUCK_S || is_lost {
                self.recover(index);
            }
            let car = &mut self.race.now.cars[index];
            let vehicle = &mut self.vehicles[index];
            let physics = &mut self.physics;
            let road = self.circuit.section_at(car.along_m).rotation.as_quat();
            let is_off_road = car.is_off_road();
            car.drive(DriveContext {
                vehicle,
                physics,
                command,
                power,
                road,
                is_off_road,
                dt: dt as f32,
            });
            self.vehicles[index].state(&self.physics).velocity
        });
        self.physics.step();
        for (index, velocity) in velocities.into_iter().enumerate() {
            self.read_back(index, velocity);
        }
        self.race.now.end_if_decided();
        self.replay_buffer.record(self.race.now.cars);
    }

    fn interpolate(&mut self, alpha: f64, snapshot: &mut Snapshot) {
        self.race.interpolate(alpha, &mut snapshot.race);
        snapshot.replay_count = 0;
        snapshot.shown_s = snapshot.race.time_s;
        let played_s = snapshot.race.time_s - self.replay_from_s();
        if played_s >= 0.0 {
            self.replay_buffer.replay(START_S - 1.0, played_s, Self::TICK_S, snapshot);
        }
        self.replay_buffer.collect_skids(Self::TICK_S, snapshot);
    }

    fn journals(snapshot: &mut Snapshot) -> &mut [Journal<impl Sized>] {
        std::slice::from_mut(&mut snapshot.race.journal)
    }

    fn world(&self) -> impl WorldQuery + '_ {
        self.physics.camera_world()
    }

    fn outcome(&self, player: usize) -> Outcome {
        self.race.now.outcome(player)
    }

    fn hash(&self, hash: &mut StateHash) {
        self.race.now.hash(hash);
    }
}
