//! Builds a widget for each value of a rig, from the rig's JSON schema.

use serde_json::Value as Json;
use sightline_engine::ui::egui::{
    CollapsingHeader, ComboBox, DragValue, Id, Key, TextEdit, Ui, vec2,
};
use toml_edit::Value;

use super::document::Document;
use crate::menus::theme::{MUTED_TEXT, TEXT};
use crate::settings::key_path::Segment;

const LABEL_WIDTH: f32 = 150.0;

/// Walks part of a rig for one frame.
pub(super) struct Form<'a> {
    pub(super) schema: &'a Json,
    pub(super) document: &'a Document,
    pub(super) path: Vec<Segment>,
    /// The path and new value of this frame's edit. A value of `None` removes the key.
    pub(super) change: Option<(Vec<Segment>, Option<Value>)>,
}

impl<'a> Form<'a> {
    /// Shows each key that `schema` defines for a table. Stages and nested tables come first.
    pub(super) fn table(&mut self, ui: &mut Ui, schema: &'a Json, table: &Json) {
        let keys = schema["properties"].as_object().into_iter().flatten();
        let mut keys: Vec<_> = keys
            .filter(|(key, _)| !["kind", "version", "cameras"].contains(&key.as_str()))
            .collect();
        keys.sort_by_key(|(key, _)| pipeline_order(key));
        for (key, schema) in keys {
            self.path.push(key.as_str().into());
            ui.push_id(key, |ui| self.entry(ui, key, schema, &table[key]));
            self.path.pop();
        }
    }

    fn entry(&mut self, ui: &mut Ui, key: &str, schema: &'a Json, value: &Json) {
        let is_slot = self.schema["definitions"].get(key).is_some() && schema["anyOf"].is_array();
        let (table, row) = (self.resolved(schema), self.resolved(&schema["items"]));
        match value {
            Json::Array(items)
                if is_slot || (row["properties"].is_object() && !items.is_empty()) =>
            {
                for (index, item) in items.iter().enumerate() {
                    self.path.push(Segment::Index(index));
                    ui.push_id(index, |ui| self.section(ui, key, row, item));
                    self.path.pop();
                }
            }
            Json::Null if is_slot => {}
            _ if is_slot || table["properties"].is_object() => self.section(ui, key, table, value),
            _ => self.field(ui, key, schema, value),
        }
    }

    /// Shows a table under a collapsible heading. A stage uses the schema of its `kind`.
    fn section(&mut self, ui: &mut Ui, key: &str, schema: &'a Json, table: &Json) {
        let word = |key| table[key].as_str();
        let (title, schema) = match word("kind") {
            Some(kind) => {
                (format!("{key}: {kind}"), &self.schema["definitions"][format!("{key}.{kind}")])
            }
            None if key == "blends" => {
                let [from, to] = ["from", "to"].map(|end| word(end).unwrap_or("*"));
                (format!("blend from {from} to {to}"), schema)
            }
            None => (key.to_owned(), schema),
        };
        let header = CollapsingHeader::new(title).id_salt(key).default_open(key == "body");
        let shown = header.show(ui, |ui| self.table(ui, schema, table));
        if let Some(help) = schema["description"].as_str() {
            shown.header_response.on_hover_text(help);
        }
    }

    fn field(&mut self, ui: &mut Ui, key: &str, schema: &Json, value: &Json) {
        let is_written = self.document.has(&self.path);
        let value = if value.is_null() { &schema["default"] } else { value };
        ui.horizontal(|ui| {
            ui.allocate_ui(vec2(LABEL_WIDTH, ui.spacing().interact_size.y), |ui| {
                ui.set_min_width(LABEL_WIDTH);
                let label = ui.colored_label(if is_written { TEXT } else { MUTED_TEXT }, key);
                if let Some(help) = schema["description"].as_str() {
                    label.on_hover_text(help);
                }
            });
            if let Some(edit) = widget(ui, schema, value) {
                let mut path = self.path.clone();
                let value = match edit {
                    Edit::Whole(value) => Some(value),
                    Edit::Item(index, numbers) if is_written => {
                        path.push(Segment::Index(index));
                        Some(toml_number(numbers[index]))
                    }
                    Edit::Item(_, numbers) => Some(numbers.into_iter().map(toml_number).collect()),
                    Edit::Removal => None,
                };
                self.change = Some((path, value));
            }
            if is_written && ui.small_button("×").on_hover_text("Remove it from the file").clicked()
            {
                self.change = Some((self.path.clone(), None));
            }
        });
    }

    fn resolved(&self, schema: &'a Json) -> &'a Json {
        let pointer = schema["$ref"].as_str().and_then(|it| it.strip_prefix('#'));
        pointer.and_then(|pointer| self.schema.pointer(pointer)).unwrap_or(schema)
    }
}

fn pipeline_order(key: &str) -> usize {
    const TABLES: [&str; 12] = [
        "goal",
        "steer",
        "body",
        "aim",
        "lens_stages",
        "limits",
        "effects",
        "lens",
        "look",
        "amounts",
        "default_blend",
        "blends",
    ];
    TABLES.iter().position(|own| *own == key).unwrap_or(TABLES.len())
}

/// A change to a value.
enum Edit {
    Whole(Value),
    /// The index of the number that changed in a list, and the new list.
    Item(usize, Vec<f64>),
    Removal,
}

fn widget(ui: &mut Ui, schema: &Json, value: &Json) -> Option<Edit> {
    let numbers = value.as_array().filter(|items| (1..=3).contains(&items.len()));
    let numbers =
        numbers.and_then(|items| items.iter().map(Json::as_f64).collect::<Option<Vec<_>>>());
    let names = choices(schema);
    match (value, numbers) {
        (Json::Bool(on), _) => {
            ui.checkbox(&mut { *on }, "").changed().then(|| Edit::Whole((!on).into()))
        }
        (Json::Number(number), _) => {
            let mut number = number.as_f64().unwrap_or_default();
            drag(ui, &mut number, schema["type"] == "integer")
                .then(|| Edit::Whole(toml_number(number)))
        }
        (_, Some(mut numbers)) => {
            let mut changed = None;
            for (index, number) in numbers.iter_mut().enumerate() {
                if drag(ui, number, false) {
                    changed = Some(index);
                }
            }
            changed.map(|index| Edit::Item(index, numbers))
        }
        (Json::String(name), _) if !names.is_empty() => {
            let mut chosen = name.as_str();
            ComboBox::from_id_salt("choice").selected_text(name).show_ui(ui, |ui| {
                for name in &names {
                    ui.selectable_value(&mut chosen, name, *name);
                }
            });
            (chosen != name).then(|| Edit::Whole(chosen.into()))
        }
        _ => text_field(ui, value),
    }
}

/// The allowed names, if the value is an enum.
fn choices(schema: &Json) -> Vec<&str> {
    let list = |key| schema[key].as_array().into_iter().flatten();
    list("enum")
        .chain(list("oneOf").map(|choice| &choice["const"]))
        .filter_map(Json::as_str)
        .collect()
}

fn drag(ui: &mut Ui, number: &mut f64, is_integer: bool) -> bool {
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

fn toml_number(number: f64) -> Value {
    if number.fract() == 0.0 && number.abs() < 1e15 {
        (number as i64).into()
    } else {
        number.into()
    }
}

/// A text field for any other value. It is parsed as TOML, and a bare word becomes a string.
fn text_field(ui: &mut Ui, value: &Json) -> Option<Edit> {
    let shown = match value {
        Json::String(name) => name.clone(),
        other => toml::Value::try_from(other).map(|it| it.to_string()).unwrap_or_default(),
    };
    let id = ui.id().with("typed");
    let mut text = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| shown.clone());
    let response = ui.add(TextEdit::singleline(&mut text).hint_text("none").desired_width(180.0));
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    }
    let text = text.trim();
    let is_entered = response.lost_focus() && !ui.input(|input| input.key_pressed(Key::Escape));
    (is_entered && text != shown).then(|| match text {
        "" => Edit::Removal,
        _ => Edit::Whole(text.parse().unwrap_or_else(|_| text.into())),
    })
}
