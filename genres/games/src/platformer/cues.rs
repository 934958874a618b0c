//! What the game tells its cameras. It states facts; `camera/rigs/platformer.toml` decides the shots.

use glam::{DVec2, DVec3, dvec2};
use sightline_camera::cues::{Envelope, Impulse};
use sightline_camera::math::Cuboid;
use sightline_camera::{Cues, Target};
use sightline_sim::tick::Outcome;

use super::rules::{Course, Feat, Happening, Life, Room, Round};

/// The level's bounds reach this far beyond the last room, and above the highest tile.
const OUTSKIRTS_M: DVec2 = dvec2(30.0, 20.0);
/// A room's zone is this high and deep, which holds any jump.
const ZONE_M: f64 = 200.0;
/// A court is this high, and its middle this far above its floor.
const COURT_M: (f64, f64) = (16.0, 4.0);
/// The lighthouse draws the eye from further than a star does.
const LIGHTHOUSE_M: (f64, f64) = (16.0, 8.0);
/// A hero is said to dash for this long, which is its dash and the flight that follows.
const DASHING_S: f64 = 0.7;
const FALL_TRAUMA: f64 = 0.6;

/// Speaks to one brain, and remembers what it has said.
#[derive(Clone, Copy, Default)]
pub(super) struct Herald {
    has_begun: bool,
    /// The last journal entry that was passed on.
    told: u64,
}

impl Herald {
    pub(super) fn publish(
        &mut self,
        cues: &mut Cues,
        player: usize,
        round: &Round,
        course: &Course,
    ) {
        if !std::mem::replace(&mut self.has_begun, true) {
            lay_out(cues, course);
        }
        let hero = &round.heroes[player];
        cues.set_target("player", hero.target());
        cues.set_state("dash", hero.body.since_dash_s < DASHING_S);
        cues.set_state("storm", hero.body.eye_x.is_some());
        cues.set_state("pixel_art", round.is_sprite(player, course));
        cues.set_state("together", round.is_together);
        // Whoever is still on the way keeps their own camera.
        let has_arrived = |feet: DVec3| course.room_at(feet.x) == course.room_at(course.goal.x);
        cues.set_state("won", round.outcome == Outcome::Won && has_arrived(hero.feet()));
        if round.is_together {
            let party = (0..).zip(&round.heroes).filter(|(_, hero)| hero.life != Life::Out);
            cues.set_group("party", party.map(|(id, hero)| hero.target().with_id(id)));
        }

        let prizes = course.prizes.iter().enumerate();
        let stars = prizes.filter(|(index, prize)| prize.is_star && !round.taken.has(*index));
        let stars = stars.map(|(_, star)| Target::at(star.at.extend(0.0)).sized(0.0, 0.0));
        let lighthouse = Target::at(course.goal.extend(0.0)).sized(LIGHTHOUSE_M.0, LIGHTHOUSE_M.1);
        cues.set_group("attractors", stars.chain([lighthouse]));

        for (who, what) in round.journal.unread(&mut self.told).map(|entry| entry.what) {
            if who == player || round.is_together {
                shake(cues, what);
            }
        }
    }
}

/// Each room is a zone that chooses a camera, and bounds that hold its picture.
fn lay_out(cues: &mut Cues, course: &Course) {
    let far = course.size.as_dvec2() + OUTSKIRTS_M;
    cues.set_bounds("level", [DVec2::ZERO, far.with_y(0.0), far, far.with_x(0.0)]);
    for room in &course.rooms {
        cues.set_zone(&room.name, slices(room, 1, ZONE_M, 0.0));
        cues.set_bounds(&room.name, room.outline());
    }
    let courts =
        |room| slices(room, room.courts, COURT_M.0, f64::from(room.threshold()) + COURT_M.1);
    cues.set_zone("anchors", course.rooms.iter().flat_map(courts));
}

/// A room cut into `count` boxes side by side.
fn slices(room: &Room, count: u32, height_m: f64, middle_y: f64) -> impl Iterator<Item = Cuboid> {
    let width_m = f64::from(room.width) / f64::from(count);
    (0..count).map(move |index| {
        let x = f64::from(room.left) + (f64::from(index) + 0.5) * width_m;
        Cuboid::new(DVec3::new(x, middle_y, 0.0), DVec3::new(width_m, height_m, ZONE_M))
    })
}

fn shake(cues: &mut Cues, what: Happening) {
    let kick = |by_m: f64| Impulse::new(DVec3::Y * by_m, 0.25).shaped(Envelope::Recoil);
    match what {
        Happening::Did(Feat::Drowned | Feat::Stung) => cues.add_trauma(FALL_TRAUMA),
        Happening::Did(Feat::Stomped) => cues.add_impulse(kick(-0.15)),
        Happening::Did(Feat::Sprang) => cues.add_impulse(kick(0.2)),
        _ => {}
    }
}
