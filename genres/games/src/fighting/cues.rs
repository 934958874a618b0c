//! What the game tells its camera. It states facts; `camera/rigs/fighting.toml` decides the shots.

use glam::{DVec3, Vec3Swizzles};
use sightline_camera::Cues;
use sightline_camera::cues::{Envelope, Impulse};

use super::rules::{Bout, Deed, Happening, Highlight, ring};

const STATES: [(&str, Highlight); 5] = [
    ("intro", Highlight::Intro),
    ("super", Highlight::Super),
    ("flurry", Highlight::Flurry),
    ("knockout", Highlight::Knockout),
    ("result", Highlight::Result),
];
/// For each point of damage: the trauma, and how far the camera is knocked along the blow.
const TRAUMA: f64 = 0.045;
const KICK_M: f64 = 0.006;
/// The picture may show this much more than the ring, so that its wall is seen.
const OVERSCAN: f64 = 1.08;

/// Tells the camera of `bout`, and of what has happened since journal entry `told`. `featured` are
/// the two of the latest highlight, whom a shot must go on following while it blends out.
pub(super) fn publish(cues: &mut Cues, bout: &Bout, featured: [usize; 2], told: u64) {
    let target = |index: usize| bout.fighters[index].target().with_id(index as u64);
    cues.set_target("player", target(0));
    cues.set_target("opponent", target(bout.fighters[0].foe));
    cues.set_bounds("stage", ring::panels().map(|(at, ..)| at.xz() * OVERSCAN));
    if bout.fighters.len() > 2 {
        let is_in = |index: &usize| {
            let fighter = &bout.fighters[*index];
            fighter.health.is_alive() || fighter.deed != Deed::Down
        };
        cues.set_group("fighters", (0..bout.fighters.len()).filter(is_in).map(target));
    }

    let highlight = bout.highlight();
    for (state, shown) in STATES {
        cues.set_state(state, highlight.is_some_and(|(now, _)| now == shown));
    }
    cues.set_target("star", target(featured[0]));
    cues.set_target("foe", target(featured[1]));
    bout.journal.since(told).for_each(|entry| shake(cues, bout, entry.what));
}

fn shake(cues: &mut Cues, bout: &Bout, what: Happening) {
    let knock = |kick: DVec3| Impulse::new(kick, 0.2).shaped(Envelope::Recoil);
    match what {
        Happening::Hit { by, damage, .. } => {
            cues.add_trauma(TRAUMA * damage);
            cues.add_impulse(knock(bout.fighters[by].forward() * KICK_M * damage));
        }
        Happening::Blocked { broke, .. } => cues.add_trauma(if broke { 0.6 } else { 0.15 }),
        Happening::Charged { .. } | Happening::Slammed { .. } => cues.add_trauma(0.5),
        Happening::KnockedOut { .. } => cues.add_trauma(1.0),
        Happening::Fell => cues.add_impulse(knock(DVec3::NEG_Y * 0.06)),
        Happening::CrossedUp { .. } | Happening::Landed => {}
    }
}
