//! Gamepads, through gilrs.

use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Ticks};
use gilrs::{Axis, EventType, Gilrs, GilrsBuilder};

use super::control::PadButton;
use super::tracking::Pulse;

/// The limit on a rumble's duration.
const MAX_RUMBLE_S: f64 = 5.0;

/// A trigger is pressed as a button past this pull. gilrs' default is three quarters.
const TRIGGER_PRESS: f32 = 0.2;
/// It is released within this pull. The gap is hysteresis.
const TRIGGER_RELEASE: f32 = 0.1;

/// Why pads cannot be read. The game continues without them.
#[derive(Debug, thiserror::Error)]
#[error("game pads cannot be read ({0}); on Linux, check that udev is running")]
pub struct PadError(String);

/// The names of the pads that are plugged in.
pub fn connected_pads() -> Result<Vec<String>, PadError> {
    Ok(Pads::open()?.gilrs.gamepads().map(|(_, pad)| pad.name().to_owned()).collect())
}

/// Identifies a pad while it is plugged in.
pub(super) type PadId = usize;

#[derive(Clone, Copy, Debug)]
pub(super) enum PadEvent {
    Connected,
    Disconnected,
    Button(PadButton, bool),
    /// How far a button is pressed, from 0 to 1.
    Pull(PadButton, f64),
    Axis(Axis, f64),
}

pub(super) struct Pads {
    gilrs: Gilrs,
    /// The latest rumble of each pad, which stops when it is dropped.
    rumbles: Vec<(PadId, Effect)>,
}

impl Pads {
    pub(super) fn open() -> Result<Self, PadError> {
        // gilrs' dead zone would add to the rig's, so its default filters are off. `poll` applies
        // the d-pad filter, which is still needed.
        let builder = GilrsBuilder::new().with_default_filters(false);
        let gilrs =
            builder.set_axis_to_btn(TRIGGER_PRESS, TRIGGER_RELEASE).set_update_state(false).build();
        Ok(Self { gilrs: gilrs.map_err(|error| PadError(error.to_string()))?, rumbles: Vec::new() })
    }

    /// The pads that were already connected before the first event.
    pub(super) fn connected(&self) -> impl Iterator<Item = PadId> {
        self.gilrs.gamepads().map(|(id, _)| id.into())
    }

    /// Replaces the pad's rumble. Does nothing if it has no motors or was just unplugged.
    pub(super) fn rumble(&mut self, pad: PadId, pulse: Pulse) {
        self.rumbles.retain(|(other, _)| *other != pad);
        let Some((id, _)) = self.gilrs.gamepads().find(|(id, _)| usize::from(*id) == pad) else {
            return;
        };
        let magnitude = (pulse.strength * f32::from(u16::MAX)) as u16;
        let length = Ticks::from_ms((pulse.seconds.min(MAX_RUMBLE_S) * 1000.0) as u32);
        let motor = |kind| BaseEffect { kind, ..BaseEffect::default() };
        let effect = EffectBuilder::new()
            .add_effect(motor(BaseEffectType::Strong { magnitude }))
            .add_effect(motor(BaseEffectType::Weak { magnitude }))
            .repeat(Repeat::For(length))
            .gamepads(&[id])
            .finish(&mut self.gilrs);
        if let Ok(effect) = effect
            && effect.play().is_ok()
        {
            self.rumbles.push((pad, effect));
        }
    }

    pub(super) fn poll(&mut self) -> Option<(PadId, PadEvent)> {
        loop {
            let event = self.gilrs.next_event().filter_ev(&axis_dpad_to_button, &mut self.gilrs)?;
            self.gilrs.update(&event);
            let change = match event.event {
                EventType::Connected => PadEvent::Connected,
                EventType::Disconnected => PadEvent::Disconnected,
                EventType::ButtonPressed(button, _) => PadEvent::Button(button, true),
                EventType::ButtonReleased(button, _) => PadEvent::Button(button, false),
                EventType::ButtonChanged(button, value, _) => PadEvent::Pull(button, value.into()),
                EventType::AxisChanged(axis, value, _) => PadEvent::Axis(axis, value.into()),
                _ => continue,
            };
            return Some((event.id.into(), change));
        }
    }
}
