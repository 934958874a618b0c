//! The heroes, the warden and the foes: which gesture each makes, and when.

use sightline_assets::models;
use sightline_camera::math::Angles;
use sightline_engine::frame::avatar_fade;
use sightline_sim::scene::{DrawList, Scene};

use crate::adventure::rules::{COLOSSUS_FADE, Deed, Foe, Hero, Mood, Round, Speaker};
use crate::kit::figure::{Figure, Gesture, MODEL_HEIGHT_M, Posture};
use crate::kit::model::Showing;

/// How long it takes to come out of a gesture, and to fall over.
const RELAX_S: f64 = 0.2;
const TOPPLE_S: f64 = 0.6;
/// The share of a wind-up in which the blow itself comes down.
const SWING: f64 = 0.16;
/// A fallen foe lies there for this long, and then takes as long to vanish.
const LINGER_S: f64 = 1.1;

pub(super) struct Cast {
    heroes: Vec<Figure>,
    warden: Figure,
    sentinel: Figure,
    colossus: Figure,
}

impl Cast {
    pub(super) fn new(scene: &mut Scene, liveries: &[[(&str, u32); 4]]) -> Self {
        let mut figure = |text, recolor: &[_]| Figure::carve(scene, text, recolor);
        Self {
            heroes: liveries.iter().map(|livery| figure(models::HERO, livery)).collect(),
            warden: figure(models::WARDEN, &[]),
            sentinel: figure(models::SENTINEL, &[]),
            colossus: figure(models::COLOSSUS, &[]),
        }
    }

    pub(super) fn draw(&self, list: &mut DrawList, round: &Round) {
        let time_s = round.time_s;
        for (player, (figure, hero)) in self.heroes.iter().zip(&round.heroes).enumerate() {
            let (fade, flash) = (Some(avatar_fade(player)), hero.hearts.flash(time_s));
            figure.draw(
                list,
                &Showing { fade, flash, ..Showing::at(hero.feet()) },
                &pose_hero(hero, time_s),
            );
        }
        if let Some((at, yaw_deg)) = round.warden {
            let line = round.talk.filter(|talk| talk.speaker() == Speaker::Warden);
            let point = line.map_or(0.0, |talk| {
                ((time_s - talk.line_at_s) / talk.line_length_s() * std::f64::consts::PI).sin()
            });
            let posture =
                Posture::standing(MODEL_HEIGHT_M, yaw_deg, time_s).with(Gesture::LEAN, 1.0);
            self.warden.draw(list, &Showing::at(at), &posture.with(Gesture::EXPLAIN, 1.5 * point));
        }
        for foe in &round.foes {
            let (figure, showing) = (
                if foe.breed.is_giant { &self.colossus } else { &self.sentinel },
                show_foe(foe, time_s),
            );
            if showing.opacity > 0.0 {
                figure.draw(list, &showing, &pose_foe(foe, time_s));
            }
        }
    }
}

fn pose_hero(hero: &Hero, time_s: f64) -> Posture {
    let age_s = time_s - hero.deed_at_s;
    let pull = ((time_s - hero.shot_at_s) / Hero::DRAW_S).clamp(0.0, 1.0) as f32;
    let pitch = Angles::toward(hero.aim - hero.chest()).pitch_deg.to_radians() as f32;
    let posture = Posture::walking(&hero.walker, Hero::BODY.height_m, time_s)
        .with(Gesture::READY, hero.guard)
        .with(Gesture::bow(pull, pitch), hero.bow)
        .with(Gesture::REEL, 1.0 - hero.hearts.since_hurt_s(time_s) / (2.0 * RELAX_S));
    match hero.deed {
        Deed::Striking => {
            let mut cut = [Gesture::WIND_RIGHT, Gesture::CUT, Gesture::WIND_LEFT];
            if hero.strikes.is_multiple_of(2) {
                cut.reverse();
            }
            let progress = age_s / Hero::STRIKE_S;
            let weight = (progress / 0.18).min((1.0 - progress) / 0.25);
            posture.with(Gesture::through(&cut, (progress - 0.15) / 0.45), weight)
        }
        Deed::Down => posture.with(Gesture::REEL, 1.0).toppled(age_s / TOPPLE_S),
        Deed::Cheering => posture.with(Gesture::CHEER, age_s / (2.0 * RELAX_S)),
        Deed::Talking => posture.sheathed(),
        Deed::Free if hero.bow > 0.5 => posture.sheathed(),
        Deed::Free => posture,
    }
}

fn pose_foe(foe: &Foe, time_s: f64) -> Posture {
    let (breed, age_s) = (foe.breed, time_s - foe.mood_at_s);
    let (asleep, blow) = match breed.is_giant {
        true => (1.0, [Gesture::HEAVE, Gesture::HEAVE, Gesture::SLAM]),
        false => (0.45, [Gesture::WIND_RIGHT, Gesture::CUT, Gesture::WIND_LEFT]),
    };
    let posture = Posture::walking(
        &foe.walker,
        breed.agility.body.height_m,
        if foe.is_awake() { time_s } else { 0.0 },
    );
    let posture = posture.with(Gesture::READY, if breed.is_giant { 0.3 } else { 1.0 });
    match foe.mood {
        Mood::Dormant => posture.with(Gesture::SLUMP, asleep),
        Mood::Waking => posture.with(Gesture::SLUMP, asleep * (1.0 - age_s / breed.waking_s)),
        Mood::Hunting => posture,
        Mood::WindingUp => {
            let progress = age_s / breed.wind_up_s;
            posture.with(Gesture::through(&blow, 1.0 + (progress - 1.0) / SWING), progress / 0.6)
        }
        Mood::Recovering => posture.with(blow[2], 2.0 * (1.0 - age_s / breed.recovery_s)),
        Mood::Staggered => posture.with(Gesture::REEL, 2.0 - age_s / RELAX_S),
        Mood::Fallen if breed.is_giant => posture.with(Gesture::SLUMP, age_s / LINGER_S),
        Mood::Fallen => posture.with(Gesture::REEL, 1.0).toppled(age_s / TOPPLE_S),
    }
}

/// What glows in a foe tells its mood: dull while it sleeps, and flaring before it strikes.
fn show_foe(foe: &Foe, time_s: f64) -> Showing {
    let age_s = time_s - foe.mood_at_s;
    let (embers, opacity) = match foe.mood {
        Mood::Dormant if foe.breed.is_giant => (0.04, 1.0),
        Mood::Dormant => (0.4, 1.0),
        Mood::Waking => (0.2 + 0.8 * age_s / foe.breed.waking_s, 1.0),
        Mood::WindingUp => (1.0 + 2.0 * age_s / foe.breed.wind_up_s, 1.0),
        Mood::Fallen => (0.04, (2.0 - age_s / LINGER_S).min(1.0)),
        _ => (1.0, 1.0),
    };
    Showing {
        origin: foe.feet(),
        fade: foe.breed.is_giant.then_some(COLOSSUS_FADE),
        opacity: opacity as f32,
        flash: foe.health.flash(time_s) * if foe.breed.is_giant { 0.25 } else { 1.0 },
        embers: embers as f32,
    }
}
