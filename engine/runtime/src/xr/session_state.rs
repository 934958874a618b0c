//! The OpenXR session's state machine.

use openxr::SessionState as State;

/// The OpenXR call that a state change requires.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Transition {
    Begin,
    End,
}

#[derive(Debug, Default)]
pub(super) struct SessionStatus {
    /// True between `xrBeginSession` and `xrEndSession`, when frames must be submitted.
    pub(super) is_running: bool,
    pub(super) is_focused: bool,
    pub(super) is_over: bool,
    /// Every state so far, in order.
    pub(super) history: Vec<String>,
}

impl SessionStatus {
    pub(super) fn enter(&mut self, state: State) -> Option<Transition> {
        self.history.push(format!("{state:?}"));
        self.is_focused = state == State::FOCUSED;
        self.is_over |= matches!(state, State::EXITING | State::LOSS_PENDING);
        let transition = match state {
            State::READY => Transition::Begin,
            State::STOPPING => Transition::End,
            _ => return None,
        };
        self.is_running = transition == Transition::Begin;
        Some(transition)
    }
}

/// A unit test, because no runtime available to the tests stops a session and then restarts it.
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stopped_session_can_begin_again() {
        let mut status = SessionStatus::default();
        for _ in 0..2 {
            for (state, transition, running, focused) in [
                (State::IDLE, None, false, false),
                (State::READY, Some(Transition::Begin), true, false),
                (State::FOCUSED, None, true, true),
                (State::VISIBLE, None, true, false),
                (State::STOPPING, Some(Transition::End), false, false),
            ] {
                assert_eq!(status.enter(state), transition);
                assert_eq!(
                    (status.is_running, status.is_focused, status.is_over),
                    (running, focused, false)
                );
            }
        }
        status.enter(State::LOSS_PENDING);
        assert!(status.is_over);
    }
}
