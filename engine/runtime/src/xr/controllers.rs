//! OpenXR actions for both hands, with suggested bindings for each interaction profile.

use glam::{DVec2, Vec3};
use openxr as xr;

use super::error::{XrError, to_xr_error, unless_transient};
use super::tracking_space::pose;
use crate::input::{Hand, Pulse};

const HANDS: [&str; 2] = ["/user/hand/left", "/user/hand/right"];
/// An analogue button is pressed above this value.
const PRESS_THRESHOLD: f32 = 0.6;
/// It is released below this value. The gap is hysteresis.
const RELEASE_THRESHOLD: f32 = 0.4;

/// The input paths of one interaction profile.
struct Profile {
    name: &'static str,
    trigger: &'static str,
    squeeze: Option<&'static str>,
    stick: Option<&'static str>,
    /// Left, then right.
    menu: [&'static str; 2],
}

const PROFILES: [Profile; 4] = [
    Profile {
        name: "oculus/touch_controller",
        trigger: "trigger/value",
        squeeze: Some("squeeze/value"),
        stick: Some("thumbstick"),
        menu: ["menu/click", "b/click"],
    },
    Profile {
        name: "valve/index_controller",
        trigger: "trigger/value",
        squeeze: Some("squeeze/value"),
        stick: Some("thumbstick"),
        menu: ["b/click"; 2],
    },
    Profile {
        name: "htc/vive_controller",
        trigger: "trigger/value",
        squeeze: Some("squeeze/click"),
        stick: Some("trackpad"),
        menu: ["menu/click"; 2],
    },
    Profile {
        name: "khr/simple_controller",
        trigger: "select/click",
        squeeze: None,
        stick: None,
        menu: ["menu/click"; 2],
    },
];

struct Actions {
    grip: xr::Action<xr::Posef>,
    aim: xr::Action<xr::Posef>,
    trigger: xr::Action<f32>,
    squeeze: xr::Action<f32>,
    stick: xr::Action<xr::Vector2f>,
    menu: xr::Action<bool>,
    vibration: xr::Action<xr::Haptic>,
}

struct Side {
    path: xr::Path,
    grip: xr::Space,
    aim: xr::Space,
    last: Option<Hand>,
}

pub(super) struct Controllers {
    sides: [Side; 2],
    actions: Actions,
    set: xr::ActionSet,
    session: xr::Session<xr::Vulkan>,
}

impl Controllers {
    pub(super) fn new(session: &xr::Session<xr::Vulkan>) -> xr::Result<Self> {
        let instance = session.instance();
        let set = instance.create_action_set("play", "Play", 0)?;
        let paths = [instance.string_to_path(HANDS[0])?, instance.string_to_path(HANDS[1])?];
        let actions = Actions {
            grip: set.create_action("grip", "Hand", &paths)?,
            aim: set.create_action("aim", "Pointer", &paths)?,
            trigger: set.create_action("trigger", "Grab, teleport or choose", &paths)?,
            squeeze: set.create_action("squeeze", "Grab", &paths)?,
            stick: set.create_action("stick", "Glide or turn", &paths)?,
            menu: set.create_action("menu", "Menu", &paths)?,
            vibration: set.create_action("buzz", "Vibration", &paths)?,
        };
        for profile in &PROFILES {
            actions.suggest(instance, profile)?;
        }
        session.attach_action_sets(&[&set])?;
        let side = |path| -> xr::Result<Side> {
            let grip = actions.grip.create_space(session, path, xr::Posef::IDENTITY)?;
            let aim = actions.aim.create_space(session, path, xr::Posef::IDENTITY)?;
            Ok(Side { path, grip, aim, last: None })
        };
        Ok(Self {
            sides: [side(paths[0])?, side(paths[1])?],
            actions,
            set,
            session: session.clone(),
        })
    }

    /// Both controllers, predicted for `time`.
    pub(super) fn read(
        &mut self,
        space: &xr::Space,
        time: xr::Time,
    ) -> Result<[Option<Hand>; 2], XrError> {
        self.session.sync_actions(&[xr::ActiveActionSet::new(&self.set)]).map_err(to_xr_error)?;
        for index in 0..self.sides.len() {
            // A hand that keeps its last state does not drop what it holds.
            if let Some(hand) = unless_transient(self.hand(&self.sides[index], space, time))? {
                self.sides[index].last = hand;
            }
        }
        Ok(self.sides.each_ref().map(|side| side.last))
    }

    pub(super) fn vibrate(&self, hand: usize, pulse: Pulse) -> xr::Result<()> {
        let length = xr::Duration::from_nanos((pulse.seconds * 1e9) as i64);
        let vibration = xr::HapticVibration::new().amplitude(pulse.strength).duration(length);
        self.actions.vibration.apply_feedback(&self.session, self.sides[hand].path, &vibration)
    }

    fn hand(&self, side: &Side, space: &xr::Space, time: xr::Time) -> xr::Result<Option<Hand>> {
        use xr::SpaceLocationFlags as Flags;
        let Self { actions, session, .. } = self;
        let (grip, motion) = side.grip.relate(space, time)?;
        let aim = side.aim.locate(space, time)?;
        let flags = grip.location_flags & aim.location_flags;
        if !flags.contains(Flags::POSITION_VALID | Flags::ORIENTATION_VALID) {
            return Ok(None);
        }
        let last = side.last.unwrap_or_default();
        let is_down = |action: &xr::Action<f32>, was_down: bool| -> xr::Result<bool> {
            let threshold = if was_down { RELEASE_THRESHOLD } else { PRESS_THRESHOLD };
            Ok(action.state(session, side.path)?.current_state > threshold)
        };
        let stick = actions.stick.state(session, side.path)?.current_state;
        let xr::Vector3f { x, y, z } = motion.linear_velocity;
        let has_velocity = motion.velocity_flags.contains(xr::SpaceVelocityFlags::LINEAR_VALID);
        Ok(Some(Hand {
            grip: pose(grip.pose),
            aim: pose(aim.pose),
            velocity: if has_velocity { Vec3::new(x, y, z).as_dvec3() } else { last.velocity },
            stick: DVec2::new(stick.x.into(), stick.y.into()),
            trigger: is_down(&actions.trigger, last.trigger)?,
            squeeze: is_down(&actions.squeeze, last.squeeze)?,
            menu: actions.menu.state(session, side.path)?.current_state,
        }))
    }
}

impl Actions {
    fn suggest(&self, instance: &xr::Instance, profile: &Profile) -> xr::Result<()> {
        let mut bindings = Vec::new();
        for (hand, menu) in HANDS.into_iter().zip(profile.menu) {
            let input = |name: &str| instance.string_to_path(&format!("{hand}/input/{name}"));
            bindings.extend([
                xr::Binding::new(&self.grip, input("grip/pose")?),
                xr::Binding::new(&self.aim, input("aim/pose")?),
                xr::Binding::new(&self.trigger, input(profile.trigger)?),
                xr::Binding::new(&self.menu, input(menu)?),
                xr::Binding::new(
                    &self.vibration,
                    instance.string_to_path(&format!("{hand}/output/haptic"))?,
                ),
            ]);
            if let Some(squeeze) = profile.squeeze {
                bindings.push(xr::Binding::new(&self.squeeze, input(squeeze)?));
            }
            if let Some(stick) = profile.stick {
                bindings.push(xr::Binding::new(&self.stick, input(stick)?));
            }
        }
        let name = instance.string_to_path(&format!("/interaction_profiles/{}", profile.name))?;
        instance.suggest_interaction_profile_bindings(name, &bindings)
    }
}
