//! Converts player input to a world-space command, using the view from the previous frame.

use glam::Vec3Swizzles;
use sightline_camera::directors::LockOn;
use sightline_camera::{Frame, Look, Target};
use sightline_engine::frame::{Requests, Seat};
use sightline_engine::input::{Action, Key, MouseButton, PadButton};
use sightline_sim::tick::{Moment, Outcome};
use smallvec::SmallVec;

use super::rules::{AdventureRules, Command, Round};

pub(super) const JUMP: Action = Action::new("Jump").key(Key::Space).pad(PadButton::South);
pub(super) const SPRINT: Action =
    Action::new("Sprint").key(Key::ShiftLeft).pad(PadButton::LeftTrigger);
pub(super) const ATTACK: Action =
    Action::new("Attack").key(Key::KeyF).mouse(MouseButton::Left).pad(PadButton::RightTrigger2);
pub(super) const AIM: Action =
    Action::new("Aim").key(Key::KeyR).mouse(MouseButton::Right).pad(PadButton::LeftTrigger2);
pub(super) const LOCK_ON: Action = Action::new("Lock on").key(Key::KeyQ).pad(PadButton::RightThumb);
pub(super) const SWAP_SHOULDER: Action =
    Action::new("Swap shoulder").key(Key::KeyX).pad(PadButton::RightTrigger);
pub(super) const TALK: Action = Action::new("Talk").key(Key::KeyE).pad(PadButton::West);
pub(super) const ACTIONS: &[Action] = &[JUMP, SPRINT, ATTACK, AIM, LOCK_ON, SWAP_SHOULDER, TALK];

/// If the view has no crosshair point, the bow aims this far straight ahead.
const FALLBACK_AIM_M: f64 = 40.0;

/// One player's lock-on and shoulder choice. These are camera state, not simulation state.
#[derive(Clone, Default)]
pub(super) struct Controller {
    lock_on: LockOn,
    pub(super) left_shoulder: bool,
}

impl Controller {
    pub(super) fn control(
        &mut self,
        seat: &Seat<'_>,
        moment: &Moment<'_, AdventureRules>,
        command: &mut Command,
        requests: &mut Requests,
    ) {
        let input = seat.input;
        let view = &seat.viewport.view;
        let round = moment.snapshot;
        if round.outcome != Outcome::Running && input.pressed(TALK) {
            requests.restart();
        }
        self.left_shoulder ^= input.pressed(SWAP_SHOULDER);

        let hero = &round.heroes[seat.player];
        let player = hero.target();
        let enemies = lock_on_candidates(round);
        let world = moment.world();
        if input.pressed(LOCK_ON) {
            self.lock_on.toggle(view, &player, &enemies, &world);
        }
        // While aiming, the stick moves the crosshair and must not also switch the lock-on target.
        let look = if hero.aiming { Look::default() } else { input.look() };
        let frame = Frame::new(moment.game_dt_s).look(look).world(&world);
        let locked = self.lock_on.update(view, &player, &enemies, &frame);

        let ahead = hero.chest() + view.basis.forward * FALLBACK_AIM_M;
        *command = Command {
            movement: view.basis.direction(input.movement()).xz(),
            sprint: input.held(SPRINT),
            jump: command.jump || input.pressed(JUMP),
            jump_held: input.held(JUMP),
            attack: command.attack || input.pressed(ATTACK),
            talk: command.talk || input.pressed(TALK),
            aim: input.held(AIM).then(|| view.aim_point.unwrap_or(ahead)),
            lock: locked.map(|enemy| enemy.id as usize),
        };
    }
}

/// The enemies that can be locked on to. Each target's id is its index in `Round::enemies`.
fn lock_on_candidates(round: &Round) -> SmallVec<[Target; 8]> {
    let enemies = (0..).zip(&round.enemies).filter(|(_, enemy)| enemy.is_attackable());
    enemies.map(|(id, enemy)| enemy.target().with_id(id)).collect()
}
