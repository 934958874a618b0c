//! Writes a trace, with no allocation.

use std::io::{self, Write};

use glam::{DQuat, DVec2, DVec3};
use serde::Serialize;

use super::{Exemption, TraceLine};

/// Writes trace lines as JSON Lines. Give it a buffered writer.
///
/// Numbers are written in full, so that a trace read back is audited exactly as it was live. One
/// that is not finite is written as `null`.
#[derive(Debug)]
pub struct TraceWriter<W> {
    out: W,
}

#[derive(Serialize)]
struct LineJson<'a> {
    frame: u64,
    t: f64,
    dt: f64,
    view: u32,
    camera: &'a str,
    blending: bool,
    cut: bool,
    #[serde(skip_serializing_if = "is_default")]
    forced_cut: bool,
    position: DVec3,
    rotation: DQuat,
    #[serde(skip_serializing_if = "is_default")]
    vfov_deg: f64,
    #[serde(skip_serializing_if = "is_default")]
    ortho_height: f64,
    aspect: f64,
    near: f64,
    subjects: &'a [DVec3],
    #[serde(skip_serializing_if = "Option::is_none")]
    up: Option<DVec3>,
    #[serde(skip_serializing_if = "is_default")]
    shift: DVec2,
    #[serde(skip_serializing_if = "Option::is_none")]
    unshaken: Option<Unshaken>,
    #[serde(skip_serializing_if = "Option::is_none")]
    look: Option<Input>,
    #[serde(skip_serializing_if = "is_default")]
    look_locked: bool,
    #[serde(skip_serializing_if = "is_default")]
    tracked: bool,
    #[serde(skip_serializing_if = "is_default")]
    dragged: bool,
    #[serde(skip_serializing_if = "is_default")]
    fade: f64,
    #[serde(skip_serializing_if = "is_default")]
    exempt: &'a [Exemption],
}

#[derive(Serialize)]
struct Unshaken {
    position: DVec3,
    rotation: DQuat,
}

#[derive(Serialize)]
struct Input {
    #[serde(skip_serializing_if = "is_default")]
    stick: DVec2,
    #[serde(skip_serializing_if = "is_default")]
    mouse: DVec2,
    #[serde(skip_serializing_if = "is_default")]
    zoom: f64,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl<W: Write> TraceWriter<W> {
    /// A writer that adds lines to `out`.
    pub fn new(out: W) -> Self {
        Self { out }
    }

    /// Adds a line.
    pub fn write(&mut self, line: &TraceLine) -> io::Result<()> {
        let json = LineJson {
            frame: line.frame,
            t: line.t,
            dt: line.dt,
            view: line.view,
            camera: &line.camera,
            blending: line.blending,
            cut: line.cut,
            forced_cut: line.forced_cut,
            position: line.pose.position,
            rotation: line.pose.rotation,
            vfov_deg: line.lens.vfov_deg,
            ortho_height: line.lens.ortho_height,
            aspect: line.aspect,
            near: line.lens.near,
            subjects: &line.subjects,
            up: line.up,
            shift: line.lens.shift,
            unshaken: line
                .unshaken
                .map(|pose| Unshaken { position: pose.position, rotation: pose.rotation }),
            look: line.look.map(|look| Input {
                stick: look.stick,
                mouse: look.mouse,
                zoom: look.zoom,
            }),
            look_locked: line.look_locked,
            tracked: line.tracked,
            dragged: line.dragged,
            fade: line.fade,
            exempt: &line.exempt,
        };
        serde_json::to_writer(&mut self.out, &json)?;
        self.out.write_all(b"\n")
    }

    /// Flushes what is buffered, and returns the underlying writer.
    pub fn finish(mut self) -> io::Result<W> {
        self.out.flush().map(|()| self.out)
    }
}
