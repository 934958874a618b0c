//! Builds a form for part of a rig, from the rig's JSON schema.

use serde_json::{Value as Json, json};
use sightline_camera::Brain;
use sightline_engine::ui::egui::collapsing_header::CollapsingState;
use sightline_engine::ui::egui::{
    Align, Button, CollapsingHeader, Label, Layout, Response, ScrollArea, Sense, Ui,
};

use super::curve::{self, Purpose};
use super::document::{Change, Document};
use super::labels::{cell, prose};
use super::stage_list::StageEdit;
use super::{driven, schema, widgets};
use crate::menus::theme::{MUTED_TEXT, TEXT};
use crate::settings::key_path::Segment;

const LABEL_WIDTH: f32 = 136.0;
const MENU_SIZE: [f32; 2] = [360.0, 420.0];
/// The choice of a blend's curve that is not a name.
const POINTS: &str = "points";
/// The keys that hold stages, in running order.
const SLOTS: [&str; 7] = ["goal", "steer", "body", "aim", "lens_stages", "limits", "effects"];
/// The other tables, in the order that they are shown.
const TABLES: [&str; 5] = ["lens", "look", "amounts", "default_blend", "blends"];

/// Walks part of a rig for one frame.
pub(super) struct Form<'a> {
    pub(super) document: &'a Document,
    /// It gives the current inputs of driven values.
    pub(super) brain: &'a Brain,
    pub(super) path: Vec<Segment>,
    /// This frame's edit, and where it is.
    pub(super) change: Option<(Vec<Segment>, Change)>,
}

impl Form<'_> {
    /// Shows each key that `schema` defines for a table. Stages and nested tables come first.
    pub(super) fn table(&mut self, ui: &mut Ui, schema: &Json, table: &Json) {
        let keys = schema["properties"].as_object().into_iter().flatten();
        let mut keys: Vec<_> = keys
            .filter(|(key, _)| !["kind", "version", "cameras"].contains(&key.as_str()))
            .collect();
        let order = |key: &str| SLOTS.iter().chain(&TABLES).position(|own| *own == key);
        keys.sort_by_key(|(key, _)| order(key).unwrap_or(usize::MAX));
        for (key, schema) in keys {
            self.within(ui, key.as_str().into(), |form, ui| {
                form.entry(ui, key, schema, &table[key])
            });
        }
    }

    fn within(&mut self, ui: &mut Ui, segment: Segment, add: impl FnOnce(&mut Self, &mut Ui)) {
        self.path.push(segment.clone());
        ui.push_id(segment, |ui| add(self, ui));
        self.path.pop();
    }

    fn entry(&mut self, ui: &mut Ui, key: &str, schema: &Json, value: &Json) {
        let (table, row) = (schema::resolved(schema), schema::resolved(&schema["items"]));
        match value {
            _ if SLOTS.contains(&key) && schema::allows(schema, key) => self.slot(ui, key, value),
            Json::Array(items) if row["properties"].is_object() && !items.is_empty() => {
                for (index, item) in items.iter().enumerate() {
                    self.within(ui, Segment::Index(index), |form, ui| {
                        form.section(ui, key, row, item)
                    });
                }
            }
            _ if table["properties"].is_object() => self.section(ui, key, table, value),
            _ => self.field(ui, key, schema, value),
        }
    }

    /// Shows a table under a collapsible heading.
    fn section(&mut self, ui: &mut Ui, key: &str, schema: &Json, table: &Json) {
        let [from, to] = ["from", "to"].map(|end| table[end].as_str().unwrap_or("*"));
        let title = if key == "blends" { &format!("blend from {from} to {to}") } else { key };
        let shown =
            CollapsingHeader::new(title).id_salt(key).show(ui, |ui| self.table(ui, schema, table));
        explain(shown.header_response, schema);
    }

    /// Shows a slot's stages. A file may give one stage, or a list.
    fn slot(&mut self, ui: &mut Ui, slot: &str, value: &Json) {
        let stages = match value {
            Json::Array(stages) => stages,
            Json::Null => &[][..],
            stage => std::slice::from_ref(stage),
        };
        let holds_one = matches!(slot, "body" | "aim");
        let mut edit = None;
        ui.horizontal(|ui| {
            ui.colored_label(MUTED_TEXT, slot);
            let title = if holds_one && !stages.is_empty() { "Replace" } else { "Add" };
            let kind = at_right(ui, |ui| ui.menu_button(title, |ui| choose_kind(ui, slot)).inner);
            edit = kind.flatten().map(if holds_one { StageEdit::Replace } else { StageEdit::Add });
        });
        for (index, stage) in stages.iter().enumerate() {
            let mut show = |form: &mut Self, ui: &mut Ui| {
                edit = edit.or(form.stage(ui, slot, stage, index, stages.len()));
            };
            if value.is_array() {
                self.within(ui, Segment::Index(index), show);
            } else {
                show(self, ui);
            }
        }
        ui.separator();
        if let Some(edit) = edit {
            self.change = Some((self.path.clone(), Change::Stages(edit)));
        }
    }

    /// Shows the stage at `index` of the `count` in its slot.
    fn stage(
        &mut self,
        ui: &mut Ui,
        slot: &str,
        stage: &Json,
        index: usize,
        count: usize,
    ) -> Option<StageEdit> {
        let kind = stage["kind"].as_str().unwrap_or_default();
        let sentence = schema::sentence(slot, kind);
        let mut edit = None;
        let mut is_toggled = false;
        let state =
            CollapsingState::load_with_default_open(ui.ctx(), ui.id().with(kind), slot == "body");
        let mut header = state.show_header(ui, |ui| {
            is_toggled =
                ui.add(Label::new(kind).sense(Sense::CLICK)).on_hover_text(&sentence).clicked();
            let buttons = [
                ("×", "Remove this stage", Some(StageEdit::Remove(index))),
                (
                    "↓",
                    "Run it later",
                    (index + 1 < count).then_some(StageEdit::SwapWithNext(index)),
                ),
                ("↑", "Run it earlier", index.checked_sub(1).map(StageEdit::SwapWithNext)),
            ];
            at_right(ui, |ui| {
                for (symbol, help, action) in
                    buttons.into_iter().take(if count > 1 { 3 } else { 1 })
                {
                    if ui
                        .add_enabled(action.is_some(), Button::new(symbol))
                        .on_hover_text(help)
                        .clicked()
                    {
                        edit = action;
                    }
                }
            });
        });
        if is_toggled {
            header.toggle();
        }
        header.body(|ui| {
            prose(ui, MUTED_TEXT, &sentence);
            self.table(ui, schema::stage(slot, kind), stage);
        });
        edit
    }

    fn field(&mut self, ui: &mut Ui, key: &str, schema: &Json, value: &Json) {
        let is_written = self.document.has(&self.path);
        let old = if value.is_null() { &schema["default"] } else { value };
        let mut new = old.clone();
        let can_drive = schema::allows(schema, "driven");
        ui.horizontal(|ui| {
            let color = if is_written { TEXT } else { MUTED_TEXT };
            explain(cell(ui, LABEL_WIDTH, |ui| ui.colored_label(color, key)), schema);
            widget(ui, schema, &mut new, can_drive);
            if is_written && ui.small_button("×").on_hover_text("Remove it from the file").clicked()
            {
                new = Json::Null;
            }
        });
        if schema::allows(schema, "curve_points") {
            ui.indent("curve", |ui| curve::edit(ui, &mut new, Purpose::Blend));
        }
        let parts = numbers(&mut new, can_drive).iter_mut().enumerate();
        for (index, part) in parts.filter(|(_, part)| part.is_object()) {
            ui.push_id(index, |ui| ui.indent("driven", |ui| driven::edit(ui, part, self.brain)));
        }
        if new != *old {
            self.change = Some((self.path.clone(), Change::Value { old: old.clone(), new }));
        }
    }
}

fn explain(response: Response, schema: &Json) {
    if schema["description"].is_string() {
        response.on_hover_ui(|ui| prose(ui, MUTED_TEXT, &schema::help(schema)));
    }
}

/// Lays widgets out from the right end of a row, clear of the scroll bar.
fn at_right<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.add_space(ui.spacing().scroll.bar_width + 2.0);
        add(ui)
    });
    row.inner
}

/// A menu of the kinds of stage that a slot takes.
fn choose_kind(ui: &mut Ui, slot: &str) -> Option<&'static str> {
    let mut chosen = None;
    let [width, height] = MENU_SIZE;
    ui.set_width(width);
    ScrollArea::vertical().max_height(height).show(ui, |ui| {
        for kind in schema::kinds(slot) {
            if ui.button(kind).clicked() {
                chosen = Some(kind);
            }
            ui.indent(kind, |ui| prose(ui, MUTED_TEXT, &schema::sentence(slot, kind)));
        }
    });
    chosen
}

/// The parts of a value that is one number or a short list of them. Any may be driven.
fn numbers(value: &mut Json, can_drive: bool) -> &mut [Json] {
    let parts = match value {
        Json::Array(items) => items.as_mut_slice(),
        other => std::slice::from_mut(other),
    };
    let is_number = |part: &Json| part.is_number() || (can_drive && part.is_object());
    if parts.len() <= 3 && parts.iter().all(is_number) { parts } else { &mut [] }
}

fn widget(ui: &mut Ui, schema: &Json, value: &mut Json, can_drive: bool) {
    let mut names = schema::choices(schema);
    let takes_points = schema::allows(schema, "curve_points");
    names.extend(takes_points.then_some(POINTS));
    let name = if takes_points { value.as_str().or(Some(POINTS)) } else { value.as_str() };
    let name = name.map(|name| if value.is_null() { "default" } else { name });
    if let Some(name) = name.filter(|_| !names.is_empty()) {
        match widgets::choice(ui, name, &names) {
            Some(POINTS) => *value = json!([[0, 0], [0.5, 0.5], [1, 1]]),
            Some(name) => *value = name.into(),
            None => {}
        }
    } else if let Json::Bool(on) = value {
        ui.checkbox(on, "");
    } else if let parts @ [_, ..] = numbers(value, can_drive) {
        number_row(ui, parts, schema["type"] == "integer", can_drive);
    } else {
        widgets::toml(ui, value);
    }
}

fn number_row(ui: &mut Ui, parts: &mut [Json], is_integer: bool, can_drive: bool) {
    const HELP: &str = "Drive it from the game, through a curve";
    for part in parts.iter_mut() {
        if part.is_number() {
            widgets::number(ui, part, is_integer);
        } else {
            ui.colored_label(MUTED_TEXT, "driven");
        }
    }
    match parts {
        _ if !can_drive || !parts.iter().any(Json::is_number) => {}
        [part] => {
            if ui.button("~").on_hover_text(HELP).clicked() {
                *part = driven::flat(part);
            }
        }
        _ => {
            let menu = ui.menu_button("~", |ui| {
                for (part, place) in parts.iter_mut().zip(["first", "second", "third"]) {
                    if part.is_number() && ui.button(format!("Drive the {place}")).clicked() {
                        *part = driven::flat(part);
                    }
                }
            });
            menu.response.on_hover_text(HELP);
        }
    }
}
