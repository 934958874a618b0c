//! HUD widgets that every game uses: control hints, banners, meters and the players' colours.

use std::fmt::{self, Display, Write};

use glam::{DVec3, Vec2};
use sightline_camera::SafeArea;
use sightline_engine::frame::Requests;
use sightline_engine::input::{Action, Device, Key, PadButton, PlayerInput};
use sightline_engine::ui::{Hud, Icon, Place, TextStyle};
use sightline_sim::scene::Color;
use sightline_sim::tick::MAX_PLAYERS;

pub(crate) const CREAM: Color = Color::hex(0xFFF6E3);
pub(crate) const GOLD: Color = Color::hex(0xFFC857);
pub(crate) const BLOOD: Color = Color::hex(0xF0484A);
/// The backgrounds of text, and of an empty icon or bar.
pub(crate) const SHADE: Color = Color::hex(0x14111C).with_alpha(0.72);
pub(crate) const EMPTY: Color = SHADE.with_alpha(0.55);
/// Each player's colour, which is the same in every game.
pub(crate) const PLAYER_COLORS: [u32; MAX_PLAYERS] = [0xD83A34, 0x1FB5A8, 0x3F6FE0, 0x9A5BE0];

pub(crate) const SMALL: TextStyle = TextStyle::new(14.0, CREAM);
pub(crate) const BODY: TextStyle = TextStyle::new(18.0, CREAM);
pub(crate) const TITLE: TextStyle = TextStyle::new(32.0, CREAM).bold();
/// The margin at the pane's edge, and the spacing of icons.
pub(crate) const MARGIN: f32 = 18.0;
pub(crate) const ICON_SPACING: f32 = 24.0;

/// Starts another round, in a game that has no action of its own for that.
pub(crate) const PLAY_AGAIN: Action =
    Action::new("Play again").key(Key::Enter).pad(PadButton::North);

/// This many characters of small text fit across the narrowest pane.
const CHARS_PER_LINE: usize = 92;
/// The hints have faded out by this time in a round. The pause screen still lists every control.
const HINTS_S: f64 = 20.0;
const LAST_HINT: &str = "[Esc] All controls    [F1] Camera inspector";
const HINT_GAP: &str = "    ";
/// How long an announcement is opaque, and how long it then takes to fade out.
const ANNOUNCEMENT_S: f64 = 1.2;
const ANNOUNCEMENT_FADE_S: f64 = 0.4;

/// A hint for a control that is not a button, such as a stick or the mouse wheel.
#[derive(Clone, Copy)]
pub(crate) struct Hint {
    name: &'static str,
    keyboard: &'static str,
    pad: &'static str,
}

impl Hint {
    pub(crate) const MOVE: Self = Self::new("Move", "WASD", "Left stick");

    /// The action's name, and its controls on a keyboard and on a gamepad. An empty one is not
    /// shown.
    pub(crate) const fn new(name: &'static str, keyboard: &'static str, pad: &'static str) -> Self {
        Self { name, keyboard, pad }
    }
}

pub(crate) const fn player_color(player: usize) -> Color {
    Color::hex(PLAYER_COLORS[player % MAX_PLAYERS])
}

/// Lists the controls of `device` along the bottom edge, early in a round that is `time_s` old.
pub(crate) fn hints(
    hud: &mut Hud,
    time_s: f64,
    device: Device,
    sticks: &[Hint],
    actions: &[Action],
) {
    write_hints(hud, time_s, control_list(device, sticks, actions));
}

/// The same for players who share a pane. Those with different controls each get a list.
pub(crate) fn party_hints(
    hud: &mut Hud,
    time_s: f64,
    inputs: &[PlayerInput],
    sticks: &[Hint],
    actions: &[Action],
) {
    let devices = || inputs.iter().map(PlayerInput::device);
    let first = inputs[0].device();
    if devices().all(|device| device == first || device.is_none()) {
        return hints(hud, time_s, first, sticks, actions);
    }
    let text = fmt::from_fn(|f| {
        for (player, device) in devices().enumerate() {
            if !device.is_none() && !devices().take(player).any(|other| other == device) {
                let gap = if player == 0 { "" } else { "\n" };
                write!(f, "{gap}P{}  {}", player + 1, control_list(device, sticks, actions))?;
            }
        }
        Ok(())
    });
    write_hints(hud, time_s, text);
}

/// Lists `actions` along the bottom edge, for as long as it is called.
pub(crate) fn choices(hud: &mut Hud, device: Device, actions: &[Action]) {
    hud.text(
        Place::BOTTOM.offset(0.0, -8.0),
        SMALL.backed(EMPTY),
        control_list(device, &[], actions),
    );
}

fn write_hints(hud: &mut Hud, time_s: f64, list: impl Display) {
    let opacity = (HINTS_S - time_s).min(1.0) as f32;
    if opacity > 0.0 {
        let style = TextStyle::new(SMALL.size, CREAM.with_alpha(opacity));
        let style = style.backed(EMPTY.with_alpha(EMPTY.a * opacity));
        hud.text(Place::BOTTOM.offset(0.0, -8.0), style, format_args!("{list}\n{LAST_HINT}"));
    }
}

/// Lines wrap only between hints.
fn control_list(device: Device, sticks: &[Hint], actions: &[Action]) -> impl Display {
    fmt::from_fn(move |f| {
        let mut used = 0;
        let mut add = |control: &dyn Display, name: &str| {
            let hint = format_args!("[{control}] {name}");
            let width = char_count(hint) + HINT_GAP.len();
            let gap = match used {
                0 => "",
                _ if used + width > CHARS_PER_LINE => "\n",
                _ => HINT_GAP,
            };
            used = if gap == HINT_GAP { used + width } else { width };
            write!(f, "{gap}{hint}")
        };
        for Hint { name, keyboard, pad } in sticks {
            let control = if device.has_sticks() { pad } else { keyboard };
            if !control.is_empty() {
                add(&device.relabel(control), name)?;
            }
        }
        actions.iter().try_for_each(|action| add(&action.label(device), action.name()))
    })
}

/// The safe area of a pane whose HUD covers this many points at the top and at the bottom.
pub(crate) fn safe_area(pane_size: Vec2, top: f32, bottom: f32) -> SafeArea {
    let [top, bottom] = [top, bottom].map(|points| f64::from(points / pane_size.y));
    SafeArea { top, bottom, ..SafeArea::WHOLE }
}

/// Counts the characters of a text without allocating.
fn char_count(text: impl Display) -> usize {
    struct Counter(usize);
    impl Write for Counter {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0 += text.chars().count();
            Ok(())
        }
    }
    let mut counter = Counter(0);
    write!(counter, "{text}").map_or(0, |()| counter.0)
}

/// Marks a player's own character with an arrow in their colour, over the point `head`.
pub(crate) fn player_marker(hud: &mut Hud, head: DVec3, player: usize) {
    let place = Place::world(head).offset(0.0, -16.0);
    hud.turned_icon(place.offset(0.0, 1.0), Icon::Arrow, 24.0, 180.0, CREAM);
    hud.turned_icon(place, Icon::Arrow, 16.0, 180.0, player_color(player));
}

/// A context prompt: one button, and what it does now.
pub(crate) fn prompt(hud: &mut Hud, place: Place, action: Action, text: &str, device: Device) {
    hud.text(place, BODY.backed(SHADE), format_args!("[{}] {text}", action.label(device)));
}

/// Shows the round's result, and the button that starts another. Use it instead of [`hints`].
pub(crate) fn result_banner(
    hud: &mut Hud,
    text: impl Display,
    color: Color,
    again: Action,
    device: Device,
) {
    hud.text(Place::TOP.offset(0.0, 56.0), title(color).backed(SHADE), text);
    prompt(hud, Place::BOTTOM.offset(0.0, -8.0), again, PLAY_AGAIN.name(), device);
}

/// Restarts a round that `is_over` when the player presses the "Play again" button.
pub(crate) fn offer_restart(input: &PlayerInput, is_over: bool, requests: &mut Requests) {
    if is_over && input.pressed(PLAY_AGAIN) {
        requests.restart();
    }
}

/// Shows a large announcement that was made `age_s` ago. It soon fades out.
pub(crate) fn announce(hud: &mut Hud, text: impl Display, color: Color, age_s: f64) {
    let opacity = (1.0 - (age_s - ANNOUNCEMENT_S) / ANNOUNCEMENT_FADE_S).min(1.0) as f32;
    if age_s >= 0.0 && opacity > 0.0 {
        let style = title(color.with_alpha(opacity)).backed(SHADE.with_alpha(SHADE.a * opacity));
        hud.text(Place::CENTER.offset(0.0, -130.0), style, text);
    }
}

fn title(color: Color) -> TextStyle {
    TextStyle::new(TITLE.size, color).bold()
}

/// A bar with a caption above it, aligned as `place` is. It needs room above `place`.
pub(crate) fn meter(
    hud: &mut Hud,
    place: Place,
    size: Vec2,
    fraction: f32,
    color: Color,
    caption: impl Display,
) {
    hud.text(place.offset(0.0, -size.y / 2.0 - SMALL.size), SMALL.bold(), caption);
    hud.bar(place, size, fraction, color);
}

/// A row of `of` icons to the right of `first`, of which the first `filled` are lit.
pub(crate) fn pips(hud: &mut Hud, first: Place, icon: Icon, filled: u32, of: u32, color: Color) {
    for pip in 0..of {
        let color = if pip < filled { color } else { EMPTY };
        hud.icon(first.offset(ICON_SPACING * pip as f32, 0.0), icon, ICON_SPACING - 2.0, color);
    }
}

/// Formats minutes and seconds as `1:07`, or with a precision as `1:07.25`. It rounds down.
pub(crate) fn clock(seconds: f64) -> impl Display {
    fmt::from_fn(move |f| {
        let digits = f.precision().unwrap_or(0).min(6);
        let unit = 10_u64.pow(digits as u32);
        let parts = (seconds * unit as f64) as u64;
        write!(f, "{}:{:02}", parts / unit / 60, parts / unit % 60)?;
        if digits > 0 { write!(f, ".{:0digits$}", parts % unit) } else { Ok(()) }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const JUMP: Action = Action::new("Jump").key(Key::Space).pad(PadButton::South);

    fn written(write: impl FnOnce(&mut Hud)) -> String {
        let mut hud = Hud::default();
        write(&mut hud);
        hud.texts().collect()
    }

    #[test]
    fn hints_name_the_controls_of_the_device() {
        let sticks = [Hint::MOVE, Hint::new("Zoom", "Wheel", "")];
        let on = |device| control_list(device, &sticks, &[JUMP]).to_string();
        assert_eq!(on(Device::KEYBOARD_MOUSE), "[WASD] Move    [Wheel] Zoom    [Space] Jump");
        assert_eq!(on(Device::PAD), "[Left stick] Move    [A] Jump");
    }

    #[test]
    fn hints_wrap_only_between_hints() {
        // Each takes 12 characters and a gap of 4, so five fit in 92.
        let text = control_list(Device::KEYBOARD_MOUSE, &[], &[JUMP; 11]).to_string();
        let counts: Vec<_> =
            text.lines().map(|line| line.matches("[Space] Jump").count()).collect();
        assert_eq!(counts, [5, 5, 1]);
    }

    #[test]
    fn hints_mention_the_inspector_and_then_retire() {
        let at = |time_s| written(|hud| hints(hud, time_s, Device::KEYBOARD_MOUSE, &[], &[JUMP]));
        assert_eq!(at(19.0), "[Space] Jump\n[Esc] All controls    [F1] Camera inspector");
        assert_eq!(at(20.0), "");
    }

    #[test]
    fn an_announcement_shows_only_in_its_time() {
        let at = |age_s| written(|hud| announce(hud, "Go", GOLD, age_s));
        assert_eq!([-0.1, 0.0, 1.5, 1.7].map(at), ["", "Go", "Go", ""]);
    }

    #[test]
    fn a_clock_never_reads_sixty_seconds() {
        assert_eq!(format!("{} {:.2}", clock(67.9), clock(67.25)), "1:07 1:07.25");
        assert_eq!(format!("{:.2} {}", clock(59.999), clock(-3.0)), "0:59.99 0:00");
    }
}
