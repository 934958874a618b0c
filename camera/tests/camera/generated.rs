//! Seeded, generated play under the audit: paths, states, zones and look input for every built-in
//! rig, and fights with flyers and giants for lock-on.

use std::f64::consts::TAU;

use fastrand::Rng;
use glam::DVec3;
use sightline_camera::audit::Kind;
use sightline_camera::math::{Angles, Cuboid};
use sightline_camera::{Look, Rig, Target, View};

use crate::audited::{Audited, DISCONTINUITIES};
use crate::bench::*;

const ASPECTS: [f64; 3] = [16.0 / 9.0, 9.0 / 16.0, 32.0 / 9.0];
const RATES_HZ: [f64; 4] = [60.0, 30.0, 144.0, 60.0];

fn seeds(quick: u64, full: u64) -> std::ops::Range<u64> {
    0..if std::env::var_os("SIGHTLINE_FULL").is_some() { full } else { quick }
}

fn between(random: &mut Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * random.f64()
}

/// A smooth path: a sine wave on each axis, which never goes below its centre's height.
#[derive(Clone, Copy)]
struct Wander {
    center: DVec3,
    reach: DVec3,
    rate: DVec3,
    phase: DVec3,
}

impl Wander {
    /// `speed` is the most that it reaches on each axis.
    fn new(random: &mut Rng, center: DVec3, reach: DVec3, speed: f64) -> Self {
        let mut vector = |low, high| DVec3::from([(); 3].map(|()| between(random, low, high)));
        let rate = vector(0.4, 1.0) * speed / reach.max(DVec3::splat(2.0));
        Self { center, reach, rate, phase: vector(0.0, TAU) }
    }

    fn at(&self, t: f64) -> Target {
        let angle = self.rate * t + self.phase;
        let position = self.center + self.reach * (angle.map(f64::sin) + DVec3::Y);
        let velocity = self.reach * self.rate * angle.map(f64::cos);
        Target::at(position).moving(velocity).facing(Angles::toward(velocity).yaw_deg)
    }
}

fn audited(rig: &Rig, aspect: f64, has_floor: bool) -> Audited {
    let floor = has_floor.then(|| block([-200.0, -1.0, -200.0], [200.0, 0.0, 200.0]));
    Audited::new(Bench { aspect, ..Bench::with(rig).among(floor) })
}

/// Every name that a rig's text gives to a key that ends in `key`.
fn names_after<'a>(text: &'a str, key: &str) -> Vec<&'a str> {
    let pattern = format!("{key} = \"");
    let mut names: Vec<_> = (text.split(&pattern).skip(1).flat_map(|it| it.split('"').next()))
        .flat_map(|condition| condition.split(" && ").map(|name| name.trim_start_matches('!')))
        .collect();
    names.sort_unstable();
    names.dedup();
    names
}

fn publish_cast(bench: &mut Bench, cast: &[Wander; 3], party_size: usize, t: f64) {
    let player = cast[0].at(t);
    let beside = |index: usize| {
        let mut other = cast[index].at(t).with_id(index as u64);
        other.position += player.position;
        other.velocity += player.velocity;
        other
    };
    let (friend, enemy) = (beside(1), beside(2));
    let cues = bench.cues();
    for (names, target) in [
        (&["player", "star"][..], player),
        (&["npc", "opponent", "foe"], friend),
        (&["enemy", "ball"], enemy),
        (&["boss"], enemy.sized(6.0, 1.5)),
    ] {
        for name in names {
            cues.set_target(name, target);
        }
    }
    for group in ["party", "fighters", "showdown"] {
        cues.set_group(group, [player, friend, enemy].into_iter().take(party_size));
    }
}

/// Twelve seconds in which states, speakers, the party and look input change at random.
fn play(name: &str, seed: u64) -> Vec<String> {
    let text = Rig::builtin_toml(name).unwrap();
    let random = &mut Rng::with_seed(seed);
    let mut run = audited(&rig(text), ASPECTS[seed as usize % 3], false);
    let cast = [
        Wander::new(random, DVec3::ZERO, v(9.0, 0.0, 9.0), 5.0),
        Wander::new(random, v(2.5, 0.0, 0.0), v(1.0, 0.0, 2.0), 1.0),
        Wander::new(random, v(-1.0, 0.0, -6.0), v(4.0, 0.0, 3.0), 2.0),
    ];
    // Each zone is a small box beside the path, which the player may cross, graze or miss.
    for zone in names_after(text, "zone") {
        let on_path = cast[0].at(between(random, 0.0, 12.0)).position;
        let center = on_path + v(between(random, -1.5, 1.5), 1.0, between(random, -1.5, 1.5));
        run.bench.cues().set_zone(zone, [Cuboid::new(center, v(2.0, 4.0, 2.0))]);
    }

    let states = names_after(text, "when");
    let dt = RATES_HZ[seed as usize % 4].recip();
    let mut states_on = Vec::new();
    let mut log = Vec::new();
    let mut party_size = 2;
    let mut next_change_t = 0.5;
    while run.bench.t < 12.0 {
        let bench = &mut run.bench;
        // The audit needs some frames after a change, to tell a jump from the start of a motion.
        if bench.t >= next_change_t && bench.t < 11.5 {
            // Many changes come so soon after the last that they interrupt its blend.
            next_change_t += if random.bool() { between(random, 0.1, 0.3) } else { 0.7 };
            let mut axes =
                |reach: f64| xy(between(random, -reach, reach), between(random, -reach, reach));
            let (stick, mouse) = (axes(1.0), axes(400.0));
            match random.u32(..12) {
                0..4 if !states.is_empty() && states_on.len() < 2 => {
                    let state = states[random.usize(..states.len())];
                    bench.state(state, true);
                    states_on.push(state);
                    log.push(format!("{:.2} +{state}", bench.t));
                }
                0..7 if !states_on.is_empty() => {
                    let state = states_on.remove(random.usize(..states_on.len()));
                    bench.state(state, false);
                    log.push(format!("{:.2} -{state}", bench.t));
                }
                7 => bench.look.stick = stick,
                8 => bench.look.mouse = mouse,
                9 => party_size = random.usize(1..=3),
                10 => bench.cues().set_signal("speaker", f64::from(random.bool())),
                _ => bench.look = Look::default(),
            }
        }
        publish_cast(bench, &cast, party_size, bench.t + dt);
        run.step(dt);
    }
    // Framing is left out, because random states and zones choose cameras that were authored for
    // other places.
    let findings = run.findings(&DISCONTINUITIES);
    findings.iter().map(|finding| format!("{name}, seed {seed}: {finding}, with {log:?}")).collect()
}

#[test]
fn every_built_in_rig_eases_or_cuts() {
    let runs = Rig::builtin_names().flat_map(|name| seeds(4, 48).map(move |seed| (name, seed)));
    let findings: Vec<_> = runs.flat_map(|(name, seed)| play(name, seed)).collect();
    assert!(findings.is_empty(), "{}", findings.join("\n"));
}

/// A locked-on fight of eight seconds. Returns the views at each 1/30 s, and the faults.
fn fight(seed: u64, rate_hz: u32) -> (Vec<View>, Vec<String>) {
    let random = &mut Rng::with_seed(seed);
    let has_floor = random.bool();
    let mut run =
        audited(&Rig::builtin("adventure").unwrap(), ASPECTS[seed as usize % 3], has_floor);
    // A flyer, a giant, or a giant that jumps.
    let (height, climb) = [(1.0, 7.0), (12.0, 0.0), (7.0, 4.0)][random.usize(..3)];
    let hero = Wander::new(random, DVec3::ZERO, v(5.0, 0.0, 5.0), 4.0);
    let enemy = Wander::new(random, DVec3::ZERO, v(3.0, climb, 3.0), 4.0);
    run.bench.state("lock_on", true);

    let mut views = Vec::new();
    let mut faults = Vec::new();
    for frame in 0..=8 * rate_hz {
        let t = f64::from(frame) / f64::from(rate_hz);
        run.bench.cues().set_target("player", hero.at(t));
        run.bench.cues().set_target("enemy", enemy.at(t).sized(height, height / 5.0));
        let view = run.step(t - run.bench.t);
        if view.project(hero.at(t).position).is_none_or(|at| at.abs().max_element() > 1.0) {
            faults.push(format!("the hero's feet are off screen at {t:.2} s"));
        }
        if frame % (rate_hz / 30) == 0 {
            views.push(view);
        }
    }
    assert_eq!((run.bench.brain.camera(), run.bench.brain.subjects().len()), ("lock_on", 2));
    faults.truncate(1);
    faults.extend(run.findings(Kind::ALL));
    (views, faults)
}

#[test]
fn lock_on_keeps_flyers_and_giants_in_view_at_any_frame_rate() {
    let mut faults = Vec::new();
    for seed in seeds(9, 120) {
        let [slow, fast] = [30, 240].map(|rate_hz| {
            let (views, found) = fight(seed, rate_hz);
            faults.extend(found.iter().map(|fault| format!("seed {seed}, {rate_hz} Hz: {fault}")));
            views
        });
        let gaps = slow.iter().zip(&fast).map(|(a, b)| a.pose.position.distance(b.pose.position));
        let gap = gaps.fold(0.0, f64::max);
        if gap > 0.3 {
            faults.push(format!("seed {seed}: 30 and 240 Hz part by {gap:.2} m"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// A fight in which the lock moves among a small enemy, a flyer and a giant, and is sometimes let go
/// for aiming or for photo mode.
fn brawl(seed: u64) -> Vec<String> {
    let random = &mut Rng::with_seed(seed);
    let mut run = audited(&Rig::builtin("adventure").unwrap(), ASPECTS[seed as usize % 3], true);
    let hero = Wander::new(random, DVec3::ZERO, v(4.0, 0.0, 4.0), 3.0);
    let enemies = [(1.2, 0.0), (1.0, 5.0), (9.0, 0.0)].map(|(height, climb)| {
        let center = v(between(random, -8.0, 8.0), 0.0, between(random, -8.0, 8.0));
        (height, Wander::new(random, center, v(4.0, climb, 4.0), 5.0))
    });
    let dt = RATES_HZ[seed as usize % 4].recip();
    let mut locked = random.usize(..3);
    let mut next_change_t = 0.5;
    let mut log = Vec::new();
    run.bench.state("lock_on", true);
    while run.bench.t < 10.0 {
        let bench = &mut run.bench;
        if bench.t >= next_change_t && bench.t < 9.0 {
            // Two turns in a row would count as one that goes the long way round.
            next_change_t += between(random, 1.1, 1.8);
            let state =
                ["lock_on", "lock_on", "lock_on", "lock_on", "aim", "photo"][random.usize(..6)];
            for name in ["lock_on", "aim", "photo"] {
                bench.state(name, name == state);
            }
            locked = (locked + random.usize(1..3)) % 3;
            log.push(format!("{:.2} {state} {locked}", bench.t));
        }
        let (t, (height, path)) = (bench.t + dt, enemies[locked]);
        bench.cues().set_target("player", hero.at(t));
        bench
            .cues()
            .set_target("enemy", path.at(t).sized(height, height / 5.0).with_id(locked as u64));
        run.step(dt);
    }
    let findings = run.findings(Kind::ALL);
    findings.iter().map(|finding| format!("seed {seed}: {finding}, with {log:?}")).collect()
}

#[test]
fn a_lock_that_moves_from_enemy_to_enemy_has_no_finding() {
    let findings: Vec<_> = seeds(12, 240).flat_map(brawl).collect();
    assert!(findings.is_empty(), "{}", findings.join("\n"));
}

#[test]
fn a_new_lock_turns_the_way_that_meets_a_circling_enemy_sooner() {
    for side in [1.0, -1.0] {
        let mut bench = Bench::adventure();
        bench.run(0.2);
        bench.state("lock_on", true);
        // It is 165° to one side, and goes on round at 80° a second.
        let mut yaw_deg = 0.0;
        for frame in 0..15 {
            let bearing =
                Angles::new(side * (165.0 + 80.0 * DT * f64::from(frame)), 0.0).rotation();
            let velocity = bearing * DVec3::NEG_X * (side * 12.0 * 80_f64.to_radians());
            bench
                .cues()
                .set_target("enemy", Target::at(bearing * v(0.0, 0.0, -12.0)).moving(velocity));
            yaw_deg = angles(&bench.step(DT)).yaw_deg;
        }
        assert!(yaw_deg * side < -20.0, "{side}: {yaw_deg}");
    }
}
