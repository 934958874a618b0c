//! Captions that name a camera technique while it acts.
//!
//! A game's caption file lists texts, each with what must be true of the view: which camera is live,
//! and how much a stage changed the shot. The stages are measured, so a caption never claims what a
//! rig did not do.

use glam::Vec2;
use serde::Deserialize;
use sightline_camera::file::{self, FileError};
use sightline_camera::stages::{Contribution, Slot};
use sightline_camera::{Brain, Look};

use super::style::{MARGIN, TECHNIQUE};
use crate::frame::interface::viewport::Viewport;
use crate::ui::{Hud, Place};

/// A caption stays for long enough to be read, even if its technique acted for one frame.
const SHORTEST_S: f64 = 2.0;
/// One whose technique keeps acting gives way after this long.
const LONGEST_S: f64 = 4.0;
/// It does not return for this long.
const REST_S: f64 = 15.0;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct CaptionFile {
    /// Where several apply, the first is shown.
    captions: Vec<Caption>,
}

/// A text, and its conditions. All that are given must hold.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Caption {
    text: String,
    /// The live camera.
    camera: Option<String>,
    /// The `kind` of a stage that runs, and then the least that it must have done.
    stage: Option<String>,
    #[serde(default)]
    moved: f64,
    /// Toward the bottom of the screen.
    lowered: Option<f64>,
    /// For a steering stage, per second.
    #[serde(default)]
    turned_deg: f64,
    /// Either way.
    #[serde(default)]
    zoomed_deg: f64,
    view: Option<ViewState>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum ViewState {
    Cut,
    Blending,
    Fading,
    Vignette,
}

/// What one viewport's camera did in this frame.
pub(in crate::frame) struct Activity<'a> {
    pub(in crate::frame) viewport: &'a Viewport,
    pub(in crate::frame) brain: &'a Brain,
    pub(in crate::frame) look: Look,
    pub(in crate::frame) dt_s: f64,
}

impl Caption {
    fn applies(&self, activity: &Activity<'_>) -> bool {
        let Activity { viewport, brain, .. } = activity;
        // A tracked head's view does not come from its brain.
        let reads_brain = self.camera.is_some() || self.stage.is_some();
        !(reads_brain && viewport.tracked)
            && self.camera.as_ref().is_none_or(|camera| camera == brain.camera())
            && self.stage.as_ref().is_none_or(|kind| {
                brain.stages().any(|stage| stage.name == kind && self.is_enough(stage, activity))
            })
            && self.view.is_none_or(|state| match state {
                ViewState::Cut => viewport.view.cut && activity.dt_s > 0.0,
                ViewState::Blending => viewport.view.blending,
                ViewState::Fading => brain.faded().iter().any(|faded| faded.opacity < 0.5),
                ViewState::Vignette => viewport.vignette > 0.2,
            })
    }

    fn is_enough(&self, stage: &Contribution, activity: &Activity<'_>) -> bool {
        let turned_deg = match stage.id.slot {
            // Look input overrules a proposed turn.
            Slot::Steer if activity.look != Look::default() || activity.dt_s == 0.0 => 0.0,
            Slot::Steer => stage.turned_deg / activity.dt_s,
            _ => stage.turned_deg,
        };
        let on_screen = activity.viewport.view.unshaken.rotation.conjugate() * stage.offset;
        stage.is_on
            && stage.moved >= self.moved
            && self.lowered.is_none_or(|least| -on_screen.y >= least)
            && turned_deg >= self.turned_deg
            && stage.widened_deg.abs() >= self.zoomed_deg
    }
}

/// A game's captions, and which one each viewport shows.
#[derive(Default)]
pub(in crate::frame) struct Captions {
    list: Vec<Caption>,
    /// Indexed by brain, so that a caption stays with its player when the layout changes.
    tracks: Vec<Track>,
}

#[derive(Clone)]
struct Track {
    shown: Option<usize>,
    /// The time since each caption last appeared.
    ages_s: Vec<f64>,
}

impl Captions {
    pub(in crate::frame) fn new(toml: &str, brains: usize) -> Result<Self, FileError> {
        let CaptionFile { captions } = file::from_toml(toml)?;
        let track = Track { shown: None, ages_s: vec![f64::INFINITY; captions.len()] };
        Ok(Self { list: captions, tracks: vec![track; brains] })
    }

    pub(in crate::frame) fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    pub(in crate::frame) fn update(&mut self, activity: &Activity<'_>) {
        let Some(index) = self.track_of(activity.viewport) else { return };
        let Track { shown, ages_s } = &mut self.tracks[index];
        for age_s in ages_s.iter_mut() {
            *age_s += activity.dt_s;
        }
        if shown.is_some_and(|index| ages_s[index] < SHORTEST_S) {
            return;
        }
        let may_show = |index: usize| {
            if *shown == Some(index) { ages_s[index] < LONGEST_S } else { ages_s[index] > REST_S }
        };
        let next = (0..self.list.len()).find(|&it| may_show(it) && self.list[it].applies(activity));
        if let Some(index) = next.filter(|_| next != *shown) {
            ages_s[index] = 0.0;
        }
        *shown = next;
    }

    /// Takes every caption off the screen.
    pub(in crate::frame) fn clear(&mut self) {
        for track in &mut self.tracks {
            track.shown = None;
        }
    }

    pub(in crate::frame) fn text(&self, viewport: &Viewport) -> Option<&str> {
        Some(&self.list[self.tracks[self.track_of(viewport)?].shown?].text)
    }

    pub(in crate::frame) fn write(&self, hud: &mut Hud, viewport: &Viewport) {
        if let Some(text) = self.text(viewport) {
            let place = Place::fraction(Vec2::new(0.0, 0.66)).offset(MARGIN, 0.0).pivot(0.0, 0.5);
            hud.text(place, TECHNIQUE, text);
        }
    }

    /// A mirror, a compared rig and a free camera have no captions.
    fn track_of(&self, viewport: &Viewport) -> Option<usize> {
        let is_game_view = !viewport.mirrored && !viewport.is_compared;
        Some(viewport.brain).filter(|brain| is_game_view && *brain < self.tracks.len())
    }
}
