//! What happened in the last update. A brain's strings are valid until it is freed.

use std::ffi::c_char;

use sightline_camera::report;

use crate::brain::{Brain, with_brain};
use crate::geometry::Vec3;
use crate::pointers::{Handle, Out, growable};
use crate::status::{Status, item};

/// What a brain did.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub enum EventKind {
    /// Something that this header has no name for. Ignore it, and any number that you do not know.
    #[default]
    Other = 0,
    /// A camera went live.
    Live = 1,
    /// The view jumped.
    Cut = 2,
    /// The last blend ended.
    BlendEnded = 3,
}

/// Something that a brain did in this frame.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Event {
    pub size: u32,
    pub kind: EventKind,
    /// The camera that went live, or that is live.
    pub camera: *const c_char,
}
growable!(Event, camera: *const c_char);

/// An object to dither, because it hides a subject or is still fading back in.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Faded {
    pub size: u32,
    /// The id that your `fadeables` callback gave it.
    pub id: u64,
    /// From 0 to 1.
    pub opacity: f64,
}
growable!(Faded, opacity: f64);

/// Why a camera cannot do what its rig asks. It holds its last good pose meanwhile.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Diagnostic {
    pub size: u32,
    pub camera: *const c_char,
    /// Such as "the target `player` is missing".
    pub message: *const c_char,
}
growable!(Diagnostic, message: *const c_char);

/// A line to draw in the world, which shows a probe, a zone or a limit.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct DebugLine {
    pub from: Vec3,
    pub to: Vec3,
    /// Linear red, green and blue, from 0 to 1.
    pub color: Vec3,
}

/// The live camera's name. During a blend, that is the incoming one.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_brain_camera(brain: Handle<Brain>, name: Out<*const c_char>) -> Status {
    with_brain(brain, |Brain { inner, strings, .. }| {
        name.for_value("name")?(strings.intern(inner.camera()));
        Ok(())
    })
}

/// The progress of the blend to the live camera or to a new rig, from 0 to 1. With no blend it is 1.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_brain_blend_progress(
    brain: Handle<Brain>,
    progress: Out<f64>,
) -> Status {
    with_brain(brain, |brain| {
        progress.for_value("progress")?(brain.inner.blend_progress().unwrap_or(1.0));
        Ok(())
    })
}

/// One of the view's `event_count` events.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_brain_event(
    brain: Handle<Brain>,
    index: u32,
    event: Out<Event>,
) -> Status {
    with_brain(brain, |Brain { inner, strings, .. }| {
        let (kind, camera) = match item(inner.events(), index)? {
            report::Event::Live(camera) => (EventKind::Live, camera.as_str()),
            report::Event::Cut => (EventKind::Cut, inner.camera()),
            report::Event::BlendEnded => (EventKind::BlendEnded, inner.camera()),
            _ => (EventKind::Other, inner.camera()),
        };
        event.for_struct("event")?.write(Event { size: 0, kind, camera: strings.intern(camera) });
        Ok(())
    })
}

/// One of the view's `faded_count` objects. Draw every other object opaque.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_brain_faded(
    brain: Handle<Brain>,
    index: u32,
    faded: Out<Faded>,
) -> Status {
    with_brain(brain, |brain| {
        let report::Faded { id, opacity, .. } = *item(brain.inner.faded(), index)?;
        faded.for_struct("faded")?.write(Faded { size: 0, id: id.0, opacity });
        Ok(())
    })
}

/// One of the view's `diagnostic_count` faults. A fault is repeated on every frame that it lasts.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_brain_diagnostic(
    brain: Handle<Brain>,
    index: u32,
    diagnostic: Out<Diagnostic>,
) -> Status {
    with_brain(brain, |Brain { inner, strings, .. }| {
        let report::Diagnostic { camera, fault, .. } = item(inner.diagnostics(), index)?;
        let (camera, message) = (strings.intern(camera), strings.intern(fault));
        diagnostic.for_struct("diagnostic")?.write(Diagnostic { size: 0, camera, message });
        Ok(())
    })
}

/// Turns debug lines on or off, from the next update. They start off.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_brain_set_debug(brain: Handle<Brain>, on: bool) -> Status {
    with_brain(brain, |brain| {
        brain.inner.set_debug(on);
        Ok(())
    })
}

/// Writes up to `capacity` debug lines, and sets `count` to how many there are, which may be more.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_brain_debug_lines(
    brain: Handle<Brain>,
    lines: Out<DebugLine>,
    capacity: u32,
    count: Out<u32>,
) -> Status {
    with_brain(brain, |Brain { inner, units, .. }| {
        let (set_line, set_count) =
            (lines.for_array(capacity, "lines")?, count.for_value("count")?);
        let mut index = 0;
        for shape in inner.debug_shapes() {
            let [x, y, z] = shape.meaning.color().map(f64::from);
            shape.shape.lines(inner.view(), |from, to| {
                let (from, to) = (units.point_out(from), units.point_out(to));
                set_line(index, DebugLine { from, to, color: Vec3 { x, y, z } });
                index += 1;
            });
        }
        set_count(index);
        Ok(())
    })
}
