//! The foxes, the creatures in their way, and the dust and sparks of what they do.

use glam::{Affine3A, DVec2, DVec3, Quat, Vec3, dvec2, vec3};
use sightline_assets::models;
use sightline_sim::scene::{Color, DrawList, Light, Particle, Scene};
use sightline_sim::tick::Outcome;

use super::props::{JADE, LAMP};
use super::{is_in_sight, mosaic};
use crate::kit::effects::{self, Burst};
use crate::kit::figure::{Figure, Gesture, Posture};
use crate::kit::model::{Model, Part, Showing};
use crate::kit::panels::{PLAYER_COLORS, player_color};
use crate::platformer::rules::{Body, Course, Feat, Happening, Hazard, Hero, Kind, Life, Round};

const FURS: [u32; 4] = [0xF58A2E, 0xF2EEF4, 0xF5C542, 0x8C86A8];
/// Foxes pass through each other, each on a line of its own.
const LANES_M: [f64; 4] = [0.0, -0.45, 0.25, -0.8];
/// A fox is drawn a little larger than it collides, and gives off some light, to stand out.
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

pub(super) struct Cast {
    foxes: Vec<Figure>,
    crab: [Part; 3],
    jelly: [Part; 2],
    flame: Part,
}

impl Cast {
    pub(super) fn new(scene: &mut Scene, model: &Model, players: usize) -> Self {
        let fox = |player: usize| {
            let livery = [("scarf", PLAYER_COLORS[player]), ("fur", FURS[player])];
            Figure::carve(scene, models::FOX, &livery)
        };
        Self {
            foxes: (0..players).map(fox).collect(),
            crab: ["crab", "claw", "leg"].map(|name| model.part(name)),
            jelly: ["jelly", "tentacle"].map(|name| model.part(name)),
            flame: model.part("flame"),
        }
    }

    pub(super) fn draw(&self, list: &mut DrawList, round: &Round, course: &Course) {
        for (player, hero) in round.heroes.iter().enumerate() {
            let feet = hero.feet() + DVec3::Z * LANES_M[player];
            let feet = if round.is_sprite(player, course) { mosaic::on_grid(feet) } else { feet };
            match hero.life {
                Life::Running => self.draw_fox(list, round, player, feet),
                Life::Wisp => draw_wisp(list, hero, player_color(player), round.time_s),
                Life::Out => {}
            }
        }
        for (index, hazard) in course.hazards.iter().enumerate() {
            if is_in_sight(round, hazard.home.x) && !round.squashed.has(index) {
                self.draw_hazard(list, hazard, round.time_s);
            }
        }
        for entry in round.journal.since(0) {
            let (burst, lift_m) = burst_of(entry.what.1);
            burst.draw(
                list,
                entry.at + DVec3::Y * lift_m,
                round.time_s - entry.time_s,
                entry.serial,
            );
        }
    }

    fn draw_fox(&self, list: &mut DrawList, round: &Round, player: usize, feet: DVec3) {
        let (hero, time_s) = (&round.heroes[player], round.time_s);
        let cheer =
            if round.outcome == Outcome::Won { 3.0 * (time_s - round.clock_s) } else { 0.0 };
        let posture = Posture::walking(&hero.walker, SHOWN_HEIGHT_M, time_s);
        let posture = posture.with(Gesture::HEAVE, cheer);
        self.foxes[player].draw(list, &Showing { flash: SHEEN, ..Showing::at(feet) }, &posture);

        let chest = feet + DVec3::Y * 0.8;
        // Its lantern dims while it has no dash left, and brightens with the dusk.
        let strength = (1.0 + 3.0 * round.dusk) * if hero.body.has_dash { 1.0 } else { 0.3 };
        let strength = strength / round.heroes.len() as f64;
        list.lights.push(Light::point(
            chest + DVec3::new(0.0, 0.8, 2.0),
            LAMP,
            strength as f32,
            7.0,
        ));
        let wake = 1.0 - hero.body.since_dash_s / (2.0 * Body::DASH_S);
        if wake > 0.0 {
            let color = player_color(player).lerp(Color::WHITE, 0.2).scaled(2.0);
            for (rise_m, length_m) in [(-0.45, 1.0), (0.0, 1.7), (0.45, 1.2)] {
                let at = chest + DVec3::new(-hero.body.facing * length_m, rise_m, 0.0);
                let streak = Particle::spark(at, 0.16, color.with_alpha(wake as f32));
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
                Kind::Crab => {
                    let ([shell, claw, leg], showing) =
                        (self.crab, Showing::at(at - DVec3::Y * 0.5));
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
                Kind::Jelly => {
                    let ([bell, tentacle], showing) =
                        (self.jelly, Showing { flash: 0.35, ..Showing::at(at) });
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
                Kind::Wheel => {
                    let spin = hinge(Vec3::ZERO, (7.0 * time_s + at.y) % std::f64::consts::TAU);
                    self.flame.draw(list, &Showing { flash: 1.0, ..Showing::at(at) }, spin);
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
    let (at, tail) = (hero.feet() + DVec3::Y * 0.8, hero.target().velocity * -0.04);
    list.particles
        .push(Particle::spark(at + tail, 0.7, color.scaled(2.0)).stretched(tail.as_vec3()));
    list.particles.push(Particle::spark(at, 0.35, LAMP.scaled(2.0)));
    effects::motes(list, at, DVec3::ONE, 5, LAMP, time_s);
}

/// What flies from a happening, and from how high above it.
fn burst_of(what: Happening) -> (Burst, f64) {
    match what {
        Happening::Did(Feat::Jumped | Feat::Landed { .. }) => (DUST, 0.1),
        Happening::Did(Feat::Dashed) => (DUST, 0.7),
        Happening::Did(Feat::Sprang) => (Burst { color: JADE, ..SPARKS }, 0.3),
        Happening::Did(Feat::Stomped) => {
            (Burst { color: Color::rgb(2.0, 0.3, 0.2), ..FLARE }, -0.3)
        }
        Happening::Did(Feat::Drowned) => (SPLASH, 0.8),
        Happening::Did(Feat::Stung) | Happening::Returned => (FLARE, 0.6),
        Happening::Gem => (SPARKS, 0.0),
        Happening::Star => (Burst { color: JADE, ..FLARE }, 0.0),
        Happening::Kindled | Happening::Won => (FLARE, 1.7),
    }
}
