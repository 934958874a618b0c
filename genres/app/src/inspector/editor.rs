//! The Rig tab: a form for the running rig. Each change applies at once, and can be undone or saved.

use serde_json::Value as Json;
use sightline_camera::file::FileError;
use sightline_camera::rig::RigWarning;
use sightline_camera::{Brain, Rig};
use sightline_engine::ui::egui::{Button, ComboBox, Ui};

use super::document::{Change, Document};
use super::fields::Form;
use super::labels::prose;
use super::rig_text::RigText;
use super::schema::SCHEMA;
use crate::menus::theme::{ACCENT, ERROR, MUTED_TEXT};
use crate::terminal;

const MAX_UNDO_STEPS: usize = 100;

#[derive(Clone, PartialEq)]
enum Part {
    LiveCamera,
    Camera(String),
    /// The blends, and the rig's own limits and effects.
    Shared,
}

pub(super) struct Editor {
    source: RigText,
    /// It is loaded when the tab is first shown.
    draft: Option<Result<Draft, String>>,
    part: Part,
}

/// The rig's text as it has been edited.
struct Draft {
    document: Document,
    /// The document's values, with the inherited ones filled in.
    values: Json,
    /// The document before each edit. A whole drag is one edit.
    history: Vec<Document>,
    is_dragging: bool,
    is_unsaved: bool,
    /// Why the document is not a valid rig.
    error: Option<String>,
    status: String,
    /// The rig that the brains have yet to be given.
    rig: Option<Rig>,
}

impl Editor {
    pub(super) fn new(source: RigText) -> Self {
        Self { source, draft: None, part: Part::LiveCamera }
    }

    pub(super) fn take_edited(&mut self) -> Option<Rig> {
        self.draft.as_mut()?.as_mut().ok()?.rig.take()
    }

    /// Call this when the brains have been given the rig's file. The inspector's own save is
    /// reloaded too, and must lose neither the undo history nor an edit made since.
    pub(super) fn reload_rig(&mut self) {
        match &mut self.draft {
            _ if self.source.reopen() => self.draft = None,
            Some(Ok(draft)) if draft.is_unsaved => draft.rebuild(),
            Some(Ok(_)) => {}
            Some(Err(_)) | None => self.draft = None,
        }
    }

    /// Returns whether any stage may have changed its place.
    pub(super) fn show(&mut self, ui: &mut Ui, brain: &Brain, warnings: &[RigWarning]) -> bool {
        let Self { source, draft, part } = self;
        let draft = match draft.get_or_insert_with(|| Draft::open(source)) {
            Ok(draft) => draft,
            Err(error) => {
                prose(ui, ERROR, error);
                return false;
            }
        };
        let mut is_undone = false;
        ui.horizontal(|ui| {
            part.choose(ui, &draft.values, brain.camera());
            let can_save = draft.is_unsaved && draft.error.is_none();
            if ui.add_enabled(can_save, Button::new("Save")).clicked() {
                draft.save(source);
            }
            is_undone = ui.add_enabled(!draft.history.is_empty(), Button::new("Undo")).clicked();
        });
        // egui identifies a widget by how many came before it. Outside a group of their own, a
        // message that appeared during a drag would end that drag.
        ui.vertical(|ui| {
            if !draft.status.is_empty() {
                prose(ui, MUTED_TEXT, &draft.status);
            }
            if let Some(error) = &draft.error {
                prose(ui, ERROR, &format!("{error}\nThe last good rig stays in use."));
            }
            for warning in warnings {
                prose(ui, ACCENT, &warning.to_string());
            }
        });

        let mut form = Form { document: &draft.document, brain, path: Vec::new(), change: None };
        let camera = match &*part {
            Part::LiveCamera => Some(brain.camera()),
            Part::Camera(name) => Some(name.as_str()),
            Part::Shared => None,
        };
        match camera {
            Some(name) => {
                form.path = vec!["cameras".into(), name.into()];
                let schema = &SCHEMA["definitions"]["camera"];
                ui.push_id(name, |ui| form.table(ui, schema, &draft.values["cameras"][name]));
            }
            None => form.table(ui, &SCHEMA, &draft.values),
        }

        let change = form.change;
        if let Some((path, change)) = &change {
            if !std::mem::replace(&mut draft.is_dragging, true) {
                draft.history.drain(..draft.history.len().saturating_sub(MAX_UNDO_STEPS - 1));
                draft.history.push(draft.document.clone());
            }
            draft.document.apply(path, change);
            draft.rebuild();
        } else if let Some(earlier) = draft.history.pop_if(|_| is_undone) {
            draft.document = earlier;
            draft.rebuild();
        }
        draft.is_dragging &= ui.ctx().dragged_id().is_some();
        is_undone || matches!(change, Some((_, Change::Stages(_))))
    }
}

impl Part {
    fn choose(&mut self, ui: &mut Ui, rig: &Json, live_camera: &str) {
        let name = |part: &Self| match part {
            Self::LiveCamera => format!("The live camera: {live_camera}"),
            Self::Camera(name) => name.clone(),
            Self::Shared => "Blends, limits and effects".to_owned(),
        };
        let cameras = rig["cameras"].as_object().into_iter().flatten();
        let cameras = cameras.map(|(name, _)| Self::Camera(name.clone()));
        ComboBox::from_id_salt("part").selected_text(name(self)).show_ui(ui, |ui| {
            for part in [Self::LiveCamera, Self::Shared].into_iter().chain(cameras) {
                ui.selectable_value(self, part.clone(), name(&part));
            }
        });
    }
}

impl Draft {
    fn open(source: &mut RigText) -> Result<Self, String> {
        let text = source.read().map_err(|error| format!("{error:#}"))?;
        Rig::from_toml(&text).map_err(|error| format!("Fix the file first: {}", error.message))?;
        let document = Document::parse(&text).map_err(|error| error.to_string())?;
        Ok(Self {
            values: document.effective(),
            document,
            history: Vec::new(),
            is_dragging: false,
            is_unsaved: false,
            error: None,
            status: String::new(),
            rig: None,
        })
    }

    /// Call this after the document has changed.
    fn rebuild(&mut self) {
        self.values = self.document.effective();
        self.is_unsaved = true;
        self.status.clear();
        let text = self.document.text();
        let rig = Rig::from_toml(&text);
        // The fault may be in a camera that extends the one on screen, so the message says where.
        let describe =
            |error: &FileError| format!("{}: {}", error.path_in(&text).join("."), error.message);
        self.error = rig.as_ref().err().map(describe);
        self.rig = rig.ok();
    }

    fn save(&mut self, source: &mut RigText) {
        let saved = source.save(&self.document.text());
        self.is_unsaved = saved.is_err();
        self.status = saved
            .map_or_else(|error| format!("{error:#}"), |path| format!("Saved {}", path.display()));
        terminal::message(&self.status);
    }
}
