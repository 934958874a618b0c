//! From a player's hands to a command, and to what they ask of the camera.

use sightline_engine::frame::{Requests, Seat};
use sightline_engine::input::{Action, Key, PadButton, PlayerInput};
use sightline_sim::tick::Outcome;

use super::rules::{CARS, Command, Happening, START_S, Snapshot};
use super::vantage::Vantage;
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
/// Once a player's race is over.
pub(super) const NEXT_CAR: Action =
    Action::new("Next car").key(Key::KeyN).pad(PadButton::RightTrigger);

/// The camera shows the car from the front until this long before the start.
const GRID_UNTIL_S: f64 = START_S - 2.6;
/// What a demo shows, each from so many laps in: the view, the horizon lock, and a look back.
const TOUR: [(f64, Vantage, bool, bool); 9] = [
    (f64::MIN, Vantage::Chase, false, false),
    (0.93, Vantage::Chase, false, true),
    (0.97, Vantage::Chase, false, false),
    (1.05, Vantage::Hood, false, false),
    (1.22, Vantage::Cockpit, false, false),
    (1.45, Vantage::Bumper, false, false),
    (1.6, Vantage::Simulation, false, false),
    (1.78, Vantage::Cockpit, true, false),
    (2.0, Vantage::Chase, false, false),
];

/// What one player has asked of the camera. The simulation never sees it.
#[derive(Clone, Copy)]
pub(super) struct Hands {
    player: usize,
    /// The view to drive in, and the one to watch from afterwards.
    driving: Vantage,
    watching: Vantage,
    /// Whether a person has picked a view, which a demo then leaves alone.
    has_chosen: bool,
    pub(super) horizon_lock: bool,
    pub(super) looks_back: bool,
    wants_mirror: bool,
    /// The car that the camera is on.
    pub(super) car: usize,
    /// When the view or the lock last changed, for the HUD to say so.
    pub(super) changed_s: f64,
    /// The last journal entry that was felt.
    felt: u64,
}

impl Hands {
    pub(super) fn new(player: usize, view: Option<Vantage>) -> Self {
        Self {
            player,
            driving: view.unwrap_or_default(),
            watching: Vantage::Trackside,
            has_chosen: view.is_some(),
            horizon_lock: false,
            looks_back: false,
            wants_mirror: true,
            car: player,
            changed_s: f64::MIN,
            felt: 0,
        }
    }

    /// For a new race. A player's preferences stay.
    pub(super) fn restart(&mut self) {
        let Self { player, driving, has_chosen, horizon_lock, wants_mirror, .. } = *self;
        *self = Self { driving, has_chosen, horizon_lock, wants_mirror, ..Self::new(player, None) };
    }

    pub(super) fn is_done(&self, now: &Snapshot) -> bool {
        now.race.outcome(self.player) != Outcome::Running
    }

    pub(super) fn vantage(&self, now: &Snapshot) -> Vantage {
        if self.is_done(now) { self.watching } else { self.driving }
    }

    pub(super) fn is_on_grid(&self, now: &Snapshot) -> bool {
        now.race.time_s < GRID_UNTIL_S
    }

    pub(super) fn has_mirror(&self, now: &Snapshot) -> bool {
        let is_driving = now.race.clock_s() > 0.0 && !self.is_done(now);
        self.wants_mirror && is_driving && self.driving != Vantage::Trackside
    }

    pub(super) fn control(
        &mut self,
        seat: &Seat<'_>,
        now: &Snapshot,
        command: &mut Command,
        requests: &mut Requests,
    ) {
        let (input, is_done) = (seat.input, self.is_done(now));
        // One who has finished cannot take the race away from those who have not.
        panels::offer_restart(input, now.race.ended_s.is_some(), requests);
        if input.pressed(NEXT_VIEW) {
            let view = if is_done { &mut self.watching } else { &mut self.driving };
            *view = view.next(is_done || seat.is_watching);
        }
        if input.pressed(NEXT_VIEW) || input.pressed(HORIZON) {
            (self.has_chosen, self.changed_s) = (true, now.race.time_s);
        }
        if is_done && input.pressed(NEXT_CAR) {
            self.car = (self.car + 1) % CARS;
        }
        self.horizon_lock ^= input.pressed(HORIZON);
        self.wants_mirror ^= input.pressed(MIRROR);
        self.looks_back = input.held(LOOK_BACK);
        *command = Command { recover: command.recover || input.pressed(RECOVER), ..pedals(input) };
        if !is_done {
            self.rumble(now, requests);
        }
    }

    /// Changes view as a person might, so that a demo shows them all.
    pub(super) fn tour(&mut self, now: &Snapshot, lap_m: f64) {
        let laps = now.race.cars[self.player].along_m / lap_m;
        let stop = TOUR.iter().rfind(|stop| stop.0 <= laps);
        if let Some(&(_, view, lock, back)) =
            stop.filter(|_| !self.has_chosen && !self.is_done(now))
        {
            if (view, lock) != (self.driving, self.horizon_lock) {
                self.changed_s = now.race.time_s;
            }
            (self.driving, self.horizon_lock) = (view, lock);
            self.looks_back |= back;
        }
    }

    fn rumble(&mut self, now: &Snapshot, requests: &mut Requests) {
        let (own, journal) = (&now.race.cars[self.player], &now.race.journal);
        if own.boost_s > 0.0 || (own.is_on_verge() && own.velocity.length() > 3.0) {
            requests.rumble(self.player, 0.25, 0.05);
        }
        for entry in journal.unread(&mut self.felt) {
            let (Happening::Bumped { car, speed } | Happening::Landed { car, speed }) = entry.what;
            if car == self.player {
                requests.rumble(car, (0.3 + speed / 14.0).min(1.0), 0.2);
            }
        }
    }
}

fn pedals(input: &PlayerInput) -> Command {
    let stick = input.movement().as_vec2();
    let (steer, arrows) = match input.device().has_sticks() {
        // Finer near the middle.
        true => (stick.x * (0.5 + 0.5 * stick.x.abs()), 0.0),
        // Two keys together make a diagonal of length 1, but each means all the way.
        false => stick.round().into(),
    };
    let throttle = arrows + f32::from(input.held(THROTTLE)) - 2.0 * f32::from(input.held(BRAKE));
    Command {
        steer: -steer,
        throttle: throttle.clamp(-1.0, 1.0),
        drift: input.held(DRIFT),
        recover: false,
    }
}
