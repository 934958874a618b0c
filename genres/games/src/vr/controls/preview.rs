//! The desktop preview: emulates a tracked head and two hands from a mouse and keyboard, or a
//! gamepad.

use glam::{DQuat, DVec2, DVec3};
use sightline_camera::Pose;
use sightline_camera::math::Angles;
use sightline_camera::vr::{Head, PlaySpace};
use sightline_engine::input::{Action, Hand, Key, MouseButton, PadButton, PlayerInput, Tracking};

const THROW: Action = Action::new("Hold to grab, let go to throw")
    .mouse(MouseButton::Left)
    .pad(PadButton::RightTrigger2);
const TELEPORT: Action = Action::new("Hold to aim, let go to teleport")
    .mouse(MouseButton::Right)
    .pad(PadButton::LeftTrigger2);
const TURN_LEFT: Action = Action::new("Snap turn left").key(Key::KeyQ).pad(PadButton::LeftTrigger);
const TURN_RIGHT: Action =
    Action::new("Snap turn right").key(Key::KeyE).pad(PadButton::RightTrigger);
const MENU: Action = Action::new("Comfort menu").key(Key::Tab).pad(PadButton::Select);

const VFOV_DEG: f64 = 75.0;
const DEG_PER_COUNT: f64 = 0.1;
const STICK_DEG_PER_S: f64 = 160.0;
const STICK_DEAD_ZONE: f64 = 0.15;
const MAX_PITCH_DEG: f64 = 85.0;
/// The right hand's offset from the eyes, and its throw velocity, which points up and in toward the
/// crosshair.
const HAND: DVec3 = DVec3::new(0.27, -0.26, -0.48);
const SWING: DVec3 = DVec3::new(-0.25, 1.9, -8.0);
const EYES: DVec3 = DVec3::new(0.0, PlaySpace::STANDING_EYES_M, 0.0);

pub(crate) struct Preview {
    head_angles: Angles,
    aspect: f64,
    dt_s: f64,
}

impl Default for Preview {
    fn default() -> Self {
        Self { head_angles: Angles::ZERO, aspect: 1.0, dt_s: 0.0 }
    }
}

impl Preview {
    pub(crate) const ACTIONS: &[Action] = &[THROW, TELEPORT, TURN_LEFT, TURN_RIGHT, MENU];

    pub(crate) fn fit(&mut self, aspect: f64, dt_s: f64) {
        self.aspect = aspect;
        self.dt_s = dt_s;
    }

    pub(crate) fn face(&mut self, rotation: DQuat) {
        self.head_angles = Angles::with_roll(rotation).0;
    }

    pub(crate) fn head(&self) -> Head {
        Head::flat(Pose::new(EYES, self.head_angles.rotation()), VFOV_DEG, self.aspect)
    }

    pub(crate) fn track(&mut self, input: &PlayerInput) -> Tracking {
        let look = input.look();
        let stick = look.stick * (look.stick.length() - STICK_DEAD_ZONE).max(0.0);
        let turn = look.mouse * DEG_PER_COUNT
            + stick * DVec2::new(1.0, -1.0) * STICK_DEG_PER_S * self.dt_s;
        let pitch_deg = (self.head_angles.pitch_deg - turn.y).clamp(-MAX_PITCH_DEG, MAX_PITCH_DEG);
        self.head_angles = Angles::new(self.head_angles.yaw_deg - turn.x, pitch_deg);

        let head = self.head().pose();
        let [mut left, mut right] = [HAND.with_x(-HAND.x), HAND].map(|offset| {
            let mut hand = Hand::default();
            hand.grip = Pose::new(head.to_world(offset), head.rotation);
            hand.aim = head;
            hand.velocity = head.rotation * SWING;
            hand
        });
        left.stick = input.movement();
        left.trigger = input.held(TELEPORT);
        left.menu = input.held(MENU);
        left.aim.position = left.grip.position;
        right.squeeze = input.held(THROW);
        right.stick.x = f64::from(input.held(TURN_RIGHT)) - f64::from(input.held(TURN_LEFT));
        let mut tracking = Tracking::new(self.head());
        tracking.hands = [Some(left), Some(right)];
        tracking
    }
}
