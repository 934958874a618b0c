//! The rig in play, as a form: each change shows at once, and can be saved.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use serde_json::Value as Json;
use sightline_camera::Rig;
use sightline_engine::ui::egui::{Button, ComboBox, Ui};

use super::document::Document;
use super::fields::Form;
use super::rig_text::RigText;
use crate::menus::theme::{EMBER, MIST};
use crate::verdict::say;

static SCHEMA: LazyLock<Json> =
    LazyLock::new(|| serde_json::from_str(Rig::SCHEMA).unwrap_or_default());

/// A brain blends to each new rig, so while a value is dragged it gets one only this often.
const SWAP_INTERVAL: Duration = Duration::from_millis(200);

#[derive(Clone, PartialEq)]
enum Part {
    LiveCamera,
    Camera(String),
    /// The blends, and the rig's own limits and effects.
    Shared,
}

pub(super) struct Editor {
    source: RigText,
    /// The text, and the rig that it gives as plain data. It is read when it is first shown.
    opened: Option<Result<(Document, Json), String>>,
    part: Part,
    is_unsaved: bool,
    /// What is wrong with the text as it stands.
    fault: Option<String>,
    note: String,
    edited: Option<Rig>,
    swapped_at: Option<Instant>,
}

impl Editor {
    pub(super) fn new(source: RigText) -> Self {
        let (opened, is_unsaved, fault, note, edited, swapped_at) = Default::default();
        Self { source, opened, part: Part::LiveCamera, is_unsaved, fault, note, edited, swapped_at }
    }

    pub(super) fn edited(&mut self) -> Option<Rig> {
        let is_due = self.swapped_at.is_none_or(|at| at.elapsed() >= SWAP_INTERVAL);
        self.edited.take_if(|_| is_due).inspect(|_| self.swapped_at = Some(Instant::now()))
    }

    pub(super) fn reread(&mut self) {
        (self.opened, self.is_unsaved, self.fault, self.edited) = Default::default();
    }

    pub(super) fn show(&mut self, ui: &mut Ui, live_camera: &str) {
        let (mut document, mut rig) = match self.opened.take().unwrap_or_else(|| self.open()) {
            Ok(opened) => opened,
            Err(error) => {
                ui.colored_label(EMBER, &error);
                return self.opened = Some(Err(error));
            }
        };
        ui.horizontal(|ui| {
            self.choose_part(ui, &rig, live_camera);
            if ui
                .add_enabled(self.is_unsaved && self.fault.is_none(), Button::new("Save"))
                .clicked()
            {
                self.save(&document);
            }
            ui.colored_label(MIST, &self.note);
        });
        self.fault.as_ref().map(|fault| ui.colored_label(EMBER, fault));

        let mut form =
            Form { schema: &SCHEMA, document: &document, path: Vec::new(), change: None };
        let camera = match &self.part {
            Part::LiveCamera => Some(live_camera),
            Part::Camera(name) => Some(name.as_str()),
            Part::Shared => None,
        };
        match camera {
            Some(name) => {
                form.path = vec!["cameras".into(), name.into()];
                ui.push_id(name, |ui| {
                    form.table(ui, &SCHEMA["definitions"]["camera"], &rig["cameras"][name])
                });
            }
            None => form.table(ui, &SCHEMA, &rig),
        }
        if let Some((path, value)) = form.change {
            document.set(&path, value);
            (rig, self.is_unsaved, self.note) = (document.effective(), true, String::new());
            match Rig::from_toml(&document.text()) {
                Ok(edited) => (self.edited, self.fault) = (Some(edited), None),
                Err(error) => {
                    self.fault =
                        Some(format!("{}\nThe last good rig stays in play.", error.message))
                }
            }
        }
        self.opened = Some(Ok((document, rig)));
    }

    fn open(&mut self) -> Result<(Document, Json), String> {
        let text = self.source.read().map_err(|error| format!("{error:#}"))?;
        Rig::from_toml(text).map_err(|error| format!("Mend the file first: {}", error.message))?;
        let document = Document::parse(text).map_err(|error| error.to_string())?;
        let rig = document.effective();
        Ok((document, rig))
    }

    fn choose_part(&mut self, ui: &mut Ui, rig: &Json, live_camera: &str) {
        let name = |part: &Part| match part {
            Part::LiveCamera => format!("The live camera: {live_camera}"),
            Part::Camera(name) => name.clone(),
            Part::Shared => "Blends, limits and effects".to_owned(),
        };
        let cameras = rig["cameras"].as_object().into_iter().flatten();
        let cameras = cameras.map(|(name, _)| Part::Camera(name.clone()));
        ComboBox::from_id_salt("part").selected_text(name(&self.part)).show_ui(ui, |ui| {
            for part in [Part::LiveCamera, Part::Shared].into_iter().chain(cameras) {
                ui.selectable_value(&mut self.part, part.clone(), name(&part));
            }
        });
    }

    fn save(&mut self, document: &Document) {
        let saved = self.source.save(document.text());
        self.is_unsaved = saved.is_err();
        self.note = saved
            .map_or_else(|error| format!("{error:#}"), |path| format!("Saved {}", path.display()));
        say(&self.note);
    }
}
