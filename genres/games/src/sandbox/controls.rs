//! Turns a player's input into a world-space command, in each way of moving.

use glam::{DVec2, DVec3, Vec3Swizzles};
use sightline_camera::{Layer, Look, WorldQuery};
use sightline_engine::frame::Seat;
use sightline_engine::input::{Action, Key, MouseButton, PadButton, PlayerInput};
use sightline_engine::ui::Hud;
use sightline_sim::tick::Moment;

use super::rules::{Command, Movement, SandboxRules};
use crate::kit::cursor::Cursor;
use crate::kit::{car, panels};

pub(super) const JUMP: Action = Action::new("Jump or drift").key(Key::Space).pad(PadButton::South);
pub(super) const SPRINT: Action =
    Action::new("Sprint or brake").key(Key::ShiftLeft).pad(PadButton::LeftTrigger2);
pub(super) const GO: Action =
    Action::new("Go").mouse(MouseButton::Left).pad(PadButton::RightTrigger2);
pub(super) const LOCK_ON: Action = Action::new("Lock on").key(Key::KeyQ).pad(PadButton::RightThumb);
pub(super) const NEXT_RIG: Action =
    Action::new("Next rig").key(Key::KeyN).pad(PadButton::DPadRight);
pub(super) const PREVIOUS_RIG: Action =
    Action::new("Previous rig").key(Key::KeyB).pad(PadButton::DPadLeft);
pub(super) const NEXT_STATE: Action = Action::new("Next state").key(Key::KeyV).pad(PadButton::West);
pub(super) const NEXT_MOVEMENT: Action =
    Action::new("Next movement").key(Key::KeyM).pad(PadButton::DPadUp);
const RESPAWN: Action = Action::new("Back to the start").key(Key::KeyR).pad(PadButton::DPadDown);
pub(super) const ACTIONS: &[Action] =
    &[JUMP, SPRINT, GO, LOCK_ON, NEXT_RIG, PREVIOUS_RIG, NEXT_STATE, NEXT_MOVEMENT, RESPAWN];

/// A click's ray is this long.
const CLICK_RANGE_M: f64 = 2000.0;
/// Under a cutaway, a click ignores all that is this far above the character's feet.
const CUTAWAY_HEIGHT_M: f64 = 1.2;

/// One player's camera requests. The rules never see them.
#[derive(Clone, Copy, Default)]
pub(super) struct Controller {
    pub(super) is_locked_on: bool,
    /// Whether the player has panned a top-down view away from the character.
    pub(super) is_panned: bool,
    /// The index of the rig's state that the player has turned on.
    pub(super) switch: Option<usize>,
    cursor: Cursor,
}

impl Controller {
    pub(super) fn reset(&mut self) {
        *self = Self { cursor: self.cursor, ..Self::default() };
    }

    /// `switches` is the number of states that the player can step through.
    pub(super) fn control(
        &mut self,
        seat: &Seat<'_>,
        moment: &Moment<'_, SandboxRules>,
        switches: usize,
        command: &mut Command,
    ) {
        let input = seat.input;
        let view = &seat.viewport.view;
        let movement = moment.snapshot.state.movement;
        self.is_locked_on ^= input.pressed(LOCK_ON);
        if input.pressed(NEXT_STATE) {
            self.switch =
                Some(self.switch.map_or(0, |index| index + 1)).filter(|it| *it < switches);
        }

        let mut direction = view.basis.direction(input.movement()).xz();
        let mut destination = None;
        if movement == Movement::Click {
            self.cursor.update(seat, input.look().stick);
            if input.held(GO) {
                destination = self.pick(seat, &moment.world());
                self.is_panned = false;
            } else if !input.device().has_sticks() {
                self.is_panned |= input.movement() != DVec2::ZERO;
            }
        } else if movement == Movement::Side {
            direction = view.basis.direction(DVec2::X * input.movement().x).xz();
        }
        let is_driving = movement == Movement::Drive;
        *command = Command {
            direction: if is_driving { DVec2::ZERO } else { direction },
            facing: (movement == Movement::FirstPerson).then(|| view.basis.forward.xz()),
            destination: destination.or(command.destination),
            sprint: input.held(SPRINT),
            jump: command.jump || input.pressed(JUMP),
            jump_held: input.held(JUMP),
            car: is_driving.then(|| car::Command::from_input(input, [GO, SPRINT, JUMP])),
            respawn: command.respawn || input.pressed(RESPAWN),
            movement: command.movement,
        };
        if movement == Movement::Click && !input.device().has_sticks() {
            // The keys pan the view.
            command.direction = DVec2::ZERO;
        }
    }

    pub(super) fn look(&self, input: &PlayerInput, movement: Movement) -> Look {
        if movement != Movement::Click {
            return input.look();
        }
        let mut look = Look::default();
        look.zoom = input.look().zoom;
        look.cursor = self.cursor.position();
        if !input.device().has_sticks() {
            look.movement = input.movement();
        }
        look
    }

    pub(super) fn draw_cursor(&self, hud: &mut Hud, player: usize, movement: Movement) {
        if movement == Movement::Click {
            self.cursor.draw(hud, panels::player_color(player));
        }
    }

    /// The point under the cursor.
    fn pick(&self, seat: &Seat<'_>, world: &dyn WorldQuery) -> Option<DVec3> {
        let ray = self.cursor.ray(&seat.viewport.view)?;
        let under_roof =
            seat.viewport.cutaway.and_then(|it| ray.level(it.feet.y + CUTAWAY_HEIGHT_M));
        let (from, to) = (under_roof.unwrap_or(ray.at(0.0)), ray.at(CLICK_RANGE_M));
        Some(from.move_towards(to, world.ray(from, to, Layer::Sight)?.distance))
    }
}
