//! An automatic spectator director: chooses whom an audience should watch.
//!
//! Each subject has an interest score that decays exponentially. A minimum hold time and a margin
//! (hysteresis) stop the choice from flickering.

use crate::stages::toolkit::IdMap;

/// A subject with less interest than this is dropped.
const MIN_INTEREST: f64 = 1e-3;

/// Ranks subjects by their recent events, and stays on each long enough for viewers to follow.
///
/// Publish the chosen subject as a camera's target, with its `id`. The camera pans to each new one,
/// or cuts if its `retarget_s` is 0.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Spectator {
    /// The minimum time on one subject. Too low is hard to follow; too high misses action
    /// elsewhere.
    pub min_hold_s: f64,
    /// After this long, it switches to any other subject with some interest. Too low leaves a good
    /// fight; too high is monotonous.
    pub max_hold_s: f64,
    /// The time in which interest halves. Too low chases single events; too high stays on old ones.
    pub half_life_s: f64,
    /// Another subject must have this many times the interest to take over. Too near 1 switches
    /// back and forth; too high misses a better fight.
    pub margin: f64,
    interest: IdMap<f64>,
    /// The current subject, and how long it has been watched.
    watching: Option<(u64, f64)>,
}

impl Default for Spectator {
    fn default() -> Self {
        Self {
            min_hold_s: 3.0,
            max_hold_s: 12.0,
            half_life_s: 4.0,
            margin: 1.5,
            interest: IdMap::default(),
            watching: None,
        }
    }
}

impl Spectator {
    /// Adds interest for an event: for example, 1 for a skirmish and 5 for a kill.
    pub fn report(&mut self, subject: u64, interest: f64) {
        if interest.is_finite() {
            *self.interest.get_or_insert(subject, 0.0) += interest;
        }
    }

    /// Removes a subject. If it is being watched, its shot ends at once.
    pub fn forget(&mut self, subject: u64) {
        self.interest.remove(subject);
        self.watching = self.watching.filter(|(id, _)| *id != subject);
    }

    /// Advances by `dt` seconds, and returns the subject to watch.
    pub fn update(&mut self, dt: f64) -> Option<u64> {
        let dt = dt.max(0.0);
        self.interest.retain(|_, interest| {
            *interest *= (-dt / self.half_life_s).exp2();
            *interest > MIN_INTEREST
        });
        let held = self.watching.map(|(id, held_s)| (id, held_s + dt));
        let is_held = |id: u64| held.is_some_and(|(held, _)| held == id);
        let own = self.interest.iter().find(|(id, _)| is_held(*id)).map_or(0.0, |(_, own)| *own);
        let rivals = self.interest.iter().filter(|(id, _)| !is_held(*id));
        let rival = rivals.max_by(|a, b| a.1.total_cmp(b.1)).filter(|&(_, interest)| {
            held.is_none_or(|(_, held_s)| {
                held_s >= self.max_hold_s
                    || (held_s >= self.min_hold_s && *interest > own * self.margin)
            })
        });
        self.watching = rival.map(|(id, _)| (id, 0.0)).or(held);
        self.watching.map(|(id, _)| id)
    }
}
