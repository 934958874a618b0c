//! The cues that the game publishes to its cameras. `camera/rigs/moba.toml` decides how to use
//! them.
//!
//! The target `player` is the camera's subject: the player's own hero, an ally, the director's
//! choice or the destroyed core. Each has its own id, so the camera pans from one to the next.

use glam::{DVec2, DVec3};
use sightline_camera::cues::{Envelope, Impulse};
use sightline_camera::directors::Spectator;
use sightline_camera::{Cues, Target};

use super::controls::{CameraMode, Controller};
use super::rules::{GameEvent, HERO_COUNT, Layout, Round, Team, UnitKind};
use crate::kit::steering::Ground;

/// The scenery, and so the camera's bounds, extend this far past the walkable area.
const SCENERY_MARGIN_M: f64 = 21.0;
/// How long the camera stays on a hero who has died.
const DEATH_CAMERA_S: f64 = 2.5;
/// The delay between a core's destruction and the camera's move to it.
const FINALE_DELAY_S: f64 = 0.3;
/// How long the camera is recentred on a new or respawned subject, in any mode.
const RECENTER_S: f64 = 0.9;
/// A fight starts when an enemy hero comes this near the subject.
const FIGHT_START_M: f64 = 9.0;
/// It ends when none is within this distance. The gap between the two is hysteresis.
const FIGHT_END_M: f64 = 15.0;

/// The interest scores that rank heroes for the spectator director. The first three are per second:
/// for being alive, fighting and attacking a structure. The last two are per event.
const ALIVE_INTEREST: f64 = 0.05;
const FIGHT_INTEREST: f64 = 0.2;
const SIEGE_INTEREST: f64 = 1.2;
const DAMAGE_INTEREST: f64 = 0.8;
const KILL_INTEREST: f64 = 5.0;

const DEATH_TRAUMA: f64 = 0.5;
/// The range of an impact's camera shake. The camera is about 25 m from its subject.
const SHAKE_RANGE_M: f64 = 48.0;

/// Publishes the game's state and events to one player's brain.
#[derive(Clone, Default)]
pub(super) struct CuePublisher {
    /// The slot of the unit that the camera follows.
    pub(super) subject: usize,
    /// The subject's target id.
    id: u64,
    subject_changed_at_s: f64,
    spectator: Spectator,
    is_fight: bool,
}

impl CuePublisher {
    pub(super) fn publish(
        &mut self,
        cues: &mut Cues,
        player: usize,
        controller: &Controller,
        round: &Round,
        dt_s: f64,
    ) {
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(DVec2::from);
        cues.set_bounds(
            "level",
            corners.map(|corner| corner * (Layout::HALF_EXTENT_M + SCENERY_MARGIN_M)),
        );
        for event in round.journal.new_events() {
            self.report(event.kind);
            shake(cues, round, self.subject, event.kind, event.position);
        }

        let is_directed = controller.is_directed && controller.ally.is_none();
        let chosen = self.update_director(round, dt_s).filter(|_| is_directed);
        let destroyed_core = round.winner.map(|team| Round::core(team.other()));
        let destroyed_core = destroyed_core
            .filter(|&core| round.units[core].dead_for_s(round.time_s) > Some(FINALE_DELAY_S));
        self.subject = destroyed_core.or(controller.ally).or(chosen).unwrap_or(player);
        let spawn_count = round.heroes.get(self.subject).map_or(0, |hero| hero.spawn_count);
        let id = u64::from(spawn_count) << 8 | self.subject as u64;
        cues.set_target("player", round.units[self.subject].target().with_id(id));
        match controller.peek {
            Some(peek_position) => {
                cues.set_target("mark", Target::at(DVec3::from_flat(peek_position)))
            }
            None => cues.remove_target("mark"),
        }

        let dead_for_s = round.units[player].dead_for_s(round.time_s);
        let looks_away = controller.ally.is_some() || controller.peek.is_some();
        let is_dying = dead_for_s.is_some_and(|s| s < DEATH_CAMERA_S) && !looks_away;
        if std::mem::replace(&mut self.id, id) != id {
            self.subject_changed_at_s = round.time_s;
        }
        let is_new = round.time_s - self.subject_changed_at_s < RECENTER_S;
        // While another camera is live, keep the standby player camera on the same subject.
        let is_centering = controller.is_centering
            || controller.ally.is_some()
            || is_new
            || is_dying
            || is_directed;
        self.is_fight = is_fight(round, self.subject, self.is_fight);
        for (state, on) in [
            ("south_west", Team::of_hero(player) == Team::Azure),
            ("north_east", Team::of_hero(player) == Team::Ember),
            ("unlocked", controller.mode != CameraMode::Locked || dead_for_s.is_some()),
            ("free", controller.mode == CameraMode::Free || dead_for_s.is_some()),
            ("center", is_centering),
            ("grab", controller.is_dragging),
            ("dying", is_dying),
            ("directed", is_directed),
            ("directed_fight", is_directed && self.is_fight),
            ("over", destroyed_core.is_some()),
        ] {
            cues.set_state(state, on);
        }
    }

    /// Updates the spectator director and returns its choice. It runs even when it is not in use,
    /// so that it has a choice ready.
    fn update_director(&mut self, round: &Round, dt_s: f64) -> Option<usize> {
        for (id, hero) in (0..).zip(&round.units[..HERO_COUNT]) {
            let interest = match hero.attack_target.map(|slot| round.units[slot].kind) {
                Some(UnitKind::Tower | UnitKind::Core) => SIEGE_INTEREST,
                Some(_) => FIGHT_INTEREST,
                None => ALIVE_INTEREST,
            };
            match hero.dead_for_s(round.time_s) {
                None => self.spectator.report(id, interest * dt_s),
                Some(DEATH_CAMERA_S..) => self.spectator.forget(id),
                Some(_) => {}
            }
        }
        self.spectator.update(dt_s).map(|id| id as usize)
    }

    fn report(&mut self, event: GameEvent) {
        let (slots, interest) = match event {
            GameEvent::HeroDamaged { hero, by } => ([hero, by], DAMAGE_INTEREST),
            GameEvent::Killed { slot, by } if slot < HERO_COUNT => ([slot, by], KILL_INTEREST),
            _ => return,
        };
        for hero in slots.into_iter().filter(|&slot| slot < HERO_COUNT) {
            self.spectator.report(hero as u64, interest);
        }
    }
}

fn is_fight(round: &Round, subject: usize, was_fight: bool) -> bool {
    let unit = &round.units[subject];
    let range_m = if was_fight { FIGHT_END_M } else { FIGHT_START_M };
    let is_hero = |slot, _: &_| (slot < HERO_COUNT).then_some(0.0);
    round.choose_target(unit.team, unit.position(), range_m, is_hero).is_some()
}

/// Impacts translate the camera without rotating it, so the point under the cursor barely moves.
fn shake(cues: &mut Cues, round: &Round, subject: usize, event: GameEvent, position: DVec3) {
    let (kick_m, seconds) = match event {
        GameEvent::Killed { slot, .. } if slot == subject => return cues.add_trauma(DEATH_TRAUMA),
        GameEvent::Killed { slot, .. } if round.units[slot].kind.is_structure() => (1.2, 0.9),
        GameEvent::StarfallImpact { .. } => (0.3, 0.3),
        _ => return,
    };
    let impulse = Impulse::new(DVec3::Z * kick_m, seconds).shaped(Envelope::Rumble);
    cues.add_impulse(impulse.from_source(position, SHAKE_RANGE_M));
}
