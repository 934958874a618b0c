//! Poses and draws the survivors, their torches and the stalker.

use fastrand::Rng;
use glam::{DVec2, DVec3, FloatExt, Vec3, vec3};
use sightline_assets::models;
use sightline_engine::frame::avatar_fade;
use sightline_sim::scene::{Color, DrawList, Light, Particle, Scene};
use sightline_sim::tick::MAX_PLAYERS;

use super::atmosphere::flicker;
use crate::horror::rules::{AiState, CharacterState, GameEvent, Round, Stalker, Survivor};
use crate::kit::effects::{self, Burst};
use crate::kit::figure::{Figure, Gesture, Posture};
use crate::kit::model::DrawParams;
use crate::kit::panels::PLAYER_COLORS;

/// Each survivor's coat, hair and skin colours. The scarf has the player's colour.
const OUTFITS: [[u32; 3]; MAX_PLAYERS] = [
    [0xE0B030, 0x5A3420, 0xF0C4A4],
    [0xD8D4C8, 0x1E1A20, 0x9C6644],
    [0xC8683A, 0xD8B060, 0xF5CDB0],
    [0x7CA870, 0xA8481E, 0xD9A072],
];
/// The torch's spotlight in one mode.
struct Beam {
    color: Color,
    intensity: f32,
    half_angle_deg: f32,
}

const NORMAL_BEAM: Beam =
    Beam { color: Color::hex(0xFFE6B8), intensity: 19.0, half_angle_deg: 30.0 };
const FLARE_BEAM: Beam =
    Beam { color: Color::hex(0xE8F2FF), intensity: 28.0, half_angle_deg: 22.0 };
const BEAM_RANGE_M: f32 = 17.0;
/// The torch starts to dim below this charge.
const LOW_CHARGE: f64 = 0.25;
/// A fill light keeps the survivor visible in every shot. These are its intensities with the torch
/// on and off.
const FILL_LIT: f32 = 0.5;
const FILL_UNLIT: f32 = 0.14;
/// The stalker's head holds each angle for this long, then snaps to the next.
const TWITCH_S: f64 = 0.31;
/// A faint emission keeps the stalker visible in the dark.
const STALKER_EMISSION: f32 = 0.05;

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

pub(super) struct Characters {
    survivors: Vec<Figure>,
    stalker: Figure,
}

impl Characters {
    pub(super) fn new(scene: &mut Scene, players: usize) -> Self {
        let build_figure = |player: usize| {
            let [coat, hair, skin] = OUTFITS[player];
            let scarf = PLAYER_COLORS[player];
            let colors = [("coat", coat), ("hair", hair), ("skin", skin), ("scarf", scarf)];
            Figure::load(scene, models::GUEST, &colors)
        };
        let survivors = (0..players).map(build_figure).collect();
        Self { survivors, stalker: Figure::load(scene, models::BRIDE, &[]) }
    }

    pub(super) fn draw(&self, list: &mut DrawList, round: &Round) {
        for (player, (figure, survivor)) in self.survivors.iter().zip(&round.survivors).enumerate()
        {
            let posture = pose_survivor(survivor, round);
            let power = torch_power(round, player);
            let fade = Some(avatar_fade(player));
            let feet = survivor.walker.feet();
            figure.draw(
                list,
                &DrawParams { fade, emissive: power, ..DrawParams::at(feet) },
                &posture,
            );
            draw_torch_light(list, survivor, &posture, power);
        }
        self.draw_stalker(list, round);
        for event in round.journal.iter() {
            let center = event.position + DVec3::Y * 1.1;
            let age_s = round.time_s - event.time_s;
            if event.kind == GameEvent::StalkerRepelled {
                ASHES.draw(list, center, age_s, event.serial);
            }
            if matches!(event.kind, GameEvent::StalkerRepelled | GameEvent::StalkerAppeared) {
                SMOKE.draw(list, center - DVec3::Y * 0.6, age_s, event.serial);
            }
        }
    }

    fn draw_stalker(&self, list: &mut DrawList, round: &Round) {
        let stalker = &round.stalker;
        let time_s = round.time_s;
        let age_s = time_s - stalker.state_since_s;
        let feet = stalker.walker.feet();
        let opacity = match stalker.state {
            AiState::Absent => return,
            AiState::Appearing => age_s / Stalker::APPEARING_S,
            AiState::Vanishing => 1.0 - age_s / Stalker::VANISHING_S,
            _ => 1.0,
        };
        let (grasp, recoil) = match stalker.state {
            AiState::Revealing => (age_s - Stalker::REVEAL_S / 2.0, 0.0),
            AiState::Chasing => (1.0, stalker.burn),
            AiState::Seizing => (1.0, 0.0),
            AiState::Vanishing => (1.0, 1.0),
            _ => (0.0, stalker.burn),
        };
        let is_frantic = stalker.is_burning || stalker.state == AiState::Seizing;
        let (pace, reach) = if is_frantic { (3.0, 0.3) } else { (1.0, 1.0) };
        let mut twitch = Rng::with_seed((pace * time_s / TWITCH_S) as u64);
        let mut random_turn = || (twitch.f32() * 2.0 - 1.0).powi(3) * reach;
        let posture = Posture::walking(&stalker.walker, Stalker::BODY.height_m, time_s)
            .blend(Gesture::STOOP, 1.0)
            .blend(Gesture::GRASP, grasp)
            .blend(Gesture::REEL, recoil)
            .glancing(vec3(0.2 * random_turn(), 0.5 * random_turn(), 0.38 + 0.5 * random_turn()));
        let showing = DrawParams {
            opacity: opacity.clamp(0.0, 1.0) as f32,
            flash: STALKER_EMISSION,
            emissive: 1.0 + 2.0 * grasp.clamp(0.0, 1.0) as f32,
            ..DrawParams::at(feet)
        };
        self.stalker.draw(list, &showing, &posture);
        if stalker.is_burning && stalker.is_active() {
            let middle = feet + DVec3::Y * 1.4;
            let size = DVec3::new(0.7, 1.4, 0.7);
            effects::motes(list, middle, size, 24, ASHES.color, 4.0 * time_s);
        }
    }
}

fn pose_survivor(survivor: &Survivor, round: &Round) -> Posture {
    let age_s = round.time_s - survivor.state_since_s;
    let grip = if survivor.is_running { 0.7 } else { 0.9 };
    let posture = Posture::walking(&survivor.walker, Survivor::BODY.height_m, round.time_s)
        .blend(Gesture::lamp(survivor.flare_weight as f32), grip);
    match survivor.state {
        CharacterState::Seized => posture.blend(Gesture::REEL, 6.0 * age_s),
        CharacterState::Down => posture.blend(Gesture::REEL, 1.0).toppled(age_s / 0.6),
        _ => posture,
    }
}

/// Torch brightness from 0 to 1. It dims at low charge, and flickers when the stalker is near.
fn torch_power(round: &Round, player: usize) -> f32 {
    let survivor = &round.survivors[player];
    let strength = 0.25.lerp(1.0, (survivor.charge / LOW_CHARGE).min(1.0));
    let flicker_depth = 0.55 * round.dread[player] * (1.0 - survivor.flare_weight);
    (f64::from(survivor.is_lit)
        * strength
        * (1.0 - flicker_depth * flicker(round.time_s, player as f64))) as f32
}

/// The torch's spotlight, haze and fill light. A torch that is off keeps its lights at zero
/// intensity, because a change in the number of lights would switch the renderer's pipelines.
fn draw_torch_light(list: &mut DrawList, survivor: &Survivor, posture: &Posture, power: f32) {
    let feet = survivor.walker.feet();
    let ahead = survivor.walker.forward();
    let torch = posture.right_item_transform();
    let flare_weight = survivor.flare_weight as f32;
    let color = NORMAL_BEAM.color.lerp(FLARE_BEAM.color, flare_weight);
    let intensity = NORMAL_BEAM.intensity.lerp(FLARE_BEAM.intensity, flare_weight);
    let half_deg = NORMAL_BEAM.half_angle_deg.lerp(FLARE_BEAM.half_angle_deg, flare_weight);
    let axis = torch.transform_vector3(Vec3::Y).normalize();
    let lens = feet + torch.transform_point3(Vec3::Y * 0.2).as_dvec3();
    if survivor.state == CharacterState::Seized {
        // The torch has been dropped, and lights the stalker from below.
        let below = feet + ahead * 0.35 + DVec3::Y * 1.25;
        list.lights.push(Light::point(below, color, 0.5, 4.0).spot(Vec3::Y, 50.0, 70.0).shadowed());
    } else {
        // Start the light behind the lens, because the lens can be inside a wall that the survivor
        // faces.
        let lamp =
            Light::point(lens - axis.as_dvec3() * 0.18, color, intensity * power, BEAM_RANGE_M);
        list.lights.push(lamp.spot(axis, 0.45 * half_deg, half_deg).shadowed());
        list.particles.push(Particle::spark(
            lens,
            0.16 + 0.2 * flare_weight,
            color.with_alpha(0.5 * power),
        ));
        for step in 1..7 {
            let along_m = 0.09 * (step * (step + 1)) as f32;
            let radius_m = 0.06 + 0.6 * along_m * half_deg.to_radians();
            let haze =
                color.with_alpha(power * (0.05 + 0.08 * flare_weight) / (step * step) as f32 * 1.5);
            let at = lens + (axis * along_m).as_dvec3();
            list.particles
                .push(Particle::spark(at, radius_m, haze).stretched(axis * 0.3 * along_m));
        }
    }
    let bounce =
        FILL_UNLIT.lerp(FILL_LIT, power) * f32::from(survivor.state != CharacterState::Seized);
    list.lights.push(Light::point(feet + ahead * 0.7 + DVec3::Y * 2.2, color, bounce, 5.0));
}
