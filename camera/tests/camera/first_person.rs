//! The first-person rig, where a test needs every frame, or two runs side by side. The lab's
//! scenarios for `fps` hold the rest.

use std::f64::consts::TAU;

use glam::{DQuat, DVec3};
use sightline_camera::cues::Impulse;
use sightline_camera::math::{Angles, Cuboid};
use sightline_camera::{Cues, Pose, Rig, Target, View};

use crate::bench::*;

fn fps() -> Bench {
    let mut bench = Bench::new(Rig::builtin_toml("fps").unwrap());
    bench.step(0.0);
    bench
}

#[test]
fn the_look_is_even_at_240_hz_over_an_11_hz_simulation() {
    let mut bench = fps();
    for frame in 1..=240 {
        // The body learns of the turn only at each tick, and the camera must not wait for it.
        let ticked_s = (f64::from(frame) * 11.0 / 240.0).floor() / 11.0;
        let body = Target::at(v(0.0, 0.0, -5.0 * ticked_s)).facing(90.0 * ticked_s);
        bench.cues().set_target("player", body);
        let view = bench.mouse(-3.75, 0.0).step(1.0 / 240.0);
        near(Angles::toward(view.unshaken.forward()).yaw_deg, 0.375 * f64::from(frame), 1e-9);
    }
}

/// Sprints, turns, lands, fires and is caught in a blast, with every comfort amount at `amount`.
fn eventful(rig: &Rig, amount: f64) -> Vec<View> {
    let mut bench = Bench::with(rig);
    let comfort = bench.brain.comfort_mut();
    comfort.shake = amount;
    comfort.bob = amount;
    comfort.sway = amount;
    comfort.fov_effects = amount;
    let frames = (0..150).map(|frame| {
        let is_falling = (30..50).contains(&frame);
        let velocity = v(0.0, if is_falling { -8.0 } else { 0.0 }, -8.0);
        let player = Target::at(v(0.0, 0.0, -8.0 * bench.t)).moving(velocity);
        bench.state("sprint", frame > 5).cues().set_target("player", player.grounded(!is_falling));
        match frame {
            60 => bench.cues().add_recoil(Angles::new(0.0, 3.0)),
            110 => bench.cues().add_trauma(0.8),
            111 => bench.cues().add_impulse(Impulse::new(DVec3::X * 0.2, 0.3)),
            _ => {}
        }
        bench.mouse(4.0, 0.0).step(DT)
    });
    frames.collect()
}

#[test]
fn comfort_at_nought_is_no_effect_at_all_and_at_a_half_is_half() {
    let text = Rig::builtin_toml("fps").unwrap();
    let (head, rest) = text.split_once("effects = [").unwrap();
    let bare = format!("{head}{}", rest.split_once("\n]").unwrap().1);
    let bare = eventful(&rig(&bare.replace("by_deg = 5", "by_deg = 0")), 1.0);
    let [none, half, full] = [0.0, 0.5, 1.0].map(|amount| eventful(&rig(text), amount));
    for (none, bare) in none.iter().zip(&bare) {
        assert_eq!((none.pose, none.lens), (bare.pose, bare.lens));
        assert_eq!(none.held.unwrap().pose, Pose::new(v(0.16, -0.095, -0.6), DQuat::IDENTITY));
    }
    type Measure = fn(&View, &View) -> f64;
    let measures: [(Measure, std::ops::Range<usize>); 5] = [
        (|view, bare| view.lens.vfov_deg - bare.lens.vfov_deg, 0..150),
        (|view, bare| view.pose.position.distance(bare.pose.position), 0..30),
        (|view, bare| bare.pose.position.y - view.pose.position.y, 50..60),
        (turn_deg, 60..80),
        (turn_deg, 110..150),
    ];
    for (measure, frames) in measures {
        let peak = |views: &[View]| {
            frames.clone().map(|frame| measure(&views[frame], &bare[frame])).fold(0.0, f64::max)
        };
        assert!(peak(&full) > 0.01, "nothing happens in {frames:?}");
        near(peak(&half) / peak(&full), 0.5, 0.03);
    }
}

#[test]
fn the_weapon_keeps_its_own_lens_and_its_sights_come_to_the_middle() {
    let mut bench = fps();
    bench.brain.comfort_mut().fov_offset_deg = 14.0;
    let held = bench.state("scope", true).after(1.0).held.unwrap();
    // 72° across 16:9: 2·atan(tan 36° × 9/16).
    near(held.vfov_deg, 44.458, 1e-3);
    near(held.pose.position.truncate(), xy(0.0, 0.0), 1e-12);
    assert_eq!(bench.state("down", true).after(1.0).held, None);
}

#[test]
fn recoil_and_a_full_turn_at_either_pitch_limit_never_roll_the_view() {
    for down in [-2000.0, 2000.0] {
        let mut bench = fps();
        for _ in 0..90 {
            bench.cues().add_recoil(Angles::new(1.0, 0.2));
            near(roll_deg(&bench.mouse(40.0, down).step(DT)), 0.0, 1e-9);
        }
    }
}

#[test]
fn a_held_trigger_climbs_no_further_than_the_cap() {
    let mut bench = fps();
    let climbs = (0..120).map(|_| {
        bench.cues().add_recoil(Angles::new(0.0, 2.0));
        angles(&bench.step(DT)).pitch_deg
    });
    near(climbs.fold(0.0, f64::max), 6.0, 1e-9);
    near(angles(&bench.after(1.5)).pitch_deg, 0.0, 1e-3);
}

const RATES: [f64; 3] = [30.0, 60.0, 240.0];

/// Runs for `seconds` at `hz`, with the player that `player_at` gives. Returns each frame's time,
/// player and view.
fn ride(
    mut bench: Bench,
    hz: f64,
    seconds: f64,
    player_at: impl Fn(f64, &mut Cues) -> Target,
) -> Vec<(f64, Target, View)> {
    let frames = (0..=(seconds * hz) as u32).map(|frame| {
        let t = f64::from(frame) / hz;
        let player = player_at(t, bench.cues());
        bench.cues().set_target("player", player);
        (t, player, bench.step(if frame == 0 { 0.0 } else { 1.0 / hz }))
    });
    frames.collect()
}

fn unstarted_fps() -> Bench {
    Bench::with(&Rig::builtin("fps").unwrap())
}

/// The largest distance from the eyes to a point 1.62 m above the feet.
fn worst_eye_error(frames: &[(f64, Target, View)]) -> f64 {
    let error = |(_, player, view): &(f64, Target, View)| {
        view.unshaken.position.distance(player.position + v(0.0, 1.62, 0.0))
    };
    frames.iter().map(error).fold(0.0, f64::max)
}

#[test]
fn the_eyes_follow_lifts_and_ramps_exactly() {
    for hz in RATES {
        for velocity in [v(0.0, 6.0, 0.0), v(0.0, -25.0, 0.0), v(2.0, 9.0, 0.0), v(0.0, -4.0, -7.0)]
        {
            let frames = ride(unstarted_fps(), hz, 2.0, |t, _| {
                let is_moving = (0.41..1.37).contains(&t);
                Target::at(velocity * (t.clamp(0.41, 1.37) - 0.41))
                    .moving(velocity * f64::from(is_moving))
            });
            near(worst_eye_error(&frames), 0.0, 1e-9);
        }
    }
}

#[test]
fn a_ramp_or_a_carrier_explains_a_rise_that_the_velocity_leaves_out() {
    for hz in RATES {
        let slope = DQuat::from_rotation_x(0.5);
        let mut ramp = Cuboid::new(slope * v(0.0, -0.5, 0.0), v(9.0, 1.0, 90.0));
        ramp.rotation = slope;
        let frames = ride(unstarted_fps().among([ramp]), hz, 2.0, |t, _| {
            Target::at(v(0.0, 6.0 * t * 0.5_f64.tan(), -6.0 * t)).moving(v(0.0, 0.0, -6.0))
        });
        near(worst_eye_error(&frames), 0.0, 1e-4);

        let frames = ride(unstarted_fps(), hz, 2.0, |t, cues| {
            let lift = Target::at(v(0.0, 5.0 * t, 0.0));
            cues.set_target("lift", lift.moving(v(0.0, 5.0, 0.0)));
            lift.carried_by("lift")
        });
        near(worst_eye_error(&frames), 0.0, 1e-9);
    }
}

#[test]
fn a_step_is_smoothed_on_a_lift_and_when_the_velocity_has_a_spike() {
    // The step takes one tick of 1/60 s.
    let step = |t: f64| 0.3 * ((t - 1.0) * 60.0).clamp(0.0, 1.0);
    for hz in [60.0, 240.0] {
        for (lift_speed, spike) in [(3.0, 0.0), (0.0, 1.0)] {
            let frames = ride(unstarted_fps(), hz, 2.0, |t, _| {
                let rising = lift_speed + spike * (step(t) - step(t - 1.0 / hz)) * hz;
                Target::at(v(0.0, lift_speed * t + step(t), -4.0 * t)).moving(v(0.0, rising, -4.0))
            });
            near(worst_eye_error(&frames), 0.28, 0.02);
            near(worst_eye_error(&frames[frames.len() - 1..]), 0.0, 1e-6);
        }
    }
}

#[test]
fn tucked_legs_leave_the_eyes_on_the_arc_of_the_head() {
    let arc = |t: f64| 7.0 * t - 5.0 * t * t;
    for hz in RATES {
        for tuck_s in [1e-6, 0.15] {
            let tuck = |t: f64| {
                let ramp = |from: f64| ((t - from) / tuck_s).clamp(0.0, 1.0);
                0.7 * (ramp(0.31) - ramp(0.93))
            };
            let feet = |t: f64| arc(t) + tuck(t);
            let frames = ride(unstarted_fps(), hz, 1.3, |t, _| {
                let velocity = v(0.0, (feet(t) - feet(t - 1.0 / hz)) * hz, 0.0);
                let player = Target::at(v(0.0, feet(t), 0.0)).moving(velocity);
                player.sized(1.8 - tuck(t), 0.4).grounded(false)
            });
            for (t, _, view) in frames {
                near(view.unshaken.position.y, arc(t) + 1.62, 0.02);
            }
        }
        // When the head comes down instead, the eyes ease after it.
        let frames = ride(unstarted_fps(), hz, 1.3, |t, _| {
            let player = Target::at(v(0.0, arc(t), 0.0)).moving(v(0.0, 7.0 - 10.0 * t, 0.0));
            player.sized(if t < 0.5 { 1.8 } else { 1.1 }, 0.4).grounded(false)
        });
        let heights: Vec<f64> =
            frames.iter().map(|(t, _, view)| view.unshaken.position.y - arc(*t)).collect();
        assert!(heights.windows(2).all(|pair| (pair[0] - pair[1]).abs() * hz < 5.5));
        near(heights[heights.len() - 1], 0.99, 1e-4);
    }
}

/// A player 4 m out on a table that turns right at 50° a second, who steps off after 2 s.
fn on_turntable(t: f64, cues: &mut Cues) -> Target {
    let turned = |t: f64| DQuat::from_rotation_y((-50.0 * t).to_radians());
    cues.set_target("table", Target::at(DVec3::ZERO).rotated(turned(t)));
    let player = Target::at(turned(t.min(2.0)) * v(4.0, 0.0, 0.0)).rotated(turned(t.min(2.0)));
    let velocity = turned(t) * v(0.0, 0.0, 4.0 * 50.0_f64.to_radians());
    if t <= 2.0 { player.moving(velocity).carried_by("table") } else { player }
}

#[test]
fn the_view_turns_with_a_carrier_and_the_ride_is_not_a_walk() {
    for hz in RATES {
        for (t, _, view) in ride(unstarted_fps(), hz, 3.0, on_turntable) {
            near(angles(&view).yaw_deg, -50.0 * t.min(2.0), 1e-6);
            near(view.pose.position, view.unshaken.position, 0.003);
        }
        // A view that already turns with its target does not turn twice.
        let head = Bench::camera("goal = [{ kind = 'glance' }]\naim = { kind = 'align' }");
        for (t, _, view) in ride(head, hz, 3.0, on_turntable) {
            near(angles(&view).yaw_deg, -50.0 * t.min(2.0), 1e-6);
        }
        let orbit = Bench::camera("body = { kind = 'orbit' }");
        near(angles(&ride(orbit, hz, 3.0, on_turntable).pop().unwrap().2).yaw_deg, -100.0, 1e-6);
    }
}

#[test]
fn a_deck_that_rocks_does_not_wind_the_view_round() {
    let frames = ride(unstarted_fps(), 60.0, 20.0, |t, cues| {
        let lean = v((TAU * t).cos(), 0.0, (TAU * t).sin()) * 0.15;
        cues.set_target("ship", Target::at(DVec3::ZERO).rotated(DQuat::from_scaled_axis(lean)));
        Target::at(DVec3::ZERO).carried_by("ship")
    });
    near(angles(&frames[1200].2).yaw_deg, 0.0, 1e-6);
}

#[test]
fn a_carrier_does_not_make_a_target_larger() {
    assert_eq!(size_of::<Target>(), 120);
}

#[test]
fn reversed_gravity_rolls_the_view_over_and_keeps_its_heading() {
    for hz in RATES {
        for (game, yaw_deg) in [("fps", -115.0), ("fps", 90.0), ("adventure", 25.0)] {
            let bench = Bench::with(&Rig::builtin(game).unwrap());
            let frames = ride(bench, hz, 5.0, |t, cues| {
                let is_inverted = (0.5..2.5).contains(&t);
                cues.set_up(if is_inverted { DVec3::NEG_Y } else { DVec3::Y });
                let roll_deg = if is_inverted { 180.0 } else { 0.0 };
                Target::at(DVec3::ZERO).rotated(Angles::new(yaw_deg, 0.0).rolled(roll_deg))
            });
            let views: Vec<View> = frames.iter().map(|frame| frame.2).collect();
            assert!(widest_turn_deg(&views) * hz < 500.0 && views[1..].iter().all(|it| !it.cut));
            for (t, up) in [(2.4, -1.0), (5.0, 1.0)] {
                let view = views[(t * hz) as usize];
                near(angles(&view).yaw_deg, yaw_deg, 0.01);
                near(view.pose.up().y, up, 0.05);
            }
        }
    }
}

#[test]
fn a_step_on_to_a_wall_is_eased_unless_it_comes_with_a_warp() {
    for warps in [false, true] {
        let mut bench = fps();
        bench.cues().set_up(DVec3::Z);
        if warps {
            bench.cues().warp("player", DVec3::ZERO);
        }
        let views = bench.run(2.0);
        near(views[0].pose.forward(), if warps { DVec3::Y } else { DVec3::NEG_Z }, 0.03);
        near(views[119].pose.forward(), DVec3::Y, 1e-6);
        near(views[119].pose.position, v(0.0, 0.0, 1.62), 1e-6);
    }
}
