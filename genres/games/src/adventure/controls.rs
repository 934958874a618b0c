//! From a player's hands, and the view that they last saw, to a command in world space.

use glam::Vec3Swizzles;
use sightline_camera::directors::LockOn;
use sightline_camera::{Frame, Look, Target};
use sightline_engine::frame::{Requests, Seat};
use sightline_engine::input::{Action, Key, MouseButton, PadButton};
use sightline_sim::tick::{Moment, Outcome};
use smallvec::SmallVec;

use super::rules::{Command, Quest, Round};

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

/// Where a view has no crosshair, a bow is aimed this far straight ahead.
const BLIND_AIM_M: f64 = 40.0;

/// What one player has asked of the camera. The simulation never sees it.
#[derive(Clone, Default)]
pub(super) struct Hands {
    lock_on: LockOn,
    pub(super) left_shoulder: bool,
}

impl Hands {
    pub(super) fn control(
        &mut self,
        seat: &Seat<'_>,
        moment: &Moment<'_, Quest>,
        command: &mut Command,
        requests: &mut Requests,
    ) {
        let (input, view, round) = (seat.input, &seat.viewport.view, moment.snapshot);
        if round.outcome != Outcome::Running && input.pressed(TALK) {
            requests.restart();
        }
        self.left_shoulder ^= input.pressed(SWAP_SHOULDER);

        let hero = &round.heroes[seat.player];
        let (player, foes, world) = (hero.target(), lockable(round), moment.world());
        if input.pressed(LOCK_ON) {
            self.lock_on.toggle(view, &player, &foes, &world);
        }
        // While the bow is up, the stick aims it, and must not flick the lock as well.
        let look = if hero.aiming { Look::default() } else { input.look() };
        let frame = Frame::new(moment.game_dt_s).look(look).world(&world);
        let locked = self.lock_on.update(view, &player, &foes, &frame);

        let ahead = hero.chest() + view.basis.forward * BLIND_AIM_M;
        *command = Command {
            movement: view.basis.direction(input.movement()).xz(),
            sprint: input.held(SPRINT),
            jump: command.jump || input.pressed(JUMP),
            jump_held: input.held(JUMP),
            attack: command.attack || input.pressed(ATTACK),
            talk: command.talk || input.pressed(TALK),
            aim: input.held(AIM).then(|| view.aim_point.unwrap_or(ahead)),
            lock: locked.map(|foe| foe.id as usize),
        };
    }
}

/// The foes that can be locked on to, each with its place in the round's list as its id.
fn lockable(round: &Round) -> SmallVec<[Target; 8]> {
    let foes = (0..).zip(&round.foes).filter(|(_, foe)| foe.can_be_fought());
    foes.map(|(id, foe)| foe.target().with_id(id)).collect()
}
