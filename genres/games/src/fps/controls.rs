//! Converts player input to a world-space command, using the view from the previous frame.

use glam::{DVec2, Vec3Swizzles};
use sightline_camera::math::Angles;
use sightline_camera::{Look, View};
use sightline_engine::frame::{Requests, Seat};
use sightline_engine::input::{Action, Key, MouseButton, PadButton};
use sightline_sim::tick::{Moment, Outcome};

use super::rules::{Command, FpsRules, GameEvent, Round, Soldier, WEAPONS};
use crate::kit::panels;

pub(super) const FIRE: Action =
    Action::new("Fire").mouse(MouseButton::Left).pad(PadButton::RightTrigger2);
pub(super) const AIM: Action =
    Action::new("Aim").mouse(MouseButton::Right).pad(PadButton::LeftTrigger2);
pub(super) const JUMP: Action = Action::new("Jump").key(Key::Space).pad(PadButton::South);
pub(super) const SPRINT: Action =
    Action::new("Sprint").key(Key::ShiftLeft).pad(PadButton::LeftTrigger);
pub(super) const CROUCH: Action = Action::new("Crouch").key(Key::KeyC).pad(PadButton::East);
pub(super) const RELOAD: Action = Action::new("Reload").key(Key::KeyR).pad(PadButton::West);
pub(super) const SWAP: Action = Action::new("Weapon").key(Key::KeyQ).pad(PadButton::RightTrigger);
const NARROWER: Action = Action::new("Narrower view").key(Key::Minus).pad(PadButton::DPadDown);
const WIDER: Action = Action::new("Wider view").key(Key::Equal).pad(PadButton::DPadUp);
const ASSIST: Action = Action::new("Aim assist").key(Key::KeyT).pad(PadButton::DPadLeft);
pub(super) const ACTIONS: &[Action] =
    &[FIRE, AIM, JUMP, SPRINT, CROUCH, RELOAD, SWAP, NARROWER, WIDER, ASSIST];

/// The range of the player's vertical FOV offset. With the built-in rig, it gives a horizontal FOV
/// of 80° to 110°.
const MIN_FOV_OFFSET_DEG: f64 = -12.55;
const MAX_FOV_OFFSET_DEG: f64 = 14.45;
const FOV_DEG_S: f64 = 14.0;

/// One player's FOV and aim assist settings. They persist between rounds, and are not simulation
/// state.
#[derive(Clone, Copy, Default)]
pub(super) struct Controller {
    pub(super) fov_offset_deg: f64,
    pub(super) aim_assist_off: bool,
    /// The remaining time to show the settings after a change.
    pub(super) notice_s: f64,
}

impl Controller {
    pub(super) fn control(
        &mut self,
        seat: &Seat<'_>,
        moment: &Moment<'_, FpsRules>,
        command: &mut Command,
        requests: &mut Requests,
    ) {
        let input = seat.input;
        let view = &seat.viewport.view;
        let round = moment.snapshot;
        let is_over = round.outcome(seat.player) != Outcome::Running;
        panels::offer_restart(input, is_over, requests);
        self.update_settings(seat, moment.game_dt_s);
        rumble(seat.player, round, requests);
        // A third-person view is not an aim direction. Using it would turn a soldier who has just
        // respawned.
        if is_over || !round.soldiers[seat.player].is_alive() {
            *command = Command::default();
            return;
        }
        // Aim with the view before effects, so that recoil and shake move the image but not the
        // bullets.
        let aim = Angles::toward(view.unshaken.forward());
        *command = Command {
            movement: view.basis.direction(input.movement()).xz(),
            aim_deg: Some(DVec2::new(aim.yaw_deg, aim.pitch_deg)),
            sprint: input.held(SPRINT),
            crouch: input.held(CROUCH),
            sights: input.held(AIM),
            trigger: input.held(FIRE),
            pull: command.pull || input.pressed(FIRE),
            jump: command.jump || input.pressed(JUMP),
            reload: command.reload || input.pressed(RELOAD),
            swap: command.swap || input.pressed(SWAP),
        };
    }

    fn update_settings(&mut self, seat: &Seat<'_>, dt_s: f64) {
        const NOTICE_S: f64 = 1.5;
        let widening = f64::from(seat.input.held(WIDER)) - f64::from(seat.input.held(NARROWER));
        self.fov_offset_deg = (self.fov_offset_deg + widening * FOV_DEG_S * dt_s)
            .clamp(MIN_FOV_OFFSET_DEG, MAX_FOV_OFFSET_DEG);
        self.aim_assist_off ^= seat.input.pressed(ASSIST);
        let has_changed = widening != 0.0 || seat.input.pressed(ASSIST);
        self.notice_s = if has_changed { NOTICE_S } else { self.notice_s - dt_s };
    }
}

/// Plays rumble for the new events that `viewer` would feel.
fn rumble(viewer: usize, round: &Round, requests: &mut Requests) {
    for event in round.new_events() {
        let (strength, seconds) = match event.kind {
            GameEvent::WeaponFired { player, weapon, .. } if player == viewer => {
                (0.3 * WEAPONS[weapon].recoil_deg, 0.08)
            }
            GameEvent::SoldierHurt { player, points } if player == viewer => {
                (0.3 + points / 60.0, 0.15)
            }
            GameEvent::Landed { player, speed } if player == viewer => (speed / 25.0, 0.1),
            GameEvent::CellExploded => {
                (6.0 / event.position.distance(round.soldiers[viewer].eye()), 0.4)
            }
            _ => continue,
        };
        requests.rumble(viewer, strength.min(1.0) as f32, seconds);
    }
}

/// The mouse input that turns `view` to a bot's aim, given `mouse_deg` degrees per count. It is
/// used only in demos, and the rules never read it.
pub(super) fn follow_bot(view: &View, soldier: &Soldier, mouse_deg: f64) -> Look {
    /// Smaller errors are rounding noise, and produce no input.
    const STILL_DEG: f64 = 1e-3;
    let facing = Angles::toward(view.unshaken.forward());
    let gap = soldier.aim.nearest_to(facing) - facing;
    if gap.length_deg() < STILL_DEG {
        return Look::default();
    }
    Look::mouse(-DVec2::new(gap.yaw_deg, gap.pitch_deg) / (mouse_deg * view.mouse_scale))
}
