//! The life of a session: what each of its states allows, and asks for.

use openxr::SessionState as State;

/// A call that a new state asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Duty {
    Begin,
    End,
}

#[derive(Debug, Default)]
pub(super) struct Life {
    /// Between a begin and an end, when frames must be submitted.
    pub(super) is_running: bool,
    pub(super) is_focused: bool,
    pub(super) is_over: bool,
    /// Every state so far, in order.
    pub(super) history: Vec<String>,
}

impl Life {
    pub(super) fn enter(&mut self, state: State) -> Option<Duty> {
        self.history.push(format!("{state:?}"));
        self.is_focused = state == State::FOCUSED;
        self.is_over |= matches!(state, State::EXITING | State::LOSS_PENDING);
        let duty = match state {
            State::READY => Duty::Begin,
            State::STOPPING => Duty::End,
            _ => return None,
        };
        self.is_running = duty == Duty::Begin;
        Some(duty)
    }
}

/// No runtime that a test can start will stop a session and then start it again.
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stop_is_not_the_end_and_a_session_begins_again() {
        let mut life = Life::default();
        for _ in 0..2 {
            for (state, duty, running, focused) in [
                (State::IDLE, None, false, false),
                (State::READY, Some(Duty::Begin), true, false),
                (State::FOCUSED, None, true, true),
                (State::VISIBLE, None, true, false),
                (State::STOPPING, Some(Duty::End), false, false),
            ] {
                assert_eq!(life.enter(state), duty);
                assert_eq!(
                    (life.is_running, life.is_focused, life.is_over),
                    (running, focused, false)
                );
            }
        }
        life.enter(State::LOSS_PENDING);
        assert!(life.is_over);
    }
}
