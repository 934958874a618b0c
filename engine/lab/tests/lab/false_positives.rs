//! No detector fires, at any frame rate, on motion that is fast or abrupt but correct.

use std::f64::consts::TAU;

use glam::{DQuat, DVec2, DVec3};
use sightline_camera::audit::{Kind, Limits};
use sightline_camera::trace::TraceLine;
use sightline_camera::{Lens, Look, Pose};

use crate::synthetic::*;

/// Rigidly, and with each of the usual lags.
#[track_caller]
fn is_followed_cleanly(path: impl Fn(f64) -> DVec3 + Copy) {
    always_finds(&[], |t, _| looking_at_subject(t, path(t) + BOOM, path(t)));
    for damping_s in [0.1, 0.3, 0.8] {
        always_finds(&[], lagging(damping_s, path));
    }
}

#[test]
fn a_weave_and_a_fast_car() {
    is_followed_cleanly(weave);
    always_finds(&[], |t: f64, _| {
        let turn = yaw(35.0 * t);
        looking_at_subject(t, turn * (DVec3::X * 100.0 + BOOM), turn * DVec3::X * 100.0)
    });
}

#[test]
fn a_target_that_starts_and_stops_dead_or_reverses() {
    is_followed_cleanly(|t| DVec3::X * 10.0 * t.clamp(1.01, 3.02));
    is_followed_cleanly(|t| DVec3::Z * 6.0 * ((t % 0.8) - 0.4).abs());
}

#[test]
fn a_target_that_jumps_and_lands_again_and_again() {
    is_followed_cleanly(|t| {
        let air_s = (t % 0.75).min(0.64);
        DVec3::new(0.0, 8.0 * air_s - 12.5 * air_s * air_s, -6.0 * t)
    });
}

#[test]
fn a_long_fall_a_dash_and_a_hit_stop() {
    is_followed_cleanly(|t| DVec3::NEG_Y * 4.9 * t.min(1.5).powi(2));
    is_followed_cleanly(|t| DVec3::X * (2.0 * t + 20.0 * (t.clamp(3.0, 3.15) - 3.0)));
    is_followed_cleanly(|t| DVec3::X * 8.0 * (t - (t.clamp(3.0, 3.08) - 3.0)));
}

#[test]
fn a_combo_with_hit_stop_on_every_blow() {
    let played_s = |t: f64| {
        let blows = (t / 0.19).floor();
        0.09 * blows + (t - 0.19 * blows).min(0.09)
    };
    always_finds(&[], |t, _| {
        let hero = DVec3::X * 4.0 * played_s(t);
        looking_at_subject(t, hero + BOOM, hero)
    });
}

#[test]
fn aiming_in_and_out_again_and_again() {
    finds(&[], |t: f64, _| {
        let weight = ease(t % 0.8, 0.0, 0.25) - ease(t % 0.8, 0.4, 0.25);
        let mut line = looking_at_subject(t, weave(t) + BOOM * (1.0 - 0.4 * weight), weave(t));
        line.lens.vfov_deg -= 15.0 * weight;
        line
    });
}

#[test]
fn a_damped_pan_to_another_target() {
    let pan = lagging(0.5, |t| DVec3::X * 20.0 * after(t, 3.005));
    always_finds(&[], |t, dt| {
        let position = pan(t, dt).pose.position;
        looking_at_subject(t, position, position - BOOM)
    });
}

#[test]
fn mouse_flicks_in_first_and_third_person() {
    for seconds in [0.1, 0.15, 0.3] {
        let turn =
            |t| yaw(180.0 * ease(t, 2.01, seconds) - 90.0 * ((t - 4.0) / seconds).clamp(0.0, 1.0));
        always_finds(&[], |t, _| looking_at_subject(t, weave(t) + turn(t) * BOOM, weave(t)));
        for pitch_deg in [0.0, -45.0, -80.0_f64] {
            let head = DQuat::from_rotation_x(pitch_deg.to_radians());
            finds(&[], |t, _| {
                TraceLine::new(t, Pose::new(weave(t), turn(t) * head), Lens::default())
            });
        }
    }
}

#[test]
fn a_mouse_that_moves_all_in_one_frame() {
    let turn = |t| yaw(90.0 * after(t, 3.0));
    finds(&[], |t, _| TraceLine::new(t, Pose::new(weave(t), turn(t)), Lens::default()));
    finds(&[], |t, dt| {
        let mut line = looking_at_subject(t, weave(t) + turn(t) * BOOM, weave(t));
        line.look =
            Some(Look::mouse(DVec2::X * 900.0 * (after(t, 3.0) - after(t - dt + 1e-9, 3.0))));
        line
    });
}

#[test]
fn uneven_mouse_input() {
    // A mouse polled at 125 Hz, through a turn of two seconds.
    let turned = |t: f64| (t.clamp(2.0, 4.0) * 125.0).floor() * 1.2;
    // And an orbit at an uneven speed.
    let swung = |t: f64| 150.0 * t.clamp(2.0, 4.0) + 0.2 * noise(t.clamp(2.0, 4.0));
    always_finds(&[], |t, _| looking_at_subject(t, weave(t) + yaw(swung(t)) * BOOM, weave(t)));
    finds(&[], |t, _| TraceLine::new(t, Pose::new(weave(t), yaw(turned(t))), Lens::default()));
}

#[test]
fn a_boom_that_pulls_in_a_little_at_once_holds_and_eases_out() {
    let share = |t| 1.0 - 0.06 * (after(t, 3.0) - ease(t, 3.6, 1.0));
    always_finds(&[], |t, _| looking_at_subject(t, weave(t) + BOOM * share(t), weave(t)));
    always_finds(&[], |t, _| {
        let mut line = looking_at_subject(t, BOOM, DVec3::ZERO);
        line.pose.position = (BOOM + DVec3::X * 0.75) * share(t);
        line
    });
}

#[test]
fn a_boom_that_pulls_in_twice_with_a_frame_between_is_no_pop() {
    for gap_s in [2.0 / 144.0, 2.0 / 60.0] {
        let share =
            |t| 1.0 - 0.3 * (after(t, 3.0) + after(t, 3.0 + gap_s)) + 0.6 * ease(t, 3.6, 1.0);
        let wall = boxes(&[([0.6, 0.0, 4.0], [0.4, 10.0, 3.0])]);
        let hero = |t: f64| DVec3::NEG_Z * (0.2 * t);
        finds_in(Some(&wall), &[Kind::BoomSnap], |t, _| {
            looking_at_subject(t, hero(t) + BOOM * share(t), hero(t))
        });
    }
}

#[test]
fn a_boom_that_stays_in_a_little_where_a_wall_holds_it() {
    let camera = |t, _| looking_at_subject(t, BOOM * (1.0 - 0.06 * after(t, 3.0)), DVec3::ZERO);
    let wall = boxes(&[([0.6, 0.0, 4.0], [0.4, 10.0, 1.0])]);
    finds_in(Some(&wall), &[], camera);
    finds_in(Some(&boxes(&[])), &[Kind::Pop], camera);
}

#[test]
fn blends_of_pose_and_lens() {
    always_finds(&[], |t: f64, _| {
        let weight = ((t - 2.0) / 0.5).clamp(0.0, 1.0) - ease(t, 5.0, 0.4);
        let mut line = looking_at_subject(
            t,
            weave(t) + BOOM.lerp(DVec3::new(9.0, 5.0, -2.0), weight),
            weave(t),
        );
        line.lens.vfov_deg = 60.0 * (1.0 - weight);
        line.lens.ortho_height = 8.0 * weight;
        line
    });
}

#[test]
fn a_sprint_kick_and_aiming_down_sights() {
    always_finds(
        &[],
        chase_with(|t, line| {
            line.lens.vfov_deg += 10.0 * (1.0 - 0.01_f64.powf((t - 1.0).max(0.0) / 0.15));
            line.lens.vfov_deg -= 35.0 * ((t - 4.01) / 0.13).clamp(0.0, 1.0);
        }),
    );
}

#[test]
fn head_bob_and_a_barrel_roll() {
    always_finds(&[], chase_with(|t, line| line.pose.position.y += 0.04 * (TAU * 3.5 * t).sin()));
    always_finds(
        &[],
        chase_with(|t, line| line.pose.position.y += 0.05 * (TAU * 1.6 * t).sin().abs()),
    );
    for seconds in [0.6, 1.2] {
        let rolled = |t| roll(360.0 * ease(t, 2.0, seconds));
        always_finds(&[], chase_with(|t, line| line.pose.rotation *= rolled(t)));
    }
}

#[test]
fn a_loop_through_vertical() {
    always_finds(&[], |t: f64, _| {
        let turn = DQuat::from_rotation_x(1.5 * t);
        TraceLine::new(t, Pose::new(turn * DVec3::NEG_Y * 20.0, turn), Lens::default())
    });
}

#[test]
fn shake_that_is_marked_and_only_that() {
    let shaken = |marked: bool| {
        chase_with(move |t, line| {
            line.unshaken = marked.then_some(line.pose);
            if t < 4.0 {
                line.pose.rotation *= yaw(3.0 * noise(t)) * roll(5.0 * noise(t + 9.0));
                line.pose.position.x += 0.05 * noise(t + 20.0);
            }
        })
    };
    finds(&[], shaken(true));
    assert!(
        audit(&sample(&clocks()[1].1, &shaken(false)), None, Limits::default()).count(Kind::Jitter)
            > 0
    );
}

#[test]
fn a_cut_that_is_flagged_and_only_that() {
    let cutting = |flagged: bool| {
        move |t: f64, dt: f64| {
            let mut line =
                looking_at_subject(t, weave(t) + yaw(100.0 * after(t, 3.0)) * BOOM, weave(t));
            line.lens.vfov_deg -= 20.0 * after(t, 3.0);
            line.cut = t == 0.0 || (flagged && t >= 3.0 && t - dt < 3.0 - 1e-9);
            line
        }
    };
    finds(&[], cutting(true));
    assert_eq!(audit(&sample(&clocks()[1].1, &cutting(true)), None, Limits::default()).cuts, 1);
    let unflagged = audit(&sample(&clocks()[1].1, &cutting(false)), None, Limits::default());
    assert_eq!((unflagged.count(Kind::Pop), unflagged.count(Kind::FovPop)), (1, 1));
}

#[test]
fn thin_poles_pass_in_front_of_a_subject_on_the_ground() {
    let mut world = vec![([0.0, -0.5, 0.0], [100.0, 1.0, 100.0])];
    world.extend((0..8).map(|pole| ([f64::from(pole) * 3.0, 2.0, 2.0], [0.25, 4.0, 0.25])));
    finds_in(Some(&boxes(&world)), &[], |t, _| {
        looking_at_subject(t, DVec3::X * 2.0 * t + BOOM, DVec3::X * 2.0 * t)
    });
}

#[test]
fn a_headset_shakes_and_tilts_with_the_head() {
    finds(
        &[],
        chase_with(|t, line| {
            line.tracked = true;
            line.pose.rotation *= yaw(0.2 * noise(t) + 30.0 * after(t, 3.0));
        }),
    );
}

#[test]
fn a_drag_may_move_the_view_abruptly() {
    let flick = |says_so: bool| {
        chase_with(move |t, line| {
            line.dragged = says_so && (2.9..3.1).contains(&t);
            line.pose.position += line.pose.rotation * DVec3::X * 0.8 * after(t, 3.0);
        })
    };
    finds(&[Kind::Pop], flick(false));
    finds(&[], flick(true));
}

#[test]
fn numbers_rounded_to_few_decimal_places() {
    always_finds(
        &[],
        chase_with(|t, line| {
            line.t = (t * 1e4).round() / 1e4;
            line.pose.position = (line.pose.position * 1e3).round() / 1e3;
            line.pose.rotation =
                DQuat::from_vec4((glam::DVec4::from(line.pose.rotation) * 1e4).round() / 1e4);
        }),
    );
}

#[test]
fn checks_with_no_data_are_listed_as_skipped() {
    let mut lines = sample(&clocks()[0].1, &|t, _| chase(t));
    let world = boxes(&[]);
    assert_eq!(audit(&lines, Some(&world), Limits::default()).skipped, [Kind::IgnoredInput]);
    lines[0].look = Some(Look::default());
    assert_eq!(audit(&lines, Some(&world), Limits::default()).skipped, []);
    assert_eq!(audit(&lines, None, Limits::default()).skipped, [Kind::Penetration, Kind::Occluded]);
    for line in &mut lines {
        line.subjects.clear();
    }
    let skipped = audit(&lines, Some(&world), Limits::default()).skipped;
    assert_eq!(
        skipped,
        [
            Kind::Pumping,
            Kind::Occluded,
            Kind::OffScreen,
            Kind::JumpCut,
            Kind::BoomSnap,
            Kind::InsideSubject,
            Kind::LeftBehind
        ]
    );
}

#[test]
fn times_that_are_rounded_to_the_millisecond() {
    always_finds(&[], |t, _| {
        let mut line = looking_at_subject(t, weave(t) + BOOM, weave(t));
        line.t = (t * 1e3).round() / 1e3;
        line
    });
}

#[test]
fn a_subject_may_be_lost_during_a_blend_but_not_for_ever() {
    for (lost_s, kinds) in [(2.0, [].as_slice()), (4.0, &[Kind::OffScreen])] {
        finds_in(None, kinds, |t, _| {
            let mut line = looking_at_subject(t, BOOM, DVec3::ZERO);
            line.blending = (1.0..1.0 + lost_s).contains(&t);
            line.subjects = vec![if line.blending { BOOM * 2.0 } else { DVec3::ZERO }];
            line
        });
    }
}

#[test]
fn a_group_jitters_only_if_its_centre_and_its_members_both_do() {
    let party = |sway: [f64; 2]| {
        move |t: f64, _| {
            let member = |index: usize| {
                DVec3::X * (4.0 * index as f64 + sway[index] * (TAU * 8.0 * t).sin())
            };
            let mut line = looking_at_subject(t, BOOM * 2.0, DVec3::ZERO);
            line.subjects = vec![member(0).midpoint(member(1)), member(0), member(1)];
            line
        }
    };
    always_finds(&[], party([0.05, -0.05]));
    always_finds(&[], party([0.0, 0.1]));
    finds(&[Kind::Jitter], party([0.05, 0.05]));
}
