//! The form for a driven value: its input, its damping and its curve.

use serde_json::{Value as Json, json};
use sightline_camera::Brain;
use sightline_camera::cues::{Condition, CueKind};
use sightline_camera::math::Curve;
use sightline_engine::ui::egui::Ui;

use super::curve::{self, Purpose};
use super::document::INPUT_KEYS;
use super::widgets;
use crate::menus::theme::MUTED_TEXT;

/// Each input, with the span that a new curve gets.
const INPUTS: [(&str, [f64; 2]); 5] = [
    ("signal", [0.0, 1.0]),
    ("state", [0.0, 1.0]),
    ("speed", [0.0, 10.0]),
    ("pitch", [-60.0, 60.0]),
    ("aspect", [0.5, 2.5]),
];

/// A driven value that is `number` for any input, so that it changes nothing until it is edited.
pub(super) fn flat(number: &Json) -> Json {
    json!({ "source": "speed", "curve": [[0, number], [10, number]] })
}

/// Edits a driven value. It may become a number again.
pub(super) fn edit(ui: &mut Ui, driven: &mut Json, brain: &Brain) {
    let input = input_now(driven, brain);
    let curve = serde_json::from_value::<Curve>(driven["curve"].clone()).ok();
    let at_zero = input.unwrap_or_default();
    let value = (curve.as_ref().map_or(at_zero, |curve| curve.at(at_zero)) * 1e4).round() / 1e4;
    let mut is_fixed = false;
    ui.horizontal(|ui| choose_input(ui, driven, brain));
    ui.horizontal(|ui| {
        ui.colored_label(MUTED_TEXT, "damping_s");
        let mut damping_s = driven["damping_s"].as_f64().unwrap_or_default();
        if widgets::drag(ui, &mut damping_s, false) {
            driven["damping_s"] = damping_s.max(0.0).into();
        }
        is_fixed =
            ui.button("Stop driving").on_hover_text("Keep the value that it has now").clicked();
        if curve.is_none() && ui.button("Add a curve").clicked() {
            driven["curve"] = json!([[at_zero, value], [at_zero + 1.0, value + 1.0]]);
        }
        if let Some(input) = input.filter(|_| curve.is_some()) {
            ui.colored_label(MUTED_TEXT, format!("{input:.2} → {value:.2}"));
        }
    });
    if let Some(points) = driven.get_mut("curve") {
        curve::edit(ui, points, Purpose::Driven(input));
    }
    if is_fixed {
        *driven = value.into();
    }
}

fn choose_input(ui: &mut Ui, driven: &mut Json, brain: &Brain) {
    let named = [("signal", CueKind::Signal), ("state", CueKind::State)];
    let published = |kind| brain.cues().names().filter(move |cue| cue.0 == kind).map(|cue| cue.1);
    let current = named.into_iter().find(|(key, _)| driven.get(key).is_some());
    let shown = current.map(|(key, _)| key).or(driven["source"].as_str()).unwrap_or_default();

    ui.colored_label(MUTED_TEXT, "Follows");
    if let Some(input) = widgets::choice(ui, shown, &INPUTS.map(|(input, _)| input)) {
        if let Some(keys) = driven.as_object_mut() {
            keys.retain(|key, _| !INPUT_KEYS.contains(&key.as_str()));
        }
        match named.into_iter().find(|(key, _)| *key == input) {
            Some((key, kind)) => {
                driven[key] = published(kind).next().map_or(key, |name| name.as_str()).into();
            }
            None => driven["source"] = input.into(),
        }
        stretch_curve(driven, input);
    } else if let Some((key, kind)) = current {
        if let Some(name) = widgets::text(ui, driven[key].as_str().unwrap_or_default(), 130.0) {
            driven[key] = name.into();
        }
        ui.menu_button("Published", |ui| {
            for name in published(kind) {
                if ui.button(name.as_str()).clicked() {
                    driven[key] = name.as_str().into();
                }
            }
        });
    }
}

/// Stretches the curve over the usual span of a new input.
fn stretch_curve(driven: &mut Json, input: &str) {
    let Some((_, [from, to])) = INPUTS.into_iter().find(|(name, _)| *name == input) else { return };
    let Ok(curve) = serde_json::from_value::<Curve>(driven["curve"].clone()) else { return };
    if let points @ [[first, _], .., [last, _]] = curve.points() {
        let stretched = |x: f64| from + (to - from) * (x - first) / (last - first);
        driven["curve"] = points.iter().map(|[x, y]| json!([stretched(*x), y])).collect();
    }
}

/// The input as the live camera has it, near enough to mark on the curve.
fn input_now(driven: &Json, brain: &Brain) -> Option<f64> {
    let cues = brain.cues();
    if let Some(signal) = driven["signal"].as_str() {
        return Some(cues.signal(&signal.into()));
    }
    if let Some(state) = driven["state"].as_str() {
        return Some(Condition::from(state).is_true(cues).into());
    }
    match driven["source"].as_str()? {
        "aspect" => Some(brain.view().aspect),
        "pitch" => {
            Some(90.0 - brain.view().unshaken.forward().angle_between(cues.up()).to_degrees())
        }
        _ => {
            let live =
                brain.rig().cameras().iter().find(|camera| camera.name() == brain.camera())?;
            Some(cues.target(live.follow.as_ref().or(live.look_at.as_ref())?)?.velocity.length())
        }
    }
}
