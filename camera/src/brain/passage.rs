//! How a blend gets past walls.

use glam::DVec3;

use super::mix::{Manner, Sides, mix};
use super::route::Route;
use crate::query::Layer;
use crate::rig::Path;
use crate::stages::probe::{POLE_WIDTH, Probe};
use crate::stages::{Setting, Shot};

/// A curved way is tried for walls as this many chords.
const CHORDS: u32 = 12;
/// Two booms this alike are one boom: pivots within a metre, and directions within 30°.
const SAME_PIVOT: f64 = 1.0;
const SAME_DIRECTION: f64 = 0.866;

/// The way that one blend takes, chosen when it starts.
#[derive(Clone, Copy, Debug)]
pub(super) enum Passage {
    /// Its own path is clear.
    Direct,
    /// Both ends ride the player's boom, so a wall pulls it in as it would them. A cut between two
    /// such near views would be a jump cut.
    Tethered,
    /// It goes round.
    Routed(Route),
    /// There is a wall in the way.
    Blocked,
}

fn probe<'a>(shot: &Shot, setting: &Setting<'a>) -> Probe<'a> {
    Probe::for_lens(setting.world, &shot.lens, setting.aspect)
}

impl Passage {
    pub(super) fn plan(
        from: &Shot,
        to: &Shot,
        manner: Manner,
        one_boom: bool,
        one_shot: bool,
        setting: &Setting<'_>,
    ) -> Self {
        let alike = |(a, b): (DVec3, DVec3)| {
            a.distance(b) < SAME_PIVOT
                && from.pose.forward().dot(to.pose.forward()) > SAME_DIRECTION
        };
        if one_boom && from.pivot.zip(to.pivot).is_some_and(alike) {
            return Self::Tethered;
        }
        let probe = probe(from, setting).at_least(probe(to, setting).radius);
        let chords = if manner.path == Path::Straight { 1 } else { CHORDS };
        let (mut sides, mut last) = (Sides::default(), from.pose.position);
        let clear = (1..=chords).all(|chord| {
            let weight = f64::from(chord) / f64::from(chords);
            let next = mix(from, to, weight, manner, &mut sides, setting).pose.position;
            probe.sweep(std::mem::replace(&mut last, next), next).is_none()
        });
        if clear {
            return Self::Direct;
        }
        let route =
            || Route::find(from.pose.position, to.pose.position, [from.pivot, to.pivot], probe);
        one_shot.then(route).flatten().map_or(Self::Blocked, Self::Routed)
    }

    /// Puts a mixed shot on this way, and out of any wall that it brushes as its ends move. Gives
    /// false if it has run into one.
    pub(super) fn guide(
        &self,
        shot: &mut Shot,
        ends: [DVec3; 2],
        weight: f64,
        setting: &Setting<'_>,
    ) -> bool {
        let probe = probe(shot, setting);
        let position = &mut shot.pose.position;
        match (self, shot.pivot) {
            (Self::Routed(route), _) => *position = route.at(ends[0], ends[1], weight),
            (Self::Tethered, Some(pivot)) => {
                let pivot = probe.freed(pivot).unwrap_or(pivot);
                let direction = (*position - pivot).normalize_or_zero();
                let pole =
                    |hit| probe.past_pole(pivot, direction, hit, POLE_WIDTH, setting.cues.up());
                let wall = probe
                    .sweep(pivot, *position)
                    .filter(|hit| pole(*hit).is_none() || !probe.fits(*position));
                *position = wall.map_or(*position, |hit| pivot + direction * hit.distance);
                return probe.fits(*position);
            }
            _ => {}
        }
        if !probe.fits(*position) {
            match probe.freed(*position).filter(|freed| freed.distance(*position) < probe.radius) {
                Some(freed) => *position = freed,
                None => return false,
            }
        }
        let last = setting.previous.map(|pose| pose.position);
        last.into_iter()
            .chain(ends)
            .any(|from| setting.world.ray(from, *position, Layer::Solid).is_none())
    }
}
