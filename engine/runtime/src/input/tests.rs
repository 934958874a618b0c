//! Tests with synthetic events, which the test machine's devices cannot send.

use gilrs::Axis;
use glam::DVec2;
use winit::dpi::PhysicalPosition;
use winit::event::{
    DeviceEvent, DeviceId, ElementState, MouseScrollDelta, TouchPhase, WindowEvent,
};

use super::pads::PadEvent;
use super::{Action, Bindings, Control, Device, Devices, Key, MouseButton, Nav, PadButton, Source};

const FIRE: Action = Action::new("Fire").mouse(MouseButton::Left).pad(PadButton::South);
const ID: DeviceId = DeviceId::dummy();

fn send(devices: &mut Devices, event: WindowEvent) {
    devices.window_event(&event, DVec2::new(800.0, 600.0));
}

fn click(state: ElementState) -> WindowEvent {
    WindowEvent::MouseInput { device_id: ID, state, button: MouseButton::Left }
}

fn point_at(x: f64, y: f64) -> WindowEvent {
    WindowEvent::CursorMoved { device_id: ID, position: PhysicalPosition::new(x, y) }
}

fn looking() -> Devices {
    let mut devices = Devices::new(1);
    devices.set_mouse_looks(true);
    devices
}

fn counts_after(devices: &mut Devices, reports: &[(f64, f64)]) -> DVec2 {
    devices.end_frame();
    for &delta in reports {
        devices.device_event(&DeviceEvent::MouseMotion { delta });
    }
    devices.players()[0].look().mouse
}

#[test]
fn a_virtual_machines_positions_do_not_spin_the_camera() {
    let mut devices = looking();
    let positions = [(30_000.0, 20_000.0), (30_160.0, 20_000.0), (30_320.0, 19_840.0)];
    assert_eq!(counts_after(&mut devices, &positions), DVec2::new(20.0, -10.0));
    assert_eq!(
        counts_after(&mut devices, &[(900.0, 300.0)]),
        DVec2::ZERO,
        "it came back in elsewhere"
    );
    assert_eq!(
        counts_after(&mut devices, &[(3.0, 1.0), (-2.0, 5.0)]),
        DVec2::new(1.0, 6.0),
        "a real mouse"
    );
}

#[test]
fn a_fast_flick_counts_in_full() {
    let flick = [(40.0, 3.0), (900.0, 60.0), (3000.0, 0.0), (900.0, 50.0), (-2500.0, 9.0)];
    assert_eq!(counts_after(&mut looking(), &flick), DVec2::new(2340.0, 122.0));
}

#[test]
fn motion_that_is_reported_twice_counts_once() {
    let mut devices = looking();
    devices.device_event(&DeviceEvent::Motion { axis: 0, value: 12.0 });
    devices.device_event(&DeviceEvent::MouseMotion { delta: (12.0, 0.0) });
    send(&mut devices, point_at(412.0, 300.0));
    assert_eq!(devices.players()[0].look().mouse, DVec2::new(12.0, 0.0));
}

#[test]
fn a_duplicate_report_is_dropped_and_a_repeated_delta_is_not() {
    let mut devices = looking();
    assert_eq!(counts_after(&mut devices, &[(1.0, 0.0); 4]).x, 4.0);
    devices.set_duplicate_motion(true);
    assert_eq!(counts_after(&mut devices, &[(1.0, 0.0); 5]).x, 3.0);
    assert_eq!(counts_after(&mut devices, &[(1.0, 0.0), (7.0, 0.0), (7.0, 0.0)]).x, 7.0);
}

#[test]
fn a_panel_blocks_the_games_input_and_not_its_own() {
    let mut devices = Devices::new(1);
    devices.set_blocked(true);
    send(&mut devices, point_at(400.0, 300.0));
    send(&mut devices, click(ElementState::Pressed));
    let game = &devices.players()[0];
    assert_eq!((game.held(FIRE), game.pointer(), devices.pressed(FIRE)), (false, None, true));
    devices.set_blocked(false);
    assert!(!devices.players()[0].pressed(FIRE), "the click that closed it reached the game");
}

#[test]
fn the_pointer_is_gone_once_it_leaves_or_the_focus_does() {
    let leaving = [
        WindowEvent::CursorLeft { device_id: ID },
        WindowEvent::Focused(false),
        point_at(-4.0, 300.0),
    ];
    for event in leaving {
        let mut devices = Devices::new(1);
        send(&mut devices, point_at(0.0, 300.0));
        devices.end_frame();
        assert_eq!(devices.players()[0].pointer(), Some(DVec2::new(0.0, 0.5)));
        send(&mut devices, event);
        assert_eq!(devices.players()[0].pointer(), None);
    }
}

#[test]
fn losing_focus_releases_buttons_and_stops_look_input() {
    let mut devices = looking();
    send(&mut devices, click(ElementState::Pressed));
    send(&mut devices, WindowEvent::Focused(false));
    assert!(devices.players()[0].pressed(FIRE));
    devices.end_frame();
    assert!(!devices.players()[0].held(FIRE));
    assert_eq!(counts_after(&mut devices, &[(5.0, 5.0)]), DVec2::ZERO);
}

#[test]
fn a_tap_within_one_frame_is_seen_in_that_frame_only() {
    let mut devices = Devices::new(1);
    send(&mut devices, click(ElementState::Pressed));
    send(&mut devices, click(ElementState::Released));
    let seen =
        |devices: &Devices| (devices.players()[0].pressed(FIRE), devices.players()[0].held(FIRE));
    assert_eq!(seen(&devices), (true, true));
    devices.end_frame();
    assert_eq!(seen(&devices), (false, false));
}

#[test]
fn lines_and_pixels_of_scrolling_add_up() {
    let mut devices = Devices::new(1);
    for delta in [
        MouseScrollDelta::LineDelta(0.0, 2.0),
        MouseScrollDelta::PixelDelta(PhysicalPosition::new(0.0, -20.0)),
    ] {
        send(
            &mut devices,
            WindowEvent::MouseWheel { device_id: ID, delta, phase: TouchPhase::Moved },
        );
    }
    assert_eq!(devices.players()[0].look().zoom, 1.5);
}

#[test]
fn plugging_and_unplugging_a_pad_does_not_reassign_the_others() {
    let mut devices = Devices::new(3);
    let firing = |devices: &Devices| {
        devices.players().iter().map(|player| player.held(FIRE)).collect::<Vec<_>>()
    };
    for pad in 10..14 {
        devices.pad_event(pad, PadEvent::Connected);
    }
    devices.pad_event(10, PadEvent::Axis(Axis::LeftStickY, 1.0));
    for (pad, expected) in [(13, [false; 3]), (10, [false, true, false]), (12, [true, true, false])]
    {
        devices.pad_event(pad, PadEvent::Button(PadButton::South, true));
        assert_eq!(firing(&devices), expected, "pad {pad}");
    }
    assert_eq!(devices.players()[1].movement(), DVec2::Y);

    devices.end_frame();
    devices.pad_event(10, PadEvent::Disconnected);
    assert_eq!(
        (firing(&devices), devices.players()[1].movement()),
        (vec![true, false, false], DVec2::ZERO)
    );
    devices.pad_event(13, PadEvent::Button(PadButton::South, true));
    assert_eq!(firing(&devices), [true, true, false], "the spare pad replaces it");
    devices.pad_event(11, PadEvent::Disconnected);
    assert!(devices.players()[2].device().is_none());
}

#[test]
fn a_resting_stick_moves_nobody() {
    let mut devices = Devices::new(1);
    devices.pad_event(0, PadEvent::Connected);
    devices.pad_event(0, PadEvent::Axis(Axis::LeftStickX, 0.1));
    let player = &devices.players()[0];
    assert_eq!((player.movement(), player.device()), (DVec2::ZERO, Device::KEYBOARD_MOUSE));
}

const JUMP: Action = Action::new("Jump").key(Key::Space).pad(PadButton::East);

#[test]
fn a_rebinding_swaps_with_what_was_there_and_prompts_follow_it() {
    let (space, click) = (Control::Key(Key::Space), Control::Mouse(MouseButton::Left));
    let (mut bindings, mut devices) = (Bindings::NONE, Devices::new(1));
    let is_used = |control| [space, click, Control::Key(Key::KeyW)].contains(&control);
    bindings.rebind(space, click, is_used);
    bindings.rebind(Control::Key(Key::KeyW), Control::Key(Key::KeyZ), is_used);
    devices.set_bindings([bindings].iter());

    for key in [Key::Space, Key::KeyW] {
        devices.key_event(key, true, false);
    }
    let player = &devices.players()[0];
    assert_eq!((player.held(FIRE), player.held(JUMP)), (true, false));
    assert_eq!(player.movement(), DVec2::ZERO, "W was rebound");
    assert_eq!(JUMP.label(player.device()).to_string(), "Left click");
    assert_eq!(player.device().relabel("Edge, WASD").to_string(), "Edge, ZASD");
    assert!(devices.pressed(JUMP), "the engine's keys ignore bindings");

    bindings.rebind(space, space, is_used);
    bindings.rebind(Control::Key(Key::KeyW), Control::Key(Key::KeyW), is_used);
    assert_eq!(bindings, Bindings::NONE);
}

#[test]
fn two_players_share_a_keyboard_and_a_pad_goes_to_a_third() {
    let mut devices = Devices::new(1);
    devices.pad_event(7, PadEvent::Connected);
    let mut devices = devices.reassigned(3, &[Source::KeyboardMouse, Source::HalfKeyboard]);
    for key in [Key::KeyW, Key::ArrowLeft, Key::Period] {
        devices.key_event(key, true, false);
    }
    devices.pad_event(7, PadEvent::Axis(Axis::LeftStickX, 1.0));
    let seen: Vec<_> = devices.players().iter().map(|it| (it.movement(), it.held(FIRE))).collect();
    assert_eq!(seen, [(DVec2::Y, false), (DVec2::NEG_X, true), (DVec2::X, false)]);
    let half = devices.players()[1].device();
    assert_eq!(format!("{} {}", FIRE.label(half), half.relabel("Left stick")), ". Arrows");

    send(&mut devices, WindowEvent::Focused(false));
    assert_eq!(devices.players()[1].movement(), DVec2::ZERO);
}

#[test]
fn only_an_active_pad_is_reported_as_unplugged() {
    let mut devices = Devices::new(2);
    for pad in [3, 4] {
        devices.pad_event(pad, PadEvent::Connected);
    }
    devices.pad_event(4, PadEvent::Disconnected);
    assert_eq!(devices.unplugged(), None, "the first player was at the keyboard");
    devices.pad_event(3, PadEvent::Disconnected);
    assert_eq!(devices.unplugged(), Some(1));
}

#[test]
fn a_flick_of_any_pads_stick_is_one_step_through_a_menu() {
    let mut devices = Devices::new(1);
    for pad in [0, 1] {
        devices.pad_event(pad, PadEvent::Connected);
    }
    devices.end_frame();
    for tilt in [-0.5, -0.7, -1.0, -0.5, -0.9, 0.0, 0.8] {
        devices.pad_event(1, PadEvent::Axis(Axis::LeftStickY, tilt));
    }
    let navs: Vec<_> = devices.presses().iter().map(|press| (press.source, press.nav)).collect();
    assert_eq!(navs, [Nav::Down, Nav::Up].map(|nav| (Source::Pad(1), Some(nav))));
}

#[test]
fn a_binding_on_the_second_players_keys_is_reset_while_the_keyboard_is_shared() {
    let (mut bindings, mut devices) = (Bindings::NONE, Devices::new(1));
    bindings.rebind(Control::Key(Key::Space), Control::Key(Key::Period), |_| false);
    devices.set_bindings([bindings].iter());
    assert_eq!(JUMP.label(devices.players()[0].device()).to_string(), ".");

    let mut devices = devices.reassigned(2, &[Source::KeyboardMouse, Source::HalfKeyboard]);
    devices.set_bindings([bindings].iter());
    devices.key_event(Key::Space, true, false);
    assert!(devices.players()[0].pressed(JUMP));
}

/// Ends the frame, and returns the menu commands that it had.
fn take_navs(devices: &mut Devices) -> Vec<Nav> {
    let navs = devices.presses().iter().filter_map(|press| press.nav).collect();
    devices.end_frame();
    navs
}

#[test]
fn presses_after_the_pause_key_reach_the_menu_in_order_and_one_per_frame() {
    let mut devices = Devices::new(1);
    devices.end_frame();
    for key in [Key::KeyW, Key::Escape, Key::ArrowRight, Key::Enter] {
        devices.key_event(key, true, false);
    }
    devices.set_blocked(true);
    assert_eq!(take_navs(&mut devices), [Nav::Up, Nav::Back]);
    assert_eq!(take_navs(&mut devices), [Nav::Right]);
    assert_eq!(take_navs(&mut devices), [Nav::Accept]);
    assert_eq!(take_navs(&mut devices), []);
}

#[test]
fn key_repeats_do_not_pile_up_during_a_slow_frame() {
    let mut devices = Devices::new(1);
    devices.set_blocked(true);
    for _ in 0..30 {
        devices.key_event(Key::ArrowDown, true, true);
    }
    assert_eq!(take_navs(&mut devices), [Nav::Down]);
    assert_eq!(take_navs(&mut devices), []);
}

#[test]
fn a_trigger_is_analogue_under_any_binding_and_a_button_is_all_or_nothing() {
    const THROTTLE: Action = Action::new("Throttle").pad(PadButton::RightTrigger2);
    let mut devices = Devices::new(1);
    devices.pad_event(0, PadEvent::Connected);
    for (pull, value) in [(0.03, 0.0), (0.27, 0.25), (0.5, 0.5), (0.97, 1.0), (0.0, 0.0)] {
        devices.pad_event(0, PadEvent::Pull(PadButton::RightTrigger2, pull));
        assert!((devices.players()[0].value(THROTTLE) - value).abs() < 1e-9, "{pull}");
    }

    let mut bindings = Bindings::NONE;
    let [trigger, south] = [PadButton::RightTrigger2, PadButton::South].map(Control::Pad);
    bindings.rebind(trigger, south, |_| true);
    devices.set_bindings([bindings].iter());
    devices.pad_event(0, PadEvent::Pull(PadButton::RightTrigger2, 0.5));
    let values = |devices: &Devices| [THROTTLE, FIRE].map(|it| devices.players()[0].value(it));
    assert_eq!(values(&devices), [0.0, 0.5]);
    devices.pad_event(0, PadEvent::Button(PadButton::South, true));
    assert_eq!(values(&devices), [1.0, 0.5]);
    devices.end_frame();
    devices.pad_event(0, PadEvent::Disconnected);
    assert_eq!(values(&devices), [0.0, 0.0]);
}

#[test]
fn rebound_sticks_move_look_and_are_named_in_prompts() {
    use super::StickAxis::*;
    let mut devices = Devices::new(1);
    devices.pad_event(0, PadEvent::Connected);
    devices.pad_event(0, PadEvent::Axis(Axis::LeftStickX, 0.5));
    devices.pad_event(0, PadEvent::Axis(Axis::RightStickY, 1.0));
    let mut bindings = Bindings::NONE;
    for (axes, movement, look, label) in [
        ([RightX, RightY, LeftX, LeftY], DVec2::Y, DVec2::new(0.5, 0.0), "Right stick"),
        ([RightX, LeftY, LeftX, RightY], DVec2::ZERO, DVec2::new(0.5, 1.0), "Both sticks"),
    ] {
        bindings.set_sticks(axes);
        devices.set_bindings([bindings].iter());
        let input = &devices.players()[0];
        assert_eq!((input.movement(), input.look().stick), (movement, look));
        assert_eq!(input.device().relabel("Left stick").to_string(), label);
    }
    bindings.set_sticks([LeftX, LeftY, RightX, RightY]);
    assert_eq!(bindings, Bindings::NONE);
}
