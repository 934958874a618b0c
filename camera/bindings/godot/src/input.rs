//! Reads look input from Godot's input actions and the mouse.

use glam::DVec2;
use godot::classes::input::MouseMode;
use godot::classes::{
    Input, InputEvent, InputEventJoypadMotion, InputEventMouseButton, InputEventMouseMotion,
    InputMap, Viewport,
};
use godot::global::{JoyAxis, MouseButton};
use godot::prelude::*;
use sightline_camera::Look;

use crate::convert::dvec2;

pub(crate) const LOOK_PREFIX: &str = "camera_";
pub(crate) const MOVE_PREFIX: &str = "move_";
/// The device number that matches every pad.
const ALL_DEVICES: i32 = -1;

/// When the mouse turns the camera.
#[derive(Clone, Copy, Default, Export, GodotConvert, Var)]
#[godot(via = i64)]
pub(crate) enum MouseLook {
    #[default]
    WhileCaptured,
    Always,
    Never,
}

/// Two opposite actions: negative, then positive.
#[derive(Default)]
struct Axis([StringName; 2]);

impl Axis {
    /// An empty prefix names no action.
    fn new(prefix: &GString, names: [&str; 2]) -> Self {
        if prefix.is_empty() {
            return Self::default();
        }
        Self(names.map(|name| StringName::from(&format!("{prefix}{name}"))))
    }

    /// The sum over the actions that the project defines.
    fn sum(&self, strength: impl Fn(&StringName) -> f32) -> f64 {
        let map = InputMap::singleton();
        let read =
            |action: &StringName| if map.has_action(action) { strength(action) } else { 0.0 };
        f64::from(read(&self.0[1]) - read(&self.0[0]))
    }
}

/// The actions that one camera reads, and the input that it has gathered for its next update.
#[derive(Default)]
pub(crate) struct LookReader {
    prefixes: [GString; 2],
    stick: [Axis; 2],
    movement: [Axis; 2],
    zoom: Axis,
    rise: Axis,
    roll: Axis,
    pub(crate) pending: Look,
}

impl LookReader {
    pub(crate) fn set_prefixes(&mut self, look: &GString, movement: &GString) {
        if [look, movement] == self.prefixes.each_ref() {
            return;
        }
        *self = Self {
            prefixes: [look.clone(), movement.clone()],
            stick: [["left", "right"], ["down", "up"]].map(|names| Axis::new(look, names)),
            movement: [["left", "right"], ["back", "forward"]]
                .map(|names| Axis::new(movement, names)),
            zoom: Axis::new(look, ["zoom_out", "zoom_in"]),
            rise: Axis::new(look, ["sink", "rise"]),
            roll: Axis::new(look, ["roll_right", "roll_left"]),
            pending: self.pending,
        };
        if *look == LOOK_PREFIX {
            self.add_default_actions();
        }
    }

    /// Binds the right stick and the wheel, to those actions that the project has not defined.
    fn add_default_actions(&self) {
        let stick = |axis, value| {
            let mut event = InputEventJoypadMotion::new_gd();
            event.set_axis(axis);
            event.set_axis_value(value);
            event.upcast::<InputEvent>()
        };
        let wheel = |button| {
            let mut event = InputEventMouseButton::new_gd();
            event.set_button_index(button);
            event.upcast::<InputEvent>()
        };
        let defaults = [
            (&self.stick[0], [stick(JoyAxis::RIGHT_X, -1.0), stick(JoyAxis::RIGHT_X, 1.0)]),
            (&self.stick[1], [stick(JoyAxis::RIGHT_Y, 1.0), stick(JoyAxis::RIGHT_Y, -1.0)]),
            (&self.zoom, [wheel(MouseButton::WHEEL_DOWN), wheel(MouseButton::WHEEL_UP)]),
        ];
        let mut map = InputMap::singleton();
        for (action, mut event) in
            defaults.into_iter().flat_map(|(axis, events)| axis.0.iter().zip(events))
        {
            if !map.has_action(action) {
                event.set_device(ALL_DEVICES);
                map.add_action(action);
                map.action_add_event(action, &event);
            }
        }
    }

    pub(crate) fn add_mouse_motion(&mut self, event: Gd<InputEvent>, mouse_look: MouseLook) {
        let is_on = match mouse_look {
            MouseLook::WhileCaptured => is_captured(),
            MouseLook::Always => true,
            MouseLook::Never => false,
        };
        if is_on && let Ok(motion) = event.try_cast::<InputEventMouseMotion>() {
            // `relative` would change with the window's size, under a stretch mode.
            self.pending.mouse += dvec2(motion.get_screen_relative());
        }
    }

    /// A wheel's step is pressed and released within one frame, so it cannot be polled.
    pub(crate) fn add_zoom(&mut self, event: &Gd<InputEvent>) {
        self.pending.zoom += self.zoom.sum(|action| event.is_action_pressed(action).into());
    }

    /// The input since the last call.
    pub(crate) fn take(&mut self, viewport: &Gd<Viewport>) -> Look {
        let input = Input::singleton();
        // The rig has its own dead zone.
        let poll = |axis: &Axis| axis.sum(|action| input.get_action_raw_strength(action));
        let mut look = std::mem::take(&mut self.pending);
        look.stick += DVec2::from(self.stick.each_ref().map(poll));
        look.movement += DVec2::from(self.movement.each_ref().map(poll));
        look.rise = poll(&self.rise);
        look.roll = poll(&self.roll);
        look.cursor = cursor(viewport);
        look
    }
}

fn is_captured() -> bool {
    Input::singleton().get_mouse_mode() == MouseMode::CAPTURED
}

/// The pointer, while it is over the viewport and not over a control.
fn cursor(viewport: &Gd<Viewport>) -> Option<DVec2> {
    if is_captured() || viewport.gui_get_hovered_control().is_some() {
        return None;
    }
    let fraction = dvec2(viewport.get_mouse_position()) / dvec2(viewport.get_visible_rect().size);
    let cursor = (fraction * 2.0 - 1.0) * DVec2::new(1.0, -1.0);
    cursor.abs().cmplt(DVec2::ONE).all().then_some(cursor)
}
