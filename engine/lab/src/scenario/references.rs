//! Checks that every target, camera, box and time that a scenario refers to exists.
//!
//! Otherwise a misspelt name would do nothing, and the scenario would pass without testing
//! anything.

use std::collections::HashSet;
use std::fmt::Display;

use sightline_camera::Rig;

use super::event::{Event, Groups};
use super::expect::FrameCheck;
use super::file::File;
use crate::error::{ValueError, unknown_name};

pub(super) fn check_references(file: &File, rig: &Rig) -> Result<(), ValueError> {
    let targets = Names::new("target", file.targets.keys().map(String::as_str));
    let cameras = Names::new("camera", rig.cameras().iter().map(|camera| camera.name()));
    check_groups(&file.groups, &targets)?;
    check_carriers(file, &targets)?;
    targets.check(file.up_of.as_ref(), &[&"up_of"])?;
    for (index, event) in file.events.iter().enumerate() {
        check_event(event, &targets, &cameras)
            .map_err(|error| error.within(&[&"events", &index]))?;
    }
    for (index, check) in file.expect.frames.iter().enumerate() {
        check_frame_check(check, file, &targets, &cameras)
            .map_err(|error| error.within(&[&"expect", &"frames", &index]))?;
    }
    Ok(())
}

fn check_carriers(file: &File, targets: &Names<'_>) -> Result<(), ValueError> {
    for (rider, keys) in &file.targets {
        for (index, key) in keys.iter().enumerate() {
            let path: &[&dyn Display] = &[&"targets", rider, &index, &"carrier"];
            let carrier = key.carrier.as_ref().filter(|name| !name.is_empty());
            if carrier == Some(rider) {
                let message =
                    format!("`{rider}` cannot carry itself; name the target that it stands on");
                return Err(ValueError::at(path, message));
            }
            targets.check(carrier, path)?;
        }
    }
    Ok(())
}

fn check_groups(groups: &Groups, targets: &Names<'_>) -> Result<(), ValueError> {
    for (group, members) in groups {
        for (index, member) in members.iter().enumerate() {
            targets.check(Some(member), &[&"groups", group, &index])?;
        }
    }
    Ok(())
}

fn check_event(event: &Event, targets: &Names<'_>, cameras: &Names<'_>) -> Result<(), ValueError> {
    targets.check(event.warp.as_ref(), &[&"warp"])?;
    targets.check(event.correct.as_ref(), &[&"correct"])?;
    targets.check(event.spawn.as_ref(), &[&"spawn"])?;
    targets.check(event.despawn.as_ref(), &[&"despawn"])?;
    cameras.check(event.push.as_ref(), &[&"push"])?;
    cameras.check(event.pop.as_ref(), &[&"pop"])?;
    for camera in event.priority.keys() {
        cameras.check(Some(camera), &[&"priority", camera])?;
    }
    for camera in event.enabled.keys() {
        cameras.check(Some(camera), &[&"enabled", camera])?;
    }
    check_groups(&event.groups, targets)
}

fn check_frame_check(
    check: &FrameCheck,
    file: &File,
    targets: &Names<'_>,
    cameras: &Names<'_>,
) -> Result<(), ValueError> {
    targets.check(check.target.as_ref(), &[&"target"])?;
    cameras.check(check.camera.as_ref(), &[&"camera"])?;
    let ranges = check.box_opacity.len();
    let boxes = file.boxes.len();
    if ranges > boxes {
        let message =
            format!("box_opacity has more ranges ({ranges}) than there are boxes ({boxes})");
        return Err(ValueError::at(&[&"box_opacity"], message));
    }
    if let Some(t) = check.start_t().filter(|t| *t > file.seconds) {
        let message =
            format!("something is expected at {t} s, after the end at {} s", file.seconds);
        return Err(ValueError::at(&[], message));
    }
    Ok(())
}

/// The names of one kind of thing.
struct Names<'a> {
    what: &'static str,
    /// Suggestions use this list, so that they are the same on every run.
    ordered: Vec<&'a str>,
    set: HashSet<&'a str>,
}

impl<'a> Names<'a> {
    fn new(what: &'static str, names: impl Iterator<Item = &'a str>) -> Self {
        let ordered: Vec<&str> = names.collect();
        Self { what, set: ordered.iter().copied().collect(), ordered }
    }

    fn check(&self, name: Option<&String>, path: &[&dyn Display]) -> Result<(), ValueError> {
        match name.filter(|name| !self.set.contains(name.as_str())) {
            Some(name) => Err(ValueError::at(
                path,
                unknown_name(self.what, name, self.ordered.iter().copied()),
            )),
            None => Ok(()),
        }
    }
}
