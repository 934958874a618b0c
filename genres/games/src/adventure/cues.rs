//! Publishes the camera cues. The rig, `camera/rigs/adventure.toml`, decides how the camera
//! responds to them.

use glam::DVec3;
use sightline_camera::cues::{Envelope, Impulse};
use sightline_camera::{Cues, Target};
use sightline_sim::tick::Outcome;

use super::controls::Controller;
use super::rules::{CharacterState, GameEvent, Hero, Round, Speaker};

/// Shake trauma when the hero is hit, and when the colossus dies.
const HURT_TRAUMA: f64 = 0.45;
const BOSS_DEATH_TRAUMA: f64 = 0.7;
/// Camera dip on landing, in metres per m/s of fall speed.
const LANDING_DIP_S: f64 = 0.007;

/// Publishes the cues for one brain.
#[derive(Clone, Default)]
pub(super) struct CuePublisher {
    /// The hero's respawn count and position in the previous frame, to detect a teleport.
    previous: Option<(u32, DVec3)>,
}

/// Whose view a brain produces.
#[derive(Clone, Copy)]
pub(super) enum Role<'a> {
    Player(usize, &'a Controller),
    /// The view that two players share.
    Party,
}

/// Whether co-op must use a split screen. Aiming and talking use per-player cameras.
pub(super) fn needs_split_screen(round: &Round) -> bool {
    round.heroes.iter().any(|hero| hero.aiming || hero.state == CharacterState::Talking)
}

impl CuePublisher {
    pub(super) fn publish(&mut self, cues: &mut Cues, role: Role<'_>, round: &Round) {
        let player = match role {
            Role::Player(player, controller) => {
                publish_player_states(cues, round, player, controller);
                Some(player)
            }
            Role::Party => {
                publish_party_states(cues, round);
                None
            }
        };
        self.publish_player_target(cues, &round.heroes[player.unwrap_or(0)]);
        cues.set_state("won", round.outcome == Outcome::Won);
        for event in round.journal.new_events() {
            publish_shake(cues, round, player, event.kind, event.position);
        }
    }

    fn publish_player_target(&mut self, cues: &mut Cues, hero: &Hero) {
        if let Some((respawns, feet)) = self.previous.replace((hero.respawns, hero.feet()))
            && respawns != hero.respawns
        {
            cues.warp("player", hero.feet() - feet);
        }
        cues.set_target("player", hero.target());
    }
}

fn publish_player_states(cues: &mut Cues, round: &Round, player: usize, controller: &Controller) {
    let hero = &round.heroes[player];
    cues.set_state("opening", round.is_opening());
    cues.set_state("sprint", hero.sprinting);
    cues.set_state("aim", hero.aiming);
    cues.set_state("left_shoulder", controller.left_shoulder);

    // With no lock, `enemy` is the nearest awake enemy, which the soft lock turns toward.
    cues.set_state("lock_on", hero.lock.is_some());
    let distance_m = |index: &usize| round.enemies[*index].feet().distance(hero.feet());
    let awake = (0..round.enemies.len()).filter(|&index| round.enemies[index].is_awake());
    match hero.lock.or_else(|| awake.min_by(|a, b| distance_m(a).total_cmp(&distance_m(b)))) {
        Some(index) => {
            cues.set_target("enemy", round.enemies[index].target().with_id(index as u64))
        }
        None => cues.remove_target("enemy"),
    }
    cues.set_state("boss", round.active_boss(player).is_some());
    if let Some(colossus) = round.colossus() {
        cues.set_target("boss", colossus.target());
    }
    if let Some(warden) = round.warden {
        cues.set_target("npc", Target::at(warden.feet).facing(warden.yaw_deg));
    }
    let talk = round.talk.filter(|talk| talk.player == player);
    cues.set_state("talk", talk.is_some());
    if let Some(talk) = talk {
        cues.set_signal("speaker", f64::from(talk.speaker() == Speaker::Warden));
        cues.set_signal("line", talk.line as f64);
    }
}

fn publish_party_states(cues: &mut Cues, round: &Round) {
    cues.set_state("together", true);
    cues.set_group("party", (0..).zip(&round.heroes).map(|(id, hero)| hero.target().with_id(id)));

    // No camera reads these inputs of `CoopSplit`. A recorded scenario needs them to rerun the
    // split screen.
    cues.set_target("split_left", Target::at(round.heroes[0].chest()));
    cues.set_target("split_right", Target::at(round.heroes[1].chest()));
    cues.set_state("hold_split", needs_split_screen(round));
}

/// Adds the shake for one event. The shared view has no `viewer`, and reacts to every player's
/// events.
fn publish_shake(
    cues: &mut Cues,
    round: &Round,
    viewer: Option<usize>,
    event: GameEvent,
    at: DVec3,
) {
    let affects_view = |player: usize| viewer.is_none_or(|viewer| viewer == player);
    let ahead = |player: usize| round.heroes[player].walker.forward();
    let ground_shake = |kick_m: f64, seconds: f64| {
        Impulse::new(DVec3::NEG_Y * kick_m, seconds).shaped(Envelope::Rumble).from_source(at, 30.0)
    };
    match event {
        GameEvent::Landed { player, speed } if affects_view(player) => {
            cues.add_impulse(Impulse::new(DVec3::NEG_Y * speed * LANDING_DIP_S, 0.25));
        }
        GameEvent::ArrowFired { player } if affects_view(player) => {
            cues.add_impulse(Impulse::new(ahead(player) * -0.06, 0.25).shaped(Envelope::Recoil));
        }
        GameEvent::EnemyHit { player } if affects_view(player) => {
            cues.add_impulse(Impulse::new(ahead(player) * 0.07, 0.18).shaped(Envelope::Recoil));
        }
        GameEvent::HeroHurt { player } if affects_view(player) => cues.add_trauma(HURT_TRAUMA),
        GameEvent::BossFootstep => cues.add_impulse(ground_shake(0.05, 0.35)),
        GameEvent::BossSlam => cues.add_impulse(ground_shake(0.28, 0.7)),
        GameEvent::BossDied => cues.add_trauma(BOSS_DEATH_TRAUMA),
        _ => {}
    }
}
