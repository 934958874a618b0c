//! Reads look input from the mouse and from pads.

use bevy_camera::Camera;
use bevy_ecs::prelude::*;
use bevy_input::gamepad::Gamepad;
use bevy_input::mouse::{AccumulatedMouseMotion, AccumulatedMouseScroll, MouseScrollUnit};
use bevy_window::{CursorGrabMode, CursorOptions, PrimaryWindow, Window};
use glam::DVec2;

use crate::camera::SightlineCamera;
use crate::convert::dvec2;

/// Gives a [`SightlineCamera`] the mouse, its wheel, the pointer and a pad's right stick. For other
/// controls, leave it out and write [`SightlineCamera::look`].
#[derive(Clone, Component, Copy, Debug, Default)]
pub struct LookControls {
    /// When the mouse turns the camera.
    pub mouse: MouseLook,
    /// The pad to read. With `None`, any pad turns the camera.
    pub gamepad: Option<Entity>,
}

/// When the mouse turns a camera.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub enum MouseLook {
    /// While the primary window has grabbed the cursor.
    #[default]
    WhileGrabbed,
    /// At all times.
    Always,
    /// Never. The wheel and the pointer are ignored too, as for a second player.
    Never,
}

pub(crate) fn read(
    mut cameras: Query<(&mut SightlineCamera, &LookControls, Option<&Camera>)>,
    motion: Option<Res<AccumulatedMouseMotion>>,
    scroll: Option<Res<AccumulatedMouseScroll>>,
    pads: Query<(Entity, &Gamepad)>,
    window: Query<(&Window, &CursorOptions), With<PrimaryWindow>>,
) {
    let window = window.single().ok();
    let grab_mode = window.map_or(CursorGrabMode::None, |(_, cursor)| cursor.grab_mode);
    let pointer = window.and_then(|(window, _)| window.cursor_position());
    let wheel_steps = scroll.map_or(0.0, |scroll| match scroll.unit {
        MouseScrollUnit::Line => scroll.delta.y,
        MouseScrollUnit::Pixel => scroll.delta.y / MouseScrollUnit::SCROLL_UNIT_CONVERSION_FACTOR,
    });

    for (mut camera, controls, output) in &mut cameras {
        let look = &mut camera.look;
        let own_pads =
            pads.iter().filter(|(pad, _)| controls.gamepad.is_none_or(|own| own == *pad));
        look.stick += own_pads.map(|(_, pad)| dvec2(pad.right_stick())).sum::<DVec2>();
        if controls.mouse == MouseLook::Never {
            continue;
        }
        if controls.mouse == MouseLook::Always || grab_mode != CursorGrabMode::None {
            look.mouse += motion.as_ref().map_or(DVec2::ZERO, |motion| dvec2(motion.delta));
        }
        look.zoom += f64::from(wheel_steps);
        if let Some((pointer, viewport)) =
            pointer.zip(output.and_then(Camera::logical_viewport_rect))
            && grab_mode != CursorGrabMode::Locked
            && viewport.contains(pointer)
        {
            let cursor = dvec2((pointer - viewport.center()) / viewport.half_size());
            look.cursor = Some(DVec2::new(cursor.x, -cursor.y));
        }
    }
}
