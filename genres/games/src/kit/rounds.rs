//! The match state machine (countdown, play and result, for each round), and a respawn timer.

use sightline_sim::tick::{MAX_PLAYERS, Outcome, StateHash};

/// Tick lengths do not sum to whole seconds exactly, so a timer this close to its end has ended.
const ROUNDING_S: f64 = 1e-9;

/// A match's format. The default is one round, with no countdown and no time limit.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MatchFormat {
    pub(crate) countdown_s: f64,
    /// A round's time limit.
    pub(crate) limit_s: Option<f64>,
    /// How long a round's result is shown, before the next round or the end of the match.
    pub(crate) result_s: f64,
    /// The first side to win more than half of this many rounds wins the match.
    pub(crate) best_of: u32,
}

/// The phase of a match. A side is a player or a team, numbered from 0.
#[derive(Clone, Copy, Debug, Default, Eq, Hash, PartialEq)]
pub(crate) enum Phase {
    #[default]
    Countdown,
    Play,
    /// This side has won the round. `None` is a draw.
    Result(Option<usize>),
    /// This side has won the match.
    Over(usize),
}

/// The state of a match. It is plain data, to keep in a game's snapshot.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Rounds {
    format: MatchFormat,
    phase: Phase,
    phase_s: f64,
    played_s: f64,
    finished: u32,
    wins: [u32; MAX_PLAYERS],
}

impl Rounds {
    pub(crate) fn new(format: MatchFormat) -> Self {
        Self { format, ..Self::default() }
    }

    /// Advances by `dt`, and returns the phase that has just begun, if any. On `Countdown`, the
    /// game should set up the next round.
    pub(crate) fn tick(&mut self, dt: f64) -> Option<Phase> {
        self.phase_s += dt;
        let has_lasted = |seconds: f64| self.phase_s >= seconds - ROUNDING_S;
        let next = match self.phase {
            Phase::Countdown if has_lasted(self.format.countdown_s) => Phase::Play,
            Phase::Result(_) if has_lasted(self.format.result_s) => {
                self.champion().map_or(Phase::Countdown, Phase::Over)
            }
            Phase::Play => {
                self.played_s += dt;
                return None;
            }
            _ => return None,
        };
        if next == Phase::Countdown {
            self.finished += 1;
            self.played_s = 0.0;
        }
        self.phase = next;
        self.phase_s = 0.0;
        Some(next)
    }

    /// Ends the current round, if one is in play. A draw counts for no side.
    pub(crate) fn award(&mut self, winner: Option<usize>) {
        if self.phase == Phase::Play {
            if let Some(side) = winner {
                self.wins[side] += 1;
            }
            self.phase = Phase::Result(winner);
            self.phase_s = 0.0;
        }
    }

    pub(crate) fn phase(&self) -> Phase {
        self.phase
    }

    /// How long this phase has lasted.
    pub(crate) fn phase_s(&self) -> f64 {
        self.phase_s
    }

    /// The round's remaining time, if it has a limit. At 0 the game must call
    /// [`award`](Self::award).
    pub(crate) fn left_s(&self) -> Option<f64> {
        let left_s = self.format.limit_s? - self.played_s;
        Some(if left_s > ROUNDING_S { left_s } else { 0.0 })
    }

    /// This round's number, from 1.
    pub(crate) fn number(&self) -> u32 {
        self.finished + 1
    }

    pub(crate) fn wins(&self, side: usize) -> u32 {
        self.wins[side]
    }

    pub(crate) fn wins_needed(&self) -> u32 {
        self.format.best_of / 2 + 1
    }

    /// The match's outcome for `side`. It is decided once the last result has been shown.
    pub(crate) fn outcome(&self, side: usize) -> Outcome {
        match self.phase {
            Phase::Over(champion) if champion == side => Outcome::Won,
            Phase::Over(_) => Outcome::Lost,
            _ => Outcome::Running,
        }
    }

    pub(crate) fn hash(&self, hash: &mut StateHash) {
        hash.add((self.phase, self.finished, self.wins));
        hash.add_floats([self.phase_s, self.played_s]);
    }

    fn champion(&self) -> Option<usize> {
        self.wins.iter().position(|&wins| wins >= self.wins_needed())
    }
}

/// A respawn timer. The default is not running.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Respawn(Option<f64>);

impl Respawn {
    pub(crate) fn after(seconds: f64) -> Self {
        Self(Some(seconds))
    }

    /// Advances by `dt`. Returns true once, on the tick when the timer ends.
    pub(crate) fn tick(&mut self, dt: f64) -> bool {
        self.0 = self.0.map(|left_s| left_s - dt);
        self.0.take_if(|left_s| *left_s <= ROUNDING_S).is_some()
    }

    /// The remaining time, while the timer runs.
    pub(crate) fn left_s(&self) -> Option<f64> {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TICK_S: f64 = 1.0 / 60.0;
    const FORMAT: MatchFormat =
        MatchFormat { countdown_s: 3.0, limit_s: Some(10.0), result_s: 2.0, best_of: 3 };

    /// The next phase, and how many ticks it took to come.
    fn next(rounds: &mut Rounds) -> (u32, Phase) {
        (1..1000).find_map(|tick| Some((tick, rounds.tick(TICK_S)?))).unwrap()
    }

    #[test]
    fn two_wins_decide_a_best_of_three_and_a_draw_does_not_count() {
        let mut rounds = Rounds::new(FORMAT);
        for (number, winner) in [(1, Some(1)), (2, None), (3, Some(0)), (4, Some(1))] {
            rounds.award(Some(0));
            assert_eq!((next(&mut rounds), rounds.number()), ((180, Phase::Play), number));
            rounds.award(winner);
            assert_eq!(rounds.outcome(1), Outcome::Running);
            let after = if number == 4 { Phase::Over(1) } else { Phase::Countdown };
            assert_eq!(next(&mut rounds), (120, after));
        }
        assert_eq!([rounds.wins(0), rounds.wins(1)], [1, 2]);
        assert_eq!([rounds.outcome(0), rounds.outcome(1)], [Outcome::Lost, Outcome::Won]);
    }

    #[test]
    fn the_timer_runs_only_in_play_and_resets_each_round() {
        let mut rounds = Rounds::new(FORMAT);
        next(&mut rounds);
        let ticks =
            (1..1000).find(|_| rounds.tick(TICK_S).is_none() && rounds.left_s() == Some(0.0));
        assert_eq!(ticks, Some(600));
        rounds.award(None);
        next(&mut rounds);
        assert_eq!(rounds.left_s(), Some(10.0));
    }

    #[test]
    fn a_respawn_comes_once_and_on_time() {
        let mut respawn = Respawn::after(2.0);
        let due: Vec<u32> = (1..300).filter(|_| respawn.tick(TICK_S)).collect();
        assert_eq!((due, respawn.left_s()), (vec![120], None));
    }
}
