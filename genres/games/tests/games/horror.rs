//! End-to-end tests of `horror`, and checks of its cameras from every walkable point.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec3, IVec2, dvec3};
use sightline_camera::math::Cuboid;
use sightline_camera::{Brain, Frame, Layer, Rig, Target, View, WorldQuery};
use sightline_engine::frame::Players;
use sightline_sim::level::{Level, Shape};
use sightline_sim::physics::CameraWorld;
use sightline_sim::tick::{Outcome, Setup};

use crate::standards::{audit, play, standards};
use crate::trace_log::{TraceLog, demo, is_full_run};

const GAME: &str = "horror";
/// The floor is sampled at this spacing, with a character of this radius.
const STEP_M: f64 = 0.25;
const RADIUS_M: f64 = 0.3;
/// The heights of a survivor's chest and head.
const CHEST_M: f64 = 1.25;
const HEAD_M: f64 = 1.65;

standards!(GAME);

#[test]
fn a_demo_passes_through_every_zone_and_the_reveal() {
    let (_, watch) = play(GAME, Setup::new(1, 1), 30.0);
    let shown = watch.cameras();
    for zone in mansion().zones.iter().map(|zone| zone.name.as_str()).chain(["reveal"]) {
        assert!(shown.contains(zone), "{zone} is not among {shown:?}");
    }
    assert!(!shown.contains("wander"));
    assert!(watch.lines.iter().any(|line| !line.exempt.is_empty()), "no blind spot");
    for (last, now) in watch.lines.iter().zip(&watch.lines[1..]) {
        let is_designed =
            now.camera != last.camera && now.camera != "escaped" && last.camera != "arrival";
        assert_eq!(now.cut, is_designed, "at {} s", now.t);
    }
}

#[test]
fn the_bot_wins_with_tank_controls_and_in_co_op() {
    for (players, seed) in [(1, 3), (2, 4)] {
        let (summary, audit) = audit(GAME, Setup::new(players, seed).with_switch("tank"), 30.0);
        assert_eq!((summary.outcome, audit.findings), (Outcome::Won, Vec::new()));
    }
    assert_eq!(play(GAME, Setup::new(4, 5), 10.0).0.outcome, Outcome::Won);
}

#[test]
fn the_stalker_beats_an_idle_player_in_three_close_ups() {
    let mut run = demo(GAME, Setup::new(1, 0), 30.0);
    run.players = Players::People;
    let (summary, watch) = TraceLog::play(GAME, run).unwrap();
    let seizures = watch.lines.iter().filter(|line| line.cut && line.camera == "seized").count();
    assert_eq!((summary.outcome, seizures), (Outcome::Lost, 3));
    assert_eq!(watch.audit(&mansion()).findings, []);
}

#[test]
fn a_spawn_on_the_floor_can_be_won_from_and_any_other_place_is_refused() {
    let from = |spawn, level: Option<&str>| {
        let mut setup = Setup::new(1, 0);
        setup.spawn = spawn;
        setup.level = level.map(Into::into);
        let played = TraceLog::play(GAME, demo(GAME, setup, 10.0));
        played.map(|(summary, _)| summary.outcome).map_err(|error| error.to_string())
    };
    assert_eq!(from(Some(dvec3(0.0, 0.0, -31.0)), None), Ok(Outcome::Won));
    for spawn in [dvec3(0.0, 0.0, -18.0), dvec3(-6.0, 0.0, -2.0), DVec3::splat(1e300), DVec3::NAN] {
        assert!(from(Some(spawn), None).unwrap_err().contains("--spawn"), "{spawn}");
    }
    assert!(from(None, Some("keep.glb")).unwrap_err().contains("--level"));
}

fn mansion() -> Level {
    sightline_games::level(GAME, 0).unwrap()
}

type GridPoint = [i32; 2];

fn feet([x, z]: GridPoint) -> DVec3 {
    dvec3(x.into(), 0.0, z.into()) * STEP_M
}

fn neighbours(spot: GridPoint) -> [GridPoint; 4] {
    [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| (IVec2::from(spot) + step).into())
}

/// Flood-fills every point that is reachable with the doors open, up to the end of the drive. It
/// uses the level's colliders, so it is independent of the game's navigation grid.
fn walkable(level: &Level) -> BTreeSet<GridPoint> {
    let solids: Vec<_> = (level.colliders.iter())
        .map(|collider| match collider.shape {
            Shape::Box(size) => Cuboid::new(collider.position, size.as_dvec3()),
            _ => unreachable!("the mansion is made of boxes"),
        })
        .collect();
    let is_free = |at: DVec3| {
        let touches = |solid: &Cuboid| {
            let apart = ((at - solid.center).abs() - solid.size / 2.0).max(DVec3::ZERO);
            apart.y < 0.85 && apart.with_y(0.0).length() < RADIUS_M
        };
        at.z < 6.5 && !solids.iter().any(touches)
    };
    let start = level.spawns[0].position / STEP_M;
    let mut found = BTreeSet::new();
    let mut fresh = vec![[start.x as i32, start.z as i32]];
    while let Some(spot) = fresh.pop() {
        if !found.contains(&spot) && is_free(feet(spot).with_y(1.0)) {
            found.insert(spot);
            fresh.extend(neighbours(spot));
        }
    }
    found
}

/// The live camera and its view, for a player at each point.
fn shots(
    level: &Level,
    world: &CameraWorld,
    aspect: f64,
    dread: f64,
) -> BTreeMap<GridPoint, (String, View)> {
    let mut fresh = Brain::new(&Rig::builtin(GAME).unwrap());
    for zone in &level.zones {
        fresh.cues_mut().set_zone(&zone.name, [Cuboid::new(zone.center, zone.size)]);
    }
    fresh.cues_mut().set_signal("dread", dread);
    let view_at = |spot: GridPoint| {
        let mut brain = fresh.clone();
        brain.cues_mut().set_target("player", Target::at(feet(spot)));
        let view = *brain.update(&Frame::new(0.0).aspect(aspect).world(world));
        (spot, (brain.camera().to_owned(), view))
    };
    walkable(level).into_iter().map(view_at).collect()
}

/// The number of faults with each label, and the position of the first.
fn count_faults(
    faults: impl Iterator<Item = (String, GridPoint)>,
) -> BTreeMap<String, (u32, [f64; 2])> {
    let mut count_faults = BTreeMap::new();
    for (label, spot) in faults {
        count_faults.entry(label).or_insert((0, [feet(spot).x, feet(spot).z])).0 += 1;
    }
    count_faults
}

#[test]
fn every_walkable_spot_has_an_authored_shot_that_sees_the_player() {
    let level = mansion();
    let world = CameraWorld::new(&level);
    let panes = [(16.0 / 9.0, 0.0), (16.0 / 9.0, 1.0), (8.0 / 9.0, 1.0), (32.0 / 9.0, 1.0)];
    for (aspect, dread) in panes.into_iter().take(if is_full_run() { 4 } else { 3 }) {
        let shots = shots(&level, &world, aspect, dread);
        let used: BTreeSet<_> = shots.values().map(|(camera, _)| camera.as_str()).collect();
        assert_eq!(used, level.zones.iter().map(|zone| zone.name.as_str()).collect());

        let faults = shots.iter().filter_map(|(&spot, (camera, view))| {
            let points = [CHEST_M, HEAD_M].map(|height| feet(spot).with_y(height));
            let is_framed = |point: &DVec3| {
                let screen = view.project(*point);
                screen.is_some_and(|at| at.x.abs() < 0.97 && at.y.abs() < 0.97 - view.letterbox)
            };
            let is_hidden =
                |point: &DVec3| world.ray(view.pose.position, *point, Layer::Sight).is_some();
            let fault = (!points.iter().all(is_framed)).then_some("out of frame");
            let fault = fault.or(points.iter().any(is_hidden).then_some("hidden"))?;
            Some((format!("{camera}: {fault}"), spot))
        });
        assert_eq!(count_faults(faults), BTreeMap::new(), "at aspect {aspect}, dread {dread}");
    }
}

#[test]
fn every_zone_boundary_cut_obeys_the_30_degree_and_180_degree_rules() {
    let level = mansion();
    let shots = shots(&level, &CameraWorld::new(&level), 16.0 / 9.0, 0.0);
    let steps = shots.keys().flat_map(|&spot| neighbours(spot).map(|next| (spot, next)));
    let cuts =
        steps.filter_map(|(spot, next)| Some((spot, next, &shots[&spot], shots.get(&next)?)));
    let cuts: Vec<_> = cuts.filter(|(.., from, to)| from.0 < to.0).collect();
    assert!(
        cuts.iter().map(|(.., from, to)| (&from.0, &to.0)).collect::<BTreeSet<_>>().len() >= 14
    );

    let faults = cuts.into_iter().filter_map(|(spot, next, from, to)| {
        let chest = feet(spot).with_y(CHEST_M);
        let way = (feet(next) - feet(spot)) / STEP_M;
        let [before, after] = [from.1, to.1].map(|view| view.pose.position - chest);
        // The walk's sideways component in each view. Within 30° of the view axis, it has no screen
        // direction.
        let [a, b] = [before, after].map(|eye| eye.with_y(0.0).normalize().cross(way).y);
        let fault = (before.angle_between(after).to_degrees() < 30.0).then_some("too alike");
        let fault =
            fault.or((a * b < 0.0 && a.abs().min(b.abs()) > 0.5).then_some("crosses the line"))?;
        Some((format!("{} and {}: {fault}", from.0, to.0), spot))
    });
    assert_eq!(count_faults(faults), BTreeMap::new());
}
