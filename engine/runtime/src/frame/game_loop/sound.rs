//! The frame's `sound` step: the presenter lists its sounds, and the cameras' listeners hear them.

use std::time::Duration;

use sightline_camera::{Listener, View};
use sightline_sim::tick::{MAX_PLAYERS, Moment};
use smallvec::SmallVec;

use super::cameras::Cameras;
use super::input::InputSystem;
use crate::frame::interface::presenter::Presenter;
use crate::sound::{Playback, SoundError, SoundFrame, SoundList, SoundOutput};

/// A slowdown by the rules that is shorter than this is hit-stop. Sound plays on through it, or the
/// hit itself would not be heard.
const LONGEST_HIT_STOP_S: f64 = 0.3;

pub(super) struct SoundSystem {
    playback: Playback,
    list: SoundList,
    /// The round of the last frame. `None` before the first.
    round: Option<u32>,
    /// The real time for which the rules have been slowed.
    slowed_s: f64,
    /// An eye's view from the last frame that a headset showed. It replaces the screen's listeners.
    pub(super) headset_view: Option<View>,
}

impl SoundSystem {
    /// Returns `None` for a silent run, which then does no work for sound at all.
    pub(super) fn start(output: SoundOutput, recipes: &str) -> Result<Option<Self>, SoundError> {
        Ok(Playback::start(output, recipes)?.map(|playback| Self {
            playback,
            list: SoundList::default(),
            round: None,
            slowed_s: 0.0,
            headset_view: None,
        }))
    }

    /// In an offline run, mixes up to the start of this frame's sounds.
    pub(super) fn render_until(&mut self, end: Duration) -> Result<(), SoundError> {
        self.playback.render_until(end)
    }

    /// `rules_scale` is the rules' own time scale. May return a warning.
    pub(super) fn update<P: Presenter>(
        &mut self,
        presenter: &P,
        moment: &Moment<'_, P::Rules>,
        cameras: &Cameras,
        input: &mut InputSystem,
        rules_scale: f64,
    ) -> Option<SoundError> {
        let is_new_round = self.round.replace(moment.round) != Some(moment.round);
        self.list.begin_frame(is_new_round);
        presenter.sounds(&mut self.list, moment);

        let dt_s = input.time().length.as_secs_f64();
        self.slowed_s = if rules_scale < 1.0 { self.slowed_s + dt_s } else { 0.0 };
        let slow_motion = if self.slowed_s > LONGEST_HIT_STOP_S { rules_scale } else { 1.0 };

        let on_screen = cameras.viewports.iter().filter(|viewport| !viewport.mirrored);
        let on_screen = on_screen.filter(|_| self.headset_view.is_none()).map(|it| &it.view);
        let views = on_screen.chain(&self.headset_view);
        let listeners: SmallVec<[Listener; MAX_PLAYERS]> =
            views.clone().map(|view| view.listener).collect();
        self.playback.update(&SoundFrame {
            list: &self.list,
            menu_sound: input.controls.menu_sound.take(),
            listeners: &listeners,
            is_cut: views.clone().any(|view| view.cut),
            is_new_round,
            dt_s,
            speed: input.time_scale() * slow_motion * self.list.speed(),
            volumes: input.preferences.volumes,
        })
    }

    pub(super) fn finish(self) -> Result<(), SoundError> {
        self.playback.finish()
    }
}
