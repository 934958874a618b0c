//! Hit points, invulnerability time and regeneration.

use sightline_sim::tick::StateHash;

/// The duration and peak brightness of the hit flash.
const FLASH_S: f64 = 0.16;
const FLASH_BRIGHTNESS: f64 = 2.0;

/// Hit points, and the time of the last damage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Health {
    current: f64,
    max: f64,
    grace_s: f64,
    hurt_at_s: f64,
}

/// The result of dealing damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DamageResult {
    /// The target was dead or invulnerable.
    Ignored,
    Wounded,
    /// Only the hit that takes the last point returns this, so a kill is counted once.
    Killed,
}

impl Health {
    pub(crate) const fn full(points: f64) -> Self {
        Self { current: points, max: points, grace_s: 0.0, hurt_at_s: f64::MIN }
    }

    /// Makes it invulnerable for `grace_s` after each hit.
    pub(crate) const fn with_invulnerability(self, grace_s: f64) -> Self {
        Self { grace_s, ..self }
    }

    pub(crate) fn current(&self) -> f64 {
        self.current
    }

    pub(crate) fn max(&self) -> f64 {
        self.max
    }

    /// From 0 to 1, for a health bar.
    pub(crate) fn fraction(&self) -> f32 {
        if self.is_alive() { (self.current / self.max) as f32 } else { 0.0 }
    }

    pub(crate) fn is_alive(&self) -> bool {
        self.current > 0.0
    }

    pub(crate) fn is_full(&self) -> bool {
        self.current == self.max
    }

    /// The time since the last damage. It is very large if there has been none.
    pub(crate) fn since_hurt_s(&self, time_s: f64) -> f64 {
        time_s - self.hurt_at_s
    }

    /// When it last took damage. For the dead, that is when they died.
    pub(crate) fn hurt_at_s(&self) -> f64 {
        self.hurt_at_s
    }

    /// The current brightness of the hit flash, for a model's draw parameters.
    pub(crate) fn flash(&self, time_s: f64) -> f32 {
        (FLASH_BRIGHTNESS * (1.0 - self.since_hurt_s(time_s) / FLASH_S).clamp(0.0, 1.0)) as f32
    }

    pub(crate) fn hurt(&mut self, points: f64, time_s: f64) -> DamageResult {
        if !self.is_alive() || points <= 0.0 || self.since_hurt_s(time_s) < self.grace_s {
            return DamageResult::Ignored;
        }
        self.current = (self.current - points).max(0.0);
        self.hurt_at_s = time_s;
        if self.is_alive() { DamageResult::Wounded } else { DamageResult::Killed }
    }

    /// Restores points. It has no effect on the dead.
    pub(crate) fn heal(&mut self, points: f64) {
        if self.is_alive() {
            self.current = (self.current + points).min(self.max);
        }
    }

    /// Restores all points, and revives the dead.
    pub(crate) fn refill(&mut self) {
        self.current = self.max;
    }

    /// One tick of regeneration, which starts `delay_s` after the last damage.
    pub(crate) fn regenerate(&mut self, per_s: f64, delay_s: f64, time_s: f64, dt: f64) {
        self.heal(per_s * (self.since_hurt_s(time_s) - delay_s).clamp(0.0, dt));
    }

    pub(crate) fn hash(&self, hash: &mut StateHash) {
        hash.add_floats([self.current, self.hurt_at_s]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kill_is_counted_once_and_the_dead_do_not_heal() {
        let mut health = Health::full(10.0);
        let results = [4.0, 40.0, 4.0].map(|points| health.hurt(points, 1.0));
        assert_eq!(results, [DamageResult::Wounded, DamageResult::Killed, DamageResult::Ignored]);
        health.heal(5.0);
        assert_eq!((health.current(), health.fraction()), (0.0, 0.0));
        health.refill();
        assert!(health.is_full());
    }

    #[test]
    fn an_ignored_hit_does_not_extend_invulnerability() {
        let mut health = Health::full(5.0).with_invulnerability(1.0);
        let results = [0.0, 0.9, 1.0].map(|time_s| health.hurt(1.0, time_s));
        assert_eq!(results, [DamageResult::Wounded, DamageResult::Ignored, DamageResult::Wounded]);
    }

    #[test]
    fn regeneration_starts_after_its_delay_and_stops_when_full() {
        let mut health = Health::full(100.0);
        health.hurt(50.0, 0.0);
        for tick in 1..=3 {
            health.regenerate(10.0, 2.5, f64::from(tick), 1.0);
        }
        assert_eq!(health.current(), 55.0);
        health.regenerate(10.0, 2.5, 63.0, 60.0);
        assert_eq!(health.current(), health.max());
    }
}
