//! From a player's hands, and the view that they last saw, to a command in world space.

use glam::{DVec2, Vec3Swizzles};
use sightline_camera::math::Angles;
use sightline_camera::{Look, View};
use sightline_engine::frame::{Requests, Seat};
use sightline_engine::input::{Action, Key, MouseButton, PadButton};
use sightline_sim::tick::{Moment, Outcome};

use super::rules::{Battle, Bookmark, Command, Happening, Round, Soldier, WEAPONS};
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

/// What a player may add to the vertical field of view: 80° to 110° across, with the built-in rig.
const FOV_OFFSETS_DEG: (f64, f64) = (-12.55, 14.45);
const FOV_DEG_S: f64 = 14.0;

/// One player's own settings. They outlast a round, and the simulation never sees them.
#[derive(Clone, Copy, Default)]
pub(super) struct Hands {
    pub(super) fov_offset_deg: f64,
    pub(super) is_unassisted: bool,
    /// How long the settings are still to be shown for, after a change.
    pub(super) notice_s: f64,
    pub(super) felt: Bookmark,
}

impl Hands {
    pub(super) fn control(
        &mut self,
        seat: &Seat<'_>,
        moment: &Moment<'_, Battle>,
        command: &mut Command,
        requests: &mut Requests,
    ) {
        let (input, view, round) = (seat.input, &seat.viewport.view, moment.snapshot);
        let is_over = round.outcome(seat.player) != Outcome::Running;
        panels::offer_restart(input, is_over, requests);
        self.adjust(seat, moment.game_dt_s);
        self.rumble(seat.player, round, requests);
        // Out of the eyes, the view is no aim: it would turn a soldier who has just come back.
        if is_over || !round.soldiers[seat.player].is_alive() {
            *command = Command::default();
            return;
        }
        // The view before its effects, so that recoil and shake move the picture and not the shots.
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

    fn adjust(&mut self, seat: &Seat<'_>, dt_s: f64) {
        const NOTICE_S: f64 = 1.5;
        let widening = f64::from(seat.input.held(WIDER)) - f64::from(seat.input.held(NARROWER));
        self.fov_offset_deg = (self.fov_offset_deg + widening * FOV_DEG_S * dt_s)
            .clamp(FOV_OFFSETS_DEG.0, FOV_OFFSETS_DEG.1);
        self.is_unassisted ^= seat.input.pressed(ASSIST);
        let has_changed = widening != 0.0 || seat.input.pressed(ASSIST);
        self.notice_s = if has_changed { NOTICE_S } else { self.notice_s - dt_s };
    }

    fn rumble(&mut self, me: usize, round: &Round, requests: &mut Requests) {
        for entry in round.news(&mut self.felt) {
            let (strength, seconds) = match entry.what {
                Happening::Shot { player, weapon, .. } if player == me => {
                    (0.3 * WEAPONS[weapon].kick_deg, 0.08)
                }
                Happening::Hurt { player, points } if player == me => (0.3 + points / 60.0, 0.15),
                Happening::Landed { player, speed } if player == me => (speed / 25.0, 0.1),
                Happening::Exploded => (6.0 / entry.at.distance(round.soldiers[me].eye()), 0.4),
                _ => continue,
            };
            requests.rumble(me, strength.min(1.0) as f32, seconds);
        }
    }
}

/// The mouse movement that brings `view` to a bot's aim, at `mouse_deg` a count. It is only for show.
pub(super) fn follow_bot(view: &View, soldier: &Soldier, mouse_deg: f64) -> Look {
    /// Less than this is rounding, and a hand would be still.
    const STILL_DEG: f64 = 1e-3;
    let facing = Angles::toward(view.unshaken.forward());
    let gap = soldier.aim.nearest_to(facing) - facing;
    if gap.length_deg() < STILL_DEG {
        return Look::default();
    }
    Look::mouse(-DVec2::new(gap.yaw_deg, gap.pitch_deg) / (mouse_deg * view.mouse_scale))
}
