//! The inspector: what the camera is doing and why, with every value of its rig to turn.
//!
//! It knows a brain only through the camera crate's public interface, so it is also an example of a
//! tool that another engine could build.

mod document;
mod editor;
mod fields;
mod plots;
mod rig_text;
mod stages;

use sightline_camera::stages::StageId;
use sightline_camera::{Look, Rig};
use sightline_engine::frame::{Grab, HostContext, Overlays, RunCommand, RunControls};
use sightline_engine::ui::egui::{Align2, Area, Checkbox, Id, ScrollArea, Sense, Slider, Ui};

use crate::menus::theme::{self, MIST};
use editor::Editor;
use plots::Plots;
pub(crate) use rig_text::RigText;

const WIDTH: f32 = 410.0;
/// One step of a wheel, in the points that egui scrolls by.
const WHEEL_STEP: f32 = 40.0;

#[derive(Clone, Copy, PartialEq)]
enum Presence {
    Closed,
    /// Open, and the mouse is its own.
    Worked,
    /// Open, while the mouse plays the game.
    Watched,
}

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Camera,
    Plots,
    Rig,
}

pub(crate) struct Inspector {
    presence: Presence,
    tab: Tab,
    /// The brain that is inspected.
    brain: usize,
    off: Vec<StageId>,
    plots: Plots,
    editor: Editor,
    overlays: Overlays,
    is_observing: bool,
    is_stopped: bool,
    speed: f64,
    most_fps: Option<f64>,
}

impl Inspector {
    pub(crate) fn new(rig: RigText) -> Self {
        Self {
            presence: Presence::Closed,
            tab: Tab::Camera,
            brain: 0,
            off: Vec::new(),
            plots: Plots::default(),
            editor: Editor::new(rig),
            overlays: Overlays::default(),
            is_observing: false,
            is_stopped: false,
            speed: 1.0,
            most_fps: None,
        }
    }

    /// Its one key opens it, takes the mouse back from the game, and closes it.
    pub(crate) fn summon(&mut self) {
        self.presence = match self.presence {
            Presence::Closed | Presence::Watched => Presence::Worked,
            Presence::Worked => Presence::Closed,
        };
    }

    pub(crate) fn is_open(&self) -> bool {
        self.presence != Presence::Closed
    }

    pub(crate) fn edited_rig(&mut self) -> Option<Rig> {
        self.editor.edited()
    }

    pub(crate) fn reread(&mut self) {
        self.editor.reread();
    }

    /// Closed, it leaves time, the screen and every stage as the game has them. Edits to the rig stay.
    pub(crate) fn operate(&mut self, booth: &mut HostContext<'_>) {
        let is_open = self.is_open();
        for brain in booth.brains.iter_mut() {
            self.off.iter().for_each(|stage| brain.switch_stage(stage, !is_open));
        }
        let paused = booth.controls.paused;
        *booth.controls = RunControls::default();
        (booth.controls.paused, booth.controls.measures) = (paused, is_open);
        if !is_open {
            return self.off.clear();
        }
        (booth.controls.overlays, booth.controls.most_fps) = (self.overlays, self.most_fps);
        booth.controls.time_scale = if self.is_stopped { 0.0 } else { self.speed };
        booth.controls.observer = self.is_observing.then_some((self.brain, Look::default()));
        if let Some(brain) = booth.brains.get(self.brain) {
            self.plots.add(booth.time.length.as_secs_f64(), brain, paused || self.is_stopped);
        }
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, booth: &mut HostContext<'_>) {
        if !self.is_open() || self.brain >= booth.brains.len() {
            return;
        }
        let room = ui.max_rect();
        let area = Area::new(Id::new("inspector")).anchor(Align2::RIGHT_TOP, [-8.0, 8.0]);
        let panel = area.default_size(room.size()).show(ui.ctx(), |ui| {
            theme::backing().show(ui, |ui| {
                ui.set_width(WIDTH);
                self.header(ui, booth);
                let height = room.height() - ui.min_rect().height() - 44.0;
                let scroll = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
                scroll.auto_shrink([false, true]).show(ui, |ui| match self.tab {
                    Tab::Camera => stages::show(ui, booth.brains, self.brain, &mut self.off),
                    Tab::Plots => self.plots.show(ui),
                    Tab::Rig => self.editor.show(ui, booth.brains[self.brain].camera()),
                });
            })
        });
        if self.presence == Presence::Worked {
            self.work_picture(ui, booth);
        }
        let is_worked = self.presence == Presence::Worked || panel.response.contains_pointer();
        booth.controls.grab = match is_worked {
            _ if ui.ctx().text_edit_focused() || ui.ctx().any_popup_open() => Grab::Everything,
            true => Grab::Mouse,
            false => Grab::Nothing,
        };
    }

    /// A drag in the picture turns the observer, and a click gives the mouse to the game.
    fn work_picture(&mut self, ui: &Ui, booth: &mut HostContext<'_>) {
        let picture = ui.interact(ui.max_rect(), Id::new("picture"), Sense::CLICK | Sense::DRAG);
        if picture.clicked() {
            self.presence = Presence::Watched;
        }
        if let Some((_, look)) = &mut booth.controls.observer {
            look.mouse = glam::Vec2::from(<[f32; 2]>::from(picture.drag_delta())).as_dvec2();
            let wheel = ui.input(|input| input.smooth_scroll_delta.y);
            look.zoom = if picture.hovered() { (wheel / WHEEL_STEP).into() } else { 0.0 };
        }
    }

    fn header(&mut self, ui: &mut Ui, booth: &mut HostContext<'_>) {
        ui.horizontal(|ui| {
            for (tab, name) in [(Tab::Camera, "Camera"), (Tab::Plots, "Plots"), (Tab::Rig, "Rig")] {
                ui.selectable_value(&mut self.tab, tab, name);
            }
            if booth.brains.len() > 1 {
                ui.colored_label(MIST, "    Brain");
                for brain in 0..booth.brains.len() {
                    ui.selectable_value(&mut self.brain, brain, (brain + 1).to_string());
                }
            }
        });
        ui.horizontal(|ui| {
            ui.toggle_value(&mut self.is_stopped, "Pause");
            if ui.button("Step").clicked() {
                (self.is_stopped, booth.controls.time_scale) = (true, 0.0);
                booth.controls.order = Some(RunCommand::Step);
            }
            ui.add(Slider::new(&mut self.speed, 0.05..=2.0).logarithmic(true).text("speed"));
        });
        ui.horizontal(|ui| {
            ui.colored_label(MIST, "Frame rate");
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
            switches.into_iter().for_each(|(on, name)| _ = ui.add(Checkbox::new(on, name)));
        });
        ui.colored_label(
            MIST,
            match self.presence {
                Presence::Worked => "Click the picture to play with the mouse. F1 closes.",
                _ => "F1 brings the mouse back.",
            },
        );
        ui.separator();
    }
}
