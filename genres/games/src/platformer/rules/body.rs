//! Running, jumping and dashing among tiles. A body is a few numbers that step by themselves, so a
//! bot can try a jump on a copy.

use std::ops::RangeInclusive;

use glam::{DVec2, IVec2, dvec2, ivec2};
use sightline_sim::tick::StateHash;

use super::clockwork::{Hazard, Kind, Raft};
use super::command::Command;
use super::course::{Course, SEA_M, Tile};
use super::marks::Marks;

const RUN_SPEED: f64 = 8.0;
/// In m/s², on the ground and in the air.
const GRIP: f64 = 75.0;
const AIR_GRIP: f64 = 55.0;
/// In m/s²: while rising with the button held, after letting go of it, and while falling.
const GRAVITY: f64 = 41.0;
const RELEASED_GRAVITY: f64 = 115.0;
const FALLING_GRAVITY: f64 = 54.0;
const TERMINAL_SPEED: f64 = 18.0;
/// How high a held jump, a spring and a crab's back send a hero.
const JUMP_M: f64 = 3.4;
const SPRING_M: f64 = 7.5;
const BOUNCE_M: f64 = 2.2;
/// A jump still works this long after running off an edge.
const COYOTE_S: f64 = 0.1;
/// A jump that is asked for this long before landing is not lost.
const JUMP_BUFFER_S: f64 = 0.12;
const DASH_SPEED: f64 = 20.0;
/// The time from one dash to the next.
const DASH_REST_S: f64 = 0.45;
/// A storm's eye starts this far ahead of the hero, and moves at this speed. The rig's `auto_scroll`
/// has the same numbers.
const EYE_LEAD_M: f64 = 3.0;
const EYE_SPEED: f64 = 4.5;
/// How tall an urchin and a spring are, and how far in from its tile's sides an urchin starts.
const FITTING_M: f64 = 0.6;
const URCHIN_INSET_M: f64 = 0.25;
/// A hero whose feet are this far under the sea has drowned.
const DROWNED_M: f64 = 0.8;
/// Touching a tile is not being in it.
const SKIN_M: f64 = 1e-6;

/// What a body stands on.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
enum Footing {
    None,
    Land,
    Raft(usize),
}

/// What a body did in one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Feat {
    Jumped,
    Dashed,
    Landed { speed: f64 },
    Sprang,
    Stomped,
    Drowned,
    Stung,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Body {
    pub(crate) feet: DVec2,
    /// Its own, without that of the raft that it stands on or has jumped from.
    pub(crate) velocity: DVec2,
    carried: f64,
    footing: Footing,
    /// 1 toward +X, or −1.
    pub(crate) facing: f64,
    /// How long ago there was ground to jump from, the jump button was pressed, and a dash began.
    unsupported_s: f64,
    since_press_s: f64,
    pub(crate) since_dash_s: f64,
    /// A dash in the air is given back on the ground.
    pub(crate) has_dash: bool,
    /// It rises from a spring or a bounce, which no button cuts short.
    is_thrown: bool,
    /// The middle of the storm that it is caught in.
    pub(crate) eye_x: Option<f64>,
    /// How long that has blown.
    pub(crate) storm_s: f64,
}

impl Body {
    pub(crate) const HEIGHT_M: f64 = 1.5;
    pub(crate) const HALF_WIDTH_M: f64 = 0.35;
    pub(crate) const DASH_S: f64 = 0.18;
    /// The calm reaches this far behind a storm's eye, where lightning strikes, and this far ahead,
    /// where the wind is a wall.
    pub(crate) const CALM_M: (f64, f64) = (9.5, 7.5);

    /// At rest, and about to find whatever is under `feet`.
    pub(super) fn at(feet: DVec2) -> Self {
        Self {
            feet,
            velocity: DVec2::ZERO,
            carried: 0.0,
            footing: Footing::Land,
            facing: 1.0,
            unsupported_s: 0.0,
            since_press_s: JUMP_BUFFER_S,
            since_dash_s: f64::MAX,
            has_dash: true,
            is_thrown: false,
            eye_x: None,
            storm_s: 0.0,
        }
    }

    pub(crate) fn is_grounded(&self) -> bool {
        self.footing != Footing::None
    }

    fn is_dashing(&self) -> bool {
        self.since_dash_s < Self::DASH_S
    }

    /// Runs the tick that ends at `time_s`. A crab that it lands on is added to `squashed`.
    pub(crate) fn step(
        &mut self,
        command: &Command,
        course: &Course,
        squashed: &mut Marks,
        [time_s, dt]: [f64; 2],
    ) -> Option<Feat> {
        let from_y = self.feet.y;
        if let Footing::Raft(index) = self.footing {
            let [was, is] = [time_s - dt, time_s].map(|at_s| course.rafts[index].position(at_s));
            (self.carried, self.feet.y) = ((is.x - was.x) / dt, is.y);
        }
        let willed = self.obey(command, dt);
        let rise_m = self.fall(command, dt);
        self.move_across(course, dt);
        let landed = self.move_up(course, from_y, rise_m, [time_s, dt]);
        self.meet(course, squashed, from_y, time_s).or(willed).or(landed)
    }

    fn obey(&mut self, command: &Command, dt: f64) -> Option<Feat> {
        self.unsupported_s = if self.is_grounded() { 0.0 } else { self.unsupported_s + dt };
        self.since_press_s = if command.jump { 0.0 } else { self.since_press_s + dt };
        self.since_dash_s += dt;
        self.has_dash |= self.is_grounded();
        if self.is_dashing() {
            return None;
        }
        let way = command.way();
        if way != 0.0 {
            self.facing = way.signum();
        }
        if command.dash && self.has_dash && self.since_dash_s >= DASH_REST_S {
            self.velocity = dvec2(self.facing * DASH_SPEED, 0.0);
            (self.since_dash_s, self.has_dash) = (0.0, false);
            return Some(Feat::Dashed);
        }
        let most = dt * if self.is_grounded() { GRIP } else { AIR_GRIP };
        // A dash ends crisply, so that its length can be learnt.
        self.velocity.x = self.velocity.x.clamp(-RUN_SPEED, RUN_SPEED);
        self.velocity.x += (way * RUN_SPEED - self.velocity.x).clamp(-most, most);
        (self.since_press_s < JUMP_BUFFER_S && self.unsupported_s < COYOTE_S).then(|| {
            self.launch(JUMP_M);
            (self.since_press_s, self.is_thrown) = (JUMP_BUFFER_S, false);
            Feat::Jumped
        })
    }

    fn launch(&mut self, height_m: f64) {
        self.velocity.y = (2.0 * GRAVITY * height_m).sqrt();
        (self.unsupported_s, self.footing, self.is_thrown) = (COYOTE_S, Footing::None, true);
    }

    /// Sets the vertical speed, and gives this tick's rise.
    fn fall(&mut self, command: &Command, dt: f64) -> f64 {
        let gravity = match self.velocity.y > 0.0 {
            _ if self.is_dashing() => 0.0,
            true if command.jump_held || self.is_thrown => GRAVITY,
            true => RELEASED_GRAVITY,
            false => FALLING_GRAVITY,
        };
        let start = self.velocity.y;
        self.velocity.y = (start - gravity * dt).max(-TERMINAL_SPEED);
        start.midpoint(self.velocity.y) * dt
    }

    fn move_across(&mut self, course: &Course, dt: f64) {
        let x = self.feet.x;
        let begins = course.storms.iter().any(|[from, to]| (*from..*to).contains(&x));
        let goes_on = |eye_x: &f64| course.storms.iter().any(|[from, to]| from < eye_x && x < *to);
        let eye_x = self.eye_x.filter(goes_on).or(begins.then_some(x + EYE_LEAD_M));
        self.eye_x = eye_x.map(|eye_x| eye_x + EYE_SPEED * dt);
        self.storm_s = eye_x.map_or(0.0, |_| self.storm_s + dt);

        let speed = self.velocity.x + self.carried;
        let end = self.eye_x.map_or(course.size.x.into(), |eye_x| eye_x + Self::CALM_M.1);
        self.feet.x = (x + speed * dt).min(end.max(x));
        if self.is_in_stone(course) {
            let face = self.feet.x + Self::HALF_WIDTH_M.copysign(speed);
            let wall = if speed > 0.0 { face.floor() } else { face.ceil() };
            self.feet.x = wall - Self::HALF_WIDTH_M.copysign(speed);
            (self.velocity.x, self.carried) = (0.0, 0.0);
        }
    }

    fn move_up(
        &mut self,
        course: &Course,
        from_y: f64,
        rise_m: f64,
        [time_s, dt]: [f64; 2],
    ) -> Option<Feat> {
        self.feet.y += rise_m;
        if rise_m > 0.0 && self.is_in_stone(course) {
            self.feet.y = (self.feet.y + Self::HEIGHT_M).floor() - Self::HEIGHT_M;
            self.velocity.y = 0.0;
        }
        let level = (from_y + SKIN_M).floor();
        let is_floor = |x| course.tile(x, level as i32 - 1).bears_weight();
        let land = (self.feet.y <= level && self.columns().any(is_floor)).then_some(level);
        let deck = |(index, raft): (usize, &Raft)| {
            let [was, is] = [time_s - dt, time_s].map(|at_s| raft.position(at_s));
            let is_over = (is.x - self.feet.x).abs() < Raft::HALF_WIDTH_M + Self::HALF_WIDTH_M;
            (is_over && from_y >= was.y - SKIN_M && self.feet.y <= is.y)
                .then_some((Footing::Raft(index), is.y))
        };
        let mut rafts =
            course.rafts.iter().enumerate().filter(|(_, raft)| raft.passes(self.feet.x));
        let Some((footing, y)) = land.map(|y| (Footing::Land, y)).or_else(|| rafts.find_map(deck))
        else {
            self.footing = Footing::None;
            return None;
        };
        let landed = (!self.is_grounded()).then_some(Feat::Landed { speed: -self.velocity.y });
        (self.footing, self.feet.y, self.velocity.y, self.carried) = (footing, y, 0.0, 0.0);
        landed
    }

    /// Springs, crabs' backs, and all that costs a life.
    fn meet(
        &mut self,
        course: &Course,
        squashed: &mut Marks,
        from_y: f64,
        time_s: f64,
    ) -> Option<Feat> {
        if self.feet.y < SEA_M - DROWNED_M {
            return Some(Feat::Drowned);
        }
        if self.eye_x.is_some_and(|eye_x| self.feet.x < eye_x - Self::CALM_M.0) {
            return Some(Feat::Stung);
        }
        for cell in self.cells() {
            let gap = self.feet - cell.as_dvec2() - dvec2(0.5, FITTING_M);
            let is_on_spines = gap.x.abs() < 0.5 - URCHIN_INSET_M + Self::HALF_WIDTH_M;
            match course.tile(cell.x, cell.y) {
                Tile::Urchin if gap.y < 0.0 && is_on_spines => return Some(Feat::Stung),
                Tile::Spring if gap.y < 0.0 && self.velocity.y <= 0.0 => {
                    return Some(self.throw(SPRING_M, Feat::Sprang));
                }
                _ => {}
            }
        }
        for (index, hazard) in course.hazards.iter().enumerate() {
            let is_near = (hazard.home.x - self.feet.x).abs() < Hazard::REACH_M;
            if is_near
                && !squashed.has(index)
                && hazard.parts(time_s).any(|part| self.touches(part, Hazard::RADIUS_M))
            {
                if hazard.kind != Kind::Crab || from_y < hazard.home.y || self.velocity.y > 0.0 {
                    return Some(Feat::Stung);
                }
                squashed.add(index);
                return Some(self.throw(BOUNCE_M, Feat::Stomped));
            }
        }
        None
    }

    fn throw(&mut self, height_m: f64, feat: Feat) -> Feat {
        self.launch(height_m);
        (self.has_dash, self.since_dash_s) = (true, self.since_dash_s.max(Self::DASH_S));
        feat
    }

    /// Whether it touches a disc.
    pub(super) fn touches(&self, center: DVec2, radius_m: f64) -> bool {
        let half = dvec2(Self::HALF_WIDTH_M, Self::HEIGHT_M / 2.0);
        let beyond = (center - self.feet - dvec2(0.0, half.y)).abs() - half;
        beyond.max(DVec2::ZERO).length_squared() < radius_m * radius_m
    }

    fn columns(&self) -> RangeInclusive<i32> {
        span(self.feet.x - Self::HALF_WIDTH_M, self.feet.x + Self::HALF_WIDTH_M)
    }

    /// The tiles that it is in.
    fn cells(&self) -> impl Iterator<Item = IVec2> + use<> {
        let rows = span(self.feet.y, self.feet.y + Self::HEIGHT_M);
        self.columns().flat_map(move |x| rows.clone().map(move |y| ivec2(x, y)))
    }

    pub(super) fn is_in_stone(&self, course: &Course) -> bool {
        self.cells().any(|cell| course.tile(cell.x, cell.y).is_solid())
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        hash.add((self.footing, self.has_dash, self.is_thrown));
        hash.add_floats(
            [self.feet, self.velocity].map(|pair| pair.to_array()).into_iter().flatten(),
        );
        hash.add_floats([self.carried, self.facing, self.unsupported_s, self.since_press_s]);
        hash.add_floats(self.eye_x.into_iter().chain([self.since_dash_s]));
    }
}

fn span(from: f64, to: f64) -> RangeInclusive<i32> {
    (from + SKIN_M).floor() as i32..=(to - SKIN_M).floor() as i32
}
