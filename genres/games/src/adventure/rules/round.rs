//! Everything that changes during a round, as plain data. A snapshot is a copy of it.

use fastrand::Rng;
use glam::{DVec3, FloatExt, Quat};
use sightline_sim::physics::Physics;
use sightline_sim::tick::{MAX_PLAYERS, Outcome, StateHash};
use smallvec::SmallVec;

use super::command::Command;
use super::foe::{COLOSSUS, Foe, SENTINEL};
use super::hero::Hero;
use super::moat::Boat;
use super::relic::{Keeping, Relic};
use super::site::Site;
use super::talk::Talk;
use crate::kit::journal::Journal;
use crate::kit::projectiles::Projectiles;
use crate::kit::ticks::Interpolate;

/// How many times the party may get up again.
const LIVES: u32 = 2;
/// The opening gives way this long before its end, so that it is still moving as the blend begins.
const HANDOVER_S: f64 = 1.0;
/// The seed moves each sentinel's post by up to this much.
const POST_SCATTER_M: f64 = 0.8;

/// Something that cameras shake at, or that sparks fly from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Happening {
    Landed { player: usize, speed: f64 },
    Shot { player: usize },
    Hit { player: usize },
    Hurt { player: usize },
    Glanced,
    Crumbled,
    Stomped,
    Slammed,
    Toppled,
    Unsealed,
    Gathered,
    Splashed,
}

/// The ring that spreads over the ground from the colossus's fists.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shockwave {
    pub(crate) center: DVec3,
    pub(super) struck_at_s: f64,
}

impl Shockwave {
    pub(crate) const SPEED: f64 = 8.0;
    pub(crate) const RANGE_M: f64 = 11.0;

    pub(crate) fn radius_m(&self, time_s: f64) -> f64 {
        Self::SPEED * (time_s - self.struck_at_s).max(0.0)
    }
}

/// One instant of a round. Its lists are long enough for the keep, so copying a round allocates nothing.
#[derive(Clone, Default)]
pub(crate) struct Round {
    pub(crate) time_s: f64,
    pub(crate) heroes: SmallVec<[Hero; MAX_PLAYERS]>,
    pub(crate) foes: SmallVec<[Foe; 8]>,
    pub(crate) relics: SmallVec<[Relic; 8]>,
    /// Each carries the number of the player who loosed it.
    pub(crate) arrows: Projectiles<usize, 16>,
    pub(crate) shockwave: Option<Shockwave>,
    /// Where the warden stands, and the way that he faces.
    pub(crate) warden: Option<(DVec3, f64)>,
    pub(crate) talk: Option<Talk>,
    /// Until the gate opens, there is a reason to talk.
    pub(crate) gate_is_shut: bool,
    /// Where the gate and the barrels are. Only a snapshot has them: the rules ask the physics.
    pub(crate) gate: Option<(DVec3, Quat)>,
    pub(crate) barrels: SmallVec<[(DVec3, Quat); 8]>,
    pub(crate) boat: Option<Boat>,
    /// When the opening clip gives way to play.
    pub(crate) opening_until_s: f64,
    pub(crate) lives: u32,
    pub(crate) outcome: Outcome,
    pub(crate) journal: Journal<Happening>,
}

impl Round {
    /// The start of a round, as the level's markers lay it out.
    pub(super) fn new(site: &Site, physics: &Physics, seed: u64) -> Self {
        let (level, players, mut rng) = (&site.level, site.spawns.len(), Rng::with_seed(seed));
        let mut round =
            Self { lives: LIVES, boat: Boat::moor(level, &site.basins), ..Self::default() };
        round.opening_until_s =
            site.opening.as_ref().map_or(0.0, |clip| clip.duration_s() - HANDOVER_S);
        round.heroes.extend(site.spawns.iter().map(|spawn| Hero::new(physics, spawn)));
        for marker in &level.markers {
            let at = marker.position;
            let ground =
                || physics.cast_ray(at, at.with_y(site.abyss_y)).map_or(at, |hit| hit.point);
            match marker.name.as_str() {
                "relic" => round.relics.push(Relic::new(Keeping::Free, at, ground())),
                "sealed_relic" => round.relics.push(Relic::new(Keeping::Sealed, at, ground())),
                "warden" => round.warden = Some((at, marker.yaw_deg)),
                "gate" => round.gate_is_shut = true,
                "sentinel" => {
                    let mut post = marker.clone();
                    post.position +=
                        DVec3::new(rng.f64() - 0.5, 0.0, rng.f64() - 0.5) * 2.0 * POST_SCATTER_M;
                    round.foes.push(Foe::new(&SENTINEL, physics, &post, players));
                }
                _ => {}
            }
        }
        if let Some(post) = level.markers_named("colossus").next() {
            round.foes.push(Foe::new(&COLOSSUS, physics, post, players));
            round.relics.push(Relic::new(Keeping::InColossus, post.position, post.position));
        }
        round
    }

    pub(crate) fn is_opening(&self) -> bool {
        self.time_s < self.opening_until_s
    }

    /// The opening holds nobody up: whoever does anything has skipped it.
    pub(super) fn skip_opening(&mut self, commands: &[Command]) {
        if commands.iter().any(|command| *command != Command::default()) {
            self.opening_until_s = self.opening_until_s.min(self.time_s);
        }
    }

    pub(crate) fn colossus(&self) -> Option<&Foe> {
        self.foes.last().filter(|foe| foe.breed.is_giant)
    }

    /// The colossus, while it is awake and `player` is in its ward.
    pub(crate) fn boss_of(&self, player: usize) -> Option<&Foe> {
        /// The fight follows a hero this far outside the ward, so it does not flicker at the edge.
        const MARGIN_M: f64 = 6.0;
        let feet = self.heroes[player].feet();
        self.colossus()
            .filter(|foe| foe.is_awake() && feet.distance(foe.post) < foe.breed.beat_m + MARGIN_M)
    }

    pub(crate) fn gathered(&self) -> usize {
        self.relics.iter().filter(|relic| relic.keeping == Keeping::Gathered).count()
    }

    /// Whether `player` could start a conversation now.
    pub(crate) fn may_talk(&self, player: usize) -> bool {
        let hero = &self.heroes[player];
        let is_near = self.warden.is_some_and(|(at, _)| at.distance(hero.feet()) < Talk::RANGE_M);
        is_near
            && self.talk.is_none()
            && hero.walker.is_grounded()
            && self.outcome == Outcome::Running
    }

    pub(super) fn note(&mut self, at: DVec3, what: Happening) {
        self.journal.note(self.time_s, at, what);
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        hash.add_floats([self.time_s]);
        hash.add((
            self.lives,
            self.outcome,
            self.gate_is_shut,
            self.talk.map(|talk| (talk.player, talk.line)),
        ));
        self.heroes.iter().for_each(|hero| hero.hash(hash));
        self.foes.iter().for_each(|foe| foe.hash(hash));
        for relic in &self.relics {
            hash.add(relic.keeping);
            hash.add_floats(relic.position(self.time_s).to_array());
        }
        self.arrows.hash(self.time_s, hash);
        hash.add_floats(self.boat.iter().flat_map(|boat| boat.float.pose.position.to_array()));
        hash.add_floats(self.shockwave.map(|wave| wave.radius_m(self.time_s)));
    }
}

impl Interpolate for Round {
    fn interpolate_from(&mut self, before: &Self, alpha: f64) {
        self.time_s = before.time_s.lerp(self.time_s, alpha);
        for (hero, before) in self.heroes.iter_mut().zip(&before.heroes) {
            hero.interpolate_from(before, alpha);
        }
        for (foe, before) in self.foes.iter_mut().zip(&before.foes) {
            foe.walker.interpolate_from(&before.walker, alpha);
        }
        if let Some((boat, before)) = self.boat.as_mut().zip(before.boat) {
            boat.float = boat.float.interpolated_from(&before.float, alpha);
        }
        if let (Some((_, yaw_deg)), Some((_, before_deg))) = (&mut self.warden, before.warden) {
            *yaw_deg = before_deg.lerp(*yaw_deg, alpha);
        }
    }
}
