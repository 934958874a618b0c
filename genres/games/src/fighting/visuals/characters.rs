//! Animates and draws the fighters, by interpolating the key poses in `stances.rs`.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};
use sightline_assets::models;
use sightline_camera::math::Easing;
use sightline_sim::scene::{DrawList, Scene};
use sightline_sim::tick::MAX_PLAYERS;

use super::stances::*;
use crate::fighting::rules::{
    CharacterState, Fight, Fighter, Highlight, Move, SUPER_COMBO_FRAMES, SUPER_HIT_FRAMES,
    SUPER_HITS,
};
use crate::kit::figure::{Figure, MODEL_HEIGHT_M, Posture, Stance};
use crate::kit::model::DrawParams;
use crate::kit::panels::PLAYER_COLORS;

/// Each fighter's model and colours. The sash has the player's colour.
const PALETTES: [(&str, [(&str, u32); 3]); MAX_PLAYERS] = [
    (models::BRAWLER, [("cloth", 0xF4EBDC), ("skin", 0xE8B088), ("hair", 0x2A2230)]),
    (models::MASQUE, [("cloth", 0x2B3350), ("skin", 0xB57A52), ("hair", 0xF2EEE6)]),
    (models::BRAWLER, [("cloth", 0xF2B33C), ("skin", 0x8E5A3A), ("hair", 0xE8E4F0)]),
    (models::MASQUE, [("cloth", 0xD9D2E6), ("skin", 0xF0C4A0), ("hair", 0xE8562A)]),
];
/// The length of the crossfade between two states' poses.
const CROSSFADE_FRAMES: f64 = 5.0;
/// The distance covered by one step cycle.
const SHUFFLE_M: f64 = 1.1;
/// A constant wind velocity that keeps scarves from clipping into the back.
const BREEZE: Vec3 = Vec3::new(0.0, 0.0, -4.5);
/// The opacity of fighters who are not part of a close-up.
const BYSTANDER_OPACITY: f32 = 0.15;

pub(super) struct Characters {
    figures: Vec<Figure>,
}

impl Characters {
    pub(super) fn new(scene: &mut Scene, fighters: usize) -> Self {
        let build_figure = |index: usize| {
            let (model, [cloth, skin, hair]) = PALETTES[index];
            Figure::load(scene, model, &[("sash", PLAYER_COLORS[index]), cloth, skin, hair])
        };
        Self { figures: (0..fighters).map(build_figure).collect() }
    }

    pub(super) fn draw(&self, list: &mut DrawList, fight: &Fight) {
        let highlight = fight.highlight();
        for (index, (figure, fighter)) in self.figures.iter().zip(&fight.fighters).enumerate() {
            let is_bystander = matches!(highlight,
                Some((Highlight::Super | Highlight::Flurry, pair)) if !pair.contains(&index));
            let showing = DrawParams {
                opacity: if is_bystander && fighter.health.is_alive() {
                    BYSTANDER_OPACITY
                } else {
                    1.0
                },
                flash: 0.3 * fighter.health.flash(fight.time_s),
                ..DrawParams::at(fighter.feet.with_y(0.0))
            };
            let mut stance = stance(fighter, fight.time_s + index as f64);
            if let Some((Highlight::Intro, _)) = highlight {
                let frames = 60.0 * fight.rounds.phase_s();
                let upright = Stance { lean: 0.0, nod: 0.0, ..BOW };
                stance = sample_keyframes(
                    frames,
                    &[(15., upright), (40., BOW), (60., BOW), (95., stance)],
                );
            }
            // Fighters who start on the right are mirrored, so that they also face the camera.
            let is_southpaw = index == 1 || index == 2;
            let stance = if is_southpaw { stance.mirrored() } else { stance };
            let yaw_deg =
                fighter.yaw_deg + spin_deg(fighter) * if is_southpaw { -1.0 } else { 1.0 };
            let posture = Posture::standing(MODEL_HEIGHT_M, yaw_deg, fight.time_s)
                .in_stance(stance, fighter.feet.y as f32)
                .in_wind(BREEZE + local_velocity(fighter), fight.time_s.fract() as f32 * TAU);
            figure.draw(list, &showing, &posture);
        }
    }
}

fn local_velocity(fighter: &Fighter) -> Vec3 {
    Quat::from_rotation_y(-fighter.yaw_deg.to_radians() as f32) * fighter.velocity.as_vec3()
}

/// Interpolates `keys`, each a frame number and a pose, at `frame`.
fn sample_keyframes(frame: f64, keys: &[(f64, Stance)]) -> Stance {
    let pair = keys.windows(2).find(|pair| frame < pair[1].0).unwrap_or(&keys[keys.len() - 2..]);
    let weight = ((frame - pair[0].0) / (pair[1].0 - pair[0].0)).clamp(0.0, 1.0);
    pair[0].1.lerp(pair[1].1, Easing::EaseInOutSine.apply(weight) as f32)
}

fn stance(fighter: &Fighter, time_s: f64) -> Stance {
    let now = state_stance(fighter.state, fighter.state_frames, fighter, time_s);
    match fighter.state {
        // No crossfade: the hit reaction must be visible during hit-stop, which holds its first
        // frame.
        CharacterState::HitStun(_)
        | CharacterState::BlockStun(_)
        | CharacterState::Launched
        | CharacterState::CaughtInSuper => now,
        _ => {
            let mut last = state_stance(
                fighter.previous_state,
                fighter.previous_state_frames,
                fighter,
                time_s,
            );
            // Finish a somersault in the shorter direction.
            last.tip -= TAU * (last.tip / TAU).round();
            sample_keyframes(fighter.state_frames, &[(0.0, last), (CROSSFADE_FRAMES, now)])
        }
    }
}

fn state_stance(state: CharacterState, frame: f64, fighter: &Fighter, time_s: f64) -> Stance {
    match state {
        CharacterState::Free => with_footwork(READY, fighter, time_s),
        CharacterState::Sidestepping(_) => {
            let ducking = sample_keyframes(
                frame,
                &[(0.0, READY), (6.0, COIL), (Fighter::SIDESTEP_FRAMES, READY)],
            );
            with_footwork(ducking, fighter, time_s)
        }
        CharacterState::Blocking => GUARD,
        CharacterState::BlockStun(frames) => {
            sample_keyframes(frame, &[(3.0, BRACE), (frames.into(), GUARD)])
        }
        CharacterState::Jumping => {
            let turns = -(local_velocity(fighter).z / 3.0).round().clamp(-1.0, 1.0);
            let turned = Stance { tip: -TAU * turns, ..TUCK };
            sample_keyframes(
                frame,
                &[(4.0, TUCK), (32.0, turned), (46.0, Stance { tip: turned.tip, ..READY })],
            )
        }
        CharacterState::Attacking(attack) => attack_stance(attack, frame),
        CharacterState::HitStun(frames) => {
            let hurt = if fighter.combo_hits % 2 == 1 { REEL } else { WINDED };
            sample_keyframes(frame, &[(f64::from(frames) * 0.35, hurt), (frames.into(), READY)])
        }
        CharacterState::Launched => sample_keyframes(
            frame,
            &[(0.0, THROWN), (34.0, Stance { tip: 1.5, sink_m: 0.5, ..THROWN })],
        ),
        CharacterState::KnockedDown => FLAT,
        CharacterState::GettingUp => {
            sample_keyframes(frame, &[(0.0, FLAT), (10.0, CROUCH), (Fighter::RISE_FRAMES, READY)])
        }
        CharacterState::SuperStartup => {
            sample_keyframes(frame, &[(0.0, CHEER), (8.0, CHEER), (26.0, GATHER)])
        }
        CharacterState::SuperCombo => super_combo_stance(frame),
        CharacterState::CaughtInSuper => {
            let hit = (frame / SUPER_HIT_FRAMES).floor().min(SUPER_HITS);
            let hurt = if hit % 2.0 == 0.0 { WINDED } else { REEL };
            sample_keyframes(
                frame - hit * SUPER_HIT_FRAMES,
                &[(2.0, hurt), (SUPER_HIT_FRAMES, hurt.lerp(READY, 0.45))],
            )
        }
        CharacterState::Cheering => sample_keyframes(frame, &[(6.0, COIL), (24.0, CHEER)]),
        CharacterState::Defeated => sample_keyframes(frame, &[(0.0, WINDED), (20.0, KNEEL)]),
    }
}

/// Adds an idle bounce and a shuffling step, in which the feet never cross.
fn with_footwork(mut stance: Stance, fighter: &Fighter, time_s: f64) -> Stance {
    let bounce = Vec3::Y * 0.018 * (8.0 * time_s).sin() as f32;
    stance.hips += bounce;
    stance.hands = stance.hands.map(|hand| hand + 1.6 * bounce);
    let step = (local_velocity(fighter).with_y(0.0) / 2.5).clamp_length_max(1.0);
    let (lift, ahead) = ((fighter.stride_m / SHUFFLE_M).fract() as f32 * TAU).sin_cos();
    for (foot, side) in stance.feet.iter_mut().zip([1.0, -1.0]) {
        *foot +=
            step * -0.19 * side * ahead + Vec3::Y * 0.11 * step.length() * (side * lift).max(0.0);
    }
    stance
}

fn attack_stance(attack: Move, frame: f64) -> Stance {
    let (before, strike) = match attack {
        Move::Jab => (COIL, JAB),
        Move::Cross => (COIL, CROSS),
        Move::Rush => (GATHER, CROSS),
        Move::Uppercut => (CROUCH, UPPERCUT),
        Move::SpinKick => (CHAMBER, KICK),
        Move::FlyingKick => (TUCK, FLYING_KICK),
    };
    let data = attack.data();
    let held = data.active_end() + 0.2 * data.recovery;
    let over = data.active_end() + data.recovery;
    sample_keyframes(
        frame,
        &[(data.startup - 3.0, before), (data.startup, strike), (held, strike), (over, READY)],
    )
}

fn super_combo_stance(frame: f64) -> Stance {
    let strikes = [CROSS, JAB, CROSS, KICK, JAB, CROSS, KICK.mirrored()];
    let hit = (frame / SUPER_HIT_FRAMES).floor().min(SUPER_HITS);
    let strike = strikes[hit as usize];
    let since = frame - hit * SUPER_HIT_FRAMES;
    let (before, next, frames) = match strikes.get(hit as usize + 1) {
        Some(next) => (COIL, *next, SUPER_HIT_FRAMES),
        None => (CROUCH, UPPERCUT, SUPER_COMBO_FRAMES - SUPER_HITS * SUPER_HIT_FRAMES),
    };
    sample_keyframes(
        since,
        &[(3.0, strike), (0.65 * frames, before), (frames - 3.0, before), (frames, next)],
    )
}

/// A spin kick turns a full circle during its startup frames.
fn spin_deg(fighter: &Fighter) -> f64 {
    let progress = (fighter.state_frames / Move::SpinKick.data().startup).min(1.0);
    let is_spinning = fighter.state == CharacterState::Attacking(Move::SpinKick);
    if is_spinning { 360.0 * Easing::EaseInOutSine.apply(progress) } else { 0.0 }
}
