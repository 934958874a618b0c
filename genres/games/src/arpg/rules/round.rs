//! Everything that changes in a match, and how it starts.

use fastrand::Rng;
use glam::{DVec2, DVec3};
use sightline_sim::tick::{MAX_PLAYERS, Outcome, StateHash};
use smallvec::SmallVec;

use super::breeds::{Attack, Kind};
use super::hero::Hero;
use super::loot::{Cache, Drop, Prize};
use super::monster::{Monster, Mood};
use crate::arpg::dungeon::{Plan, Purpose, Room};
use crate::kit::journal::Journal;
use crate::kit::projectiles::Projectiles;
use crate::kit::steering::Ground;
use crate::kit::ticks::Interpolate;

/// A pack's size for one player. Each other player adds one.
const PACK: usize = 8;
/// The king's guard, which rises in two halves.
pub(super) const GUARD: usize = 10;
/// What packs are drawn from. A room has one of these.
const PACKS: [[Kind; 4]; 3] = [
    [Kind::Imp, Kind::Imp, Kind::Skeleton, Kind::Imp],
    [Kind::Skeleton, Kind::Cultist, Kind::Skeleton, Kind::Imp],
    [Kind::Cultist, Kind::Imp, Kind::Imp, Kind::Skeleton],
];
/// How much tougher monsters are for each bridge from the entry, and for each further player.
const TOUGHER: (f64, f64) = (0.12, 0.65);
const URNS_PER_ROOM: usize = 4;
/// Nothing starts nearer than this to anything else.
const ELBOW_M: f64 = 1.1;
/// The yaw that faces the bottom of the picture.
pub(crate) const FORWARD_DEG: f64 = -135.0;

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

#[derive(Clone)]
pub(crate) struct Round {
    pub(crate) time_s: f64,
    pub(crate) chapter: Chapter,
    pub(crate) chapter_at_s: f64,
    pub(crate) heroes: SmallVec<[Hero; MAX_PLAYERS]>,
    pub(crate) monsters: SmallVec<[Monster; 96]>,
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
            monsters: SmallVec::new(),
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

impl Round {
    pub(super) fn new(plan: &Plan, players: usize, seed: u64) -> Self {
        let mut round = Self { rng: Rng::with_seed(seed), ..Self::default() };
        for player in 0..players {
            let aside_m = 1.1 * (player as f64 - (players - 1) as f64 / 2.0);
            let at = plan.entry().floor.center + DVec2::new(aside_m, -aside_m);
            round.heroes.push(Hero::new(at, FORWARD_DEG));
        }
        for (index, room) in plan.rooms.iter().enumerate() {
            round.stock(plan, room);
            round.people(plan, index);
        }
        round
    }

    /// A free place in a room, between two distances from its walls.
    fn spot(&mut self, plan: &Plan, room: &Room, inset_m: [f64; 2]) -> DVec2 {
        let floor = room.floor;
        let mut anywhere =
            || floor.center + (DVec2::new(self.rng.f64(), self.rng.f64()) * 2.0 - 1.0) * floor.half;
        loop {
            let at = anywhere();
            let in_ring = floor.holds(at, inset_m[0]) && !floor.holds(at, inset_m[1]);
            let mut taken =
                self.monsters.iter().map(Monster::at).chain(self.caches.iter().map(|it| it.at));
            if in_ring && plan.has_room(at, 0.9) && taken.all(|other| other.distance(at) > ELBOW_M)
            {
                return at;
            }
        }
    }

    fn stock(&mut self, plan: &Plan, room: &Room) {
        for _ in 0..URNS_PER_ROOM {
            let at = self.spot(plan, room, [0.9, 1.2]);
            self.caches.push(Cache { at, is_chest: false, opened_at_s: None });
        }
        if room.purpose == Purpose::Court {
            let at = room.floor.corner(DVec2::NEG_ONE, 1.6);
            self.caches.push(Cache { at, is_chest: true, opened_at_s: None });
        }
    }

    fn people(&mut self, plan: &Plan, index: usize) {
        let (room, others) = (&plan.rooms[index], self.heroes.len() - 1);
        let for_party = 1.0 + TOUGHER.1 * others as f64;
        let toughness = for_party * (1.0 + TOUGHER.0 * f64::from(room.depth.saturating_sub(1)));
        let (count, mood) = match room.purpose {
            Purpose::Entry => return,
            Purpose::Court | Purpose::Vault => (PACK + others, Mood::Dormant),
            Purpose::Throne => (GUARD, Mood::Buried),
        };
        let kinds = PACKS[self.rng.usize(..PACKS.len())];
        for kind in kinds.into_iter().cycle().take(count) {
            let (at, yaw_deg) = (self.spot(plan, room, [2.0, 6.0]), 360.0 * self.rng.f64());
            let mut monster = Monster::new(kind, index, at, yaw_deg, toughness);
            monster.mood = mood;
            self.monsters.push(monster);
        }
        let (kind, at, toughness) = match room.purpose {
            Purpose::Vault => (Kind::Champion, room.floor.center, toughness),
            Purpose::Throne => (Kind::King, room.floor.corner(DVec2::NEG_ONE, 5.0), for_party),
            _ => return,
        };
        self.monsters.push(Monster::new(kind, index, at, FORWARD_DEG, toughness));
    }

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
