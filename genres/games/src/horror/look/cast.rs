//! The guests with their torches, and the bride.

use fastrand::Rng;
use glam::{DVec2, DVec3, FloatExt, Vec3, vec3};
use sightline_assets::models;
use sightline_engine::frame::avatar_fade;
use sightline_sim::scene::{Color, DrawList, Light, Particle, Scene};
use sightline_sim::tick::MAX_PLAYERS;

use super::gloom::flicker;
use crate::horror::rules::{Guest, Happening, Mood, Plight, Round, Stalker};
use crate::kit::effects::{self, Burst};
use crate::kit::figure::{Figure, Gesture, Posture};
use crate::kit::model::Showing;
use crate::kit::panels::PLAYER_COLORS;

/// Each guest's coat, hair and skin. The scarf is the player's own colour.
const DRESS: [[u32; 3]; MAX_PLAYERS] = [
    [0xE0B030, 0x5A3420, 0xF0C4A4],
    [0xD8D4C8, 0x1E1A20, 0x9C6644],
    [0xC8683A, 0xD8B060, 0xF5CDB0],
    [0x7CA870, 0xA8481E, 0xD9A072],
];
/// A torch's colour, intensity and half angle: as a rule, and turned up.
const BEAM: [(Color, f32, f32); 2] =
    [(Color::hex(0xFFE6B8), 19.0, 30.0), (Color::hex(0xE8F2FF), 28.0, 22.0)];
const BEAM_RANGE_M: f32 = 17.0;
/// Below this charge a torch begins to dim.
const LOW_CHARGE: f64 = 0.25;
/// What the beam throws back on its bearer, lit and unlit, so that a shot always shows them.
const BOUNCE: [f32; 2] = [0.5, 0.14];
/// Her head holds each angle for this long, and then snaps to the next.
const TWITCH_S: f64 = 0.31;
/// How much of her own colour she gives off, so that she shows in the dark as a pale shape.
const PALLOR: f32 = 0.05;

const ASHES: Burst = Burst {
    count: 46,
    life_s: 1.4,
    reach_m: DVec2::new(1.6, 1.5),
    radius_m: 0.035,
    color: Color::rgb(3.0, 0.9, 0.3),
    dust: false,
};
const SMOKE: Burst = Burst {
    count: 14,
    life_s: 1.6,
    reach_m: DVec2::new(0.7, 1.2),
    radius_m: 0.45,
    color: Color::BLACK.with_alpha(0.8),
    dust: true,
};

pub(super) struct Cast {
    guests: Vec<Figure>,
    bride: Figure,
}

impl Cast {
    pub(super) fn new(scene: &mut Scene, players: usize) -> Self {
        let dress = |player: usize| {
            let ([coat, hair, skin], scarf) = (DRESS[player], PLAYER_COLORS[player]);
            let colors = [("coat", coat), ("hair", hair), ("skin", skin), ("scarf", scarf)];
            Figure::carve(scene, models::GUEST, &colors)
        };
        let guests = (0..players).map(dress).collect();
        Self { guests, bride: Figure::carve(scene, models::BRIDE, &[]) }
    }

    pub(super) fn draw(&self, list: &mut DrawList, round: &Round) {
        for (player, (figure, guest)) in self.guests.iter().zip(&round.guests).enumerate() {
            let (posture, power) = (pose_guest(guest, round), torch_power(round, player));
            let (fade, feet) = (Some(avatar_fade(player)), guest.walker.feet());
            figure.draw(list, &Showing { fade, embers: power, ..Showing::at(feet) }, &posture);
            shine(list, guest, &posture, power);
        }
        self.draw_bride(list, round);
        for entry in round.journal.since(0) {
            let (heart, age_s) = (entry.at + DVec3::Y * 1.1, round.time_s - entry.time_s);
            if entry.what == Happening::Banished {
                ASHES.draw(list, heart, age_s, entry.serial);
            }
            if matches!(entry.what, Happening::Banished | Happening::Appeared) {
                SMOKE.draw(list, heart - DVec3::Y * 0.6, age_s, entry.serial);
            }
        }
    }

    fn draw_bride(&self, list: &mut DrawList, round: &Round) {
        let (her, time_s) = (&round.stalker, round.time_s);
        let (age_s, feet) = (time_s - her.mood_at_s, her.walker.feet());
        let opacity = match her.mood {
            Mood::Absent => return,
            Mood::Appearing => age_s / Stalker::APPEARING_S,
            Mood::Vanishing => 1.0 - age_s / Stalker::VANISHING_S,
            _ => 1.0,
        };
        let (grasp, recoil) = match her.mood {
            Mood::Looming => (age_s - Stalker::LOOMING_S / 2.0, 0.0),
            Mood::Hunting => (1.0, her.burn),
            Mood::Seizing => (1.0, 0.0),
            Mood::Vanishing => (1.0, 1.0),
            _ => (0.0, her.burn),
        };
        let is_frantic = her.is_burning || her.mood == Mood::Seizing;
        let (pace, reach) = if is_frantic { (3.0, 0.3) } else { (1.0, 1.0) };
        let mut twitch = Rng::with_seed((pace * time_s / TWITCH_S) as u64);
        let mut jerk = || (twitch.f32() * 2.0 - 1.0).powi(3) * reach;
        let posture = Posture::walking(&her.walker, Stalker::BODY.height_m, time_s)
            .with(Gesture::STOOP, 1.0)
            .with(Gesture::GRASP, grasp)
            .with(Gesture::REEL, recoil)
            .glancing(vec3(0.2 * jerk(), 0.5 * jerk(), 0.38 + 0.5 * jerk()));
        let showing = Showing {
            opacity: opacity.clamp(0.0, 1.0) as f32,
            flash: PALLOR,
            embers: 1.0 + 2.0 * grasp.clamp(0.0, 1.0) as f32,
            ..Showing::at(feet)
        };
        self.bride.draw(list, &showing, &posture);
        if her.is_burning && her.is_abroad() {
            let (middle, size) = (feet + DVec3::Y * 1.4, DVec3::new(0.7, 1.4, 0.7));
            effects::motes(list, middle, size, 24, ASHES.color, 4.0 * time_s);
        }
    }
}

fn pose_guest(guest: &Guest, round: &Round) -> Posture {
    let age_s = round.time_s - guest.plight_at_s;
    let grip = if guest.is_running { 0.7 } else { 0.9 };
    let posture = Posture::walking(&guest.walker, Guest::BODY.height_m, round.time_s)
        .with(Gesture::lamp(guest.thrust as f32), grip);
    match guest.plight {
        Plight::Seized => posture.with(Gesture::REEL, 6.0 * age_s),
        Plight::Down => posture.with(Gesture::REEL, 1.0).toppled(age_s / 0.6),
        _ => posture,
    }
}

/// From 0 to 1. A torch dims as it runs down, and stutters when she is near.
fn torch_power(round: &Round, player: usize) -> f32 {
    let guest = &round.guests[player];
    let strength = 0.25.lerp(1.0, (guest.charge / LOW_CHARGE).min(1.0));
    let unease = 0.55 * round.dread[player] * (1.0 - guest.thrust);
    (f64::from(guest.is_lit) * strength * (1.0 - unease * flicker(round.time_s, player as f64)))
        as f32
}

/// The beam, the haze in it and the light that it throws back. An unlit torch keeps its lights, at
/// no strength, since a change in their number would change the renderer's pipelines.
fn shine(list: &mut DrawList, guest: &Guest, posture: &Posture, power: f32) {
    let (feet, ahead, torch) = (guest.walker.feet(), guest.walker.forward(), posture.right_load());
    let ([plain, flare], thrust) = (BEAM, guest.thrust as f32);
    let color = plain.0.lerp(flare.0, thrust);
    let (intensity, half_deg) = (plain.1.lerp(flare.1, thrust), plain.2.lerp(flare.2, thrust));
    let axis = torch.transform_vector3(Vec3::Y).normalize();
    let lens = feet + torch.transform_point3(Vec3::Y * 0.2).as_dvec3();
    if guest.plight == Plight::Seized {
        // The torch has dropped between them, and lights her from below.
        let below = feet + ahead * 0.35 + DVec3::Y * 1.25;
        list.lights.push(Light::point(below, color, 0.5, 4.0).spot(Vec3::Y, 50.0, 70.0).shadowed());
    } else {
        // It shines from a little behind the lens, which may be in a wall that the guest is facing.
        let lamp =
            Light::point(lens - axis.as_dvec3() * 0.18, color, intensity * power, BEAM_RANGE_M);
        list.lights.push(lamp.spot(axis, 0.45 * half_deg, half_deg).shadowed());
        list.particles.push(Particle::spark(
            lens,
            0.16 + 0.2 * thrust,
            color.with_alpha(0.5 * power),
        ));
        for step in 1..7 {
            let along_m = 0.09 * (step * (step + 1)) as f32;
            let radius_m = 0.06 + 0.6 * along_m * half_deg.to_radians();
            let haze =
                color.with_alpha(power * (0.05 + 0.08 * thrust) / (step * step) as f32 * 1.5);
            let at = lens + (axis * along_m).as_dvec3();
            list.particles
                .push(Particle::spark(at, radius_m, haze).stretched(axis * 0.3 * along_m));
        }
    }
    let bounce = BOUNCE[1].lerp(BOUNCE[0], power) * f32::from(guest.plight != Plight::Seized);
    list.lights.push(Light::point(feet + ahead * 0.7 + DVec3::Y * 2.2, color, bounce, 5.0));
}
