//! Publishes the camera cues. The rig, `camera/rigs/fps.toml`, decides how the camera
//! responds to them.

use glam::DVec3;
use sightline_camera::Cues;
use sightline_camera::cues::{Envelope, Impulse};
use sightline_camera::math::Angles;
use sightline_sim::tick::{Event, Outcome};

use super::rules::{EnemyKind, GameEvent, Round, WEAPONS};

/// Shake trauma for taking any damage.
const HURT_TRAUMA: f64 = 0.2;
/// Additional trauma for each point of damage.
const TRAUMA_PER_DAMAGE: f64 = 0.008;
/// Shake trauma at the centre of an explosion.
const BLAST_TRAUMA: f64 = 0.9;
/// The distance at which an explosion's shake falls to zero.
const BLAST_SHAKE_RANGE_M: f64 = 26.0;
/// The largest sideways recoil, as a fraction of the upward recoil.
const SIDEWAYS_KICK: f64 = 0.35;

pub(super) fn publish(cues: &mut Cues, round: &Round, player: usize) {
    let soldier = &round.soldiers[player];
    let scoped = soldier.weapons.aimed_weapon().map(|weapon| weapon.has_scope);
    // Each life has a new target id, so a respawn is a cut and the view faces the spawn's
    // direction.
    cues.set_target("player", soldier.target().with_id(soldier.life));
    cues.set_group("enemies", round.opponents(player).map(|(_, enemy)| enemy));
    cues.set_state("sprint", soldier.sprinting.get());
    cues.set_state("crouch", soldier.crouching);
    cues.set_state("aim", scoped == Some(false));
    cues.set_state("scope", scoped == Some(true));
    cues.set_state("down", !soldier.is_alive());
    cues.set_state("won", soldier.is_alive() && round.outcome(player) == Outcome::Won);
    for event in round.new_events() {
        publish_shake(cues, event, player, soldier.eye());
    }
}

fn publish_shake(cues: &mut Cues, event: &Event<GameEvent>, me: usize, eye: DVec3) {
    match event.kind {
        GameEvent::WeaponFired { player, weapon, .. } if player == me => {
            let up_deg = WEAPONS[weapon].recoil_deg;
            let sideways = (2.4 * event.serial as f64).sin();
            cues.add_recoil(Angles::new(up_deg * SIDEWAYS_KICK * sideways, up_deg));
        }
        GameEvent::SoldierHurt { player, points } if player == me => {
            cues.add_trauma(HURT_TRAUMA + TRAUMA_PER_DAMAGE * points);
        }
        GameEvent::CellExploded | GameEvent::EnemyDied(EnemyKind::Juggernaut) => {
            let (away, distance_m) = (eye - event.position).normalize_and_length();
            cues.add_trauma(BLAST_TRAUMA * (1.0 - distance_m / BLAST_SHAKE_RANGE_M).max(0.0));
            let push = Impulse::new(away * 0.15, 0.45).shaped(Envelope::Recoil);
            cues.add_impulse(push.from_source(event.position, BLAST_SHAKE_RANGE_M));
        }
        _ => {}
    }
}
