//! One rig for every kind of stage and every built-in camera, and a game to run them in.

use glam::DVec3;
use sightline_camera::rig::Registry;
use sightline_camera::stages::Slot;
use sightline_camera::{Rig, Target};

use crate::bench::*;

/// A rig with the camera that is under test.
pub(crate) struct Specimen {
    pub(crate) name: String,
    pub(crate) bench: Bench,
    /// Whether it stands at places written in the rig, which a warp rightly leaves behind.
    pub(crate) anchored: bool,
}

fn settings(slot: Slot, kind: &str) -> &'static str {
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

/// Each stage in a camera that has little else, so that its own faults show. With `collide`, the
/// camera also keeps out of walls.
pub(crate) fn stages(collide: bool) -> impl Iterator<Item = Specimen> {
    let kinds: Vec<_> = Registry::default().kinds().collect();
    kinds.into_iter().map(move |(slot, kind)| {
        let stage = format!("{{ kind = '{kind}', {} }}", settings(slot, kind));
        let list = |own, others: &str| {
            format!(
                "{} = [{}{others}]\n",
                Slot::key(own),
                if own == slot { format!("{stage}, ") } else { String::new() }
            )
        };
        let body = if slot == Slot::Body { &stage } else { "{ kind = 'orbit', damping_s = 0.3 }" };
        let pivot = "{ kind = 'pivot' }";
        let mut text = list(Slot::Effects, "")
            + "[cameras.main]\nfollow = 'player'\n"
            + &format!("body = {body}\n");
        text +=
            &list(Slot::Goal, if slot == Slot::Goal && kind != "look_ahead" { "" } else { pivot });
        text += &(list(Slot::Steer, "") + &list(Slot::Aim, "") + &list(Slot::Lens, ""));
        text += &list(
            Slot::Limits,
            match (collide, kind) {
                (false, _) | (_, "pan") => "",
                (true, "free") => "{ kind = 'slide' }",
                (true, _) => "{ kind = 'collide' }",
            },
        );
        let anchored = (slot, kind) == (Slot::Body, "fixed");
        Specimen { name: format!("{} {kind}", slot.key()), bench: Bench::new(&text), anchored }
    })
}

/// Each camera of each built-in rig, made live.
pub(crate) fn built_in() -> impl Iterator<Item = Specimen> {
    Rig::builtin_names().flat_map(|game| {
        let rig = rig(Rig::builtin_toml(game).unwrap());
        (0..rig.cameras().len()).map(move |index| {
            let (camera, mut bench) = (&rig.cameras()[index], Bench::with(&rig));
            bench.brain.set_priority(camera.name(), 1000).unwrap();
            camera.when.iter().for_each(|state| bench.cues().set_state(state.as_str(), true));
            camera.zone.iter().for_each(|zone| {
                bench.cues().set_zone(zone.as_str(), [block([-1e7; 3], [1e7; 3])])
            });
            // A camera that only looks at the player stands where the rig puts it.
            let anchored = camera.follow.is_none();
            Specimen { name: format!("{game} {}", camera.name()), bench, anchored }
        })
    })
}

pub(crate) fn all() -> impl Iterator<Item = Specimen> {
    stages(false).chain(built_in())
}

/// Publishes the player, with company that keeps its distance, in a level whose middle is `origin`.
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
