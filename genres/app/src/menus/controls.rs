//! The page on which a player moves a game's controls.

use std::time::Duration;

use sightline_engine::frame::HostContext;
use sightline_engine::input::{Action, Bindings, Control, Key, PadButton, PlayerInput};

use super::rows::Rows;

/// A pad has no button to spare for giving up, so a wait for one ends by itself.
const PATIENCE: Duration = Duration::from_secs(5);
/// The engine's and the tools' own.
const RESERVED: [Control; 7] = [
    Control::Key(Key::Escape),
    Control::Key(Key::F1),
    Control::Key(Key::F2),
    Control::Key(Key::F3),
    Control::Key(Key::F11),
    Control::Key(Key::F12),
    Control::Pad(PadButton::Start),
];

#[derive(Default)]
pub(super) struct Controls {
    on_pad: bool,
    /// The game's own control that is being moved, and when that will be given up.
    waiting: Option<(Control, Duration)>,
}

impl Controls {
    /// Takes the press that is being waited for. Says whether this frame's presses were its to take.
    pub(super) fn listen(&mut self, booth: &mut HostContext<'_>, player: usize) -> bool {
        let Some((own, until)) = self.waiting else { return false };
        // The second player at a keyboard has keys for a pad's buttons.
        let mut presses = booth.touches.iter().filter_map(|touch| {
            let as_pad = touch.pad_button().map(Control::Pad).filter(|_| own.is_on_pad());
            as_pad.or(touch.control)
        });
        let press =
            presses.find(|press| RESERVED.contains(press) || press.is_on_pad() == own.is_on_pad());
        if let Some(press) = press.filter(|press| !RESERVED.contains(press)) {
            let is_used =
                |control| actions(booth.actions).any(|it| it.controls().any(|own| own == control));
            booth.preferences.bindings[player].rebind(own, press, is_used);
        }
        self.waiting.take_if(|_| press.is_some() || booth.time.end > until);
        true
    }

    /// `is_deaf` says that a click in this frame was a control being chosen.
    pub(super) fn list(
        &mut self,
        rows: &mut Rows<'_>,
        booth: &mut HostContext<'_>,
        player: usize,
        is_deaf: bool,
    ) {
        // Only the first player has the mouse, and the left of the keyboard.
        if player == 0 {
            rows.choice(
                "Device",
                &mut self.on_pad,
                &[(false, "Keyboard and mouse"), (true, "Pad")],
            );
        }
        let (on_pad, bindings) =
            (self.on_pad || player > 0, &mut booth.preferences.bindings[player]);
        for action in actions(booth.actions) {
            let Some(own) = action.control(on_pad) else { continue };
            let shown = match self.waiting {
                Some((waiting, _)) if waiting == own => "Press a button…".to_owned(),
                _ => bindings.control_for(own).to_string(),
            };
            if rows.entry(action.name(), &shown) && !is_deaf {
                self.waiting = Some((own, booth.time.end + PATIENCE));
            }
        }
        if rows.button("Put all back") && !is_deaf {
            *bindings = Bindings::NONE;
        }
    }
}

fn actions(games: &[Action]) -> impl Iterator<Item = &Action> {
    // A game may have a name of its own for a way to move, as a car has for its throttle.
    let is_named = |way: &Action| games.iter().any(|own| own.control(false) == way.control(false));
    PlayerInput::MOVEMENT.iter().filter(move |way| !is_named(way)).chain(games)
}
