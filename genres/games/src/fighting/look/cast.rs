//! The fighters: which stance each is in, and when.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};
use sightline_assets::models;
use sightline_camera::math::Easing;
use sightline_sim::scene::{DrawList, Scene};
use sightline_sim::tick::MAX_PLAYERS;

use super::stances::*;
use crate::fighting::rules::{
    BEAT_FRAMES, BEATS, Bout, Deed, FLURRY_FRAMES, Fighter, Highlight, Move,
};
use crate::kit::figure::{Figure, MODEL_HEIGHT_M, Posture, Stance};
use crate::kit::model::Showing;
use crate::kit::panels::PLAYER_COLORS;

/// Each fighter's model, and the colouring that goes with the player's own colour.
const LIVERIES: [(&str, [(&str, u32); 3]); MAX_PLAYERS] = [
    (models::BRAWLER, [("cloth", 0xF4EBDC), ("skin", 0xE8B088), ("hair", 0x2A2230)]),
    (models::MASQUE, [("cloth", 0x2B3350), ("skin", 0xB57A52), ("hair", 0xF2EEE6)]),
    (models::BRAWLER, [("cloth", 0xF2B33C), ("skin", 0x8E5A3A), ("hair", 0xE8E4F0)]),
    (models::MASQUE, [("cloth", 0xD9D2E6), ("skin", 0xF0C4A0), ("hair", 0xE8562A)]),
];
/// The frames that one deed's stance takes to come out of the last one's.
const CHANGE_FRAMES: f64 = 5.0;
/// The ground covered in one shuffle of both feet.
const SHUFFLE_M: f64 = 1.1;
/// A breeze that keeps scarves off the back, as a velocity.
const BREEZE: Vec3 = Vec3::new(0.0, 0.0, -4.5);
/// How much is drawn of those who have no part in a close shot.
const BYSTANDER_OPACITY: f32 = 0.15;

pub(super) struct Cast(Vec<Figure>);

impl Cast {
    pub(super) fn new(scene: &mut Scene, fighters: usize) -> Self {
        let carve = |index: usize| {
            let (model, [cloth, skin, hair]) = LIVERIES[index];
            Figure::carve(scene, model, &[("sash", PLAYER_COLORS[index]), cloth, skin, hair])
        };
        Self((0..fighters).map(carve).collect())
    }

    pub(super) fn draw(&self, list: &mut DrawList, bout: &Bout) {
        let highlight = bout.highlight();
        for (index, (figure, fighter)) in self.0.iter().zip(&bout.fighters).enumerate() {
            let is_bystander = matches!(highlight,
                Some((Highlight::Super | Highlight::Flurry, pair)) if !pair.contains(&index));
            let showing = Showing {
                opacity: if is_bystander && fighter.health.is_alive() {
                    BYSTANDER_OPACITY
                } else {
                    1.0
                },
                flash: 0.3 * fighter.health.flash(bout.time_s),
                ..Showing::at(fighter.feet.with_y(0.0))
            };
            let mut stance = stance(fighter, bout.time_s + index as f64);
            if let Some((Highlight::Intro, _)) = highlight {
                let frames = 60.0 * bout.rounds.phase_s();
                let upright = Stance { lean: 0.0, nod: 0.0, ..BOW };
                stance = keys(frames, &[(15., upright), (40., BOW), (60., BOW), (95., stance)]);
            }
            // Those who start on the right lead with the other foot, and so face the audience too.
            let is_southpaw = index == 1 || index == 2;
            let stance = if is_southpaw { stance.mirrored() } else { stance };
            let yaw_deg =
                fighter.yaw_deg + spin_deg(fighter) * if is_southpaw { -1.0 } else { 1.0 };
            let posture = Posture::standing(MODEL_HEIGHT_M, yaw_deg, bout.time_s)
                .in_stance(stance, fighter.feet.y as f32)
                .in_wind(BREEZE + own_velocity(fighter), bout.time_s.fract() as f32 * TAU);
            figure.draw(list, &showing, &posture);
        }
    }
}

fn own_velocity(fighter: &Fighter) -> Vec3 {
    Quat::from_rotation_y(-fighter.yaw_deg.to_radians() as f32) * fighter.velocity.as_vec3()
}

/// The stance on frame `age`, among keys that each have their frame.
fn keys(age: f64, keys: &[(f64, Stance)]) -> Stance {
    let pair = keys.windows(2).find(|pair| age < pair[1].0).unwrap_or(&keys[keys.len() - 2..]);
    let part = ((age - pair[0].0) / (pair[1].0 - pair[0].0)).clamp(0.0, 1.0);
    pair[0].1.lerp(pair[1].1, Easing::EaseInOutSine.apply(part) as f32)
}

fn stance(fighter: &Fighter, time_s: f64) -> Stance {
    let now = during(fighter.deed, fighter.age, fighter, time_s);
    match fighter.deed {
        // A blow must show in the hit-stop, which is its first frame.
        Deed::Reeling(_) | Deed::Bracing(_) | Deed::Tumbling | Deed::Caught => now,
        _ => {
            let mut last = during(fighter.last.0, fighter.last.1, fighter, time_s);
            // A somersault is finished by the shorter way.
            last.tip -= TAU * (last.tip / TAU).round();
            keys(fighter.age, &[(0.0, last), (CHANGE_FRAMES, now)])
        }
    }
}

fn during(deed: Deed, age: f64, fighter: &Fighter, time_s: f64) -> Stance {
    match deed {
        Deed::Free => shuffling(READY, fighter, time_s),
        Deed::Sidestepping(_) => {
            let ducking =
                keys(age, &[(0.0, READY), (6.0, COIL), (Fighter::SIDESTEP_FRAMES, READY)]);
            shuffling(ducking, fighter, time_s)
        }
        Deed::Guarding => GUARD,
        Deed::Bracing(frames) => keys(age, &[(3.0, BRACE), (frames.into(), GUARD)]),
        Deed::Jumping => {
            let turns = -(own_velocity(fighter).z / 3.0).round().clamp(-1.0, 1.0);
            let turned = Stance { tip: -TAU * turns, ..TUCK };
            keys(age, &[(4.0, TUCK), (32.0, turned), (46.0, Stance { tip: turned.tip, ..READY })])
        }
        Deed::Striking(attack) => striking(attack, age),
        Deed::Reeling(frames) => {
            let hurt = if fighter.combo.0 % 2 == 1 { REEL } else { WINDED };
            keys(age, &[(f64::from(frames) * 0.35, hurt), (frames.into(), READY)])
        }
        Deed::Tumbling => {
            keys(age, &[(0.0, THROWN), (34.0, Stance { tip: 1.5, sink_m: 0.5, ..THROWN })])
        }
        Deed::Down => FLAT,
        Deed::Rising => keys(age, &[(0.0, FLAT), (10.0, CROUCH), (Fighter::RISE_FRAMES, READY)]),
        Deed::Charging => keys(age, &[(0.0, CHEER), (8.0, CHEER), (26.0, GATHER)]),
        Deed::Flurrying => flurrying(age),
        Deed::Caught => {
            let beat = (age / BEAT_FRAMES).floor().min(BEATS);
            let hurt = if beat % 2.0 == 0.0 { WINDED } else { REEL };
            keys(age - beat * BEAT_FRAMES, &[(2.0, hurt), (BEAT_FRAMES, hurt.lerp(READY, 0.45))])
        }
        Deed::Cheering => keys(age, &[(6.0, COIL), (24.0, CHEER)]),
        Deed::Slumping => keys(age, &[(0.0, WINDED), (20.0, KNEEL)]),
    }
}

/// Bouncing on the spot, with feet that never cross.
fn shuffling(mut stance: Stance, fighter: &Fighter, time_s: f64) -> Stance {
    let bounce = Vec3::Y * 0.018 * (8.0 * time_s).sin() as f32;
    stance.hips += bounce;
    stance.hands = stance.hands.map(|hand| hand + 1.6 * bounce);
    let step = (own_velocity(fighter).with_y(0.0) / 2.5).clamp_length_max(1.0);
    let (lift, ahead) = ((fighter.stride_m / SHUFFLE_M).fract() as f32 * TAU).sin_cos();
    for (foot, side) in stance.feet.iter_mut().zip([1.0, -1.0]) {
        *foot +=
            step * -0.19 * side * ahead + Vec3::Y * 0.11 * step.length() * (side * lift).max(0.0);
    }
    stance
}

fn striking(attack: Move, age: f64) -> Stance {
    let (before, blow) = match attack {
        Move::Jab => (COIL, JAB),
        Move::Cross => (COIL, CROSS),
        Move::Rush => (GATHER, CROSS),
        Move::Uppercut => (CROUCH, UPPERCUT),
        Move::SpinKick => (CHAMBER, KICK),
        Move::FlyingKick => (TUCK, FLYING_KICK),
    };
    let data = attack.data();
    let (held, over) = (data.spent() + 0.2 * data.recovery, data.spent() + data.recovery);
    keys(age, &[(data.startup - 3.0, before), (data.startup, blow), (held, blow), (over, READY)])
}

fn flurrying(age: f64) -> Stance {
    let blows = [CROSS, JAB, CROSS, KICK, JAB, CROSS, KICK.mirrored()];
    let beat = (age / BEAT_FRAMES).floor().min(BEATS);
    let (blow, since) = (blows[beat as usize], age - beat * BEAT_FRAMES);
    let (before, next, frames) = match blows.get(beat as usize + 1) {
        Some(next) => (COIL, *next, BEAT_FRAMES),
        None => (CROUCH, UPPERCUT, FLURRY_FRAMES - BEATS * BEAT_FRAMES),
    };
    keys(since, &[(3.0, blow), (0.65 * frames, before), (frames - 3.0, before), (frames, next)])
}

/// A spin kick goes all the way round before it lands.
fn spin_deg(fighter: &Fighter) -> f64 {
    let progress = (fighter.age / Move::SpinKick.data().startup).min(1.0);
    let is_spinning = fighter.deed == Deed::Striking(Move::SpinKick);
    if is_spinning { 360.0 * Easing::EaseInOutSine.apply(progress) } else { 0.0 }
}
