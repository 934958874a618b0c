//! Choosing whom an audience should watch.

/// Interest below this has been forgotten.
const FORGOTTEN: f64 = 1e-3;

/// Ranks subjects by what they have done lately, and holds each shot long enough to be read.
///
/// Publish the chosen subject as a camera's target, with its `id`: the camera pans to each new one,
/// or cuts if its `retarget_s` is 0.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Spectator {
    /// The least time on one subject.
    pub min_hold_s: f64,
    /// After this long, any other subject of interest gets a turn.
    pub max_hold_s: f64,
    /// Interest halves in this time.
    pub half_life_s: f64,
    /// A rival must be this many times as interesting to take the shot.
    pub margin: f64,
    interest: Vec<(u64, f64)>,
    /// The subject, and how long it has been held.
    watching: Option<(u64, f64)>,
}

impl Default for Spectator {
    fn default() -> Self {
        Self {
            min_hold_s: 3.0,
            max_hold_s: 12.0,
            half_life_s: 4.0,
            margin: 1.5,
            interest: Vec::new(),
            watching: None,
        }
    }
}

impl Spectator {
    /// Says that a subject did something: 1 for a skirmish, say, and 5 for a kill.
    pub fn report(&mut self, subject: u64, interest: f64) {
        match self.interest.iter_mut().find(|(id, _)| *id == subject) {
            _ if !interest.is_finite() => {}
            Some((_, total)) => *total += interest,
            None => self.interest.push((subject, interest)),
        }
    }

    /// Says that a subject is gone, which ends its shot at once.
    pub fn forget(&mut self, subject: u64) {
        self.interest.retain(|(id, _)| *id != subject);
        self.watching = self.watching.filter(|(id, _)| *id != subject);
    }

    /// Lets `dt` seconds pass, and gives the subject to watch.
    pub fn update(&mut self, dt: f64) -> Option<u64> {
        let dt = dt.max(0.0);
        self.interest.retain_mut(|(_, interest)| {
            *interest *= (-dt / self.half_life_s).exp2();
            *interest > FORGOTTEN
        });
        let held = self.watching.map(|(id, held_s)| (id, held_s + dt));
        let is_held = |id: u64| held.is_some_and(|(held, _)| held == id);
        let own = self.interest.iter().find(|(id, _)| is_held(*id)).map_or(0.0, |(_, own)| *own);
        let rivals = self.interest.iter().filter(|(id, _)| !is_held(*id));
        let rival = rivals.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|(_, interest)| {
            held.is_none_or(|(_, held_s)| {
                held_s >= self.max_hold_s
                    || (held_s >= self.min_hold_s && *interest > own * self.margin)
            })
        });
        self.watching = rival.map(|(id, _)| (*id, 0.0)).or(held);
        self.watching.map(|(id, _)| id)
    }
}
