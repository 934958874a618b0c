//! Turns a player's input into a driving command and camera requests.

use sightline_engine::frame::{Requests, Seat};
use sightline_engine::input::{Action, Key, PadButton, PlayerInput};
use sightline_sim::tick::Outcome;

use super::rules::{CAR_COUNT, Command, GameEvent, START_S, Snapshot};
use super::view_mode::ViewMode;
use crate::kit::panels;

pub(super) const THROTTLE: Action =
    Action::new("Accelerate").key(Key::KeyW).pad(PadButton::RightTrigger2);
pub(super) const BRAKE: Action = Action::new("Brake").key(Key::KeyS).pad(PadButton::LeftTrigger2);
pub(super) const DRIFT: Action = Action::new("Drift").key(Key::Space).pad(PadButton::South);
pub(super) const NEXT_VIEW: Action = Action::new("View").key(Key::KeyV).pad(PadButton::West);
pub(super) const LOOK_BACK: Action = Action::new("Look back").key(Key::KeyC).pad(PadButton::East);
pub(super) const HORIZON: Action =
    Action::new("Horizon lock").key(Key::KeyH).pad(PadButton::DPadLeft);
pub(super) const MIRROR: Action = Action::new("Mirror").key(Key::KeyM).pad(PadButton::DPadUp);
pub(super) const RECOVER: Action =
    Action::new("Back on the road").key(Key::KeyR).pad(PadButton::DPadDown);
pub(super) const ACTIONS: &[Action] =
    &[THROTTLE, BRAKE, DRIFT, NEXT_VIEW, LOOK_BACK, HORIZON, MIRROR, RECOVER];
/// Available once a player's race is over.
pub(super) const NEXT_CAR: Action =
    Action::new("Next car").key(Key::KeyN).pad(PadButton::RightTrigger);

/// The grid camera, which shows the car from the front, runs until this time.
const GRID_UNTIL_S: f64 = START_S - 2.6;
/// One step of the demo's tour of the views.
struct DemoStep {
    /// The distance driven, in laps, at which the step starts.
    from_laps: f64,
    view: ViewMode,
    horizon_lock: bool,
    looks_back: bool,
}

impl DemoStep {
    const fn new(from_laps: f64, view: ViewMode) -> Self {
        Self { from_laps, view, horizon_lock: false, looks_back: false }
    }
}

const DEMO_STEPS: [DemoStep; 9] = [
    DemoStep::new(f64::MIN, ViewMode::Chase),
    DemoStep { looks_back: true, ..DemoStep::new(0.93, ViewMode::Chase) },
    DemoStep::new(0.97, ViewMode::Chase),
    DemoStep::new(1.05, ViewMode::Hood),
    DemoStep::new(1.22, ViewMode::Cockpit),
    DemoStep::new(1.45, ViewMode::Bumper),
    DemoStep::new(1.6, ViewMode::Simulation),
    DemoStep { horizon_lock: true, ..DemoStep::new(1.78, ViewMode::Cockpit) },
    DemoStep::new(2.0, ViewMode::Chase),
];

/// One player's camera requests. The simulation never sees them.
#[derive(Clone, Copy)]
pub(super) struct Controller {
    player: usize,
    /// The view while driving, and the view after finishing.
    driving_view: ViewMode,
    spectating_view: ViewMode,
    /// Whether a person has chosen a view. If so, the demo does not change it.
    has_chosen: bool,
    pub(super) horizon_lock: bool,
    pub(super) looks_back: bool,
    wants_mirror: bool,
    /// The car that the camera follows.
    pub(super) car: usize,
    /// When the view or the horizon lock last changed. The HUD announces the change.
    pub(super) changed_s: f64,
}

impl Controller {
    pub(super) fn new(player: usize, view: Option<ViewMode>) -> Self {
        Self {
            player,
            driving_view: view.unwrap_or_default(),
            spectating_view: ViewMode::Trackside,
            has_chosen: view.is_some(),
            horizon_lock: false,
            looks_back: false,
            wants_mirror: true,
            car: player,
            changed_s: f64::MIN,
        }
    }

    /// Resets for a new race, but keeps the player's preferences.
    pub(super) fn restart(&mut self) {
        let Self { player, driving_view, has_chosen, horizon_lock, wants_mirror, .. } = *self;
        *self = Self {
            driving_view,
            has_chosen,
            horizon_lock,
            wants_mirror,
            ..Self::new(player, None)
        };
    }

    pub(super) fn has_finished(&self, now: &Snapshot) -> bool {
        now.race.outcome(self.player) != Outcome::Running
    }

    pub(super) fn view_mode(&self, now: &Snapshot) -> ViewMode {
        if self.has_finished(now) { self.spectating_view } else { self.driving_view }
    }

    pub(super) fn is_on_grid(&self, now: &Snapshot) -> bool {
        now.race.time_s < GRID_UNTIL_S
    }

    pub(super) fn has_mirror(&self, now: &Snapshot) -> bool {
        let is_driving = now.race.clock_s() > 0.0 && !self.has_finished(now);
        self.wants_mirror && is_driving && self.driving_view != ViewMode::Trackside
    }

    pub(super) fn control(
        &mut self,
        seat: &Seat<'_>,
        now: &Snapshot,
        command: &mut Command,
        requests: &mut Requests,
    ) {
        let input = seat.input;
        let has_finished = self.has_finished(now);
        // Offer a restart only when the race is over for every player.
        panels::offer_restart(input, now.race.ended_s.is_some(), requests);
        if input.pressed(NEXT_VIEW) {
            let view =
                if has_finished { &mut self.spectating_view } else { &mut self.driving_view };
            *view = view.next(has_finished || seat.is_watching);
        }
        if input.pressed(NEXT_VIEW) || input.pressed(HORIZON) {
            self.has_chosen = true;
            self.changed_s = now.race.time_s;
        }
        if has_finished && input.pressed(NEXT_CAR) {
            self.car = (self.car + 1) % CAR_COUNT;
        }
        self.horizon_lock ^= input.pressed(HORIZON);
        self.wants_mirror ^= input.pressed(MIRROR);
        self.looks_back = input.held(LOOK_BACK);
        *command = Command {
            recover: command.recover || input.pressed(RECOVER),
            ..driving_command(input)
        };
        if !has_finished {
            self.rumble(now, requests);
        }
    }

    /// Steps through the views, so that a demo shows them all.
    pub(super) fn update_demo(&mut self, now: &Snapshot, lap_m: f64) {
        let laps = now.race.cars[self.player].along_m / lap_m;
        let step = DEMO_STEPS.iter().rfind(|step| step.from_laps <= laps);
        if let Some(step) = step
            && !self.has_chosen
            && !self.has_finished(now)
        {
            if step.view != self.driving_view || step.horizon_lock != self.horizon_lock {
                self.changed_s = now.race.time_s;
            }
            self.driving_view = step.view;
            self.horizon_lock = step.horizon_lock;
            self.looks_back |= step.looks_back;
        }
    }

    fn rumble(&self, now: &Snapshot, requests: &mut Requests) {
        let own = &now.race.cars[self.player];
        if own.boost_s > 0.0 || (own.is_off_road() && own.velocity.length() > 3.0) {
            requests.rumble(self.player, 0.25, 0.05);
        }
        for event in now.race.journal.new_events() {
            let (GameEvent::Collided { car, speed } | GameEvent::Landed { car, speed }) =
                event.kind;
            if car == self.player {
                requests.rumble(car, (0.3 + speed / 14.0).min(1.0), 0.2);
            }
        }
    }
}

fn driving_command(input: &PlayerInput) -> Command {
    Command::from_input(input, [THROTTLE, BRAKE, DRIFT])
}
