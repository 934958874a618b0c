//! What the game tells its cameras. It states facts; `camera/rigs/horror.toml` decides the shots.

use glam::DVec3;
use sightline_camera::Cues;
use sightline_camera::cues::{Envelope, Impulse};
use sightline_camera::math::Cuboid;
use sightline_sim::level::Zone;

use super::rules::{Happening, Mood, Plight, Round};

const SEIZED_TRAUMA: f64 = 1.0;
/// The thunder of her first appearance.
const REVEAL_TRAUMA: f64 = 0.45;
/// Her going is felt this far away.
const SHRIEK_M: f64 = 16.0;

/// Speaks to one player's brain, and remembers what it has said.
#[derive(Clone, Copy, Default)]
pub(super) struct Herald {
    /// The round that the zones were published in, and its last journal entry that was passed on.
    told: Option<(u32, u64)>,
}

impl Herald {
    pub(super) fn publish(
        &mut self,
        cues: &mut Cues,
        player: usize,
        (number, round): (u32, &Round),
        zones: &[Zone],
    ) {
        let told = self.told.replace((number, round.journal.latest())).filter(|it| it.0 == number);
        if told.is_none() {
            zones.iter().for_each(|it| cues.set_zone(&it.name, [Cuboid::new(it.center, it.size)]));
        }
        let guest = &round.guests[player];
        cues.set_target("player", guest.target());
        match round.stalker.mood {
            Mood::Absent => cues.remove_target("enemy"),
            _ => cues.set_target("enemy", round.stalker.target()),
        }
        cues.set_state("reveal", guest.plight == Plight::Transfixed);
        cues.set_state("seized", guest.plight == Plight::Seized);
        cues.set_state("escaped", guest.plight == Plight::Escaped);
        cues.set_signal("dread", round.dread[player]);

        for entry in round.journal.since(told.map_or(0, |it| it.1)) {
            match entry.what {
                Happening::Seized { player: who } if who == player => {
                    cues.add_trauma(SEIZED_TRAUMA)
                }
                Happening::Revealed => cues.add_trauma(REVEAL_TRAUMA),
                Happening::Banished => {
                    let shudder = Impulse::new(DVec3::NEG_Y * 0.08, 0.7).shaped(Envelope::Rumble);
                    cues.add_impulse(shudder.from_source(entry.at, SHRIEK_M));
                }
                _ => {}
            }
        }
    }
}
