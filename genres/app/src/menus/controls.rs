//! The settings page for rebinding a game's controls.

use std::time::Duration;

use sightline_engine::frame::HostContext;
use sightline_engine::input::StickAxis::{self, LeftX, LeftY, RightX, RightY};
use sightline_engine::input::{Action, Bindings, Control, Key, PadButton, PlayerInput, Press};

use super::rows::Rows;

/// Every face button of a pad can be bound, so none of them can cancel. The prompt times out
/// instead.
const PROMPT_TIMEOUT: Duration = Duration::from_secs(5);
/// These cancel the prompt.
const CANCEL: [Control; 2] = [Control::Key(Key::Escape), Control::Pad(PadButton::Start)];
/// These keep their usual function while the prompt is open, and cannot be bound.
const HOTKEYS: [Key; 7] = [Key::F1, Key::F2, Key::F3, Key::F4, Key::F5, Key::F11, Key::F12];

/// The usual layouts: the axes that strafe, walk, turn, and look up.
const STICK_LAYOUTS: [([StickAxis; 4], &str); 4] = [
    ([LeftX, LeftY, RightX, RightY], "Default"),
    ([RightX, RightY, LeftX, LeftY], "Southpaw"),
    ([RightX, LeftY, LeftX, RightY], "Legacy"),
    ([LeftX, RightY, RightX, LeftY], "Legacy southpaw"),
];

#[derive(Default)]
pub(super) struct Controls {
    on_pad: bool,
    /// The default control that is being rebound, and when the prompt times out.
    prompt: Option<(Control, Duration)>,
}

impl Controls {
    /// Binds this frame's press, if the prompt is open. Returns whether the prompt was open, in
    /// which case the menu must ignore the press.
    pub(super) fn handle_prompt(
        &mut self,
        context: &mut HostContext<'_>,
        player: usize,
        press: Option<Press>,
    ) -> bool {
        let Some((default, until)) = self.prompt else { return false };
        // For the second player at a keyboard, keys emulate pad buttons.
        let as_pad = press.and_then(|press| press.pad_button()).filter(|_| default.is_on_pad());
        match as_pad.map(Control::Pad).or(press.and_then(|press| press.control)) {
            Some(pressed) if CANCEL.contains(&pressed) => self.prompt = None,
            Some(Control::Key(key)) if HOTKEYS.contains(&key) => {}
            Some(pressed) if pressed.is_on_pad() == default.is_on_pad() => {
                let is_used = |control| {
                    actions(context.actions).flat_map(Action::controls).any(|used| used == control)
                };
                context.preferences.bindings[player].rebind(default, pressed, is_used);
                self.prompt = None;
            }
            _ if context.time.end > until => self.prompt = None,
            _ => {}
        }
        true
    }

    /// `ignores_click` is set while the current click is the one that was just bound.
    pub(super) fn list(
        &mut self,
        rows: &mut Rows<'_>,
        context: &mut HostContext<'_>,
        player: usize,
        ignores_click: bool,
    ) {
        // Only player 1 has the keyboard and mouse.
        if player == 0 {
            rows.choice(
                "Device",
                &mut self.on_pad,
                &[(false, "Keyboard and mouse"), (true, "Pad")],
            );
        }
        let on_pad = self.on_pad || player > 0;
        let bindings = &mut context.preferences.bindings[player];
        if on_pad {
            let mut sticks = bindings.sticks();
            rows.choice("Sticks", &mut sticks, &STICK_LAYOUTS);
            if sticks != bindings.sticks() {
                bindings.set_sticks(sticks);
            }
        }
        for action in actions(context.actions) {
            let Some(default) = action.control(on_pad) else { continue };
            let shown = match self.prompt {
                Some((prompt, _)) if prompt == default => "Press a button…".to_owned(),
                _ => bindings.control_for(default).to_string(),
            };
            if rows.entry(action.name(), &shown) && !ignores_click {
                self.prompt = Some((default, context.time.end + PROMPT_TIMEOUT));
            }
        }
        if rows.button("Put all back") && !ignores_click {
            *bindings = Bindings::NONE;
        }
    }
}

fn actions(game_actions: &[Action]) -> impl Iterator<Item = &Action> {
    // Leave out a movement key that the game lists under its own name, such as a car's throttle.
    let is_named = |movement: &Action| {
        game_actions.iter().any(|action| action.control(false) == movement.control(false))
    };
    PlayerInput::MOVEMENT.iter().filter(move |movement| !is_named(movement)).chain(game_actions)
}
