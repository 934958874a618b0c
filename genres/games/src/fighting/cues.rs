//! Publishes the camera cues. The rig, `camera/rigs/fighting.toml`, decides how the camera
//! responds to them.

use glam::{DVec3, Vec3Swizzles};
use sightline_camera::Cues;
use sightline_camera::cues::{Envelope, Impulse};

use super::rules::{CharacterState, Fight, GameEvent, Highlight, ring};

const STATES: [(&str, Highlight); 5] = [
    ("intro", Highlight::Intro),
    ("super", Highlight::Super),
    ("flurry", Highlight::Flurry),
    ("knockout", Highlight::Knockout),
    ("result", Highlight::Result),
];
/// Shake trauma, and the camera's impulse along the attack, for each point of damage.
const TRAUMA_PER_DAMAGE: f64 = 0.045;
const KICK_M_PER_DAMAGE: f64 = 0.006;
/// The camera bounds are this much larger than the ring, so that the wall is visible.
const OVERSCAN: f64 = 1.08;

/// Publishes the fighters, the highlight states and the new events. `featured` is the pair in the
/// latest highlight, which its camera must keep following while it blends out.
pub(super) fn publish(cues: &mut Cues, fight: &Fight, featured: [usize; 2]) {
    let target = |index: usize| fight.fighters[index].target().with_id(index as u64);
    cues.set_target("player", target(0));
    cues.set_target("opponent", target(fight.fighters[0].opponent));
    cues.set_bounds("stage", ring::panels().map(|(at, ..)| at.xz() * OVERSCAN));
    let is_duel = fight.fighters.len() == 2;
    let is_in = |index: &usize| {
        let fighter = &fight.fighters[*index];
        is_duel || fighter.health.is_alive() || fighter.state != CharacterState::KnockedDown
    };
    cues.set_group("fighters", (0..fight.fighters.len()).filter(is_in).map(target));

    let highlight = fight.highlight();
    for (state, shown) in STATES {
        cues.set_state(state, highlight.is_some_and(|(now, _)| now == shown));
    }
    cues.set_target("star", target(featured[0]));
    cues.set_target("foe", target(featured[1]));
    for event in fight.journal.new_events() {
        publish_shake(cues, fight, event.kind);
    }
}

fn publish_shake(cues: &mut Cues, fight: &Fight, event: GameEvent) {
    let knock = |kick: DVec3| Impulse::new(kick, 0.2).shaped(Envelope::Recoil);
    match event {
        GameEvent::Hit { attacker, damage, .. } => {
            cues.add_trauma(TRAUMA_PER_DAMAGE * damage);
            cues.add_impulse(knock(
                fight.fighters[attacker].forward() * KICK_M_PER_DAMAGE * damage,
            ));
        }
        GameEvent::Blocked { broke, .. } => cues.add_trauma(if broke { 0.6 } else { 0.15 }),
        GameEvent::SuperStarted { .. } | GameEvent::WallSplat { .. } => cues.add_trauma(0.5),
        GameEvent::KnockedOut { .. } => cues.add_trauma(1.0),
        GameEvent::KnockedDown => cues.add_impulse(knock(DVec3::NEG_Y * 0.06)),
        GameEvent::CrossedUp { .. } | GameEvent::Landed => {}
    }
}
