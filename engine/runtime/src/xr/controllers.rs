//! Two hands' actions, bound to each kind of controller.

use glam::{DVec2, Vec3};
use openxr as xr;

use super::room::pose;
use crate::input::{Hand, Pulse};

const HANDS: [&str; 2] = ["/user/hand/left", "/user/hand/right"];
/// An analogue button goes down past the first of these, and comes up short of the second.
const PULL: (f32, f32) = (0.6, 0.4);

/// Where one kind of controller has each input.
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
    buzz: xr::Action<xr::Haptic>,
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
            buzz: set.create_action("buzz", "Vibration", &paths)?,
        };
        PROFILES.iter().try_for_each(|profile| actions.suggest(instance, profile))?;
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

    /// Both hands, as they will be at `time`.
    pub(super) fn read(
        &mut self,
        room: &xr::Space,
        time: xr::Time,
    ) -> xr::Result<[Option<Hand>; 2]> {
        self.session.sync_actions(&[xr::ActiveActionSet::new(&self.set)])?;
        for index in 0..self.sides.len() {
            self.sides[index].last = self.hand(&self.sides[index], room, time)?;
        }
        Ok(self.sides.each_ref().map(|side| side.last))
    }

    pub(super) fn buzz(&self, hand: usize, pulse: Pulse) -> xr::Result<()> {
        let length = xr::Duration::from_nanos((pulse.seconds * 1e9) as i64);
        let buzz = xr::HapticVibration::new().amplitude(pulse.strength).duration(length);
        self.actions.buzz.apply_feedback(&self.session, self.sides[hand].path, &buzz)
    }

    fn hand(&self, side: &Side, room: &xr::Space, time: xr::Time) -> xr::Result<Option<Hand>> {
        use xr::SpaceLocationFlags as Known;
        let Self { actions, session, .. } = self;
        let ((grip, motion), aim) = (side.grip.relate(room, time)?, side.aim.locate(room, time)?);
        let known = grip.location_flags & aim.location_flags;
        if !known.contains(Known::POSITION_VALID | Known::ORIENTATION_VALID) {
            return Ok(None);
        }
        let last = side.last.unwrap_or_default();
        let is_down = |action: &xr::Action<f32>, was_down: bool| -> xr::Result<bool> {
            Ok(action.state(session, side.path)?.current_state
                > if was_down { PULL.1 } else { PULL.0 })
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
                    &self.buzz,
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
