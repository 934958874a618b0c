//! The inspector: shows what the camera is doing and why, and edits its rig while the game runs.
//!
//! It uses only the camera crate's public interface, so it is also an example of a tool that
//! another engine could build.

mod cues;
mod curve;
mod document;
mod driven;
mod editor;
mod fields;
mod labels;
mod plots;
mod rig_text;
mod schema;
mod selection;
mod stage_list;
mod stages;
mod widgets;

use sightline_camera::stages::StageId;
use sightline_camera::{Brain, Look, Rig};
use sightline_engine::frame::{Grab, HostContext, Overlays, RunCommand, RunControls};
use sightline_engine::ui::egui::{Align2, Area, Id, RichText, ScrollArea, Sense, Slider, Ui};

use crate::menus::theme::{self, ACCENT, MUTED_TEXT};
use editor::Editor;
use plots::Plots;
pub(crate) use rig_text::RigText;

const WIDTH: f32 = 410.0;
/// One mouse wheel step, in egui's points.
const WHEEL_STEP: f32 = 40.0;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Closed,
    /// Open, and the mouse operates the inspector.
    Focused,
    /// Open, but the mouse controls the game.
    Unfocused,
}

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Camera,
    Plots,
    Rig,
    Selection,
    Cues,
}

pub(crate) struct Inspector {
    mode: Mode,
    tab: Tab,
    /// The brain that is inspected.
    brain: usize,
    disabled_stages: Vec<StageId>,
    plots: Plots,
    editor: Editor,
    /// The editor of the run's own rig, while the game has chosen another.
    own_editor: Option<Editor>,
    overlays: Overlays,
    is_observing: bool,
    is_stopped: bool,
    /// It was opened from the pause screen, and returns there unless time is started.
    replaces_pause_screen: bool,
    speed: f64,
    most_fps: Option<f64>,
}

impl Inspector {
    pub(crate) fn new(rig: RigText) -> Self {
        Self {
            mode: Mode::Closed,
            tab: Tab::Camera,
            brain: 0,
            disabled_stages: Vec::new(),
            plots: Plots::default(),
            editor: Editor::new(rig),
            own_editor: None,
            overlays: Overlays::default(),
            is_observing: false,
            is_stopped: false,
            replaces_pause_screen: false,
            speed: 1.0,
            most_fps: None,
        }
    }

    /// Handles F1: opens the inspector, takes the mouse back from the game, or closes it.
    pub(crate) fn toggle(&mut self, controls: &mut RunControls) {
        if std::mem::take(&mut controls.paused) {
            // The pause screen would hide the view, so the inspector stops time in its place.
            self.mode = Mode::Focused;
            self.is_stopped = true;
            self.replaces_pause_screen = true;
            controls.time_scale = 0.0;
        } else if self.mode == Mode::Focused {
            self.mode = Mode::Closed;
            if std::mem::take(&mut self.replaces_pause_screen) {
                controls.paused = std::mem::take(&mut self.is_stopped);
            }
        } else {
            self.mode = Mode::Focused;
        }
    }

    pub(crate) fn is_open(&self) -> bool {
        self.mode != Mode::Closed
    }

    pub(crate) fn take_edited_rig(&mut self) -> Option<Rig> {
        self.editor.take_edited()
    }

    pub(crate) fn reload_rig(&mut self) {
        self.editor.reload_rig();
        // The new rig starts with every stage on, and its stages may be in other places.
        self.disabled_stages.clear();
    }

    /// Edits the built-in rig `name`, or with `None`, the run's own again.
    pub(crate) fn choose_rig(&mut self, name: Option<&'static str>) {
        self.disabled_stages.clear();
        if let Some(own) = self.own_editor.take() {
            self.editor = own;
        }
        if let Some((name, text)) = name.and_then(|name| Some((name, Rig::builtin_toml(name)?))) {
            let chosen = Editor::new(RigText::built_in(name, text));
            self.own_editor = Some(std::mem::replace(&mut self.editor, chosen));
        }
    }

    /// Applies the inspector's controls to the run. Closing it restores time, the overlays and
    /// every stage, but keeps edits to the rig.
    pub(crate) fn update(&mut self, context: &mut HostContext<'_>) {
        let is_open = self.is_open();
        self.switch_disabled_stages(context.brains, !is_open);
        let controls = &mut *context.controls;
        controls.overlays = Overlays::default();
        controls.most_fps = None;
        controls.time_scale = 1.0;
        controls.observer = None;
        controls.grab = Grab::Nothing;
        context.controls.measure_stages = is_open;
        if !is_open {
            return;
        }
        context.controls.overlays = self.overlays;
        context.controls.most_fps = self.most_fps;
        context.controls.time_scale = if self.is_stopped { 0.0 } else { self.speed };
        context.controls.observer = self.is_observing.then_some((self.brain, Look::default()));
        if let Some(brain) = context.brains.get(self.brain) {
            self.plots.add(
                context.time.length.as_secs_f64(),
                brain,
                context.controls.paused || self.is_stopped,
            );
        }
    }

    /// Switches the unticked stages off, which a new rig or a new round would undo, or on for good.
    fn switch_disabled_stages(&mut self, brains: &mut [Brain], on: bool) {
        for brain in brains {
            for stage in &self.disabled_stages {
                brain.switch_stage(stage, on);
            }
        }
        if on {
            self.disabled_stages.clear();
        }
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, context: &mut HostContext<'_>) {
        if !self.is_open() || self.brain >= context.brains.len() {
            return;
        }
        let brain = &context.brains[self.brain];
        let contract = brain.rig().contract();
        let mismatches = contract.mismatches(brain.cues());
        let warnings = brain.rig().warnings();
        let bounds = ui.max_rect();
        let area = Area::new(Id::new("inspector")).anchor(Align2::RIGHT_TOP, [-8.0, 8.0]);
        let panel = area.default_size(bounds.size()).show(ui.ctx(), |ui| {
            theme::panel_frame().show(ui, |ui| {
                ui.set_width(WIDTH);
                self.tabs(ui, context.brains.len(), warnings.len(), mismatches.len());
                self.header(ui, context);
                let height = bounds.height() - ui.min_rect().height() - 44.0;
                let scroll = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
                let scroll = scroll.id_salt(self.tab as u8).auto_shrink([false, true]);
                scroll.show(ui, |ui| {
                    let brain = &context.brains[self.brain];
                    match self.tab {
                        Tab::Camera => {
                            stages::show(ui, context.brains, self.brain, &mut self.disabled_stages);
                        }
                        Tab::Plots => self.plots.show(ui),
                        Tab::Rig => {
                            if self.editor.show(ui, brain, &warnings) {
                                self.switch_disabled_stages(context.brains, true);
                            }
                        }
                        Tab::Selection => selection::show(ui, brain),
                        Tab::Cues => cues::show(ui, &contract, &mismatches, brain.cues()),
                    }
                });
            })
        });
        if self.mode == Mode::Focused {
            self.handle_game_view_mouse(ui, context);
        }
        context.controls.grab = if ui.ctx().text_edit_focused() || ui.ctx().any_popup_open() {
            Grab::Everything
        } else if self.mode == Mode::Focused || panel.response.contains_pointer() {
            Grab::Mouse
        } else {
            Grab::Nothing
        };
    }

    /// Dragging in the game view turns the observer camera. A click gives the mouse to the game.
    fn handle_game_view_mouse(&mut self, ui: &Ui, context: &mut HostContext<'_>) {
        let game_view = ui.interact(ui.max_rect(), Id::new("picture"), Sense::CLICK | Sense::DRAG);
        if game_view.clicked() {
            self.mode = Mode::Unfocused;
        }
        if let Some((_, look)) = &mut context.controls.observer {
            look.mouse = glam::Vec2::from(<[f32; 2]>::from(game_view.drag_delta())).as_dvec2();
            let wheel = ui.input(|input| input.smooth_scroll_delta.y);
            look.zoom = if game_view.hovered() { (wheel / WHEEL_STEP).into() } else { 0.0 };
        }
    }

    /// The Rig and Cues tabs show how many warnings they hold.
    fn tabs(&mut self, ui: &mut Ui, brains: usize, rig_warnings: usize, cue_warnings: usize) {
        ui.horizontal(|ui| {
            for (tab, name, warnings) in [
                (Tab::Camera, "Camera", 0),
                (Tab::Plots, "Plots", 0),
                (Tab::Rig, "Rig", rig_warnings),
                (Tab::Selection, "Selection", 0),
                (Tab::Cues, "Cues", cue_warnings),
            ] {
                let title = match warnings {
                    0 => RichText::new(name),
                    _ => RichText::new(format!("{name} ({warnings})")).color(ACCENT),
                };
                ui.selectable_value(&mut self.tab, tab, title);
            }
        });
        if brains > 1 {
            ui.horizontal(|ui| {
                ui.colored_label(MUTED_TEXT, "Brain");
                for brain in 0..brains {
                    ui.selectable_value(&mut self.brain, brain, (brain + 1).to_string());
                }
            });
        }
    }

    fn header(&mut self, ui: &mut Ui, context: &mut HostContext<'_>) {
        ui.horizontal(|ui| {
            ui.toggle_value(&mut self.is_stopped, "Pause");
            if ui.button("Step").clicked() {
                self.is_stopped = true;
                context.controls.time_scale = 0.0;
                context.controls.command = Some(RunCommand::Step);
            }
            ui.add(Slider::new(&mut self.speed, 0.05..=2.0).logarithmic(true).text("speed"));
        });
        ui.horizontal(|ui| {
            ui.colored_label(MUTED_TEXT, "Frame rate");
            ui.selectable_value(&mut self.most_fps, None, "Free");
            for fps in [10.0, 20.0, 30.0, 60.0, 144.0] {
                ui.selectable_value(&mut self.most_fps, Some(fps), fps.to_string());
            }
        });
        ui.horizontal_wrapped(|ui| {
            let Overlays { zones, thirds, probes, whiskers, volumes, frusta, .. } =
                &mut self.overlays;
            if ui.checkbox(&mut self.is_observing, "Observer").clicked() {
                *frusta |= self.is_observing;
            }
            let switches = [
                (frusta, "Frusta"),
                (zones, "Dead and soft zones"),
                (thirds, "Thirds"),
                (probes, "Probes"),
                (whiskers, "Whiskers"),
                (volumes, "Volumes"),
            ];
            for (on, name) in switches {
                ui.checkbox(on, name);
            }
        });
        ui.colored_label(
            MUTED_TEXT,
            match self.mode {
                Mode::Focused => "Click the game to play with the mouse. F1 closes.",
                _ => "F1 brings the mouse back.",
            },
        );
        ui.separator();
    }
}
