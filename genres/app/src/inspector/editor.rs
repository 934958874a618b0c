//! The Rig tab: a form for the running rig. Each change applies at once, and can be saved.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use serde_json::Value as Json;
use sightline_camera::Rig;
use sightline_engine::ui::egui::{Button, ComboBox, Ui};

use super::document::Document;
use super::fields::Form;
use super::rig_text::RigText;
use crate::menus::theme::{ERROR, MUTED_TEXT};
use crate::terminal;

static SCHEMA: LazyLock<Json> =
    LazyLock::new(|| serde_json::from_str(Rig::SCHEMA).unwrap_or_default());

/// Limits how often the brains swap rigs while a value is dragged, since a swap rebuilds their
/// cameras.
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
    /// The document and its resolved values. It is loaded when the tab is first shown.
    opened: Option<Result<(Document, Json), String>>,
    part: Part,
    is_unsaved: bool,
    /// Why the edited text is not a valid rig.
    rig_error: Option<String>,
    status: String,
    edited: Option<Rig>,
    swapped_at: Option<Instant>,
}

impl Editor {
    pub(super) fn new(source: RigText) -> Self {
        Self {
            source,
            opened: None,
            part: Part::LiveCamera,
            is_unsaved: false,
            rig_error: None,
            status: String::new(),
            edited: None,
            swapped_at: None,
        }
    }

    pub(super) fn take_edited(&mut self) -> Option<Rig> {
        let is_due = self.swapped_at.is_none_or(|at| at.elapsed() >= SWAP_INTERVAL);
        let rig = self.edited.take_if(|_| is_due)?;
        self.swapped_at = Some(Instant::now());
        Some(rig)
    }

    pub(super) fn reload_rig(&mut self) {
        self.opened = None;
        self.is_unsaved = false;
        self.rig_error = None;
        self.edited = None;
    }

    pub(super) fn show(&mut self, ui: &mut Ui, live_camera: &str) {
        let (mut document, mut rig) = match self.opened.take().unwrap_or_else(|| self.open()) {
            Ok(opened) => opened,
            Err(error) => {
                ui.colored_label(ERROR, &error);
                self.opened = Some(Err(error));
                return;
            }
        };
        ui.horizontal(|ui| {
            self.choose_part(ui, &rig, live_camera);
            if ui
                .add_enabled(self.is_unsaved && self.rig_error.is_none(), Button::new("Save"))
                .clicked()
            {
                self.save(&document);
            }
            ui.colored_label(MUTED_TEXT, &self.status);
        });
        if let Some(rig_error) = &self.rig_error {
            ui.colored_label(ERROR, rig_error);
        }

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
            rig = document.effective();
            self.is_unsaved = true;
            self.status.clear();
            match Rig::from_toml(&document.text()) {
                Ok(edited) => {
                    self.edited = Some(edited);
                    self.rig_error = None;
                }
                Err(error) => {
                    self.rig_error =
                        Some(format!("{}\nThe last good rig stays in use.", error.message))
                }
            }
        }
        self.opened = Some(Ok((document, rig)));
    }

    fn open(&mut self) -> Result<(Document, Json), String> {
        let text = self.source.read().map_err(|error| format!("{error:#}"))?;
        Rig::from_toml(&text).map_err(|error| format!("Fix the file first: {}", error.message))?;
        let document = Document::parse(&text).map_err(|error| error.to_string())?;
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
        let saved = self.source.save(&document.text());
        self.is_unsaved = saved.is_err();
        self.status = saved
            .map_or_else(|error| format!("{error:#}"), |path| format!("Saved {}", path.display()));
        terminal::message(&self.status);
    }
}
