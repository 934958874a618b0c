//! The simulation: commands in, a [`Race`] out. Nothing here knows that there is a camera.

mod car;
mod command;
mod driver;
mod handling;
mod race;
mod tape;
#[cfg(test)]
mod tests;

use fastrand::Rng;
use glam::{DVec3, Quat, Vec3};
use sightline_camera::WorldQuery;
use sightline_sim::level::Level;
use sightline_sim::physics::{Physics, Vehicle};
use sightline_sim::tick::{Outcome, Rules, Setup, SetupError, StateHash};

pub(super) use car::{CHASSIS, Car};
pub(super) use command::Command;
pub(super) use driver::Driver;
pub(super) use handling::TOP_SPEED;
pub(super) use race::{CARS, Happening, Race, START_S};
pub(super) use tape::{Snapshot, Trace};

use super::circuit::{Circuit, EDGE_M};
use super::vantage::{VIEW, Vantage};
use crate::kit::ticks::Ticks;
use handling::Turn;
use tape::Tape;

/// The option that sets the length of the race.
pub(super) const LAPS: &str = "laps";
const MOST_LAPS: u32 = 20;

/// Each car's rival, when it has no player: its top speed, as a part of a player's; the pull that it
/// dares in a bend; and whether it drifts. The quickest start in front.
const RIVALS: [(f32, f64, bool); CARS] = [
    (1.0, 18.0, false),
    (0.87, 16.0, false),
    (0.89, 16.5, true),
    (0.91, 17.5, false),
    (0.92, 18.0, true),
    (0.95, 19.0, false),
];
/// A rival this far ahead of every player eases off by this much, and one behind tries as much harder.
const ELASTIC: (f64, f32) = (90.0, 0.05);
/// From the line to the first car on the grid, from each to the next, and from the middle to each.
const GRID_M: (f64, f64, f64) = (7.0, 6.0, 3.0);
const PAD_BOOST_S: f32 = 1.0;
/// A car that has tried to move for this long, and has not, is put back on the road.
const STUCK_S: f64 = 2.5;
/// The least change of speed in one tick that is a bump, and the least fall that is a landing.
const BUMP_SPEED: f32 = 1.5;
const LANDING_SPEED: f32 = 2.5;
/// From the end of the race to the start of its replay.
const COOL_DOWN_S: f64 = 6.0;

/// A match: the circuit, its physics, the race as of the last two ticks, and the tape of it.
pub(super) struct Meeting {
    pub(super) circuit: Circuit,
    pub(super) level: Level,
    pub(super) seed: u64,
    pub(super) race: Ticks<Race>,
    physics: Physics,
    vehicles: Vec<Vehicle>,
    /// Those of the players' cars take over at the flag.
    drivers: [Driver; CARS],
    tape: Tape,
}

impl Meeting {
    /// Where a car stands on the road.
    fn stand(&self, along_m: f64, across_m: f64) -> (DVec3, Quat) {
        let station = self.circuit.at(along_m);
        (station.point(across_m, 0.0), station.rotation.as_quat())
    }

    fn replay_from_s(&self) -> f64 {
        self.race.now.ended_s.map_or(f64::MAX, |ended_s| ended_s + COOL_DOWN_S)
    }

    /// What a car is asked to do in this tick, and the power that it has.
    fn orders(&mut self, car: usize, commands: &[Command]) -> (Command, f32) {
        let race = &self.race.now;
        if race.clock_s() < 0.0 {
            let steer = commands.get(car).map_or(0.0, |command| command.steer);
            return (Command { steer, ..Command::default() }.bounded(), 1.0);
        }
        if let Some(command) = commands.get(car).filter(|_| race.outcome(car) == Outcome::Running) {
            return (command.bounded(), 1.0);
        }
        let best_m =
            race.cars[..race.players].iter().map(|car| car.along_m).fold(f64::MIN, f64::max);
        let lead = ((race.cars[car].along_m - best_m) / ELASTIC.0).clamp(-1.0, 1.0) as f32;
        let command = self.drivers[car].command(car, &race.cars, &self.circuit, Self::TICK_S);
        (command, RIVALS[car].0 * (1.0 - ELASTIC.1 * lead))
    }

    /// Puts a car back on the road, at rest, no further on, and clear of the others.
    fn recover(&mut self, index: usize) {
        let cars = &self.race.now.cars;
        let Car { along_m, across_m, recoveries, .. } = cars[index];
        let lanes = [across_m.clamp(2.0 - EDGE_M, EDGE_M - 2.0), 0.0, -4.5, 4.5];
        let is_free = |&across_m: &f64| {
            let spot = self.stand(along_m, across_m).0;
            (0..CARS).all(|other| other == index || cars[other].position.distance(spot) > 4.4)
        };
        let Some(across_m) = lanes.into_iter().find(is_free) else { return };
        let (position, rotation) = self.stand(along_m, across_m);
        self.vehicles[index].place(&mut self.physics, position, rotation);
        let (race, recoveries) = (&mut self.race.now, recoveries + 1);
        race.cars[index] =
            Car { position, rotation, along_m, across_m, recoveries, ..Car::default() };
        race.cards[index].stuck_s = 0.0;
    }

    /// Reads back what the step did to a car, which went into it at `velocity`.
    fn follow(&mut self, index: usize, velocity: Vec3) {
        let (ride, race) = (self.vehicles[index].ride(&self.physics), &mut self.race.now);
        let (time_s, car) = (race.time_s, &mut race.cars[index]);
        let (from_m, up) = (car.along_m, ride.rotation * Vec3::Y);
        let (jolt, fall) =
            ((ride.velocity - velocity).reject_from_normalized(up), -car.velocity.dot(up));
        if jolt.length() > BUMP_SPEED {
            let at = ride.position + (up * 0.6 - jolt.normalize()).as_dvec3();
            race.journal.note(time_s, at, Happening::Bumped { car: index, speed: jolt.length() });
        }
        let is_grounded = ride.wheels_down >= 2;
        if is_grounded && !car.is_grounded && fall > LANDING_SPEED {
            race.journal.note(time_s, ride.position, Happening::Landed { car: index, speed: fall });
        }
        (car.position, car.rotation, car.velocity) = (ride.position, ride.rotation, ride.velocity);
        (car.lift_m, car.is_grounded) = (ride.lift_m, is_grounded);
        (car.along_m, car.across_m) = self.circuit.locate(car.position, from_m);
        if is_grounded && self.circuit.is_on_pad(car.along_m, car.across_m) {
            car.boost_s = car.boost_s.max(PAD_BOOST_S);
        }
        race.time_lap(index, from_m, self.circuit.lap_m, Self::TICK_S);
    }
}

impl Rules for Meeting {
    type Command = Command;
    type Snapshot = Snapshot;

    fn new(setup: &Setup) -> Result<Self, SetupError> {
        setup.refuse_level("racing is run on its own circuit, from its grid")?;
        setup.option::<Vantage>(VIEW)?;
        let laps = setup.option(LAPS)?.unwrap_or(3);
        if !(1..=MOST_LAPS).contains(&laps) {
            return Err(format!("--{LAPS} is from 1 to {MOST_LAPS}, not {laps}").into());
        }
        let circuit = Circuit::canyon();
        let level = circuit.level();
        let mut meeting = Self {
            physics: Physics::new(&level, Self::TICK_S),
            circuit,
            level,
            seed: setup.seed,
            race: Ticks::new(Race { players: setup.players, laps, ..Race::default() }),
            vehicles: Vec::new(),
            drivers: Default::default(),
            tape: Tape::new(),
        };
        meeting.restart();
        Ok(meeting)
    }

    fn restart(&mut self) {
        let (Race { players, laps, .. }, mut rng) = (&self.race.now, Rng::with_seed(self.seed));
        let mut race = Race { players: *players, laps: *laps, ..Race::default() };
        self.physics.reset();
        self.vehicles.clear();
        for (index, car) in race.cars.iter_mut().enumerate() {
            // Players start at the back, the first of them in front of the rest.
            let slot =
                if index < race.players { CARS - race.players + index } else { CARS - 1 - index };
            let along_m = -GRID_M.0 - GRID_M.1 * slot as f64;
            let across_m = if slot % 2 == 0 { -GRID_M.2 } else { GRID_M.2 };
            let (position, rotation) = self.stand(along_m, across_m);
            *car =
                Car { position, rotation, along_m, across_m, is_grounded: true, ..Car::default() };
            self.vehicles.push(Vehicle::new(&mut self.physics, CHASSIS, position, rotation));
        }
        self.drivers = RIVALS.map(|(_, nerve, drifts)| Driver::new(nerve, drifts, &mut rng));
        self.tape.clear();
        self.tape.record(race.cars);
        self.race = Ticks::new(race);
    }

    fn tick(&mut self, commands: &[Command]) {
        let (dt, is_replaying) = (Self::TICK_S, self.race.now.time_s >= self.replay_from_s());
        self.race.advance().time_s += dt;
        if is_replaying {
            return;
        }
        let velocities: [Vec3; CARS] = std::array::from_fn(|index| {
            let (command, power) = self.orders(index, commands);
            let (car, card) = (&self.race.now.cars[index], &mut self.race.now.cards[index]);
            let is_stuck = command.throttle != 0.0 && car.velocity.length() < 1.5;
            card.stuck_s = if is_stuck { card.stuck_s + dt } else { 0.0 };
            let is_lost = car.position.y < self.circuit.at(car.along_m).center.y - 6.0;
            if command.recover || card.stuck_s > STUCK_S || is_lost {
                self.recover(index);
            }
            let (car, vehicle) = (&mut self.race.now.cars[index], &mut self.vehicles[index]);
            let (physics, road) =
                (&mut self.physics, self.circuit.at(car.along_m).rotation.as_quat());
            car.drive(Turn { vehicle, physics, command, power, road, dt: dt as f32 });
            self.vehicles[index].ride(&self.physics).velocity
        });
        self.physics.step();
        (0..CARS).for_each(|index| self.follow(index, velocities[index]));
        self.race.now.end_if_decided();
        self.tape.record(self.race.now.cars);
    }

    fn interpolate(&mut self, alpha: f64, snapshot: &mut Snapshot) {
        self.race.show(alpha, &mut snapshot.race);
        (snapshot.showing, snapshot.shown_s) = (0, snapshot.race.time_s);
        let played_s = snapshot.race.time_s - self.replay_from_s();
        if played_s >= 0.0 {
            self.tape.replay(START_S - 1.0, played_s, Self::TICK_S, snapshot);
        }
        self.tape.trace_wake(Self::TICK_S, snapshot);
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
