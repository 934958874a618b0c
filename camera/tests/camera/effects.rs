//! Shake, impulses, bob and sway, and the comfort settings that reduce them.

use glam::DVec3;
use sightline_camera::cues::{Envelope, Impulse};
use sightline_camera::{Comfort, Target, View};

use crate::bench::*;

fn shaken(effects: &str, camera: &str) -> Bench {
    Bench::new(&format!("effects = [{effects}]\n[cameras.main]\nfollow = 'player'\n{camera}"))
}

fn shake_deg(view: &View) -> f64 {
    turn_deg(view, &View::new(view.unshaken, view.lens, view.aspect))
}

fn most(views: &[View], of: impl Fn(&View) -> f64) -> f64 {
    views.iter().map(of).fold(0.0, f64::max)
}

#[test]
fn five_explosions_stay_under_the_cap_and_end_in_two_thirds_of_a_second() {
    let mut bench = shaken("{ kind = 'shake', max_deg = 8 }", "");
    (0..5).for_each(|_| bench.cues().add_trauma(0.5));
    let views = bench.run(1.0);
    assert!((3.0..=8.0).contains(&most(&views, shake_deg)));
    for (frame, view) in (1..).zip(&views) {
        let trauma = (1.0 - 1.5 * f64::from(frame) * DT).max(0.0);
        assert!(shake_deg(view) <= 8.0 * trauma * trauma + 1e-9);
    }
    assert!(views[40..].iter().all(|view| view.pose == view.unshaken));
}

#[test]
fn shake_is_weaker_through_a_long_lens_and_may_outlast_a_hit_stop() {
    let blast = |keys: &str, lens: &str, time_scale| {
        let mut bench = shaken(&format!("{{ kind = 'shake', {keys} }}"), lens);
        bench.time_scale = time_scale;
        bench.cues().add_trauma(1.0);
        bench.run(0.5)
    };
    let wide = blast("", "", 1.0);
    near(
        most(&blast("", "lens = { vfov_deg = 15 }", 1.0), shake_deg),
        most(&wide, shake_deg) / 4.0,
        1e-9,
    );
    assert_eq!(blast("through_hit_stop = true", "", 0.0), wide);
    assert_eq!(widest_turn_deg(&blast("", "", 0.0)), 0.0);
    assert_ne!(blast("seed = 9", "", 1.0), wide);
}

#[test]
fn noise_is_as_lively_after_a_day() {
    let mut bench = shaken("{ kind = 'handheld', frequency = 10 }", "");
    let strength = |bench: &mut Bench| bench.run(60.0).iter().map(shake_deg).sum::<f64>() / 3600.0;
    let fresh = strength(&mut bench);
    (0..1440).for_each(|_| _ = bench.step(60.0));
    assert!(fresh > 0.5);
    near(strength(&mut bench), fresh, 0.05 * fresh);
    assert!(widest_turn_deg(&bench.run(5.0)) < 1.0, "and as smooth");
}

#[test]
fn an_impulse_has_a_direction_an_envelope_a_falloff_and_channels() {
    let heights = |impulse| {
        let mut bench = shaken("{ kind = 'impulses', channels = 3 }", "");
        bench.cues().add_impulse(impulse);
        let views = bench.run(1.1);
        assert!(views.iter().all(|view| view.pose.position.with_y(0.0) == DVec3::ZERO));
        views.iter().map(|view| view.pose.position.y).collect::<Vec<_>>()
    };
    let kick = Impulse::new(v(0.0, 0.2, 0.0), 1.0);
    near(heights(kick)[29], 0.2, 1e-9);
    near(heights(kick)[14], 0.1, 1e-9);
    assert_eq!(heights(kick)[61], 0.0);
    near(heights(kick.shaped(Envelope::Recoil))[8], 0.2, 1e-9);
    assert!(heights(kick.shaped(Envelope::Rumble))[16] < -0.15);
    near(heights(kick.from_source(v(5.0, 0.0, 0.0), 10.0))[29], 0.1, 1e-9);
    assert_eq!(heights(kick.from_source(v(11.0, 0.0, 0.0), 10.0))[29], 0.0);
    assert_eq!(heights(kick.on_channels(4))[29], 0.0);
}

const EFFECTS: &str =
    "{ kind = 'shake' }, { kind = 'impulses' }, { kind = 'bob' }, { kind = 'handheld' }";
const PLAIN: &str =
    "body = { kind = 'orbit', damping_s = 0.3 }\nsteer = [{ kind = 'recenter', delay_s = 1 }]";
const WIDEN: &str = "lens_stages = [{ kind = 'widen' }]";

/// Turns the camera, sprints, lands and is blown up.
fn action(mut bench: Bench, set: impl Fn(&mut Comfort)) -> Vec<View> {
    set(bench.brain.comfort_mut());
    let path = |t| v(0.0, 0.0, -7.0 * t);
    let mut views = bench.mouse(300.0, 100.0).run_along(0.5, path);
    bench.state("sprint", true).cues().add_impulse(Impulse::new(v(0.0, -0.2, 0.0), 0.3));
    bench.cues().add_trauma(0.7);
    views.extend(bench.run_along(2.0, path));
    views
}

fn lively(set: impl Fn(&mut Comfort)) -> Vec<View> {
    action(shaken(EFFECTS, &format!("{PLAIN}\n{WIDEN}")), set)
}

#[test]
fn comfort_at_nothing_is_bit_for_bit_no_effects_and_at_a_half_is_half() {
    let scaled =
        |to: f64| lively(move |it| (it.shake, it.bob, it.sway, it.fov_effects) = (to, to, to, to));
    assert_eq!(scaled(0.0), action(shaken("", PLAIN), |_| {}));
    for (half, whole) in scaled(0.5).iter().zip(&scaled(1.0)) {
        let moved = |view: &View| view.pose.position - view.unshaken.position;
        near(moved(half) * 2.0, moved(whole), 1e-3);
        near(shake_deg(half) * 2.0, shake_deg(whole), 1e-3);
        near(half.lens.vfov_deg - 60.0, (whole.lens.vfov_deg - 60.0) / 2.0, 1e-9);
    }
}

#[test]
fn every_comfort_setting_changes_the_view() {
    let settings: [fn(&mut Comfort); 11] = [
        |it| it.fov_offset_deg = 10.0,
        |it| it.shake = 0.0,
        |it| it.bob = 0.0,
        |it| it.sway = 0.0,
        |it| it.blur = 0.0,
        |it| it.fov_effects = 0.0,
        |it| it.smoothing = 0.0,
        |it| it.assists = 0.0,
        |it| it.sensitivity = 2.0,
        |it| it.invert_x = true,
        |it| it.invert_y = true,
    ];
    let usual = lively(|_| {});
    for (index, set) in settings.into_iter().enumerate() {
        assert!(lively(set) != usual, "setting {index}");
    }
    let rigid = lively(|it| (it.smoothing, it.assists, it.blur) = (0.0, 0.0, 0.0));
    assert_eq!(
        rigid,
        action(shaken(EFFECTS, &format!("body = {{ kind = 'orbit' }}\n{WIDEN}")), |it| it.blur =
            0.0)
    );
    assert_eq!(rigid[0].motion_blur, 0.0);
}

#[test]
fn bob_moves_without_turning_and_stops_in_the_air() {
    let mut bench = shaken("{ kind = 'bob', height = 0.03, width = 0 }", "");
    let views = bench.run_along(3.0, |t| v(5.0 * t, 0.0, 0.0));
    near(most(&views, |view| view.pose.position.y), 0.03, 1e-3);
    assert_eq!(widest_turn_deg(&views), 0.0);
    bench
        .cues()
        .set_target("player", Target::at(DVec3::ZERO).moving(DVec3::X * 5.0).grounded(false));
    near(bench.after(1.5).pose.position, DVec3::ZERO, 1e-6);
}
