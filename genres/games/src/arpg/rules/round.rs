//! Everything that changes in a match.

use fastrand::Rng;
use glam::{DVec2, DVec3};
use sightline_sim::tick::{MAX_PLAYERS, Outcome, StateHash};
use smallvec::SmallVec;

use super::breeds::{Attack, Kind};
use super::hero::Hero;
use super::monster::{Monster, Mood};
use super::prize::{Cache, Drop, Prize};
use crate::arpg::dungeon::Plan;
use crate::kit::journal::Journal;
use crate::kit::projectiles::Projectiles;
use crate::kit::steering::Ground;
use crate::kit::ticks::Interpolate;

/// How far the party has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Chapter {
    #[default]
    Seals,
    GateOpen,
    Showdown,
    KingSlain,
    Won,
    Lost,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Happening {
    Hit { player: usize, points: f64, is_critical: bool },
    Hurt { player: usize },
    Healed,
    Nova { player: usize },
    Shattered,
    Scorched,
    Slammed { radius_m: f64 },
    Slain(Kind),
    Took(Prize),
    Roared,
}

/// Who threw a shot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shot {
    Frost { player: usize },
    Fire,
}

/// A circle of ground that is about to be struck.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Danger {
    pub(crate) at: DVec2,
    pub(crate) radius_m: f64,
    pub(crate) since_s: f64,
    pub(crate) lands_s: f64,
}

pub(crate) struct Round {
    pub(crate) time_s: f64,
    pub(crate) chapter: Chapter,
    pub(crate) chapter_at_s: f64,
    pub(crate) heroes: SmallVec<[Hero; MAX_PLAYERS]>,
    /// Too many for the stack. Their number never changes, and the king is last.
    pub(crate) monsters: Vec<Monster>,
    pub(crate) shots: Projectiles<Shot, 64>,
    pub(crate) meteors: SmallVec<[Danger; 16]>,
    pub(crate) caches: SmallVec<[Cache; 64]>,
    pub(crate) drops: SmallVec<[Drop; 64]>,
    /// What the party has found. Gold, seals and runes are shared.
    pub(crate) gold: u32,
    pub(crate) seals: u32,
    pub(crate) runes: u32,
    /// The last prize worth announcing, and when it was taken.
    pub(crate) news: Option<(Prize, f64)>,
    pub(crate) journal: Journal<Happening>,
    pub(super) rng: Rng,
}

impl Default for Round {
    fn default() -> Self {
        Self {
            time_s: 0.0,
            chapter: Chapter::Seals,
            chapter_at_s: 0.0,
            heroes: SmallVec::new(),
            monsters: Vec::new(),
            shots: Projectiles::default(),
            meteors: SmallVec::new(),
            caches: SmallVec::new(),
            drops: SmallVec::new(),
            gold: 0,
            seals: 0,
            runes: 0,
            news: None,
            journal: Journal::default(),
            rng: Rng::with_seed(0),
        }
    }
}

impl Clone for Round {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    /// Keeps the monsters' memory, so that a tick allocates nothing.
    fn clone_from(&mut self, source: &Self) {
        let mut monsters = std::mem::take(&mut self.monsters);
        monsters.clone_from(&source.monsters);
        *self = Self {
            monsters,
            heroes: source.heroes.clone(),
            shots: source.shots.clone(),
            meteors: source.meteors.clone(),
            caches: source.caches.clone(),
            drops: source.drops.clone(),
            journal: source.journal.clone(),
            rng: source.rng.clone(),
            ..*source
        };
    }
}

impl Round {
    pub(super) fn open(&mut self, chapter: Chapter) {
        (self.chapter, self.chapter_at_s) = (chapter, self.time_s);
    }

    pub(super) fn note(&mut self, at: DVec2, height_m: f64, what: Happening) {
        self.journal.note(self.time_s, DVec3::from_flat(at).with_y(height_m), what);
    }

    pub(crate) fn outcome(&self) -> Outcome {
        match self.chapter {
            Chapter::Won => Outcome::Won,
            Chapter::Lost => Outcome::Lost,
            _ => Outcome::Running,
        }
    }

    pub(crate) fn standing(&self) -> impl Iterator<Item = &Hero> + Clone {
        self.heroes.iter().filter(|hero| hero.stands())
    }

    /// The middle of the party, fallen or not.
    pub(crate) fn middle(&self) -> DVec2 {
        self.heroes.iter().map(Hero::at).sum::<DVec2>() / self.heroes.len().max(1) as f64
    }

    pub(crate) fn king(&self) -> Option<&Monster> {
        self.monsters.last()
    }

    /// The nearest monster to `from` that `counts`, with its number.
    pub(crate) fn nearest(
        &self,
        from: DVec2,
        counts: impl Fn(&Monster) -> bool,
    ) -> Option<(usize, &Monster)> {
        let fit = self.monsters.iter().enumerate().filter(|(_, it)| it.can_be_hurt() && counts(it));
        fit.min_by(|a, b| a.1.gap_m(from).total_cmp(&b.1.gap_m(from)))
    }

    /// Where the party should go next: a seal that lies loose, one that is carried, or the throne room.
    pub(crate) fn objective(&self, plan: &Plan) -> DVec2 {
        let loose = self.drops.iter().find(|drop| drop.prize == Prize::Seal).map(|drop| drop.at);
        let carries = |it: &&Monster| it.kind == Kind::Champion && it.mood != Mood::Slain;
        let carried = || self.monsters.iter().find(carries).map(Monster::at);
        loose.or_else(carried).unwrap_or(plan.throne_room().floor.center)
    }

    /// The heavy blows that are on their way.
    pub(crate) fn dangers(&self) -> impl Iterator<Item = Danger> {
        let winds_up = |it: &&Monster| {
            it.breed().is_mighty && it.mood == Mood::WindingUp && it.attack() == Attack::Blow
        };
        let blows = self.monsters.iter().filter(winds_up).map(|it| Danger {
            at: it.mark,
            radius_m: it.breed().blast_m,
            since_s: it.mood_at_s,
            lands_s: it.mood_at_s + it.breed().wind_up_s,
        });
        blows.chain(self.meteors.iter().copied())
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        hash.add((self.chapter, self.gold, self.seals, self.runes, self.rng.get_seed()));
        self.heroes.iter().for_each(|hero| hero.hash(hash));
        self.monsters.iter().for_each(|monster| monster.hash(hash));
        self.shots.hash(self.time_s, hash);
        let places = self.drops.iter().map(|it| it.at).chain(self.meteors.iter().map(|it| it.at));
        hash.add_floats(places.flat_map(|at| at.to_array()));
    }
}

impl Interpolate for Round {
    fn interpolate_from(&mut self, before: &Self, alpha: f64) {
        self.time_s = before.time_s + (self.time_s - before.time_s) * alpha;
        for (hero, before) in self.heroes.iter_mut().zip(&before.heroes) {
            if hero.revivals == before.revivals {
                hero.walker.interpolate_from(&before.walker, alpha);
            }
        }
        for (monster, before) in self.monsters.iter_mut().zip(&before.monsters) {
            if monster.is_awake() {
                monster.walker.interpolate_from(&before.walker, alpha);
            }
        }
    }
}
