//! What the game tells its cameras. It states facts; `camera/rigs/fps.toml` decides the shots.

use glam::DVec3;
use sightline_camera::Cues;
use sightline_camera::cues::{Envelope, Impulse};
use sightline_camera::math::Angles;
use sightline_sim::tick::Outcome;

use super::rules::{Bookmark, Happening, Kind, Round, WEAPONS};
use crate::kit::journal::Entry;

/// A wound adds this much trauma, and this much more for each point.
const HURT_TRAUMA: (f64, f64) = (0.2, 0.008);
/// A blast adds this much trauma close by, and none from this far.
const BLAST_TRAUMA: (f64, f64) = (0.9, 26.0);
/// A shot kicks to one side by up to this share of its kick upward.
const SIDEWAYS_KICK: f64 = 0.35;

pub(super) fn publish(cues: &mut Cues, round: &Round, player: usize, told: &mut Bookmark) {
    let soldier = &round.soldiers[player];
    let scoped = soldier.arms.sighted().map(|weapon| weapon.has_scope);
    // Each life is a new target, so a respawn is a cut, and faces the way that the spawn does.
    cues.set_target("player", soldier.target().with_id(soldier.life));
    cues.set_group("enemies", round.enemies(player).map(|(_, enemy)| enemy));
    cues.set_state("sprint", soldier.sprinting.get());
    cues.set_state("crouch", soldier.crouching);
    cues.set_state("aim", scoped == Some(false));
    cues.set_state("scope", scoped == Some(true));
    cues.set_state("down", !soldier.is_alive());
    cues.set_state("won", soldier.is_alive() && round.outcome(player) == Outcome::Won);
    for entry in round.news(told) {
        jolt(cues, entry, player, soldier.eye());
    }
}

fn jolt(cues: &mut Cues, entry: &Entry<Happening>, me: usize, eye: DVec3) {
    match entry.what {
        Happening::Shot { player, weapon, .. } if player == me => {
            let (up_deg, wander) = (WEAPONS[weapon].kick_deg, (2.4 * entry.serial as f64).sin());
            cues.add_recoil(Angles::new(up_deg * SIDEWAYS_KICK * wander, up_deg));
        }
        Happening::Hurt { player, points } if player == me => {
            cues.add_trauma(HURT_TRAUMA.0 + HURT_TRAUMA.1 * points);
        }
        Happening::Exploded | Happening::Wrecked(Kind::Juggernaut) => {
            let (away, distance_m) = (eye - entry.at).normalize_and_length();
            cues.add_trauma(BLAST_TRAUMA.0 * (1.0 - distance_m / BLAST_TRAUMA.1).max(0.0));
            let push = Impulse::new(away * 0.15, 0.45).shaped(Envelope::Recoil);
            cues.add_impulse(push.from_source(entry.at, BLAST_TRAUMA.1));
        }
        _ => {}
    }
}
