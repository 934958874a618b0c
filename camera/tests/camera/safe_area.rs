//! Framing keeps subjects out of the edges that the HUD covers.

use glam::{DVec2, DVec3};
use sightline_camera::{SafeArea, Target, View};

use crate::bench::*;

/// It leaves x from −0.6 to 1 clear, and y from −0.9 to 0.5.
const HUD: SafeArea = SafeArea { left: 0.2, right: 0.0, top: 0.25, bottom: 0.05 };

fn is_clear(view: &View, point: DVec3) -> bool {
    let at = view.project(point).unwrap();
    at.cmpge(xy(-0.6, -0.9) - 1e-9).all() && at.cmple(xy(1.0, 0.5) + 1e-9).all()
}

fn under_hud(mut bench: Bench) -> Bench {
    bench.cues().set_safe_area(HUD);
    bench
}

#[test]
fn a_jumping_fighter_stays_below_the_health_bars() {
    let clear_frames = |mut bench: Bench| {
        bench.cues().set_target("opponent", Target::at(v(1.5, 0.0, 0.0)));
        let is_clear_in = |frame: &u32| {
            let t = (f64::from(*frame) * DT - 0.5).clamp(0.0, 0.9);
            let height = 9.0 * t - 10.0 * t * t;
            let jumper = Target::at(v(-1.5, height, 0.0)).grounded(height < 1e-9);
            bench.cues().set_target("player", jumper);
            let view = bench.step(DT);
            is_clear(&view, jumper.point(1.0)) && is_clear(&view, v(1.5, 0.0, 0.0))
        };
        (0..120).filter(is_clear_in).count()
    };
    let fighting = || Bench::new(sightline_camera::Rig::builtin_toml("fighting").unwrap());
    assert!(clear_frames(fighting()) < 100);
    assert_eq!(clear_frames(under_hud(fighting())), 120);
}

#[test]
fn screen_positions_are_measured_across_the_safe_area() {
    let head = v(0.0, 0.9 * 1.8, 0.0);
    for (keys, point) in [
        ("body = { kind = 'frame', screen = [0.5, 1] }", DVec3::ZERO),
        (
            "body = { kind = 'follow', offset = [0, 1, 5] }\naim = { kind = 'compose', screen = [0.5, 1] }",
            DVec3::ZERO,
        ),
        ("body = { kind = 'preset', screen = [0.5, 1] }", head),
        ("body = { kind = 'toric', screen = [[0.5, 1], [-0.5, 0.9]] }", head),
    ] {
        let mut bench = under_hud(Bench::camera(keys));
        bench.cues().set_target("npc", Target::at(v(2.0, 0.0, 0.0)));
        near(bench.step(DT).project(point).unwrap(), xy(0.6, 0.5), 1e-6);
    }
}

#[test]
fn hard_limits_hold_a_fast_target_in_the_safe_area() {
    for keys in [
        "body = { kind = 'frame', damping_s = 9, hard_limit = [1, 1] }",
        "body = { kind = 'fixed', position = [0, 0, 10] }\naim = { kind = 'compose', damping_s = 9, hard_limit = [1, 1] }",
    ] {
        let mut bench = under_hud(Bench::camera(keys));
        let path = |t: f64| v(-20.0 * t, 15.0 * t, 0.0) * t;
        for _ in 0..60 {
            let view = bench.step_along(DT, path);
            assert!(is_clear(&view, path(bench.t)), "{keys}");
        }
    }
}

#[test]
fn groups_and_lock_on_fit_into_the_safe_area() {
    let group = "goal = [{ kind = 'group', name = 'party' }]";
    let members = [v(0.0, 0.0, 0.0), v(-3.0, 7.0, -5.0)].map(Target::at);
    for keys in [
        format!("{group}\nbody = {{ kind = 'frame', fit = 1 }}"),
        format!("{group}\nbody = {{ kind = 'orbit', fit = 1, range = [1, 99] }}"),
        "body = { kind = 'frame' }\nlens_stages = [{ kind = 'contain', fill = [1, 1], max_height = 99 }]".to_owned(),
        "look = { enabled = false }\ngoal = [{ kind = 'pivot' }]\nsteer = [{ kind = 'hard_lock', max_fov_deg = 140 }]\nbody = { kind = 'orbit' }".to_owned(),
    ] {
        let shows_all = |mut bench: Bench| {
            bench.cues().set_group("party", [members[0], members[1].with_id(1)]);
            bench.cues().set_target("enemy", members[1]);
            let view = bench.after(4.0);
            members.iter().all(|member| is_clear(&view, member.point(0.99)))
        };
        assert!(!shows_all(Bench::camera(&keys)), "{keys}");
        assert!(shows_all(under_hud(Bench::camera(&keys))), "{keys}");
    }
}

#[test]
fn a_confined_view_shows_past_its_bounds_before_it_hides_the_player_under_the_hud() {
    let mut bench = under_hud(Bench::camera(
        "body = { kind = 'frame' }\nlimits = [{ kind = 'confine_view', plane = 'side' }]",
    ));
    bench
        .cues()
        .set_bounds("level", [xy(-50.0, -50.0), xy(50.0, -50.0), xy(50.0, 1.0), xy(-50.0, 1.0)]);
    assert!(is_clear(&bench.after(1.0), DVec3::ZERO));
}

#[test]
fn a_change_is_eased_and_a_bad_area_is_limited() {
    let mut bench = Bench::camera("body = { kind = 'frame' }");
    let mut views = bench.run(0.1);
    bench.cues().set_safe_area(HUD);
    views.extend(bench.run(3.0));
    assert!(longest_step(&views) < 0.1);
    near(bench.step(DT).project(DVec3::ZERO).unwrap(), xy(0.2, -0.2), 1e-6);

    bench.cues().set_safe_area(SafeArea {
        left: f64::NAN,
        right: -3.0,
        top: 7.0,
        bottom: f64::INFINITY,
    });
    near(bench.after(4.0).project(DVec3::ZERO).unwrap(), DVec2::ZERO, 1e-6);
    near(bench.cues().safe_area().unwrap().size(), xy(1.0, 0.2), 1e-12);
}
