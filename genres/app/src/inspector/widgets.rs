//! The widgets for a rig's plain values. Each edits a JSON value in place.

use serde_json::Value as Json;
use sightline_engine::ui::egui::{ComboBox, DragValue, Id, Key, TextEdit, Ui};

/// A field for a number, which is dragged or typed. Anything else is left alone.
pub(super) fn number(ui: &mut Ui, value: &mut Json, is_integer: bool) {
    if let Some(mut number) = value.as_f64()
        && drag(ui, &mut number, is_integer)
    {
        *value = number.into();
    }
}

/// Returns whether the number changed.
pub(super) fn drag(ui: &mut Ui, number: &mut f64, is_integer: bool) -> bool {
    let (speed, decimals) =
        if is_integer { (0.2, 0) } else { ((number.abs() * 0.01).max(0.005), 4) };
    // On Esc, egui unfocuses a field but still commits its text, in this frame or the next.
    let id = Id::new("escaped");
    let frame = ui.ctx().cumulative_frame_nr();
    if ui.input(|input| input.key_pressed(Key::Escape)) {
        ui.data_mut(|data| data.insert_temp(id, frame));
    }
    let is_cancelled = ui.data(|data| data.get_temp::<u64>(id)).is_some_and(|at| frame <= at + 1);
    let parse =
        |text: &str| text.trim().parse().ok().filter(|it: &f64| it.is_finite() && !is_cancelled);
    let field = DragValue::new(number).speed(speed).max_decimals(decimals).custom_parser(parse);
    ui.add(field.update_while_editing(false)).changed()
}

/// A drop-down list. Returns the new choice.
pub(super) fn choice<'a>(ui: &mut Ui, current: &str, names: &[&'a str]) -> Option<&'a str> {
    let mut chosen = None;
    ComboBox::from_id_salt("choice").selected_text(current).width(0.0).show_ui(ui, |ui| {
        for name in names {
            if ui.selectable_label(*name == current, *name).clicked() && *name != current {
                chosen = Some(*name);
            }
        }
    });
    chosen
}

/// A text field. Returns the new text once it is entered.
pub(super) fn text(ui: &mut Ui, shown: &str, width: f32) -> Option<String> {
    let id = ui.id().with("typed");
    let mut text = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| shown.to_owned());
    let response = ui.add(TextEdit::singleline(&mut text).hint_text("none").desired_width(width));
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    }
    let is_entered = response.lost_focus() && !ui.input(|input| input.key_pressed(Key::Escape));
    (is_entered && text.trim() != shown).then(|| text.trim().to_owned())
}

/// A text field for any value. It is parsed as TOML, a bare word becomes a string, and no text is null.
pub(super) fn toml(ui: &mut Ui, value: &mut Json) {
    let shown = match &*value {
        Json::String(name) => name.clone(),
        other => toml::Value::try_from(other).map(|it| it.to_string()).unwrap_or_default(),
    };
    let Some(text) = text(ui, &shown, 160.0) else { return };
    *value = match toml::from_str::<Json>(&format!("value = {text}")) {
        _ if text.is_empty() => Json::Null,
        Ok(mut table) => table["value"].take(),
        Err(_) => text.into(),
    };
}
