//! What the game tells its cameras. It states facts; `camera/rigs/adventure.toml` decides the shots.

use glam::DVec3;
use sightline_camera::cues::{Envelope, Impulse};
use sightline_camera::math::Cuboid;
use sightline_camera::{Cues, Target};
use sightline_sim::level::Zone;
use sightline_sim::tick::Outcome;

use super::controls::Hands;
use super::rules::{Happening, Hero, Round, Speaker};

/// Trauma for taking a blow, and for the colossus's fall.
const HURT_TRAUMA: f64 = 0.45;
const TOPPLE_TRAUMA: f64 = 0.7;
/// A landing dips the camera by this much for each metre a second of the fall.
const LANDING_DIP_S: f64 = 0.007;

/// Speaks to one brain, and remembers what it has said.
#[derive(Clone, Default)]
pub(super) struct Herald {
    has_begun: bool,
    /// The last journal entry that was passed on.
    told: u64,
    /// How many times the player had respawned, and where they were, in the last frame.
    last: Option<(u32, DVec3)>,
}

/// What a brain is for.
#[derive(Clone, Copy)]
pub(super) enum Role<'a> {
    Player(usize, &'a Hands),
    /// The view that two players share.
    Party,
}

impl Herald {
    pub(super) fn publish(
        &mut self,
        cues: &mut Cues,
        role: Role<'_>,
        round: &Round,
        zones: &[Zone],
    ) {
        if !std::mem::replace(&mut self.has_begun, true) {
            for Zone { name, .. } in zones {
                let boxes = zones.iter().filter(|zone| zone.name == *name);
                cues.set_zone(
                    name,
                    boxes.map(|&Zone { center, size, rotation, .. }| Cuboid {
                        center,
                        size,
                        rotation,
                    }),
                );
            }
        }
        let player = match role {
            Role::Player(player, hands) => {
                tell_of_player(cues, round, player, hands);
                Some(player)
            }
            Role::Party => {
                cues.set_state("together", true);
                cues.set_group(
                    "party",
                    (0..).zip(&round.heroes).map(|(id, hero)| hero.target().with_id(id)),
                );
                None
            }
        };
        self.follow(cues, &round.heroes[player.unwrap_or(0)]);
        cues.set_state("won", round.outcome == Outcome::Won);
        for entry in round.journal.unread(&mut self.told) {
            shake(cues, round, player, entry.what, entry.at);
        }
    }

    fn follow(&mut self, cues: &mut Cues, hero: &Hero) {
        if let Some((respawns, feet)) = self.last.replace((hero.respawns, hero.feet()))
            && respawns != hero.respawns
        {
            cues.warp("player", hero.feet() - feet);
        }
        cues.set_target("player", hero.target());
    }
}

fn tell_of_player(cues: &mut Cues, round: &Round, player: usize, hands: &Hands) {
    let hero = &round.heroes[player];
    cues.set_state("opening", round.is_opening());
    cues.set_state("sprint", hero.sprinting);
    cues.set_state("aim", hero.aiming);
    cues.set_state("left_shoulder", hands.left_shoulder);

    // With no lock, the nearest foe that is awake is the enemy, for the soft lock to lean towards.
    cues.set_state("lock_on", hero.lock.is_some());
    let distance_m = |index: &usize| round.foes[*index].feet().distance(hero.feet());
    let awake = (0..round.foes.len()).filter(|&index| round.foes[index].is_awake());
    match hero.lock.or_else(|| awake.min_by(|a, b| distance_m(a).total_cmp(&distance_m(b)))) {
        Some(index) => cues.set_target("enemy", round.foes[index].target().with_id(index as u64)),
        None => cues.remove_target("enemy"),
    }
    cues.set_state("boss", round.boss_of(player).is_some());
    if let Some(colossus) = round.colossus() {
        cues.set_target("boss", colossus.target());
    }
    if let Some((at, yaw_deg)) = round.warden {
        cues.set_target("npc", Target::at(at).facing(yaw_deg));
    }
    let talk = round.talk.filter(|talk| talk.player == player);
    cues.set_state("talk", talk.is_some());
    if let Some(talk) = talk {
        cues.set_signal("speaker", f64::from(talk.speaker() == Speaker::Warden));
        cues.set_signal("line", talk.line as f64);
    }
}

/// Passes on what `viewer` would feel. A shared view, which has no one viewer, feels everybody's.
fn shake(cues: &mut Cues, round: &Round, viewer: Option<usize>, what: Happening, at: DVec3) {
    let is_felt = |player: usize| viewer.is_none_or(|viewer| viewer == player);
    let ahead = |player: usize| round.heroes[player].walker.forward();
    let quake = |kick_m: f64, seconds: f64| {
        Impulse::new(DVec3::NEG_Y * kick_m, seconds).shaped(Envelope::Rumble).from_source(at, 30.0)
    };
    match what {
        Happening::Landed { player, speed } if is_felt(player) => {
            cues.add_impulse(Impulse::new(DVec3::NEG_Y * speed * LANDING_DIP_S, 0.25));
        }
        Happening::Shot { player } if is_felt(player) => {
            cues.add_impulse(Impulse::new(ahead(player) * -0.06, 0.25).shaped(Envelope::Recoil));
        }
        Happening::Hit { player } if is_felt(player) => {
            cues.add_impulse(Impulse::new(ahead(player) * 0.07, 0.18).shaped(Envelope::Recoil));
        }
        Happening::Hurt { player } if is_felt(player) => cues.add_trauma(HURT_TRAUMA),
        Happening::Stomped => cues.add_impulse(quake(0.05, 0.35)),
        Happening::Slammed => cues.add_impulse(quake(0.28, 0.7)),
        Happening::Toppled => cues.add_trauma(TOPPLE_TRAUMA),
        _ => {}
    }
}
