//! Messages for the whole screen: a short-lived notification, and a persistent error.

use std::time::Duration;

use super::style::{ERROR, MARGIN, NOTE};
use crate::ui::{Hud, Place};

const NOTIFICATION_TIME: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(in crate::frame) struct Messages {
    now: Duration,
    /// The text, and when it expires.
    notification: Option<(String, Duration)>,
    /// Shown until its cause is fixed.
    error: Option<String>,
}

impl Messages {
    pub(in crate::frame) fn notify(&mut self, text: String) {
        self.notification = Some((text, self.now + NOTIFICATION_TIME));
    }

    pub(in crate::frame) fn set_error(&mut self, error: Option<String>) {
        self.error = error;
    }

    pub(super) fn update(&mut self, now: Duration) {
        self.now = now;
        self.notification.take_if(|(_, expiry)| *expiry <= now);
    }

    pub(super) fn write(&self, hud: &mut Hud) {
        if let Some(error) = &self.error {
            hud.text(Place::TOP.offset(0.0, MARGIN), ERROR, error);
        }
        if let Some((text, _)) = &self.notification {
            hud.text(Place::BOTTOM.offset(0.0, -5.0 * MARGIN), NOTE, text);
        }
    }
}
