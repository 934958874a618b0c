//! The mutable state of a round: the heroes, their lives and their pickups.

use glam::{DVec2, FloatExt, dvec2};
use sightline_sim::tick::{Journal, MAX_PLAYERS, Outcome, StateHash};
use smallvec::SmallVec;

use super::body::{Body, BodyEvent};
use super::command::Command;
use super::hero::{CharacterState, Hero};
use super::index_set::IndexSet;
use super::layout::Layout;
use super::room::TileMaterial;
use crate::kit::ticks::Interpolate;

/// The party's spare lives at the start, plus more for each player.
const BASE_LIVES: u32 = 4;
const LIVES_PER_PLAYER: u32 = 3;
/// This many gems earn a life. So does one star.
const GEMS_PER_LIFE: u32 = 40;
const PICKUP_RADIUS_M: f64 = 0.7;
/// The half width and the height of a checkpoint's or the goal's trigger. It is too tall to jump
/// over.
const TRIGGER_M: DVec2 = dvec2(1.0, 4.5);
/// A hero stays where they died for this long, so that the player sees why.
const STUN_S: f64 = 0.45;
/// On a shared screen, a hero this far from the leader along x or y flies to them, at no cost.
const MAX_SEPARATION_M: DVec2 = dvec2(17.0, 11.0);
/// The time constant with which `dusk` follows the leader's progress.
const DUSK_LAG_S: f64 = 3.0;

/// A simulation event. Camera shake, rumble and particle effects are driven by these.
#[derive(Clone, Copy, Debug)]
pub(crate) enum GameEvent {
    Body(BodyEvent),
    Gem,
    Star,
    CheckpointReached,
    Respawned,
    Won,
}

/// An event, and the player that it happened to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlayerEvent {
    pub(crate) player: usize,
    pub(crate) event: GameEvent,
}

#[derive(Clone, Default)]
pub(crate) struct Round {
    pub(crate) time_s: f64,
    pub(crate) heroes: SmallVec<[Hero; MAX_PLAYERS]>,
    /// Whether the players share one screen, and so must stay together.
    pub(crate) shares_screen: bool,
    pub(crate) lives: u32,
    pub(crate) gems: u32,
    pub(crate) stars: u32,
    pub(crate) collected: IndexSet,
    pub(crate) squashed: IndexSet,
    pub(crate) lit_checkpoints: IndexSet,
    /// From 0 at sunset to 1 at nightfall. It follows the party's progress.
    pub(crate) dusk: f64,
    pub(crate) outcome: Outcome,
    /// The time shown in the HUD. It stops when the round ends.
    pub(crate) clock_s: f64,
    pub(crate) journal: Journal<PlayerEvent>,
}

impl Round {
    pub(super) fn new(layout: &Layout, players: usize, shares_screen: bool) -> Self {
        let hero = Hero::new(layout.start, layout.room_at(layout.start.x));
        Self {
            heroes: SmallVec::from_elem(hero, players),
            shares_screen,
            lives: BASE_LIVES + LIVES_PER_PLAYER * players as u32,
            dusk: layout.progress(layout.start),
            ..Self::default()
        }
    }

    pub(super) fn tick(&mut self, commands: &[Command], layout: &Layout, dt: f64) {
        self.time_s += dt;
        let is_playing = self.outcome == Outcome::Running;
        if is_playing {
            self.clock_s = self.time_s;
        }
        for (player, command) in commands.iter().enumerate() {
            match self.heroes[player].state {
                CharacterState::Active => {
                    self.update_hero(
                        player,
                        &if is_playing { *command } else { Command::default() },
                        layout,
                        dt,
                    );
                }
                CharacterState::Respawning => self.update_respawn(player, layout, dt),
                CharacterState::Eliminated => {}
            }
            let hero = &mut self.heroes[player];
            hero.animate(dt);
            let room = layout.room_at(hero.body.feet.x);
            if std::mem::replace(&mut hero.room, room) != room {
                hero.room_since_s = self.time_s;
            }
        }
        if self.shares_screen {
            self.keep_together(layout);
        }
        let furthest = self.heroes.iter().map(|hero| layout.progress(hero.body.feet));
        self.dusk += (furthest.fold(self.dusk, f64::max) - self.dusk) * dt / DUSK_LAG_S;
        if self.heroes.iter().all(|hero| hero.state == CharacterState::Eliminated) && is_playing {
            self.outcome = Outcome::Lost;
        }
    }

    /// Whether `player` is in the pixel-art room and using that room's own camera.
    pub(crate) fn is_pixel_art(&self, player: usize, layout: &Layout) -> bool {
        let room = &layout.rooms[layout.room_at(self.heroes[player].feet().x)];
        room.stone == TileMaterial::Mosaic && !self.shares_screen
    }

    fn record_event(&mut self, player: usize, at: DVec2, event: GameEvent) {
        self.journal.push(self.time_s, at.extend(0.0), PlayerEvent { player, event });
    }

    fn update_hero(&mut self, player: usize, command: &Command, layout: &Layout, dt: f64) {
        let body = &mut self.heroes[player].body;
        let body_event = body.step(command, layout, &mut self.squashed, self.time_s, dt);
        let body = *body;
        if let Some(body_event) = body_event {
            self.record_event(player, body.feet, GameEvent::Body(body_event));
        }
        if matches!(body_event, Some(BodyEvent::Drowned | BodyEvent::Killed)) {
            let state = if self.lives > 0 {
                CharacterState::Respawning
            } else {
                CharacterState::Eliminated
            };
            self.lives = self.lives.saturating_sub(1);
            return self.heroes[player].set_state(state, self.time_s + STUN_S);
        }
        self.collect_pickups(player, &body, layout);

        let reaches = |foot: DVec2| {
            let gap = body.feet - foot;
            gap.x.abs() < TRIGGER_M.x && (0.0..TRIGGER_M.y).contains(&gap.y)
        };
        if let Some(index) = layout.checkpoints.iter().position(|foot| reaches(*foot)) {
            let foot = layout.checkpoints[index];
            self.heroes[player].checkpoint = foot;
            if self.lit_checkpoints.insert(index) {
                self.record_event(player, foot, GameEvent::CheckpointReached);
            }
        }
        if reaches(layout.goal) && self.outcome == Outcome::Running {
            self.outcome = Outcome::Won;
            self.record_event(player, layout.goal, GameEvent::Won);
        }
    }

    fn collect_pickups(&mut self, player: usize, body: &Body, layout: &Layout) {
        for (index, pickup) in layout.pickups.iter().enumerate() {
            if body.touches(pickup.at, PICKUP_RADIUS_M) && self.collected.insert(index) {
                if pickup.is_star {
                    self.stars += 1;
                } else {
                    self.gems += 1;
                }
                self.lives += u32::from(pickup.is_star || self.gems.is_multiple_of(GEMS_PER_LIFE));
                self.record_event(
                    player,
                    pickup.at,
                    if pickup.is_star { GameEvent::Star } else { GameEvent::Gem },
                );
            }
        }
    }

    /// On a shared screen, the active hero who is furthest along.
    fn leader(&self, layout: &Layout) -> Option<Hero> {
        let along_m = |hero: &Hero| layout.locate(hero.body.feet).along_m;
        let running = self.heroes.iter().filter(|hero| self.shares_screen && hero.is_active());
        running.max_by(|a, b| along_m(a).total_cmp(&along_m(b))).copied()
    }

    /// A wisp flies to the leader and waits until they are grounded. With no leader, it flies to
    /// its checkpoint.
    fn update_respawn(&mut self, player: usize, layout: &Layout, dt: f64) {
        let leader = self.leader(layout);
        let hero = &mut self.heroes[player];
        let home = leader.map_or(Body::at(hero.checkpoint), |leader| leader.body);
        if hero.fly_toward(home.feet, self.time_s, dt) && home.is_grounded() {
            hero.body = home;
            hero.state = CharacterState::Active;
            hero.state_since_s = self.time_s;
            self.record_event(player, home.feet, GameEvent::Respawned);
        }
    }

    /// On a shared screen, copies the leader's checkpoint and storm to everyone, and recalls heroes
    /// who are too far away.
    fn keep_together(&mut self, layout: &Layout) {
        let Some(leader) = self.leader(layout) else { return };
        for hero in &mut self.heroes {
            hero.checkpoint = leader.checkpoint;
            hero.body.storm_x = leader.body.storm_x.filter(|_| hero.is_active());
            if hero.is_active()
                && (hero.body.feet - leader.body.feet).abs().cmpgt(MAX_SEPARATION_M).any()
            {
                hero.set_state(CharacterState::Respawning, self.time_s);
            }
        }
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        hash.add((self.outcome, self.lives, self.collected, self.squashed, self.lit_checkpoints));
        hash.add_floats([self.time_s]);
        for hero in &self.heroes {
            hero.body.hash(hash);
            hash.add(hero.state);
            hash.add_floats([hero.state_since_s, hero.checkpoint.x, hero.checkpoint.y]);
        }
    }
}

impl Interpolate for Round {
    fn interpolate_from(&mut self, before: &Self, alpha: f64) {
        self.time_s = before.time_s.lerp(self.time_s, alpha);
        for (hero, before) in self.heroes.iter_mut().zip(&before.heroes) {
            hero.interpolate_from(before, alpha);
        }
    }
}
