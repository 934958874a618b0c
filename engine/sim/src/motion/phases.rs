//! A timeline of named phases.

/// Phases that follow one another, each with its length in seconds.
///
/// ```
/// use sightline_sim::motion::Phases;
///
/// const FUSE: Phases<&str> = Phases::new(&[("burn", 3.0), ("bang", 0.5)]);
/// assert_eq!(FUSE.at(3.25).phase, "bang");
/// assert_eq!(FUSE.at(3.25).fraction, 0.5);
/// assert!(FUSE.begun(2.9, 3.0).eq(["bang"]));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Phases<P: 'static>(&'static [(P, f64)]);

/// Where a time falls among [`Phases`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress<P> {
    /// The phase. An instant on a boundary belongs to the later one.
    pub phase: P,
    /// Progress through the phase, from 0 to 1.
    pub fraction: f64,
}

impl<P: Copy + PartialEq> Phases<P> {
    /// These phases, in order.
    ///
    /// # Panics
    /// If `phases` is empty. For a constant, that is a compile error.
    pub const fn new(phases: &'static [(P, f64)]) -> Self {
        assert!(!phases.is_empty(), "a timeline needs a phase");
        Self(phases)
    }

    /// The total duration.
    pub fn duration_s(&self) -> f64 {
        self.0.iter().map(|(_, seconds)| seconds).sum()
    }

    /// Each phase, and when it begins.
    pub fn starts(&self) -> impl Iterator<Item = (P, f64)> + use<P> {
        self.0.iter().scan(0.0, |next_s, &(phase, seconds)| {
            Some((phase, std::mem::replace(next_s, *next_s + seconds)))
        })
    }

    /// The time since `phase` began. It is negative before then, and for an unknown phase.
    pub fn since_s(&self, phase: P, time_s: f64) -> f64 {
        let start = self.starts().find(|(own, _)| *own == phase);
        time_s - start.map_or(f64::INFINITY, |(_, start_s)| start_s)
    }

    /// The phase at `time_s`, clamped to the timeline's ends.
    pub fn at(&self, time_s: f64) -> Progress<P> {
        let begun = self.starts().zip(self.0).take_while(|((_, start_s), _)| *start_s <= time_s);
        let ((phase, start_s), (_, seconds)) =
            begun.last().unwrap_or(((self.0[0].0, 0.0), &self.0[0]));
        let fraction = if *seconds > 0.0 { (time_s - start_s) / seconds } else { 1.0 };
        Progress { phase, fraction: fraction.clamp(0.0, 1.0) }
    }

    /// The phases that begin after `from_s`, up to and including `to_s`. Steps of any length
    /// therefore report each phase once, and a backward step reports none.
    pub fn begun(&self, from_s: f64, to_s: f64) -> impl Iterator<Item = P> + use<P> {
        let is_in_step = move |(_, start_s): &(P, f64)| from_s < *start_s && *start_s <= to_s;
        self.starts().filter(is_in_step).map(|(phase, _)| phase)
    }
}
