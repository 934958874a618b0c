//! Faults that last or repeat, each beside the good camera work that looks most like it.

use std::f64::consts::TAU;

use glam::{DQuat, DVec2, DVec3};
use sightline_camera::audit::Kind::*;
use sightline_camera::audit::{Channel, Limits};
use sightline_camera::trace::TraceLine;
use sightline_camera::{Lens, Look, Pose};

use crate::synthetic::*;

fn during(t: f64, start: f64, seconds: f64) -> f64 {
    after(t, start) - after(t, start + seconds)
}

/// An orbit at this yaw, with no look input.
fn orbit(t: f64, yaw_deg: f64) -> TraceLine {
    let mut line = looking_at_subject(t, weave(t) + yaw(yaw_deg) * BOOM, weave(t));
    line.look = Some(Look::default());
    line
}

#[test]
fn a_black_screen_that_lasts_or_never_ends() {
    let black = |seconds| chase_with(move |t, line| line.fade = during(t, 2.0, seconds));
    finds(&[BlackScreen], black(2.5));
    finds(&[], black(1.5));
    finds(&[], chase_with(|_, line| line.fade = 0.7));
    // A glimpse of the image every second is no better.
    finds(&[BlackScreen], chase_with(|t, line| line.fade = f64::from(t % 1.0 > 0.04)));

    let lines = sample(&[0.0, 0.1, 0.2], &chase_with(|_, line| line.fade = 1.0));
    assert_eq!(audit(&lines, None, Limits::default()).count(BlackScreen), 1);
}

#[test]
fn a_horizon_left_tilted_or_inverted() {
    for deg in [14.0, -40.0, 180.0] {
        let tilted = chase_with(|t, line| line.pose.rotation *= roll(deg * ease(t, 2.0, 1.0)));
        always_finds(&[TiltedHorizon], &tilted);
        // The same tilt, intended.
        finds(&[], |t, dt| {
            let mut line = tilted(t, dt);
            line.up = Some(line.pose.rotation * DVec3::Y);
            line
        });
    }
    finds(&[TiltedHorizon], chase_with(|_, line| line.up = Some(DVec3::X)));
}

#[test]
fn a_tilt_with_a_slight_wobble_is_held_still_at_any_rate_and_phase() {
    for phase in [0.0, 1.5, 3.0, 4.7] {
        let tilt_deg = move |t: f64| 25.0 + 2.0 * (3.0 * t + phase).sin();
        finds(&[TiltedHorizon], chase_with(move |t, line| line.pose.rotation *= roll(tilt_deg(t))));
    }
}

#[test]
fn a_tilt_that_moves_counts_only_with_up() {
    let rocking = |by_deg: f64, up: Option<DVec3>| {
        chase_with(move |t, line| {
            line.pose.rotation *= roll(20.0 + by_deg * (1.0 + (3.0 * t).sin()));
            line.up = up;
        })
    };
    for by_deg in [10.0, 35.0] {
        finds(&[TiltedHorizon], rocking(by_deg, Some(DVec3::Y)));
        finds(&[], rocking(by_deg, None));
    }
}

#[test]
fn rolls_loops_leans_and_banked_turns_are_not_a_tilted_horizon() {
    let flying = |up: Option<DVec3>, rotation: fn(f64) -> DQuat| {
        move |t, _| {
            let mut line = TraceLine::new(t, Pose::new(weave(t), rotation(t)), Lens::default());
            line.up = up;
            line
        }
    };
    for up in [None, Some(DVec3::Y)] {
        finds(&[], flying(up, |t| roll(360.0 * ease(t, 1.0, 4.0))));
        finds(&[], flying(up, |t| DQuat::from_rotation_x(TAU * t / 8.0)));
        finds(&[], flying(up, |t| roll(20.0 * (ease(t, 2.0, 0.2) - ease(t, 3.0, 0.2)))));
    }
    finds(&[], flying(None, |t| yaw(30.0 * t) * roll(25.0)));
}

#[test]
fn a_turn_the_long_way_round() {
    for deg in [220.0, -270.0, 340.0] {
        finds(&[LongWayRound], |t, _| orbit(t, deg * ease(t, 2.0, 1.0)));
    }
    // An angle that wraps is recognised with no subject and no `look`.
    always_finds(&[LongWayRound], |t, _| orbit(t, 345.0 * ease(t, 2.0, 0.8)));
}

#[test]
fn half_turns_full_circles_slow_orbits_hairpins_and_flicks_are_not_the_long_way() {
    for (deg, seconds) in [(180.0, 0.6), (360.0, 1.5), (270.0, 5.0)] {
        finds(&[], |t, _| orbit(t, deg * ease(t, 2.0, seconds)));
    }
    finds(&[], |t: f64, _| {
        let angle = 130.0 * (t.clamp(2.0, 4.0) - 2.0);
        let straight_m = 18.0 * (t - t.clamp(2.0, 4.0));
        let car = yaw(angle) * DVec3::new(8.0, 0.0, -straight_m);
        let mut line = looking_at_subject(t, car + yaw(angle) * BOOM, car);
        line.look = Some(Look::default());
        line
    });
    let flick = |t| 270.0 * ease(t, 2.0, 0.4);
    always_finds(&[], |t, dt| {
        let mut line = orbit(t, flick(t));
        line.look = Some(Look::mouse(DVec2::X * 10.0 * (flick(t - dt) - flick(t))));
        line
    });
}

/// Cuts every `shot_s`, among this many cameras in turn.
fn cutting(shot_s: f64, cameras: u32) -> impl Camera {
    move |t: f64, dt: f64| {
        let shot = |t: f64| (t / shot_s + 1e-6) as u32;
        let mut line = orbit(t, 70.0 * f64::from(shot(t) % cameras));
        line.camera = (shot(t) % cameras).to_string();
        line.cut = shot(t) != shot(t - dt);
        line
    }
}

/// Changes camera every `shot_s`, with a linear blend of `blend_s`. `place` takes the weight.
fn blending(shot_s: f64, blend_s: f64, place: fn(f64, f64) -> TraceLine) -> impl Camera {
    move |t: f64, _| {
        let shot = (t / shot_s).floor();
        let is_second = shot % 2.0 == 0.0;
        let progress = ((t - shot * shot_s) / blend_s).min(1.0);
        let peak = (shot_s / blend_s).min(1.0);
        let mut line = place(t, if is_second { progress } else { peak - progress });
        line.camera = if is_second { "second" } else { "first" }.into();
        line.blending = progress < 1.0;
        line
    }
}

#[test]
fn flicker_by_cuts_or_by_blends() {
    finds(&[Flicker], cutting(0.11, 2));
    finds(&[Flicker], cutting(0.45, 3));
    finds(&[Flicker], blending(0.3, 1.0, |t, weight| orbit(t, 90.0 * weight)));
    finds(&[Flicker], blending(0.4, 0.2, |t, weight| orbit(t, 60.0 * weight)));
}

#[test]
fn a_dialogue_a_montage_and_quick_aiming_are_not_flicker() {
    finds(&[], cutting(1.0, 2));
    finds(&[], cutting(0.4, 100));
    let aim = |t, weight: f64| {
        let shoulder = BOOM.lerp(DVec3::new(0.4, 0.8, 2.2), weight);
        let mut line = orbit(t, 0.0);
        line.pose.position = weave(t) + shoulder;
        line.lens.vfov_deg = 60.0 - 20.0 * weight;
        line
    };
    finds(&[], blending(0.4, 0.2, aim));
    finds(&[], blending(0.25, 0.3, aim));
}

#[test]
fn look_input_that_is_ignored() {
    let given = |look: fn(f64) -> Look, yaw_deg: fn(f64) -> f64, look_locked: bool| {
        move |t, dt| {
            let mut line = orbit(t, yaw_deg(t));
            line.look = Some(look(during(t, 1.0, 6.0)));
            line.look.as_mut().unwrap().mouse *= dt;
            line.look_locked = look_locked;
            line
        }
    };
    let stick = |on| Look::stick(DVec2::X * on);
    let mouse = |on| Look::mouse(DVec2::X * 500.0 * on);
    for look in [stick, mouse] {
        finds(&[IgnoredInput], given(look, |_| 0.0, false));
        finds(&[IgnoredInput], given(look, |t| -120.0 * t.clamp(1.0, 4.0), false));
        finds(&[], given(look, |t| -20.0 * t.clamp(1.0, 7.0), false));
        // A yaw limit, and a fixed camera.
        finds(&[], given(look, |t| -60.0 * t.clamp(1.0, 2.0), false));
        finds(&[], given(look, |_| 0.0, true));
    }
    finds(&[], given(|on| Look::stick(DVec2::X * 0.1 * on), |_| 0.0, false));
}

fn shaken(offset: impl Fn(f64) -> (f64, f64)) -> impl Camera {
    chase_with(move |t, line| {
        let (yaw_deg, rise_m) = offset(t);
        line.unshaken = Some(line.pose);
        line.pose.rotation *= yaw(yaw_deg);
        line.pose.position.y += rise_m;
    })
}

#[test]
fn shake_that_never_ends() {
    finds(&[EndlessShake], shaken(|t| (noise(t), 0.0)));
    finds(&[EndlessShake], shaken(|t| (0.0, 0.03 * (TAU * 9.0 * t).sin())));
    finds(&[EndlessShake], shaken(|t| (4.0 * (TAU * 3.0 * t).sin(), 0.0)));
}

#[test]
fn explosions_head_bob_and_rumble_are_not_endless_shake() {
    finds(&[], shaken(|t| (3.0 * (1.0 - t % 2.0).max(0.0).powi(2) * noise(t), 0.0)));
    finds(&[], shaken(|t| (0.8 * t.sin(), 0.04 * (TAU * 3.5 * t).sin())));
    finds(&[], shaken(|t| (0.05 * noise(t), 0.0)));
}

#[test]
fn steps_of_a_32_bit_position_far_from_the_origin() {
    let creeping = |origin_m: f64, is_f32: bool| {
        move |t: f64, _| {
            let position = DVec3::new(origin_m + 0.05 * t, 1.7, 0.0);
            let position = if is_f32 { position.as_vec3().as_dvec3() } else { position };
            TraceLine::new(t, Pose::new(position, yaw(0.0)), Lens::default())
        }
    };
    // Floats are 1/64 m apart at 200 km, which is 3.65 px at 4 m through 60°.
    for (clock, times) in clocks() {
        let audit = audit(&sample(&times, &creeping(2e5, true)), None, Limits::default());
        let step = audit.findings.iter().find(|finding| finding.kind == PrecisionLoss);
        assert!(step.is_some_and(|step| (step.value - 3.65).abs() < 0.01), "{clock}: {audit:?}");
    }
    finds(&[], creeping(2e5, false));
    finds(&[], creeping(2e3, true));
}

#[test]
fn jitter_of_a_subject_along_the_line_of_sight() {
    let run = |t: f64| DVec3::NEG_Z * 5.0 * t;
    let ticking = |t: f64, _| {
        let mut line = looking_at_subject(t, run(t) + BOOM, run(t));
        line.subjects[0] = run((t * 50.0 + 1e-6).floor() / 50.0);
        line
    };
    finds(&[Jitter], ticking);
    let audit = audit(&sample(&clocks()[1].1, &ticking), None, Limits::default());
    assert_eq!(audit.findings[0].channel, Channel::Subject);
}

#[test]
fn jitter_that_comes_and_goes_is_one_finding_at_every_rate() {
    let beating = |t: f64| 0.006 * (2.5 * t).sin();
    // It is 2.6 px at first and at last, and 0.6 px for 4 s in between.
    let fading = |t: f64| 0.006 - 0.0046 * during(t, 2.0, 4.0);
    for amplitude_m in [beating, fading] {
        let camera =
            chase_with(|t, line| line.pose.position.y += amplitude_m(t) * (TAU * 9.0 * t).sin());
        for (clock, times) in clocks() {
            let audit = audit(&sample(&times, &camera), None, Limits::default());
            assert_eq!(audit.findings.len(), 1, "{clock}: {:#?}", audit.findings);
        }
    }
}

#[test]
fn a_jump_counts_for_what_it_covers_on_screen() {
    let through = |vfov_deg: f64, jump_deg: f64| {
        move |t, _| {
            let pose = Pose::new(DVec3::Y, yaw(jump_deg * after(t, 3.0)));
            let mut line = TraceLine::new(t, pose, Lens::perspective(vfov_deg));
            line.look = Some(Look::default());
            line
        }
    };
    // 5° × tan 5° ÷ tan 30° is 0.76°.
    finds(&[], through(60.0, 4.0));
    finds(&[Pop], through(10.0, 0.9));
    finds(&[], through(10.0, 0.6));

    let from_afar = |vfov_deg: f64| {
        move |t, _| {
            let mut line = looking_at_subject(t, DVec3::Z * 80.0, DVec3::ZERO);
            line.pose.position.x += 0.5 * after(t, 3.0);
            line.lens.vfov_deg = vfov_deg;
            line
        }
    };
    finds(&[], from_afar(60.0));
    finds(&[Pop], from_afar(10.0));
}

#[test]
fn a_subject_that_is_dropped_as_it_leaves_the_frame_is_off_screen() {
    // The frame's edge is 10.26 m to the side, which the runner reaches at 2.57 s.
    let dropping = |dropped_t: f64, others: usize| {
        move |t: f64, _| {
            let mut line = looking_at_subject(t, DVec3::Z * 10.0, DVec3::ZERO);
            line.subjects = vec![DVec3::ZERO; others];
            line.subjects.extend((t < dropped_t).then_some(DVec3::X * 4.0 * t));
            line
        }
    };
    for others in [0, 1] {
        finds(&[OffScreen], dropping(2.5, others));
        finds(&[OffScreen], dropping(2.65, others));
        // It dies in view.
        finds(&[], dropping(1.5, others));
    }
    // A lock lets go of an enemy that stands still near the edge.
    finds(&[], |t, _| {
        let mut line = looking_at_subject(t, DVec3::Z * 10.0, DVec3::ZERO);
        line.pose.rotation = yaw(15.0 * ease(t, 3.0, 0.3));
        line.subjects.extend((t < 3.0).then_some(DVec3::X * 9.0));
        line
    });
    // A group keeps its majority.
    finds(&[], dropping(2.5, 2));
}

#[test]
fn each_limit_can_be_raised_to_allow_its_fault() {
    let chase = |edit: fn(f64, &mut TraceLine)| Box::new(chase_with(edit)) as Box<dyn Camera>;
    let cases: [(&str, f64, Box<dyn Camera>); 9] = [
        ("black_screen_s", 4.0, chase(|t, line| line.fade = during(t, 2.0, 3.0))),
        ("tilt_deg", 25.0, chase(|_, line| line.pose.rotation *= roll(20.0))),
        ("ignored_input_s", 9.0, chase(|_, line| line.look = Some(Look::stick(DVec2::X)))),
        ("inside_subject_m", 0.1, chase(|t, line| line.pose.position = weave(t) + BOOM * 0.05)),
        ("left_behind_m", 50.0, chase(|t, line| line.pose.position.z += 4.0 * t)),
        (
            "boom_snap_m",
            1.0,
            chase(|t, line| line.pose.position -= BOOM * 0.2 * (after(t, 3.0) - ease(t, 4.0, 1.0))),
        ),
        ("long_way_deg", 300.0, Box::new(|t, _| orbit(t, 270.0 * ease(t, 2.0, 1.0)))),
        ("flicker_s", 0.3, Box::new(cutting(0.45, 2))),
        ("shake_s", 9.0, Box::new(shaken(|t| (noise(t), 0.0)))),
    ];
    for (name, value, camera) in cases {
        let lines = sample(&clocks()[1].1, &camera);
        let mut limits = Limits::default();
        assert_eq!(audit(&lines, None, limits).findings.len(), 1, "{name}");
        limits.set(name, value).unwrap();
        assert_eq!(audit(&lines, None, limits).findings, [], "{name}");
    }
}
