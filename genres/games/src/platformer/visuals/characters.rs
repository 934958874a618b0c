//! Draws the foxes, the hazards, and the particle effects of recent events.

use glam::{Affine3A, DVec2, DVec3, Quat, Vec3, dvec2, vec3};
use sightline_assets::models;
use sightline_sim::scene::{Color, DrawList, Light, Particle, Scene};
use sightline_sim::tick::Outcome;

use super::pixel_art;
use super::placement::is_near_a_hero;
use super::props::{JADE, LAMP};
use crate::kit::effects::{self, Burst};
use crate::kit::figure::{Figure, Gesture, Posture};
use crate::kit::model::{DrawParams, Model, Part};
use crate::kit::panels::{PLAYER_COLORS, player_color};
use crate::platformer::rules::{
    Body, BodyEvent, CharacterState, GameEvent, Hazard, HazardKind, Hero, Layout, Round,
};

const FURS: [u32; 4] = [0xF58A2E, 0xF2EEF4, 0xF5C542, 0x8C86A8];
/// Foxes do not collide with each other, so each is drawn at its own depth.
const LANES_M: [f64; 4] = [0.0, -0.45, 0.25, -0.8];
/// A fox is drawn slightly larger than its collision box, and slightly emissive, so that it is easy
/// to see.
const SHOWN_HEIGHT_M: f32 = 1.6;
const SHEEN: f32 = 0.16;
const DUST: Burst = Burst {
    count: 7,
    life_s: 0.4,
    reach_m: dvec2(0.9, 0.3),
    radius_m: 0.22,
    color: Color::rgb(1.0, 0.9, 0.85).with_alpha(0.6),
    dust: true,
};
const SPARKS: Burst = Burst {
    count: 9,
    life_s: 0.45,
    reach_m: dvec2(0.9, 1.1),
    radius_m: 0.1,
    color: LAMP,
    dust: false,
};
const FLARE: Burst =
    Burst { count: 30, life_s: 0.8, reach_m: dvec2(2.4, 3.0), radius_m: 0.16, ..SPARKS };
const SPLASH: Burst = Burst { count: 26, life_s: 0.7, reach_m: dvec2(1.2, 3.4), ..DUST };

pub(super) struct Characters {
    foxes: Vec<Figure>,
    crab: [Part; 3],
    jelly: [Part; 2],
    flame: Part,
}

impl Characters {
    pub(super) fn new(scene: &mut Scene, model: &Model, players: usize) -> Self {
        let fox = |player: usize| {
            let palette = [("scarf", PLAYER_COLORS[player]), ("fur", FURS[player])];
            Figure::load(scene, models::FOX, &palette)
        };
        Self {
            foxes: (0..players).map(fox).collect(),
            crab: ["crab", "claw", "leg"].map(|name| model.part(name)),
            jelly: ["jelly", "tentacle"].map(|name| model.part(name)),
            flame: model.part("flame"),
        }
    }

    pub(super) fn draw(&self, list: &mut DrawList, round: &Round, layout: &Layout) {
        for (player, hero) in round.heroes.iter().enumerate() {
            let feet = hero.feet() + DVec3::Z * LANES_M[player];
            let feet = if round.is_pixel_art(player, layout) {
                pixel_art::snap_to_pixels(feet)
            } else {
                feet
            };
            match hero.state {
                CharacterState::Active => self.draw_fox(list, round, player, feet),
                CharacterState::Respawning => {
                    draw_wisp(list, hero, player_color(player), round.time_s)
                }
                CharacterState::Eliminated => {}
            }
        }
        for (index, hazard) in layout.hazards.iter().enumerate() {
            if is_near_a_hero(round, hazard.home.x) && !round.squashed.contains(index) {
                self.draw_hazard(list, hazard, round.time_s);
            }
        }
        for event in round.journal.iter() {
            let (burst, lift_m) = event_burst(event.kind.event);
            burst.draw(
                list,
                event.position + DVec3::Y * lift_m,
                round.time_s - event.time_s,
                event.serial,
            );
        }
    }

    fn draw_fox(&self, list: &mut DrawList, round: &Round, player: usize, feet: DVec3) {
        let hero = &round.heroes[player];
        let time_s = round.time_s;
        let cheer =
            if round.outcome == Outcome::Won { 3.0 * (time_s - round.clock_s) } else { 0.0 };
        let posture = Posture::walking(&hero.walker, SHOWN_HEIGHT_M, time_s);
        let posture = posture.blend(Gesture::HEAVE, cheer);
        self.foxes[player].draw(
            list,
            &DrawParams { flash: SHEEN, ..DrawParams::at(feet) },
            &posture,
        );

        let chest = feet + DVec3::Y * 0.8;
        // The fox's light dims while its dash is used up, and brightens as night falls.
        let strength = (1.0 + 3.0 * round.dusk) * if hero.body.has_dash { 1.0 } else { 0.3 };
        let strength = strength / round.heroes.len() as f64;
        list.lights.push(Light::point(
            chest + DVec3::new(0.0, 0.8, 2.0),
            LAMP,
            strength as f32,
            7.0,
        ));
        let trail = 1.0 - hero.body.since_dash_s / (2.0 * Body::DASH_S);
        if trail > 0.0 {
            let color = player_color(player).lerp(Color::WHITE, 0.2).scaled(2.0);
            for (rise_m, length_m) in [(-0.45, 1.0), (0.0, 1.7), (0.45, 1.2)] {
                let at = chest + DVec3::new(-hero.body.facing * length_m, rise_m, 0.0);
                let streak = Particle::spark(at, 0.16, color.with_alpha(trail as f32));
                list.particles.push(streak.stretched(Vec3::X * length_m as f32));
            }
        }
    }

    fn draw_hazard(&self, list: &mut DrawList, hazard: &Hazard, time_s: f64) {
        let hinge = |at: Vec3, lean: f64| {
            Affine3A::from_rotation_translation(Quat::from_rotation_z(lean as f32), at)
        };
        for at in hazard.parts(time_s).map(|part: DVec2| part.extend(0.0)) {
            match hazard.kind {
                HazardKind::Crab => {
                    let [shell, claw, leg] = self.crab;
                    let showing = DrawParams::at(at - DVec3::Y * 0.5);
                    shell.draw(list, &showing, hinge(Vec3::ZERO, 0.06 * (9.0 * at.x).sin()));
                    for side in [-1.0, 1.0] {
                        let wave = 0.45 + 0.25 * (6.0 * time_s + side).sin();
                        claw.draw(
                            list,
                            &showing,
                            hinge(vec3(0.45 * side as f32, 0.45, 0.2), -side * wave),
                        );
                        for pair in [-1.0, 0.0, 1.0] {
                            let step = 0.6 + 0.35 * (9.0 * at.x + 2.1 * pair + side).sin();
                            let hip = vec3(0.4 * side as f32, 0.32, 0.25 * pair as f32);
                            leg.draw(list, &showing, hinge(hip, side * step));
                        }
                    }
                }
                HazardKind::Jelly => {
                    let [bell, tentacle] = self.jelly;
                    let showing = DrawParams { flash: 0.35, ..DrawParams::at(at) };
                    let pulse = 0.08 * (5.0 * time_s).sin() as f32;
                    bell.draw(
                        list,
                        &showing,
                        Affine3A::from_scale(vec3(1.0 + pulse, 1.0 - pulse, 1.0)),
                    );
                    for across in [-0.3, -0.1, 0.1, 0.3] {
                        let sway = across + 0.25 * (4.0 * time_s + 9.0 * across).sin();
                        tentacle.draw(list, &showing, hinge(vec3(across as f32, -0.12, 0.1), sway));
                    }
                }
                HazardKind::Wheel => {
                    let spin = hinge(Vec3::ZERO, (7.0 * time_s + at.y) % std::f64::consts::TAU);
                    self.flame.draw(list, &DrawParams { flash: 1.0, ..DrawParams::at(at) }, spin);
                    list.particles.push(Particle::spark(
                        at,
                        0.8,
                        Color::rgb(1.0, 0.1, 0.0).with_alpha(0.4),
                    ));
                }
            }
        }
    }
}

fn draw_wisp(list: &mut DrawList, hero: &Hero, color: Color, time_s: f64) {
    let at = hero.feet() + DVec3::Y * 0.8;
    let tail = hero.target().velocity * -0.04;
    list.particles
        .push(Particle::spark(at + tail, 0.7, color.scaled(2.0)).stretched(tail.as_vec3()));
    list.particles.push(Particle::spark(at, 0.35, LAMP.scaled(2.0)));
    effects::motes(list, at, DVec3::ONE, 5, LAMP, time_s);
}

/// The particle burst for an event, and its height above the event's position.
fn event_burst(event: GameEvent) -> (Burst, f64) {
    match event {
        GameEvent::Body(BodyEvent::Jumped | BodyEvent::Landed { .. }) => (DUST, 0.1),
        GameEvent::Body(BodyEvent::Dashed) => (DUST, 0.7),
        GameEvent::Body(BodyEvent::SpringLaunched) => (Burst { color: JADE, ..SPARKS }, 0.3),
        GameEvent::Body(BodyEvent::Stomped) => {
            (Burst { color: Color::rgb(2.0, 0.3, 0.2), ..FLARE }, -0.3)
        }
        GameEvent::Body(BodyEvent::Drowned) => (SPLASH, 0.8),
        GameEvent::Body(BodyEvent::Killed) | GameEvent::Respawned => (FLARE, 0.6),
        GameEvent::Gem => (SPARKS, 0.0),
        GameEvent::Star => (Burst { color: JADE, ..FLARE }, 0.0),
        GameEvent::CheckpointReached | GameEvent::Won => (FLARE, 1.7),
    }
}
