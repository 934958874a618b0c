//! Messages for the whole screen: a short-lived notification, a persistent error, and the host's banner.

use std::time::Duration;

use glam::Vec2;

use super::style::{CAPTION, ERROR, HEADING, HINT, MARGIN, NOTE, SHADE};
use crate::frame::interface::controls::Banner;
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

    pub(super) fn write(&self, hud: &mut Hud, banner: Option<Banner>) {
        if let Some(Banner { heading, text, hint }) = banner {
            hud.panel(Place::BOTTOM, Vec2::new(1e5, 84.0), 0.0, SHADE.with_alpha(0.86));
            for (up, style, line) in
                [(66.0, HEADING, heading), (39.0, CAPTION, text), (14.0, HINT, hint)]
            {
                hud.text(Place::BOTTOM.offset(0.0, -up).pivot(0.5, 0.5), style, line);
            }
        }
        if let Some(error) = &self.error {
            hud.text(Place::TOP.offset(0.0, MARGIN), ERROR, error);
        }
        if let Some((text, _)) = &self.notification {
            hud.text(Place::BOTTOM.offset(0.0, -5.0 * MARGIN), NOTE, text);
        }
    }
}
