//! Publishes the camera cues. The rig, `camera/rigs/horror.toml`, decides how the camera
//! responds to them.

use glam::DVec3;
use sightline_camera::Cues;
use sightline_camera::cues::{Envelope, Impulse};
use sightline_camera::math::Cuboid;
use sightline_sim::level::Zone;

use super::rules::{AiState, CharacterState, GameEvent, Round};

const SEIZED_TRAUMA: f64 = 1.0;
/// Shake trauma at the stalker's first appearance.
const REVEAL_TRAUMA: f64 = 0.45;
/// The range of the shake when the stalker is repelled.
const REPEL_SHAKE_RANGE_M: f64 = 16.0;

/// Publishes the zones, each of which selects one camera.
pub(super) fn publish_zones(cues: &mut Cues, zones: &[Zone]) {
    for zone in zones {
        cues.set_zone(&zone.name, [Cuboid::new(zone.center, zone.size)]);
    }
}

/// Publishes one frame's cues for `player`'s brain.
pub(super) fn publish(cues: &mut Cues, player: usize, round: &Round) {
    let survivor = &round.survivors[player];
    cues.set_target("player", survivor.target());
    match round.stalker.state {
        AiState::Absent => cues.remove_target("enemy"),
        _ => cues.set_target("enemy", round.stalker.target()),
    }
    cues.set_state("arriving", survivor.room_since_s == 0.0);
    cues.set_state("reveal", survivor.state == CharacterState::Frozen);
    cues.set_state("seized", survivor.state == CharacterState::Seized);
    cues.set_state("escaped", survivor.state == CharacterState::Escaped);
    cues.set_signal("dread", round.dread[player]);

    for event in round.journal.new_events() {
        match event.kind {
            GameEvent::Seized { player: who } if who == player => cues.add_trauma(SEIZED_TRAUMA),
            GameEvent::StalkerRevealed => cues.add_trauma(REVEAL_TRAUMA),
            GameEvent::StalkerRepelled => {
                let impulse = Impulse::new(DVec3::NEG_Y * 0.08, 0.7).shaped(Envelope::Rumble);
                cues.add_impulse(impulse.from_source(event.position, REPEL_SHAKE_RANGE_M));
            }
            _ => {}
        }
    }
}
