//! One run along the course: the party, its lives and its prizes.

use glam::{DVec2, FloatExt, dvec2};
use sightline_sim::tick::{MAX_PLAYERS, Outcome, StateHash};
use smallvec::SmallVec;

use super::body::{Body, Feat};
use super::command::Command;
use super::course::Course;
use super::hero::{Hero, Life};
use super::marks::Marks;
use super::room::Stone;
use crate::kit::journal::Journal;
use crate::kit::ticks::Interpolate;

/// A party starts with this many spare lives, and this many more for each player.
const LIVES: (u32, u32) = (4, 3);
/// This many gems earn a life, as one star does.
const GEMS_PER_LIFE: u32 = 40;
const PRIZE_RADIUS_M: f64 = 0.7;
/// A checkpoint or the goal is reached within this box over its foot, which no jump clears.
const GATEWAY_M: DVec2 = dvec2(1.0, 4.5);
/// A fallen hero stays where it fell for this long, so that its player sees why.
const STUN_S: f64 = 0.45;
/// On one screen, a hero this far across or up from the leader is fetched, at no cost.
const LEASH_M: DVec2 = dvec2(17.0, 11.0);
/// How long the evening takes to catch up with the leader.
const DUSK_LAG_S: f64 = 3.0;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Happening {
    Did(Feat),
    Gem,
    Star,
    Kindled,
    Returned,
    Won,
}

#[derive(Clone, Default)]
pub(crate) struct Round {
    pub(crate) time_s: f64,
    pub(crate) heroes: SmallVec<[Hero; MAX_PLAYERS]>,
    /// Whether the party shares a screen, and so must keep together.
    pub(crate) is_together: bool,
    pub(crate) lives: u32,
    pub(crate) gems: u32,
    pub(crate) stars: u32,
    pub(crate) taken: Marks,
    pub(crate) squashed: Marks,
    pub(crate) kindled: Marks,
    /// From 0 at sunset to 1 at nightfall, which comes as the party nears the lighthouse.
    pub(crate) dusk: f64,
    pub(crate) outcome: Outcome,
    /// The clock stops at the outcome.
    pub(crate) clock_s: f64,
    /// What happened, and to which player.
    pub(crate) journal: Journal<(usize, Happening)>,
}

impl Round {
    pub(super) fn new(course: &Course, players: usize, is_together: bool) -> Self {
        let hero = Hero::new(course.start, course.room_at(course.start.x));
        Self {
            heroes: SmallVec::from_elem(hero, players),
            is_together,
            lives: LIVES.0 + LIVES.1 * players as u32,
            dusk: course.share(course.start),
            ..Self::default()
        }
    }

    pub(super) fn tick(&mut self, commands: &[Command], course: &Course, dt: f64) {
        self.time_s += dt;
        let is_on = self.outcome == Outcome::Running;
        if is_on {
            self.clock_s = self.time_s;
        }
        for (player, command) in commands.iter().enumerate() {
            match self.heroes[player].life {
                Life::Running => {
                    self.run(
                        player,
                        &if is_on { *command } else { Command::default() },
                        course,
                        dt,
                    );
                }
                Life::Wisp => self.fly_back(player, course, dt),
                Life::Out => {}
            }
            let hero = &mut self.heroes[player];
            hero.show(dt);
            let room = course.room_at(hero.body.feet.x);
            if std::mem::replace(&mut hero.room, room) != room {
                hero.room_at_s = self.time_s;
            }
        }
        if self.is_together {
            self.keep_together(course);
        }
        let furthest = self.heroes.iter().map(|hero| course.share(hero.body.feet));
        self.dusk += (furthest.fold(self.dusk, f64::max) - self.dusk) * dt / DUSK_LAG_S;
        if self.heroes.iter().all(|hero| hero.life == Life::Out) && is_on {
            self.outcome = Outcome::Lost;
        }
    }

    /// Whether a hero is seen in the room that is pixel art, through that room's own camera.
    pub(crate) fn is_sprite(&self, player: usize, course: &Course) -> bool {
        let room = &course.rooms[course.room_at(self.heroes[player].feet().x)];
        room.stone == Stone::Mosaic && !self.is_together
    }

    fn note(&mut self, player: usize, at: DVec2, what: Happening) {
        self.journal.note(self.time_s, at.extend(0.0), (player, what));
    }

    fn run(&mut self, player: usize, command: &Command, course: &Course, dt: f64) {
        let body = &mut self.heroes[player].body;
        let feat = body.step(command, course, &mut self.squashed, [self.time_s, dt]);
        let body = *body;
        if let Some(feat) = feat {
            self.note(player, body.feet, Happening::Did(feat));
        }
        if matches!(feat, Some(Feat::Drowned | Feat::Stung)) {
            let life = if self.lives > 0 { Life::Wisp } else { Life::Out };
            self.lives = self.lives.saturating_sub(1);
            return self.heroes[player].leave(life, self.time_s + STUN_S);
        }
        self.gather(player, &body, course);

        let reaches = |foot: DVec2| {
            let gap = body.feet - foot;
            gap.x.abs() < GATEWAY_M.x && (0.0..GATEWAY_M.y).contains(&gap.y)
        };
        if let Some(index) = course.checkpoints.iter().position(|foot| reaches(*foot)) {
            let foot = course.checkpoints[index];
            self.heroes[player].checkpoint = foot;
            if self.kindled.add(index) {
                self.note(player, foot, Happening::Kindled);
            }
        }
        if reaches(course.goal) && self.outcome == Outcome::Running {
            self.outcome = Outcome::Won;
            self.note(player, course.goal, Happening::Won);
        }
    }

    fn gather(&mut self, player: usize, body: &Body, course: &Course) {
        for (index, prize) in course.prizes.iter().enumerate() {
            if body.touches(prize.at, PRIZE_RADIUS_M) && self.taken.add(index) {
                *(if prize.is_star { &mut self.stars } else { &mut self.gems }) += 1;
                self.lives += u32::from(prize.is_star || self.gems.is_multiple_of(GEMS_PER_LIFE));
                self.note(
                    player,
                    prize.at,
                    if prize.is_star { Happening::Star } else { Happening::Gem },
                );
            }
        }
    }

    /// On one screen, whoever is on their feet and furthest along.
    fn leader(&self, course: &Course) -> Option<Hero> {
        let along_m = |hero: &Hero| course.locate(hero.body.feet).0;
        let running = self.heroes.iter().filter(|hero| self.is_together && hero.is_running());
        running.max_by(|a, b| along_m(a).total_cmp(&along_m(b))).copied()
    }

    /// A wisp joins the leader when they next stand on something, or else goes to its checkpoint.
    fn fly_back(&mut self, player: usize, course: &Course, dt: f64) {
        let leader = self.leader(course);
        let hero = &mut self.heroes[player];
        let home = leader.map_or(Body::at(hero.checkpoint), |leader| leader.body);
        if hero.fly(home.feet, self.time_s, dt) && home.is_grounded() {
            (hero.body, hero.life, hero.life_at_s) = (home, Life::Running, self.time_s);
            self.note(player, home.feet, Happening::Returned);
        }
    }

    /// The party has one checkpoint and one storm, and leaves nobody behind.
    fn keep_together(&mut self, course: &Course) {
        let Some(leader) = self.leader(course) else { return };
        for hero in &mut self.heroes {
            hero.checkpoint = leader.checkpoint;
            hero.body.eye_x = leader.body.eye_x.filter(|_| hero.is_running());
            if hero.is_running() && (hero.body.feet - leader.body.feet).abs().cmpgt(LEASH_M).any() {
                hero.leave(Life::Wisp, self.time_s);
            }
        }
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        hash.add((self.outcome, self.lives, self.taken, self.squashed, self.kindled));
        hash.add_floats([self.time_s]);
        for hero in &self.heroes {
            hero.body.hash(hash);
            hash.add(hero.life);
            hash.add_floats([hero.life_at_s, hero.checkpoint.x, hero.checkpoint.y]);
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
