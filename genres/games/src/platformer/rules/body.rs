//! The character controller: running, jumping and dashing against a tile grid.
//!
//! It moves along x and then y, resolving collisions after each. A body is a small `Copy` value
//! that steps on its own, so the bot can simulate a jump on a copy.

use std::ops::RangeInclusive;

use glam::{DVec2, IVec2, dvec2, ivec2};
use sightline_sim::tick::StateHash;

use super::command::Command;
use super::index_set::IndexSet;
use super::layout::{Layout, SEA_M, Tile};
use super::moving_objects::{Hazard, HazardKind, MovingPlatform};

const RUN_SPEED: f64 = 8.0;
/// Horizontal acceleration, in m/s².
const GROUND_ACCELERATION: f64 = 75.0;
const AIR_ACCELERATION: f64 = 55.0;
/// Gravity in m/s²: while rising with jump held, while rising after release (variable jump height),
/// and while falling.
const GRAVITY: f64 = 41.0;
const RELEASED_GRAVITY: f64 = 115.0;
const FALLING_GRAVITY: f64 = 54.0;
const TERMINAL_SPEED: f64 = 18.0;
/// The heights of a held jump, a spring launch and a bounce off a crab.
const JUMP_M: f64 = 3.4;
const SPRING_M: f64 = 7.5;
const BOUNCE_M: f64 = 2.2;
/// Coyote time: a jump still works this long after running off an edge.
const COYOTE_S: f64 = 0.1;
/// Jump buffer: a jump pressed this long before landing happens on landing.
const JUMP_BUFFER_S: f64 = 0.12;
const DASH_SPEED: f64 = 20.0;
/// The time between dashes.
const DASH_COOLDOWN_S: f64 = 0.45;
/// A storm's centre starts this far ahead of the hero, and moves at this speed. These must match
/// the rig's `auto_scroll` camera.
const STORM_LEAD_M: f64 = 3.0;
const STORM_SPEED: f64 = 4.5;
/// The height of spikes and springs, and the spikes' inset from their tile's sides.
const FIXTURE_HEIGHT_M: f64 = 0.6;
const SPIKES_INSET_M: f64 = 0.25;
/// A hero drowns when their feet are this far below the sea.
const DROWNED_M: f64 = 0.8;
/// A tolerance, so that touching a tile does not count as overlapping it.
const SKIN_M: f64 = 1e-6;

/// What a body stands on. The order of the variants is part of the state hash.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
enum Support {
    None,
    Land,
    MovingPlatform(usize),
}

/// What happened to a body during one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum BodyEvent {
    Jumped,
    Dashed,
    Landed { speed: f64 },
    SpringLaunched,
    Stomped,
    Drowned,
    Killed,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Body {
    pub(crate) feet: DVec2,
    /// Its own velocity, excluding that of a platform that it stands on or jumped from.
    pub(crate) velocity: DVec2,
    platform_speed: f64,
    support: Support,
    /// 1 when facing +X, and −1 when facing −X.
    pub(crate) facing: f64,
    /// The times since it was grounded, since jump was pressed, and since a dash started.
    airborne_s: f64,
    since_press_s: f64,
    pub(crate) since_dash_s: f64,
    /// Whether a dash is available. Landing restores it.
    pub(crate) has_dash: bool,
    /// It is rising from a spring or a bounce, so releasing jump does not cut the rise short.
    is_launched: bool,
    /// The x of the centre of the storm that it is in.
    pub(crate) storm_x: Option<f64>,
    /// The time since that storm started.
    pub(crate) storm_s: f64,
}

impl Body {
    pub(crate) const HEIGHT_M: f64 = 1.5;
    pub(crate) const HALF_WIDTH_M: f64 = 0.35;
    pub(crate) const DASH_S: f64 = 0.18;
    /// The safe area extends this far behind a storm's centre. Beyond it, lightning kills.
    pub(crate) const STORM_BEHIND_M: f64 = 9.5;
    /// The safe area extends this far ahead of a storm's centre. Beyond it, wind blocks movement.
    pub(crate) const STORM_AHEAD_M: f64 = 7.5;

    /// A body at rest at `feet`. Its first tick finds what it stands on.
    pub(super) fn at(feet: DVec2) -> Self {
        Self {
            feet,
            velocity: DVec2::ZERO,
            platform_speed: 0.0,
            support: Support::Land,
            facing: 1.0,
            airborne_s: 0.0,
            since_press_s: JUMP_BUFFER_S,
            since_dash_s: f64::MAX,
            has_dash: true,
            is_launched: false,
            storm_x: None,
            storm_s: 0.0,
        }
    }

    pub(crate) fn is_grounded(&self) -> bool {
        self.support != Support::None
    }

    fn is_dashing(&self) -> bool {
        self.since_dash_s < Self::DASH_S
    }

    /// Runs the tick that ends at `time_s`. A crab that it lands on is added to `squashed`.
    pub(crate) fn step(
        &mut self,
        command: &Command,
        layout: &Layout,
        squashed: &mut IndexSet,
        time_s: f64,
        dt: f64,
    ) -> Option<BodyEvent> {
        let from_y = self.feet.y;
        if let Support::MovingPlatform(index) = self.support {
            let [previous, current] =
                [time_s - dt, time_s].map(|at_s| layout.platforms[index].position(at_s));
            self.platform_speed = (current.x - previous.x) / dt;
            self.feet.y = current.y;
        }
        let input_event = self.apply_input(command, dt);
        let rise_m = self.apply_gravity(command, dt);
        self.move_horizontally(layout, dt);
        let landed = self.move_vertically(layout, from_y, rise_m, time_s, dt);
        self.resolve_contacts(layout, squashed, from_y, time_s).or(input_event).or(landed)
    }

    fn apply_input(&mut self, command: &Command, dt: f64) -> Option<BodyEvent> {
        self.airborne_s = if self.is_grounded() { 0.0 } else { self.airborne_s + dt };
        self.since_press_s = if command.jump { 0.0 } else { self.since_press_s + dt };
        self.since_dash_s += dt;
        self.has_dash |= self.is_grounded();
        if self.is_dashing() {
            return None;
        }
        let direction = command.run_axis();
        if direction != 0.0 {
            self.facing = direction.signum();
        }
        if command.dash && self.has_dash && self.since_dash_s >= DASH_COOLDOWN_S {
            self.velocity = dvec2(self.facing * DASH_SPEED, 0.0);
            self.since_dash_s = 0.0;
            self.has_dash = false;
            return Some(BodyEvent::Dashed);
        }
        let max_change =
            dt * if self.is_grounded() { GROUND_ACCELERATION } else { AIR_ACCELERATION };
        // Clamp to running speed, so that a dash ends sharply and its length is predictable.
        self.velocity.x = self.velocity.x.clamp(-RUN_SPEED, RUN_SPEED);
        self.velocity.x += (direction * RUN_SPEED - self.velocity.x).clamp(-max_change, max_change);
        (self.since_press_s < JUMP_BUFFER_S && self.airborne_s < COYOTE_S).then(|| {
            self.launch(JUMP_M);
            self.since_press_s = JUMP_BUFFER_S;
            self.is_launched = false;
            BodyEvent::Jumped
        })
    }

    fn launch(&mut self, height_m: f64) {
        self.velocity.y = (2.0 * GRAVITY * height_m).sqrt();
        self.airborne_s = COYOTE_S;
        self.support = Support::None;
        self.is_launched = true;
    }

    /// Updates the vertical velocity, and returns this tick's vertical displacement.
    fn apply_gravity(&mut self, command: &Command, dt: f64) -> f64 {
        let gravity = match self.velocity.y > 0.0 {
            _ if self.is_dashing() => 0.0,
            true if command.jump_held || self.is_launched => GRAVITY,
            true => RELEASED_GRAVITY,
            false => FALLING_GRAVITY,
        };
        let start = self.velocity.y;
        self.velocity.y = (start - gravity * dt).max(-TERMINAL_SPEED);
        start.midpoint(self.velocity.y) * dt
    }

    fn move_horizontally(&mut self, layout: &Layout, dt: f64) {
        let x = self.feet.x;
        let begins = layout.storms.iter().any(|[from, to]| (*from..*to).contains(&x));
        let continues =
            |storm_x: &f64| layout.storms.iter().any(|[from, to]| from < storm_x && x < *to);
        let storm_x = self.storm_x.filter(continues).or(begins.then_some(x + STORM_LEAD_M));
        self.storm_x = storm_x.map(|storm_x| storm_x + STORM_SPEED * dt);
        self.storm_s = storm_x.map_or(0.0, |_| self.storm_s + dt);

        let speed = self.velocity.x + self.platform_speed;
        let end =
            self.storm_x.map_or(layout.size.x.into(), |storm_x| storm_x + Self::STORM_AHEAD_M);
        self.feet.x = (x + speed * dt).min(end.max(x));
        if self.overlaps_solid_tile(layout) {
            let face = self.feet.x + Self::HALF_WIDTH_M.copysign(speed);
            let wall = if speed > 0.0 { face.floor() } else { face.ceil() };
            self.feet.x = wall - Self::HALF_WIDTH_M.copysign(speed);
            self.velocity.x = 0.0;
            self.platform_speed = 0.0;
        }
    }

    fn move_vertically(
        &mut self,
        layout: &Layout,
        from_y: f64,
        rise_m: f64,
        time_s: f64,
        dt: f64,
    ) -> Option<BodyEvent> {
        self.feet.y += rise_m;
        if rise_m > 0.0 && self.overlaps_solid_tile(layout) {
            self.feet.y = (self.feet.y + Self::HEIGHT_M).floor() - Self::HEIGHT_M;
            self.velocity.y = 0.0;
        }
        let level = (from_y + SKIN_M).floor();
        let is_floor = |x| layout.tile(x, level as i32 - 1).is_standable();
        let land = (self.feet.y <= level && self.columns().any(is_floor)).then_some(level);
        let deck = |(index, platform): (usize, &MovingPlatform)| {
            let [previous, current] = [time_s - dt, time_s].map(|at_s| platform.position(at_s));
            let is_over =
                (current.x - self.feet.x).abs() < MovingPlatform::HALF_WIDTH_M + Self::HALF_WIDTH_M;
            (is_over && from_y >= previous.y - SKIN_M && self.feet.y <= current.y)
                .then_some((Support::MovingPlatform(index), current.y))
        };
        let mut platforms = layout
            .platforms
            .iter()
            .enumerate()
            .filter(|(_, platform)| platform.can_reach(self.feet.x));
        let Some((support, y)) =
            land.map(|y| (Support::Land, y)).or_else(|| platforms.find_map(deck))
        else {
            self.support = Support::None;
            return None;
        };
        let landed = (!self.is_grounded()).then_some(BodyEvent::Landed { speed: -self.velocity.y });
        self.support = support;
        self.feet.y = y;
        self.velocity.y = 0.0;
        self.platform_speed = 0.0;
        landed
    }

    /// Handles springs, stomps and everything that costs a life.
    fn resolve_contacts(
        &mut self,
        layout: &Layout,
        squashed: &mut IndexSet,
        from_y: f64,
        time_s: f64,
    ) -> Option<BodyEvent> {
        if self.feet.y < SEA_M - DROWNED_M {
            return Some(BodyEvent::Drowned);
        }
        if self.storm_x.is_some_and(|storm_x| self.feet.x < storm_x - Self::STORM_BEHIND_M) {
            return Some(BodyEvent::Killed);
        }
        for cell in self.cells() {
            let gap = self.feet - cell.as_dvec2() - dvec2(0.5, FIXTURE_HEIGHT_M);
            let is_on_spines = gap.x.abs() < 0.5 - SPIKES_INSET_M + Self::HALF_WIDTH_M;
            match layout.tile(cell.x, cell.y) {
                Tile::Spikes if gap.y < 0.0 && is_on_spines => return Some(BodyEvent::Killed),
                Tile::Spring if gap.y < 0.0 && self.velocity.y <= 0.0 => {
                    return Some(self.bounce(SPRING_M, BodyEvent::SpringLaunched));
                }
                _ => {}
            }
        }
        for (index, hazard) in layout.hazards.iter().enumerate() {
            let is_near = (hazard.home.x - self.feet.x).abs() < Hazard::REACH_M;
            if is_near
                && !squashed.contains(index)
                && hazard.parts(time_s).any(|part| self.touches(part, Hazard::RADIUS_M))
            {
                if hazard.kind != HazardKind::Crab
                    || from_y < hazard.home.y
                    || self.velocity.y > 0.0
                {
                    return Some(BodyEvent::Killed);
                }
                squashed.insert(index);
                return Some(self.bounce(BOUNCE_M, BodyEvent::Stomped));
            }
        }
        None
    }

    fn bounce(&mut self, height_m: f64, body_event: BodyEvent) -> BodyEvent {
        self.launch(height_m);
        self.has_dash = true;
        self.since_dash_s = self.since_dash_s.max(Self::DASH_S);
        body_event
    }

    /// Whether its box overlaps a circle.
    pub(super) fn touches(&self, center: DVec2, radius_m: f64) -> bool {
        let half = dvec2(Self::HALF_WIDTH_M, Self::HEIGHT_M / 2.0);
        let beyond = (center - self.feet - dvec2(0.0, half.y)).abs() - half;
        beyond.max(DVec2::ZERO).length_squared() < radius_m * radius_m
    }

    fn columns(&self) -> RangeInclusive<i32> {
        span(self.feet.x - Self::HALF_WIDTH_M, self.feet.x + Self::HALF_WIDTH_M)
    }

    /// The tiles that it overlaps.
    fn cells(&self) -> impl Iterator<Item = IVec2> + use<> {
        let rows = span(self.feet.y, self.feet.y + Self::HEIGHT_M);
        self.columns().flat_map(move |x| rows.clone().map(move |y| ivec2(x, y)))
    }

    pub(super) fn overlaps_solid_tile(&self, layout: &Layout) -> bool {
        self.cells().any(|cell| layout.tile(cell.x, cell.y).is_solid())
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        hash.add((self.support, self.has_dash, self.is_launched));
        hash.add_floats(
            [self.feet, self.velocity].map(|pair| pair.to_array()).into_iter().flatten(),
        );
        hash.add_floats([self.platform_speed, self.facing, self.airborne_s, self.since_press_s]);
        hash.add_floats(self.storm_x.into_iter().chain([self.since_dash_s]));
    }
}

fn span(from: f64, to: f64) -> RangeInclusive<i32> {
    (from + SKIN_M).floor() as i32..=(to - SKIN_M).floor() as i32
}
