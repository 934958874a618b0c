//! Tests of the rules.

use super::*;

const FULL_THROTTLE: Command = Command { steer: 0.0, throttle: 1.0, drift: false, recover: false };

/// A race that has just started, with the player's car at the given position and speed.
fn started_race(along_m: f64, speed: f32) -> RacingRules {
    let mut rules = RacingRules::new(&Setup::new(1, 0)).unwrap();
    rules.race.now.time_s = START_S;
    rules.race.now.cars[0].along_m = along_m;
    rules.race.now.cars[0].across_m = 0.0;
    rules.recover(0);
    let velocity = rules.race.now.cars[0].rotation * Vec3::NEG_Z * speed;
    rules.vehicles[0].add_velocity(&mut rules.physics, velocity, Vec3::ZERO);
    rules.race.now.cars[0].velocity = velocity;
    rules
}

/// Holds a command for `seconds`, and returns the player's car at each tick.
fn hold(rules: &mut RacingRules, command: Command, seconds: f64) -> Vec<Car> {
    let tick = |_| {
        rules.tick(&[command]);
        rules.race.now.cars[0]
    };
    (0..(seconds * 60.0) as u32).map(tick).collect()
}

#[test]
fn nobody_moves_before_the_lights() {
    let mut rules = RacingRules::new(&Setup::new(1, 0)).unwrap();
    let cars = hold(&mut rules, FULL_THROTTLE, START_S - 0.1);
    assert!(cars[cars.len() - 1].position.distance(cars[0].position) < 0.05);
    assert_eq!(rules.race.now.place(0), CAR_COUNT);
}

#[test]
fn a_drift_reaches_its_angle_and_earns_a_boost_only_if_it_is_held() {
    for (seconds, boosts) in [(0.4, false), (1.0, true)] {
        let mut rules = started_race(140.0, 32.0);
        let drift = Command { steer: 0.3, drift: true, ..FULL_THROTTLE };
        let car = hold(&mut rules, drift, seconds).pop().unwrap();
        let slip_deg = car.velocity.angle_between(car.rotation * Vec3::NEG_Z).to_degrees();
        assert_eq!((17.0..34.0).contains(&slip_deg), boosts, "{slip_deg}° after {seconds} s");
        assert_eq!(hold(&mut rules, FULL_THROTTLE, 0.1)[1].boost_s > 0.0, boosts);
    }
}

#[test]
fn the_ramp_throws_a_car_for_about_a_second_and_it_lands_upright() {
    // It takes off at 0.15 × 38 m/s upward, from 1.3 m, with gravity of 15 m/s²: 0.94 s in the air.
    let cars = hold(&mut started_race(740.0, 38.0), FULL_THROTTLE, 2.5);
    let flight_s = cars.iter().filter(|car| !car.is_grounded).count() as f64 / 60.0;
    assert!((0.7..1.2).contains(&flight_s), "{flight_s}");
    assert!(cars.iter().all(|car| (car.rotation * Vec3::Y).y > 0.95));
}

#[test]
fn no_driving_takes_a_car_off_the_circuit_or_turns_it_over() {
    let mut rules = started_race(600.0, 55.0);
    let mut rng = Rng::with_seed(2);
    for _ in 0..40 {
        let steer = [f32::NAN, 9.0, -1.0, 0.0, 0.0][rng.usize(..5)];
        for car in hold(&mut rules, Command { steer, drift: rng.bool(), ..FULL_THROTTLE }, 0.7) {
            assert!(car.across_m.abs() < 9.5 && car.position.is_finite(), "{car:?}");
            let road = rules.circuit.section_at(car.along_m).rotation.as_quat();
            assert!((car.rotation * Vec3::Y).dot(road * Vec3::Y) > 0.7, "it rolls over: {car:?}");
        }
    }
    hold(&mut rules, Command { recover: true, ..FULL_THROTTLE }, 0.02);
    assert!(hold(&mut rules, FULL_THROTTLE, 1.0)[59].forward_speed() > 9.0);
}

#[test]
fn a_lap_is_timed_within_its_tick_and_backing_over_the_line_gains_none() {
    let mut race = Race { time_s: START_S + 30.0, players: 1, laps: 2, ..Race::default() };
    for (from_m, to_m) in [(999.0, 1003.0), (1003.0, 990.0), (990.0, 1001.0)] {
        race.cars[0].along_m = to_m;
        race.update_lap_times(0, from_m, 1000.0, 0.1);
    }
    assert_eq!((race.lap_times[0].laps, race.outcome(0)), (1, Outcome::Running));
    assert!((race.lap_times[0].best_lap_s.unwrap() - 29.925).abs() < 1e-9);
}

#[test]
fn the_first_over_the_line_wins_and_the_rest_have_25_s() {
    let mut race = Race { time_s: START_S + 30.0, players: 3, laps: 1, ..Race::default() };
    // The second player is less far past the line, but was slower, and so crossed it sooner.
    for (car, from_m, to_m) in [(0, 997.0, 1001.0), (1, 999.9, 1000.5)] {
        race.cars[car].along_m = to_m;
        race.update_lap_times(car, from_m, 1000.0, 0.1);
    }
    for (wait_s, third) in [(24.0, Outcome::Running), (1.0, Outcome::Lost)] {
        race.time_s += wait_s;
        race.end_if_decided();
        assert_eq!([0, 1, 2].map(|car| race.outcome(car)), [Outcome::Lost, Outcome::Won, third]);
    }
}

#[test]
fn a_race_can_be_won_on_keys_pressed_ten_times_a_second() {
    let mut rules = RacingRules::new(&Setup::new(1, 0)).unwrap();
    rules.race.now.laps = 2;
    let mut driver = AiDriver::new(21.0, false, &mut Rng::with_seed(0));
    while rules.race.now.outcome(0) == Outcome::Running {
        let analog = driver.command(0, &rules.race.now.cars, &rules.circuit, 0.1);
        let keys =
            Command { steer: analog.steer.round(), throttle: analog.throttle.round(), ..analog };
        hold(&mut rules, keys, 0.1);
    }
    let race = &rules.race.now;
    assert_eq!((race.outcome(0), race.cars[0].recoveries), (Outcome::Won, 0));
}
