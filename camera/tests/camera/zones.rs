//! Authored shots: the cuts between their zones, blind spots, and the stick under a pan.

use glam::DQuat;
use sightline_camera::audit::Kind;
use sightline_camera::report::Fault;
use sightline_camera::stages::{Context, Shot, Slot, Stage};
use sightline_camera::trace::TraceLine;
use sightline_camera::{Camera, Rig};

use crate::audited::Audited;
use crate::bench::*;

/// Two rooms that meet at x = 0, each with a camera that looks north along its own middle.
fn rooms(keys: &str) -> Bench {
    let camera = |name: &str, x: f64| {
        format!(
            "[cameras.{name}]\nzone = '{name}'\nzone_margin = 1\nlook_at = 'player'\n{keys}\n\
             body = {{ kind = 'fixed', position = [{x}, 1.26, 10] }}\naim = {{ kind = 'fixed' }}\n"
        )
    };
    let cuts = "default_blend = { seconds = 0 }\n".to_owned();
    let mut bench = Bench::new(&(cuts + &camera("west", -5.0) + &camera("east", 5.0)));
    bench.cues().set_zone("west", [block([-10.0, 0.0, -5.0], [0.0, 3.0, 5.0])]);
    bench.cues().set_zone("east", [block([0.0, 0.0, -5.0], [10.0, 3.0, 5.0])]);
    bench
}

/// The initial of the live camera at each of those places in turn.
fn shots(bench: &mut Bench, xs: &[f64]) -> String {
    let shot = |&x: &f64| {
        bench.place(v(x, 0.0, 0.0)).step(DT);
        bench.brain.camera().chars().next().unwrap()
    };
    xs.iter().map(shot).collect()
}

#[test]
fn a_margin_that_needs_sight_ends_where_the_live_camera_loses_its_target() {
    // From (5, 10), a wall's end at (0.1, 1) hides all of the line z = 0 west of x = −0.444.
    let wall = block([-0.1, 0.0, 1.0], [0.1, 3.0, 4.0]);
    let path = [-2.0, 0.1, -0.4, -0.5, -0.9, -1.1];
    assert_eq!(shots(&mut rooms("").among([wall]), &path), "weeeew");
    assert_eq!(shots(&mut rooms("zone_needs_sight = true").among([wall]), &path), "weewww");
    assert_eq!(shots(&mut rooms("zone_needs_sight = true"), &path), "weeeew");

    // At 10 m, this lens shows 5.4 m to each side: as far as x = −0.4.
    let mut narrow = rooms("zone_needs_sight = true\nlens = { hfov_deg = 56.74 }");
    assert_eq!(shots(&mut narrow, &[-2.0, 0.1, -0.35, -0.45]), "weew");
}

#[test]
fn a_delayed_zone_waits_afresh_each_time_but_not_on_the_first_frame() {
    let mut bench = rooms("zone_delay_s = 0.05");
    let path = [-2.0, 0.1, 0.1, 0.1, -0.1, 0.1, 0.1, 0.1, 0.1];
    assert_eq!(shots(&mut bench, &path), "wwwwwwwwe");
    assert_eq!(shots(&mut rooms("zone_delay_s = 9"), &[2.0]), "e");
}

#[test]
fn a_blind_spot_excuses_only_the_frames_that_are_both_in_its_zone_and_hidden() {
    let keys = "goal = [{ kind = 'pivot' }]\nlimits = [{ kind = 'blind_spot', zone = 'nook' }]";
    let mut bench = rooms(keys).among([block([2.0, 0.0, 0.5], [8.0, 3.0, 1.0])]);
    bench.cues().set_zone("nook", [block([4.0, 0.0, -1.0], [10.0, 3.0, 0.5])]);
    let mut line = TraceLine::default();
    for (x, exemptions) in [(5.0, 2), (6.0, 2), (3.0, 0), (9.5, 0)] {
        let view = bench.place(v(x, 0.0, 0.0)).step(DT);
        line.set_view(&view, "east", &[]);
        assert_eq!((view.blind_spot, line.exempt.len()), (exemptions > 0, exemptions), "at {x}");
    }
}

#[test]
fn a_held_stick_walks_a_straight_line_past_a_panning_camera() {
    let pan = "body = { kind = 'fixed', position = [0, 2, 3] }\naim = { kind = 'look_at' }\n";
    let walk = |keys: &str| {
        let (mut bench, mut at) = (Bench::camera(&format!("{pan}{keys}")), v(0.0, 0.0, 0.0));
        bench.look.movement = xy(1.0, 0.0);
        for _ in 0..180 {
            at += bench.place(at).step(DT).basis.direction(bench.look.movement) * DT;
        }
        bench.look.movement = xy(0.0, 1.0);
        (at, bench.place(at).step(DT).basis.forward)
    };
    // Unheld, the 3 m are one radian of a circle round the camera.
    near(walk("").0, v(3.0 * 1_f64.sin(), 0.0, 3.0 - 3.0 * 1_f64.cos()), 0.02);
    let (end, forward) = walk("limits = [{ kind = 'hold_heading' }]");
    near(end, v(3.0, 0.0, 0.0), 1e-9);
    near(forward, v(1.0, 0.0, -1.0).normalize(), 1e-9);
}

#[test]
fn a_dutch_angle_follows_its_signal_and_the_sway_setting() {
    for (signal, sway, wanted_deg) in [(0.5, 1.0, 8.0), (7.0, 1.0, 13.0), (1.0, 0.0, 3.0)] {
        let keys = "lens = { roll_deg = 3 }\nlens_stages = [{ kind = 'dutch', roll_deg = 10 }]";
        let mut bench = Bench::camera(keys);
        bench.brain.comfort_mut().sway = sway;
        near(roll_deg(&bench.step(DT)), 3.0, 1e-9);
        bench.cues().set_signal("dread", signal);
        assert!(roll_deg(&bench.step(DT)) < 3.1);
        near(roll_deg(&bench.after(6.0)), wanted_deg, 1e-3);
    }
}

#[test]
fn a_trace_s_up_allows_only_the_roll_that_a_stage_declares() {
    #[derive(Clone, Debug, Default)]
    struct Lean {
        declared_deg: f64,
    }

    impl Stage for Lean {
        fn step(&mut self, shot: &mut Shot, _: &mut Context<'_>) -> Result<(), Fault> {
            shot.pose.rotation *= DQuat::from_rotation_z(25_f64.to_radians());
            shot.status.intended_roll_deg += self.declared_deg;
            Ok(())
        }
    }

    for declared_deg in [25.0, 0.0] {
        let camera = Camera::new("main").follow("player").stage(Slot::Lens, Lean { declared_deg });
        let mut run = Audited::new(Bench::with(&Rig::builder().camera(camera).build().unwrap()));
        for _ in 0..180 {
            run.step(DT);
        }
        assert_eq!(run.findings(&[Kind::TiltedHorizon]).len(), usize::from(declared_deg == 0.0));
    }
}
