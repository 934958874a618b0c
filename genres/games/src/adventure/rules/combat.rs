//! Who hits whom: swords, arrows, maces and the colossus's fists.

use glam::{DVec3, Vec3Swizzles};
use sightline_sim::physics::Physics;

use super::foe::{Foe, Mood};
use super::furniture::Furniture;
use super::hero::{Deed, Hero};
use super::relic::{Keeping, Relic};
use super::round::{Happening, Round, Shockwave};
use crate::kit::projectiles::{Capsule, Path, Projectile};
use crate::kit::walker::shove;

const ARROW_SPEED: f64 = 42.0;
const ARROW_LIFE_S: f64 = 2.0;
/// An arrow that passes this near a foe's skin hits it.
const ARROW_RADIUS_M: f64 = 0.15;
/// The cosine of the widest angle from straight ahead that a sword reaches.
const SWORD_ARC_COS: f64 = 0.1;
/// A shockwave passes under anyone who is higher than this.
const SHOCKWAVE_HEIGHT_M: f64 = 0.3;
/// How fast a sword and a slam throw a barrel.
const BARREL_SPEEDS: (f32, f32) = (4.5, 7.0);

impl Round {
    /// The foe that `player` fights: the one locked on to, or else one that a lunge would reach.
    pub(super) fn opponent(&self, player: usize) -> Option<&Foe> {
        let hero = &self.heroes[player];
        let gap_m = |foe: &&Foe| foe.nearest_point(hero.chest()).distance(hero.chest());
        let near =
            self.foes.iter().filter(|foe| foe.can_be_fought() && gap_m(foe) < 2.0 * Hero::REACH_M);
        hero.lock
            .map(|index| &self.foes[index])
            .or_else(|| near.min_by(|a, b| gap_m(a).total_cmp(&gap_m(b))))
    }

    pub(super) fn land_strike(
        &mut self,
        player: usize,
        furniture: &Furniture,
        physics: &mut Physics,
    ) {
        let (chest, forward) = (self.heroes[player].chest(), self.heroes[player].walker.forward());
        for index in 0..self.foes.len() {
            let foe = &self.foes[index];
            let point = foe.nearest_point(chest);
            let is_ahead =
                (foe.feet() - chest).with_y(0.0).normalize_or(forward).dot(forward) > SWORD_ARC_COS;
            let in_reach =
                point.distance(chest) < Hero::REACH_M && physics.cast_ray(chest, point).is_none();
            if foe.can_be_fought() && is_ahead && in_reach {
                self.wound(index, player, point);
            }
        }
        furniture.scatter(
            physics,
            chest,
            chest + forward - DVec3::Y,
            Hero::REACH_M - 0.5,
            BARREL_SPEEDS.0,
        );
    }

    pub(super) fn loose_arrow(&mut self, player: usize) {
        let hero = &self.heroes[player];
        let (from, way) =
            (hero.chest(), (hero.aim - hero.chest()).normalize_or(hero.walker.forward()));
        self.arrows.fire(
            Projectile::new(player, from, way * ARROW_SPEED, self.time_s).lasting(ARROW_LIFE_S),
        );
        self.note(from, Happening::Shot { player });
    }

    pub(super) fn fly_arrows(&mut self, physics: &Physics, dt: f64) {
        let mut arrows = std::mem::take(&mut self.arrows);
        arrows.fly(self.time_s, dt, |arrow, path| {
            let (path, wall) = path.until_wall(physics);
            self.pierce(path, arrow.load)
                || wall.inspect(|_| self.note(path.to, Happening::Glanced)).is_some()
        });
        self.arrows = arrows;
    }

    /// Hits the foe or the seal that is on `path`, if there is one.
    fn pierce(&mut self, path: Path, player: usize) -> bool {
        let time_s = self.time_s;
        let standing = self.foes.iter().enumerate().filter(|(_, foe)| foe.mood != Mood::Fallen);
        let body = |foe: &Foe| {
            Capsule::upright(foe.feet(), foe.target().height, foe.radius_m())
                .widened(ARROW_RADIUS_M)
        };
        match path.first(standing.map(|(index, foe)| (index, body(foe)))) {
            Some((index, tip)) if self.foes[index].can_be_fought() => {
                self.wound(index, player, tip)
            }
            Some((_, tip)) => self.note(tip, Happening::Glanced),
            None => {
                let sealed =
                    self.relics.iter_mut().filter(|relic| relic.keeping == Keeping::Sealed);
                let seals = sealed.map(|relic| {
                    let seal = Capsule::ball(relic.position(time_s), Relic::SEAL_RADIUS_M);
                    (relic, seal)
                });
                let Some((relic, tip)) = path.first(seals) else { return false };
                relic.set_free(time_s);
                self.note(tip, Happening::Unsealed);
            }
        }
        true
    }

    fn wound(&mut self, index: usize, player: usize, point: DVec3) {
        self.foes[index].hurt(self.heroes[player].feet(), self.time_s);
        self.note(point, Happening::Hit { player });
        if self.foes[index].mood == Mood::Fallen {
            self.mourn(index);
        }
    }

    /// Deals with a foe that has just fallen. The colossus gives up its heart, over its post.
    fn mourn(&mut self, index: usize) {
        let foe = self.foes[index];
        self.note(
            foe.feet(),
            if foe.breed.is_giant { Happening::Toppled } else { Happening::Crumbled },
        );
        let holds = |relic: &&mut Relic| foe.breed.is_giant && relic.keeping == Keeping::InColossus;
        if let Some(heart) = self.relics.iter_mut().find(holds) {
            *heart = Relic::new(Keeping::InColossus, foe.target().point(0.7), foe.post);
            heart.set_free(self.time_s);
        }
    }

    pub(super) fn move_foes(
        &mut self,
        furniture: &Furniture,
        physics: &mut Physics,
        abyss_y: f64,
        dt: f64,
    ) {
        for index in 0..self.foes.len() {
            let before = self.foes[index];
            let (quarry, feet) = (self.quarry(&before, physics), before.feet());
            let others = self.foes.iter().filter(|other| other.is_awake());
            let shove = others
                .map(|other| shove(feet, other.feet(), before.radius_m() + other.radius_m()))
                .sum();
            let foe = &mut self.foes[index];
            let has_struck = foe.tick(quarry, shove, physics, self.time_s, dt);
            let footfalls = |foe: &Foe| (2.0 * foe.walker.carriage.cycles) as u64;
            if foe.is_awake() && foe.feet().y < abyss_y {
                foe.fall(self.time_s);
                self.mourn(index);
            } else if has_struck {
                self.land_blow(index, furniture, physics);
            } else if foe.breed.is_giant && footfalls(foe) != footfalls(&before) {
                self.note(feet, Happening::Stomped);
            }
        }
    }

    /// The nearest hero that `foe` has a quarrel with. The colossus has none while other relics remain.
    fn quarry(&self, foe: &Foe, physics: &Physics) -> Option<DVec3> {
        if foe.mood == Mood::Fallen
            || (foe.breed.is_giant && self.gathered() + 1 < self.relics.len())
        {
            return None;
        }
        let eye = foe.target().point(0.8);
        let is_game = |hero: &&Hero| {
            matches!(hero.deed, Deed::Free | Deed::Striking) && foe.guards(hero.feet())
        };
        let is_seen =
            |hero: &&Hero| foe.breed.is_giant || physics.cast_ray(eye, hero.chest()).is_none();
        let feet = self.heroes.iter().filter(is_game).filter(is_seen).map(Hero::feet);
        feet.min_by(|a, b| a.distance(eye).total_cmp(&b.distance(eye)))
    }

    fn land_blow(&mut self, index: usize, furniture: &Furniture, physics: &mut Physics) {
        let foe = self.foes[index];
        let center = foe.blast_center();
        self.harm(foe.feet(), |feet| feet.distance(center) < foe.breed.blast_m);
        if foe.breed.is_giant {
            self.shockwave = Some(Shockwave { center, struck_at_s: self.time_s });
            self.note(center, Happening::Slammed);
            furniture.scatter(physics, center, center, Shockwave::RANGE_M, BARREL_SPEEDS.1);
        }
    }

    pub(super) fn spread_shockwave(&mut self, dt: f64) {
        self.shockwave.take_if(|wave| wave.radius_m(self.time_s) > Shockwave::RANGE_M);
        let Some(wave) = self.shockwave else { return };
        // Twice a tick's spread, so that nobody runs through it between two ticks.
        let (radius_m, width_m) = (wave.radius_m(self.time_s), 2.0 * Shockwave::SPEED * dt);
        self.harm(wave.center, |feet| {
            let is_low = (feet.y - wave.center.y).abs() < SHOCKWAVE_HEIGHT_M;
            is_low && (feet.xz().distance(wave.center.xz()) - radius_m).abs() < width_m
        });
    }

    fn harm(&mut self, source: DVec3, reaches: impl Fn(DVec3) -> bool) {
        for (player, hero) in self.heroes.iter_mut().enumerate() {
            if reaches(hero.feet()) && hero.hurt(source, self.time_s) {
                self.journal.note(self.time_s, hero.chest(), Happening::Hurt { player });
            }
        }
    }
}
