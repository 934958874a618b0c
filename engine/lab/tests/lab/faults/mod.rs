//! Each detector fires, alone and at every frame rate, on a camera built with its fault.

mod boom;
mod causes;
mod meshes;
mod screen;

use std::f64::consts::TAU;

use glam::DVec3;
use sightline_camera::audit::Kind::{self, *};
use sightline_camera::audit::Limits;
use sightline_camera::trace::{Exemption, TraceLine};
use sightline_camera::{Lens, Look, Pose};

use crate::synthetic::*;

const SUBJECT: DVec3 = DVec3::Y;

#[test]
fn jitter_from_noise_in_position_or_aim() {
    always_finds(&[Jitter], chase_with(|t, line| line.pose.position.y += 0.01 * noise(t)));
    always_finds(&[Jitter], chase_with(|t, line| line.pose.rotation *= yaw(0.1 * noise(t))));
    always_finds(&[Jitter], chase_with(|t, line| line.pose.rotation *= roll(0.3 * noise(t))));
    always_finds(&[Jitter], chase_with(|t, line| line.lens.vfov_deg += 0.3 * noise(t)));
}

#[test]
fn jitter_from_violent_shake_that_is_not_marked() {
    let camera = chase_with(|t, line| {
        line.pose.rotation *= yaw(8.0 * (TAU * 11.0 * t).sin());
        line.subjects.clear();
    });
    finds(&[Jitter], camera);
}

#[test]
fn jitter_during_a_fast_orbit_or_an_even_mouse() {
    let orbit = |t: f64, _| {
        looking_at_subject(t, yaw(120.0 * t) * BOOM + DVec3::Y * 0.02 * noise(t), DVec3::ZERO)
    };
    always_finds(&[Jitter], orbit);
    finds(&[Jitter], |t, dt| {
        let mut line = orbit(t, dt);
        line.look = Some(Look::mouse(glam::DVec2::X));
        line
    });
}

#[test]
fn jitter_in_a_burst_of_one_second() {
    let during = |t| after(t, 3.0) - after(t, 4.0);
    always_finds(
        &[Jitter],
        chase_with(|t, line| line.pose.position.x += 0.02 * noise(t) * during(t)),
    );
}

#[test]
fn jitter_is_measured_in_pixels_at_any_rate() {
    // 20 mm peak to peak, 4.272 m away, through 60° on 1080 rows.
    let expected_px = 0.02 / (BOOM.length() * 30_f64.to_radians().tan()) * 540.0;
    let camera = chase_with(|t, line| line.pose.position.y += 0.01 * (TAU * 8.0 * t).sin());
    always_finds(&[Jitter], &camera);
    for (clock, times) in &clocks()[1..5] {
        let findings = audit(&sample(times, &camera), None, Limits::default()).findings;
        assert_eq!(findings.len(), 1, "one episode at {clock}");
        assert!((findings[0].value / expected_px - 1.0).abs() < 0.15, "{clock}: {findings:?}");
    }
}

#[test]
fn jitter_near_its_limit_gets_the_same_verdict_at_every_rate() {
    let limit_m = 0.75 / 540.0 * BOOM.length() * 30_f64.to_radians().tan();
    for hz in [5.5, 7.0, 8.3, 9.6, 11.0] {
        for (share, findings) in [(0.9, 0), (1.1, 1)] {
            let camera = chase_with(|t, line| {
                line.pose.position.y += share * limit_m / 2.0 * (TAU * hz * t).sin();
            });
            for (clock, times) in &clocks()[..5] {
                let found = audit(&sample(times, &camera), None, Limits::default()).findings;
                assert_eq!(found.len(), findings, "{share} at {hz} Hz, on {clock}: {found:?}");
            }
        }
    }
}

#[test]
fn jitter_from_following_ticks_without_interpolation() {
    let ticked = |t: f64| weave((t * 50.0 + 1e-6).floor() / 50.0);
    always_finds(&[Jitter], |t, _| looking_at_subject(t, ticked(t) + BOOM, ticked(t)));
}

#[test]
fn jitter_of_a_ticking_subject_with_a_smooth_camera() {
    finds(&[Jitter], |t: f64, _| {
        let mut line = looking_at_subject(t, DVec3::X * 5.0 * t + BOOM, DVec3::X * 5.0 * t);
        line.subjects[0].x = 5.0 * (t * 50.0 + 1e-6).floor() / 50.0;
        line
    });
}

#[test]
fn a_held_stick_does_not_exempt_jitter() {
    finds(
        &[Jitter, IgnoredInput],
        chase_with(|t, line| {
            line.look = Some(Look::stick(glam::DVec2::X));
            line.pose.position.y += 0.01 * noise(t);
        }),
    );
}

#[test]
fn pop_in_any_direction() {
    for step in [DVec3::X * 0.3, DVec3::Y * 0.15, DVec3::Z * 0.4, -BOOM * 0.3, DVec3::X * 2.0] {
        always_finds(&[Pop], chase_with(|t, line| line.pose.position += step * after(t, 3.0)));
    }
}

#[test]
fn pop_says_when_and_how_far() {
    let camera = chase_with(|t, line| line.pose.position.y += 0.5 * after(t, 3.0));
    for (clock, times) in clocks() {
        let findings = audit(&sample(&times, &camera), None, Limits::default()).findings;
        assert_eq!(findings.len(), 1, "{clock}");
        assert_eq!(findings[0].t, *times.iter().find(|t| **t >= 3.0).unwrap());
        assert!(
            (findings[0].value - 0.5).abs() < 0.01 && findings[0].limit == 0.1,
            "{clock}: {findings:?}"
        );
    }
}

#[test]
fn pop_for_one_frame_or_spread_over_a_few_short_ones() {
    always_finds(&[Pop], |t, dt| {
        let mut line = chase(t);
        line.pose.position.x += 0.5 * (after(t, 3.0) - after(t - dt, 3.0));
        line
    });
    let spread = chase_with(|t, line| line.pose.position.y += ease(t, 3.001, 0.015));
    for (clock, times) in &clocks()[..5] {
        assert_eq!(
            audit(&sample(times, &spread), None, Limits::default()).count(Pop),
            1,
            "{clock}"
        );
    }
}

#[test]
fn pop_that_is_then_damped_away() {
    let left = |t: f64| after(t, 3.0) * (-9.0 * (t - 3.0)).exp();
    always_finds(&[Pop], chase_with(|t, line| line.pose.position.x += left(t)));
}

#[test]
fn pop_in_the_first_or_last_frame() {
    let mut lines = sample(&clocks()[1].1, &|t, _| chase(t));
    lines[0].pose.position.x += 1.0;
    lines.last_mut().unwrap().pose.position.x += 1.0;
    assert_eq!(audit(&lines, None, Limits::default()).count(Pop), 2);
}

#[test]
fn pop_of_aim_with_no_input() {
    finds(&[Pop], chase_with(|t, line| line.pose.rotation *= yaw(15.0 * after(t, 3.0))));
}

#[test]
fn pop_of_roll_that_is_too_small_for_a_flip() {
    let rolled = |deg: f64| {
        chase_with(move |t, line| {
            line.pose.rotation *= roll(deg * (after(t, 3.0) - ease(t, 3.5, 1.0)))
        })
    };
    finds(&[Pop], rolled(12.0));
    finds(&[], rolled(4.0));
}

#[test]
fn look_input_does_not_exempt_a_pop_that_it_cannot_explain() {
    finds(
        &[Pop],
        chase_with(|t, line| {
            line.look = Some(Look::mouse(glam::DVec2::X));
            line.look_locked = true;
            line.pose.position.x += after(t, 3.0);
        }),
    );
}

#[test]
fn fov_pop_in_either_kind_of_lens() {
    always_finds(&[FovPop], chase_with(|t, line| line.lens.vfov_deg += 3.0 * after(t, 3.0)));
    always_finds(
        &[FovPop],
        chase_with(|t, line| line.lens = Lens::orthographic(10.0 + after(t, 3.0))),
    );
    always_finds(
        &[FovPop],
        chase_with(|t, line| {
            line.lens = if t < 3.0 { Lens::perspective(60.0) } else { Lens::orthographic(10.0) };
        }),
    );
}

#[test]
fn pumping_smoothly_or_in_jerks() {
    let boom =
        |share: fn(f64) -> f64| chase_with(move |t, line| line.pose.position -= BOOM * share(t));
    finds(&[Pumping], boom(|t| 0.1 * (TAU * 1.5 * t).sin()));
    finds(&[Pumping], boom(|t| 0.2 * (TAU * t).sin()));
    finds(&[Pumping, BoomSnap], boom(|t| 0.4 * (1.0 - (2.0 * t).fract())));
}

#[test]
fn roll_flip_at_once_or_quickly() {
    for (deg, seconds) in [(180.0, 1e-6), (180.0, 0.15), (45.0, 1e-6)] {
        let rolled = |t| ease(t, 3.001, seconds) - ease(t, 3.5, 1.5);
        always_finds(
            &[RollFlip],
            chase_with(|t, line| line.pose.rotation *= roll(deg * rolled(t))),
        );
    }
}

#[test]
fn roll_flip_as_the_subject_passes_underneath() {
    always_finds(&[RollFlip], |t: f64, _| {
        looking_at_subject(t, DVec3::Y * 6.0, DVec3::new(1e-3, 0.0, 3.0 * (t - 4.01)))
    });
}

#[test]
fn penetration_by_one_corner_of_the_near_plane() {
    // The near plane is 0.103 m to either side of the eye, and the wall's face is at x = 1.
    let wall = boxes(&[([2.0, 0.0, 0.0], [2.0, 20.0, 20.0])]);
    let up_to = |x: f64| {
        move |t, _| {
            let position = DVec3::X * x * ease(t, 1.0, 2.0);
            TraceLine::new(t, Pose::new(position, yaw(0.0)), Lens::default())
        }
    };
    finds_in(Some(&wall), &[], up_to(0.89));
    finds_in(Some(&wall), &[Penetration], up_to(0.91));
    finds_in(Some(&wall), &[Penetration], |t, _| {
        TraceLine::new(t, Pose::new(DVec3::X * 2.0, yaw(0.0)), Lens::default())
    });
}

#[test]
fn penetration_between_frames_and_by_shake() {
    let sheet = boxes(&[([0.0, 0.0, -30.3], [20.0, 20.0, 0.01])]);
    finds_in(Some(&sheet), &[Penetration], |t, _| {
        TraceLine::new(t, Pose::new(DVec3::NEG_Z * 20.0 * t, yaw(0.0)), Lens::default())
    });
    finds_in(Some(&sheet), &[Penetration, EndlessShake], |t, _| {
        let steady = Pose::new(DVec3::NEG_Z * 30.1, yaw(0.0));
        let mut line = TraceLine::new(t, steady, Lens::default());
        line.unshaken = Some(steady);
        line.pose.position.z += 0.15 * noise(t);
        line
    });
}

#[test]
fn occluded_behind_a_wall() {
    let wall = boxes(&[([0.0, 1.0, 2.0], [2.0, 6.0, 0.2])]);
    let stroll = |t: f64| SUBJECT + DVec3::X * 2.0 * (t - 4.0);
    finds_in(Some(&wall), &[Occluded], |t, _| looking_at_subject(t, stroll(t) + BOOM, stroll(t)));
}

#[test]
fn off_screen_to_the_side_or_behind() {
    // Half of the horizontal field of view is 45.7°.
    let turned = |deg: f64| {
        chase_with(move |t, line| {
            line.pose.rotation *= yaw(deg * ease(t, 2.0, 2.0));
            line.up = Some(line.pose.rotation * DVec3::Y);
        })
    };
    finds(&[], turned(45.0));
    finds(&[OffScreen], turned(47.0));
    finds(&[OffScreen], turned(180.0));
}

fn cut_to(boom: DVec3) -> impl Camera {
    move |t, dt| {
        let mut line =
            looking_at_subject(t, weave(t) + if t < 3.0 { BOOM } else { boom }, weave(t));
        line.cut = t >= 3.0 && t - dt < 3.0 - 1e-9;
        line
    }
}

#[test]
fn jump_cut_unless_the_angle_or_the_size_changes() {
    finds(&[JumpCut], cut_to(yaw(12.0) * BOOM));
    finds(&[], cut_to(yaw(40.0) * BOOM));
    finds(&[], cut_to(BOOM * 0.4));
    finds(&[], cut_to(BOOM));
}

#[test]
fn non_finite_in_any_field_and_nothing_else_after_it() {
    let edits: [fn(&mut TraceLine); 5] = [
        |line| line.pose.position.x = f64::NAN,
        |line| line.pose.rotation *= 0.0,
        |line| line.lens.vfov_deg = f64::INFINITY,
        |line| line.subjects[0].y = f64::NAN,
        |line| line.t = f64::NAN,
    ];
    for edit in edits {
        finds(
            &[NonFinite],
            chase_with(|t, line| {
                if (3.0..3.11).contains(&t) {
                    edit(line);
                }
            }),
        );
    }
}

#[test]
fn an_exemption_covers_its_own_kind_and_is_timed() {
    let exempt = |kind: Kind| {
        chase_with(move |t, line| {
            line.pose.position.x += after(t, 3.0);
            if t > 2.5 && t <= 3.5 {
                line.exempt.push(Exemption::new(kind.name(), "a stunt"));
            }
        })
    };
    finds(&[], exempt(Pop));
    finds(&[Pop], exempt(Occluded));
    let audit = audit(&sample(&clocks()[1].1, &exempt(Pop)), None, Limits::default());
    assert!((audit.exempt_s - 1.0).abs() < 1e-9);
}

#[test]
fn limits_can_be_set() {
    let lines =
        sample(&clocks()[1].1, &chase_with(|t, line| line.pose.position.y += 0.3 * after(t, 3.0)));
    let mut limits = Limits::default();
    assert_eq!(audit(&lines, None, limits).count(Pop), 1);
    limits.set("pop_m", 0.35).unwrap();
    assert_eq!(audit(&lines, None, limits).count(Pop), 0);
    assert!(limits.set("pop", 1.0).unwrap_err().to_string().contains("pop_m"));
    assert!(limits.set("pop_m", f64::NAN).is_err());
}

#[test]
fn interleaved_views_are_audited_separately() {
    let lines = clocks()[1]
        .1
        .iter()
        .flat_map(|&t| {
            [0, 1].map(|view| {
                let mut line = chase(t);
                line.view = view;
                line.pose.position.x += f64::from(view) * (1.0 + after(t, 3.0));
                line
            })
        })
        .collect::<Vec<_>>();
    let findings = audit(&lines, None, Limits::default()).findings;
    assert_eq!(
        findings.iter().map(|finding| (finding.kind, finding.view)).collect::<Vec<_>>(),
        [(Pop, 1)]
    );
}
