//! Clips: keyframed cameras, for cutscenes.

use std::ffi::{CString, c_char};

use sightline_camera::clips::{self, Feed};

use crate::brain::{Brain, with_brain};
use crate::geometry::finite;
use crate::pointers::{Constant, Handle, In, Out, Text, growable};
use crate::status::{Status, guard};
use crate::strings::c_string;

/// One camera's keyframes. It never changes, so brains and threads may share one.
pub struct Clip {
    feed: Feed,
    duration_s: f64,
    warnings: CString,
}

/// Facts about a clip.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct ClipInfo {
    pub size: u32,
    pub duration_s: f64,
    /// A line for each part of its file that is ignored, or "". It is valid until the clip is freed.
    pub warnings: *const c_char,
}
growable!(ClipInfo, warnings: *const c_char);

/// Reads a clip, for the rig's stage `{ kind = "clip", name = STAGE }`. Give each clip a stage name
/// of its own. `camera` picks one of a scene's cameras, and is null if the clip has only one.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_clip_from_json(
    text: Text,
    stage: Text,
    camera: Text,
    clip: Out<Constant<Clip>>,
) -> Status {
    let read = || {
        let clip = clips::Clip::from_json(text.get("text")?);
        let clip = clip.map_err(|error| Status::BadText.because(error))?;
        let tracks = clip.camera(camera.optional("camera")?);
        let tracks = tracks.map_err(|error| Status::NotFound.because(error))?;
        Ok(Clip {
            feed: Feed::new(tracks, stage.get("stage")?),
            duration_s: clip.duration_s(),
            warnings: c_string(&clip.warnings().join("\n")),
        })
    };
    guard(|| clip.create("clip", read))
}

/// Gets a clip's length and warnings.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_clip_info(clip: In<Clip>, info: Out<ClipInfo>) -> Status {
    guard(|| {
        let Clip { duration_s, warnings, .. } = clip.object("clip")?;
        let facts = ClipInfo { size: 0, duration_s: *duration_s, warnings: warnings.as_ptr() };
        info.for_struct("info").map(|out| out.write(facts))
    })
}

/// Publishes a clip as it is at `time_s`. Do so on every frame that it plays, and make its camera
/// live with a state or an override. Before its start and after its end, it holds still.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_brain_set_clip(
    brain: Handle<Brain>,
    clip: In<Clip>,
    time_s: f64,
) -> Status {
    with_brain(brain, |brain| {
        clip.object("clip")?.feed.publish(brain.inner.cues_mut(), finite(time_s, "time_s")?);
        Ok(())
    })
}

/// Frees a clip.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_clip_free(clip: Constant<Clip>) -> Status {
    guard(|| {
        clip.free();
        Ok(())
    })
}
