//! Publishes the camera cues. The rig, `camera/rigs/platformer.toml`, decides how the camera
//! responds to them.

use glam::{DVec2, DVec3, dvec2};
use sightline_camera::cues::{Envelope, Impulse};
use sightline_camera::math::Cuboid;
use sightline_camera::{Cues, Target};
use sightline_sim::tick::Outcome;

use super::rules::{BodyEvent, CharacterState, GameEvent, Layout, Room, Round};

/// The level's camera bounds extend this far past the last room, and above the highest tile.
const LEVEL_MARGIN_M: DVec2 = dvec2(30.0, 20.0);
/// The height and depth of a room's zone. It is large enough to contain any jump.
const ZONE_M: f64 = 200.0;
/// The height of a camera anchor's zone.
const ANCHOR_ZONE_HEIGHT_M: f64 = 16.0;
/// The height of that zone's centre above the floor.
const ANCHOR_ABOVE_FLOOR_M: f64 = 4.0;
/// The lighthouse's size as an attractor, which gives it a longer range than a star.
const LIGHTHOUSE_HEIGHT_M: f64 = 16.0;
const LIGHTHOUSE_RADIUS_M: f64 = 8.0;
/// The `dash` state lasts this long, which covers the dash and the flight after it.
const DASHING_S: f64 = 0.7;
const FALL_TRAUMA: f64 = 0.6;

/// Publishes one frame's cues for `player`'s brain.
pub(super) fn publish(cues: &mut Cues, player: usize, round: &Round, layout: &Layout) {
    let hero = &round.heroes[player];
    cues.set_target("player", hero.target());
    cues.set_state("dash", hero.body.since_dash_s < DASHING_S);
    cues.set_state("storm", hero.body.storm_x.is_some());
    cues.set_state("pixel_art", round.is_pixel_art(player, layout));
    cues.set_state("together", round.shares_screen);
    // Players who have not reached the last room keep their normal camera.
    let has_arrived = |feet: DVec3| layout.room_at(feet.x) == layout.room_at(layout.goal.x);
    cues.set_state("won", round.outcome == Outcome::Won && has_arrived(hero.feet()));
    if round.shares_screen {
        let party =
            (0..).zip(&round.heroes).filter(|(_, hero)| hero.state != CharacterState::Eliminated);
        cues.set_group("party", party.map(|(id, hero)| hero.target().with_id(id)));
    }

    let pickups = layout.pickups.iter().enumerate();
    let stars =
        pickups.filter(|(index, pickup)| pickup.is_star && !round.collected.contains(*index));
    let stars = stars.map(|(_, star)| Target::at(star.at.extend(0.0)).sized(0.0, 0.0));
    let lighthouse =
        Target::at(layout.goal.extend(0.0)).sized(LIGHTHOUSE_HEIGHT_M, LIGHTHOUSE_RADIUS_M);
    cues.set_group("attractors", stars.chain([lighthouse]));

    for event in round.journal.new_events() {
        if event.kind.player == player || round.shares_screen {
            publish_shake(cues, event.kind.event);
        }
    }
}

/// Publishes each room as a zone, which selects its camera, and as bounds, which confine the view.
pub(super) fn publish_layout(cues: &mut Cues, layout: &Layout) {
    let far = layout.size.as_dvec2() + LEVEL_MARGIN_M;
    cues.set_bounds("level", [DVec2::ZERO, far.with_y(0.0), far, far.with_x(0.0)]);
    for room in &layout.rooms {
        cues.set_zone(&room.name, split_into_boxes(room, 1, ZONE_M, 0.0));
        cues.set_bounds(&room.name, room.outline());
    }
    let courts = |room| {
        split_into_boxes(
            room,
            room.courts,
            ANCHOR_ZONE_HEIGHT_M,
            f64::from(room.entrance_y()) + ANCHOR_ABOVE_FLOOR_M,
        )
    };
    cues.set_zone("anchors", layout.rooms.iter().flat_map(courts));
}

/// Splits a room into `count` boxes side by side.
fn split_into_boxes(
    room: &Room,
    count: u32,
    height_m: f64,
    middle_y: f64,
) -> impl Iterator<Item = Cuboid> {
    let width_m = f64::from(room.width) / f64::from(count);
    (0..count).map(move |index| {
        let x = f64::from(room.left) + (f64::from(index) + 0.5) * width_m;
        Cuboid::new(DVec3::new(x, middle_y, 0.0), DVec3::new(width_m, height_m, ZONE_M))
    })
}

fn publish_shake(cues: &mut Cues, event: GameEvent) {
    let kick = |by_m: f64| Impulse::new(DVec3::Y * by_m, 0.25).shaped(Envelope::Recoil);
    match event {
        GameEvent::Body(BodyEvent::Drowned | BodyEvent::Killed) => cues.add_trauma(FALL_TRAUMA),
        GameEvent::Body(BodyEvent::Stomped) => cues.add_impulse(kick(-0.15)),
        GameEvent::Body(BodyEvent::SpringLaunched) => cues.add_impulse(kick(0.2)),
        _ => {}
    }
}
