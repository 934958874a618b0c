//! The first-person rig, where a test needs every frame, or two runs side by side. The lab's
//! scenarios for `fps` hold the rest.

use glam::{DQuat, DVec3};
use sightline_camera::cues::Impulse;
use sightline_camera::math::Angles;
use sightline_camera::{Pose, Rig, Target, View};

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
