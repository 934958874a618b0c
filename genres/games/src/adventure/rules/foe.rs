//! The sentinels and the colossus. They differ only in their numbers.

use glam::{DVec3, Vec3Swizzles};
use sightline_camera::Target;
use sightline_sim::level::Marker;
use sightline_sim::physics::{Character, Physics};
use sightline_sim::tick::StateHash;

use crate::kit::health::{Harm, Health};
use crate::kit::walker::{Agility, Intent, Walker};

/// A kind of foe.
pub(crate) struct Breed {
    pub(crate) agility: Agility,
    pub(crate) is_giant: bool,
    speed: f64,
    /// The blows that it takes to fell it, and how many more for each further player.
    health: (u32, u32),
    /// Heroes wake it from this near its post, and it goes for them within the second distance.
    wake_m: f64,
    pub(crate) beat_m: f64,
    /// Its blow lands this far ahead of it, on all within the second distance.
    pub(crate) reach_m: f64,
    pub(crate) blast_m: f64,
    pub(crate) waking_s: f64,
    pub(crate) wind_up_s: f64,
    pub(crate) recovery_s: f64,
}

pub(super) const SENTINEL: Breed = Breed {
    agility: Agility {
        body: Character::new(0.45, 2.0),
        acceleration: 14.0,
        turn_deg_s: 260.0,
        jump_height_m: 0.0,
    },
    is_giant: false,
    speed: 3.0,
    health: (4, 1),
    wake_m: 7.5,
    beat_m: 10.0,
    reach_m: 1.2,
    blast_m: 1.1,
    waking_s: 0.7,
    wind_up_s: 0.85,
    recovery_s: 0.9,
};

pub(super) const COLOSSUS: Breed = Breed {
    agility: Agility {
        body: Character::new(1.5, 6.3),
        acceleration: 5.0,
        turn_deg_s: 70.0,
        jump_height_m: 0.0,
    },
    is_giant: true,
    speed: 2.2,
    health: (22, 10),
    wake_m: 10.0,
    beat_m: 16.0,
    reach_m: 3.4,
    blast_m: 2.0,
    waking_s: 2.6,
    wind_up_s: 1.3,
    recovery_s: 1.9,
};

/// How long a blow stops a sentinel, and how fast it throws one back.
const STAGGER: (f64, f64) = (0.35, 4.0);

/// What a foe is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Mood {
    Dormant,
    Waking,
    Hunting,
    WindingUp,
    Recovering,
    Staggered,
    Fallen,
}

#[derive(Clone, Copy)]
pub(crate) struct Foe {
    pub(crate) breed: &'static Breed,
    pub(crate) walker: Walker,
    pub(crate) post: DVec3,
    pub(crate) health: Health,
    pub(crate) mood: Mood,
    /// When the mood began.
    pub(crate) mood_at_s: f64,
}

impl Foe {
    pub(super) fn new(
        breed: &'static Breed,
        physics: &Physics,
        post: &Marker,
        players: usize,
    ) -> Self {
        let health = breed.health.0 + breed.health.1 * (players as u32 - 1);
        Self {
            breed,
            walker: Walker::new(&breed.agility, physics, post.position, post.yaw_deg),
            post: post.position,
            health: Health::full(health.into()),
            mood: Mood::Dormant,
            mood_at_s: 0.0,
        }
    }

    pub(crate) fn feet(&self) -> DVec3 {
        self.walker.feet()
    }

    pub(crate) fn radius_m(&self) -> f64 {
        self.breed.agility.body.radius_m.into()
    }

    pub(crate) fn target(&self) -> Target {
        self.walker.target(&self.breed.agility.body)
    }

    pub(crate) fn is_awake(&self) -> bool {
        !matches!(self.mood, Mood::Dormant | Mood::Fallen)
    }

    /// A sleeping sentinel can be surprised, but the sleeping colossus is only stone.
    pub(crate) fn can_be_fought(&self) -> bool {
        self.is_awake() || (self.mood == Mood::Dormant && !self.breed.is_giant)
    }

    /// Whether someone at `feet` is on its floor and within its beat.
    pub(crate) fn guards(&self, feet: DVec3) -> bool {
        let range_m = if self.is_awake() { self.breed.beat_m } else { self.breed.wake_m };
        (feet.y - self.post.y).abs() < 2.0 && feet.xz().distance(self.post.xz()) < range_m
    }

    /// The point of its skin that is nearest to `point`, or `point` itself if that is inside.
    pub(crate) fn nearest_point(&self, point: DVec3) -> DVec3 {
        let (feet, height_m) = (self.feet(), f64::from(self.breed.agility.body.height_m));
        let spine = feet.with_y(point.y.clamp(feet.y, feet.y + height_m - self.radius_m()));
        spine + (point - spine).clamp_length_max(self.radius_m())
    }

    /// Where its blow lands.
    pub(crate) fn blast_center(&self) -> DVec3 {
        self.feet() + self.walker.forward() * self.breed.reach_m
    }

    pub(super) fn turn(&mut self, mood: Mood, time_s: f64) {
        (self.mood, self.mood_at_s) = (mood, time_s);
    }

    /// Runs one tick against whoever is at `quarry`, and says whether a blow landed in it.
    pub(super) fn tick(
        &mut self,
        quarry: Option<DVec3>,
        shove: DVec3,
        physics: &Physics,
        time_s: f64,
        dt: f64,
    ) -> bool {
        let (breed, age_s, before) = (self.breed, time_s - self.mood_at_s, self.mood);
        let in_reach = |quarry: DVec3| {
            quarry.distance(self.blast_center()) < 0.8 * breed.blast_m
                || quarry.distance(self.feet()) < breed.reach_m
        };
        let next = match self.mood {
            Mood::Dormant if quarry.is_some() => Mood::Waking,
            Mood::Waking if age_s >= breed.waking_s => Mood::Hunting,
            Mood::Hunting if quarry.is_some_and(in_reach) => Mood::WindingUp,
            Mood::WindingUp if age_s >= breed.wind_up_s => Mood::Recovering,
            Mood::Recovering if age_s >= breed.recovery_s => Mood::Hunting,
            Mood::Staggered if age_s >= STAGGER.0 => Mood::Hunting,
            Mood::Dormant | Mood::Fallen => return false,
            mood => mood,
        };
        if next != before {
            self.turn(next, time_s);
        }
        let mut intent = Intent { shove, ..Intent::default() };
        match self.mood {
            Mood::Hunting => {
                let gap = (quarry.unwrap_or(self.post) - self.feet()).with_y(0.0);
                intent.velocity = self.round_obstacles(gap, physics).clamp_length_max(breed.speed);
            }
            // It stops turning before the blow, so that the blow can be sidestepped.
            Mood::WindingUp if age_s < breed.wind_up_s / 2.0 => intent.facing = quarry,
            _ => {}
        }
        self.walker.step(&breed.agility, &intent, physics, dt);
        (before, next) == (Mood::WindingUp, Mood::Recovering)
    }

    /// The velocity for closing `gap`: straight, or along whatever is just ahead, such as a pillar.
    fn round_obstacles(&self, gap: DVec3, physics: &Physics) -> DVec3 {
        let (waist, feeler) = (self.feet() + DVec3::Y, gap.clamp_length_max(2.5 * self.radius_m()));
        let Some(hit) = physics.cast_ray(waist, waist + feeler) else { return 2.0 * gap };
        let along = hit.normal.as_dvec3().cross(DVec3::Y);
        along * self.breed.speed.copysign(along.dot(gap + self.walker.velocity))
    }

    /// Takes a blow from `source`. One that is winding up does not flinch.
    pub(super) fn hurt(&mut self, source: DVec3, time_s: f64) {
        if self.health.hurt(1.0, time_s) == Harm::Killed {
            self.fall(time_s);
        } else if !self.breed.is_giant && self.mood != Mood::WindingUp {
            self.walker.velocity +=
                (self.feet() - source).with_y(0.0).normalize_or_zero() * STAGGER.1;
            self.turn(Mood::Staggered, time_s);
        }
    }

    pub(super) fn fall(&mut self, time_s: f64) {
        self.health.hurt(f64::INFINITY, time_s);
        self.walker.velocity = DVec3::ZERO;
        self.turn(Mood::Fallen, time_s);
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        self.walker.hash(hash);
        self.health.hash(hash);
        hash.add(self.mood);
        hash.add_floats([self.mood_at_s]);
    }
}
