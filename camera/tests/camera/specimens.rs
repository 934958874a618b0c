//! One rig for every kind of stage and every built-in camera, and the cues to run them with.

use glam::DVec3;
use sightline_camera::cues::Impulse;
use sightline_camera::math::Angles;
use sightline_camera::report::Faded;
use sightline_camera::rig::Registry;
use sightline_camera::stages::Slot;
use sightline_camera::{Look, Rig, Target, View};

use crate::bench::*;

/// A rig with the camera that is under test.
pub(crate) struct Specimen {
    pub(crate) name: String,
    pub(crate) bench: Bench,
    /// Whether its position is written in the rig, so that a warp must not move it.
    pub(crate) anchored: bool,
}

pub(crate) fn settings(slot: Slot, kind: &str) -> &'static str {
    match (slot, kind) {
        (Slot::Body, "fixed") => "position = [3, 5, 9]",
        (_, "follow") => {
            "offset = [1, 2, 5], damping_s = [0.1, 0.5, 0.3], axes = 'heading', turn_damping_s = 0.6"
        }
        (_, "anchor") => "zone = 'level', pull = [1, 1, 0]",
        (_, "attract") => "group = 'party', push = 0.2",
        // Two paths that differ at all can be rounded a whole pixel apart.
        (_, "pixel_snap") => "pixels_per_m = 256",
        (_, "orbit") => "damping_s = 0.3, shoulder = [0.5, 0], range = [2, 6]",
        (_, "frame") => {
            "pitch_deg = -30, damping_s = 0.4, dead_zone = [0.1, 0.1], hard_limit = [0.8, 0.8]"
        }
        (_, "dolly") => "path = 'rail', damping_s = 0.5",
        (_, "pan") => "range = [12, 90]",
        (_, "glance" | "posts") => "path = 'rail'",
        (_, "mount") => "offset = [0.4, 1.2, -1]",
        (_, "bias") => "offset = [2, 1.5, -1]",
        (_, "free") => "tether = 8",
        (_, "look_at" | "align") => "damping_s = 0.4",
        (_, "preset") => "motion = 'arc'",
        _ => "",
    }
}

/// A rig with one stage in a camera that has little else, so that the stage's own faults show. With
/// `collide`, the camera also keeps out of walls.
pub(crate) fn stage_rig(slot: Slot, kind: &str, collide: bool) -> String {
    let stage = format!("{{ kind = '{kind}', {} }}", settings(slot, kind));
    let list = |own: Slot, others: &str| {
        let first = if own == slot { format!("{stage}, ") } else { String::new() };
        format!("{} = [{first}{others}]\n", own.key())
    };
    let body = if slot == Slot::Body { &stage } else { "{ kind = 'orbit', damping_s = 0.3 }" };
    let pivot = if slot == Slot::Goal && kind != "look_ahead" { "" } else { "{ kind = 'pivot' }" };
    let collision = match (collide, kind) {
        (false, _) | (_, "pan") => "",
        (true, "free") => "{ kind = 'slide' }",
        (true, _) => "{ kind = 'collide' }",
    };
    [
        list(Slot::Effects, ""),
        format!("[cameras.main]\nfollow = 'player'\nbody = {body}\n"),
        list(Slot::Goal, pivot),
        list(Slot::Steer, ""),
        list(Slot::Aim, ""),
        list(Slot::Lens, ""),
        list(Slot::Limits, collision),
    ]
    .concat()
}

/// One specimen for each kind of stage.
pub(crate) fn stages(collide: bool) -> impl Iterator<Item = Specimen> {
    stages_from(Registry::default(), collide)
}

fn stages_from(registry: Registry, collide: bool) -> impl Iterator<Item = Specimen> {
    let kinds: Vec<_> = Registry::default().kinds().collect();
    kinds.into_iter().map(move |(slot, kind)| {
        let rig = Rig::from_toml_with(&stage_rig(slot, kind, collide), &registry).unwrap();
        let anchored = (slot, kind) == (Slot::Body, "fixed");
        Specimen { name: format!("{} {kind}", slot.key()), bench: Bench::with(&rig), anchored }
    })
}

/// Each camera of each built-in rig, made live.
pub(crate) fn built_in() -> impl Iterator<Item = Specimen> {
    built_in_from(Registry::default())
}

fn built_in_from(registry: Registry) -> impl Iterator<Item = Specimen> {
    Rig::builtin_names().flat_map(move |game| {
        let rig = Rig::from_toml_with(Rig::builtin_toml(game).unwrap(), &registry).unwrap();
        (0..rig.cameras().len()).map(move |index| {
            let camera = &rig.cameras()[index];
            let mut bench = Bench::with(&rig);
            bench.brain.set_priority(camera.name(), 1000).unwrap();
            for state in camera.when.iter().flat_map(|when| when.states()) {
                bench.cues().set_state(state.as_str(), true);
            }
            if let Some(zone) = &camera.zone {
                bench.cues().set_zone(zone.as_str(), [block([-1e7; 3], [1e7; 3])]);
            }
            // A camera that only looks at the player stays where the rig puts it.
            let anchored = camera.follow.is_none();
            Specimen { name: format!("{game} {}", camera.name()), bench, anchored }
        })
    })
}

/// Every specimen, with the stages that `registry` makes.
pub(crate) fn all_from(registry: Registry) -> impl Iterator<Item = Specimen> {
    stages_from(registry.clone(), false).chain(built_in_from(registry))
}

pub(crate) fn all() -> impl Iterator<Item = Specimen> {
    all_from(Registry::default())
}

/// Publishes the player, other targets at fixed offsets from it, and a level centred on `origin`.
pub(crate) fn publish(bench: &mut Bench, player: Target, origin: DVec3) {
    let beside = |offset, id| {
        let mut other = player.with_id(id);
        other.position += offset;
        other
    };
    let cues = bench.cues();
    cues.set_target("player", player);
    cues.set_target("enemy", beside(v(2.0, 0.0, -7.0), 1).sized(3.5, 0.6));
    cues.set_target("boss", beside(v(-3.0, 0.0, -12.0), 2).sized(6.0, 1.5));
    cues.set_target("opponent", beside(v(2.5, 0.0, 0.5), 5));
    cues.set_target("star", player);
    cues.set_target("ball", beside(v(-1.0, 1.0, -9.0), 6));
    cues.set_target("foe", beside(v(2.5, 0.0, 0.5), 5));
    cues.set_target("npc", beside(v(1.5, 0.0, -1.5), 3));
    cues.set_group("enemies", [beside(v(0.3, 0.0, -7.0), 1)]);
    cues.set_group("party", [player, beside(v(3.0, 0.0, 1.0), 4)]);
    cues.set_group("showdown", [player, beside(v(-3.0, 0.0, -12.0), 2).sized(6.0, 1.5)]);
    cues.set_path(
        "rail",
        [v(9.0, 4.0, 20.0), v(11.0, 5.0, -40.0), v(9.0, 4.0, -140.0)].map(|at| at + origin),
    );
    cues.set_zone("level", [sightline_camera::math::Cuboid::new(origin, v(6.0, 40.0, 400.0))]);
}

/// A weave at 8 m/s along −Z, whose sideways acceleration peaks at 8 m/s².
pub(crate) fn weave(t: f64) -> Target {
    // The heading swings as ½·sin 2t; its integral is taken by Simpson's rule.
    let heading = |t: f64| 0.5 * (2.0 * t).sin();
    let velocity = |t: f64| v(-heading(t).sin(), 0.0, -heading(t).cos()) * 8.0;
    let period = std::f64::consts::PI;
    let integral = |end: f64| {
        let weight = |n: u32| if n.is_multiple_of(64) { 1.0 } else { f64::from(2 + 2 * (n % 2)) };
        (0..=64).map(|n| velocity(end * f64::from(n) / 64.0) * weight(n)).sum::<DVec3>() * end
            / 192.0
    };
    let position = integral(period) * (t / period).floor() + integral(t % period);
    Target::at(position).moving(velocity(t)).facing(heading(t).to_degrees())
}

/// Plays six scripted seconds that give every stage some running state: jumps, walls, look input,
/// states, events and a changing group. Returns each frame's view and faded objects.
pub(crate) fn exercise(
    mut bench: Bench,
    mut before_update: impl FnMut(&mut Bench),
) -> Vec<(View, Vec<Faded>)> {
    const DT: f64 = 1.0 / 20.0;
    bench.world.solid = vec![
        block([-9.0, -1.0, 30.0], [9.0, 0.0, -3.0]),
        block([6.0, 0.0, 0.0], [7.0, 6.0, -7.0]),
        block([-9.0, 2.6, -6.0], [9.0, 2.8, -7.0]),
        block([-9.0, -5.0, -13.0], [-1.0, 3.0, -13.5]),
    ];
    bench.world.fadeable = vec![block([-9.0, 0.0, -1.0], [9.0, 9.0, -1.3])];
    let l_shape = [(-40, 40), (40, 40), (40, -6), (2, -6), (2, -70), (-40, -70)];
    bench.cues().set_bounds("level", l_shape.map(|(x, z)| xy(x.into(), z.into())));
    let play_frame = |frame: u32| {
        publish_script(&mut bench, frame, DT);
        bench.look = scripted_look(frame);
        before_update(&mut bench);
        (bench.step(DT), bench.brain.faded().to_vec())
    };
    (0..120).map(play_frame).collect()
}

fn publish_script(bench: &mut Bench, frame: u32, dt: f64) {
    // A jump on to a ledge, a step up, and a long fall.
    let position = |t: f64| {
        let jump = (t - 1.0).clamp(0.0, 0.8);
        let step = 0.3 * ((t - 2.5) * 10.0).clamp(0.0, 1.0);
        let fall = (t - 3.0).clamp(0.0, 1.0);
        v(5.0 * (1.3 * t).sin(), jump * (6.0 - 6.25 * jump) + step - 5.0 * fall * fall, -3.0 * t)
    };
    let during = |from, to| (from..to).contains(&frame);
    let t = f64::from(frame) * dt;
    let velocity = (position(t) - position(t - dt)) / dt;
    let player = Target::at(position(t))
        .moving(velocity)
        .facing(Angles::toward(velocity).yaw_deg * 0.7)
        .grounded(!during(21, 36) && !during(61, 80))
        .sized(if during(90, 100) { 1.1 } else { 1.8 }, 0.3)
        .with_id(if frame < 112 { 0 } else { 9 });
    publish(bench, player, DVec3::ZERO);

    let cues = bench.cues();
    if during(30, 70) {
        let guest = Target::at(position(t) + v(-9.0, 0.0, -2.0)).with_id(7);
        cues.set_group("party", [guest, player]);
    }
    if during(70, 76) {
        cues.remove_target("enemy");
    }
    for state in ["sprint", "aim", "long_lens", "center"] {
        cues.set_state(state, during(40, 55));
    }
    cues.set_state("grab", during(12, 18));
    cues.set_signal("dread", f64::from(during(20, 60)));
    cues.set_signal("line", f64::from(frame / 15));
    cues.set_signal("speaker", f64::from(frame / 15 % 2));
    cues.set_signal("save_bookmark", f64::from(frame == 25));
    cues.set_signal("bookmark", f64::from(frame == 95));
    if frame % 40 == 5 {
        cues.add_trauma(0.7);
        cues.add_impulse(Impulse::new(v(0.1, 0.2, 0.0), 0.5));
        cues.add_recoil(Angles::new(1.0, 2.0));
    }
}

/// Look input comes early and then stops, so that the steering stages get to act.
fn scripted_look(frame: u32) -> Look {
    let t = f64::from(frame) / 20.0;
    let mut look = Look::default();
    look.movement = if frame < 100 { xy(0.4, 0.8) } else { xy(0.0, 0.0) };
    look.cursor = Some(xy(0.97 * t.sin(), 0.3));
    match frame {
        2 => look.mouse = xy(40.0, 10.0),
        3..=6 => look.stick = xy(-0.5, 0.3),
        8 | 58 => look.zoom = 2.0,
        9..=11 => look.roll = 1.0,
        _ => {}
    }
    look
}
