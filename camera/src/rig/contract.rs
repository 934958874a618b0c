//! A rig's contract with its game: every name that it reads from the cues.

use std::collections::BTreeMap;

use super::{Camera, Rig, Switch};
use crate::cues::{CueKind, Name};
use crate::stages::{Reads, StageEntry};

/// Every target, state, signal, group, zone, bounds and path that a rig reads.
///
/// ```
/// use sightline_camera::{Camera, Rig};
///
/// let aim = Camera::new("aim").follow("player").when("aim && speed < 2", 1);
/// let contract = Rig::builder().camera(aim).build()?.contract();
/// let names: Vec<_> = contract.cues.iter().map(|cue| format!("{} {}", cue.kind, cue.name)).collect();
/// assert_eq!(names, ["target player", "state aim", "signal speed"]);
/// # Ok::<(), sightline_camera::rig::RigError>(())
/// ```
#[derive(Clone, Debug, Default, Eq, PartialEq)]
#[non_exhaustive]
pub struct Contract {
    /// Each name once, in order of kind and then of name.
    pub cues: Vec<ReadCue>,
    /// The custom stages that do not implement [`Stage::reads`](crate::stages::Stage::reads). They
    /// may read names that `cues` lacks.
    pub unlisted_stages: Vec<&'static str>,
}

/// One name that a rig reads.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct ReadCue {
    /// How the game must publish it.
    pub kind: CueKind,
    /// Its name.
    pub name: Name,
    /// What reads it, in the rig's order.
    pub readers: Vec<CueReader>,
}

/// A part of a rig that reads a cue.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct CueReader {
    /// Its camera. The rig's own limits, effects and `one_shot` have none.
    pub camera: Option<Name>,
    /// A stage's `kind`, or a key such as `follow` or `when`.
    pub part: &'static str,
}

impl ReadCue {
    /// Its readers in a few words: `follow in explore, aim; dialogue in talk`.
    pub fn describe_readers(&self) -> String {
        let mut cameras_by_part = BTreeMap::<_, Vec<_>>::new();
        for CueReader { camera, part } in &self.readers {
            let camera = camera.as_ref().map_or("the rig", Name::as_str);
            cameras_by_part.entry(part).or_default().push(camera);
        }
        let parts = cameras_by_part.into_iter();
        let parts = parts.map(|(part, cameras)| format!("{part} in {}", cameras.join(", ")));
        parts.collect::<Vec<_>>().join("; ")
    }
}

impl Rig {
    /// Lists the names that this rig reads, in any of its cameras. It allocates.
    pub fn contract(&self) -> Contract {
        let mut collector = Collector::default();
        for camera in self.cameras() {
            collector.camera(camera);
        }
        if let Switch::While(condition) = &self.parts().one_shot {
            collector.part(None, "one_shot", |reads| reads.condition(condition));
        }
        for entry in &self.parts().stages {
            collector.stage(None, entry);
        }
        let Collector { cues, mut unlisted_stages } = collector;
        unlisted_stages.sort_unstable();
        unlisted_stages.dedup();
        Contract { cues: cues.into_values().collect(), unlisted_stages }
    }
}

#[derive(Default)]
struct Collector {
    cues: BTreeMap<(CueKind, String), ReadCue>,
    unlisted_stages: Vec<&'static str>,
}

impl Collector {
    fn camera(&mut self, camera: &Camera) {
        let name = Some(&camera.name);
        self.part(name, "follow", |reads| reads.add(CueKind::Target, &camera.follow));
        self.part(name, "look_at", |reads| reads.add(CueKind::Target, &camera.look_at));
        self.part(name, "when", |reads| reads.condition(&camera.when));
        self.part(name, "zone", |reads| {
            reads.add(CueKind::Zone, &camera.zone);
            if camera.zone.is_some() && camera.main_target().is_none() {
                reads.add(CueKind::Target, &Name::from(Camera::ZONE_TARGET));
            }
        });
        for share in &camera.mix {
            self.part(name, "mix", |reads| reads.add(CueKind::Signal, &share.signal));
        }
        let drives = &camera.drives;
        let tables = [("lens", &drives.lens), ("look", &drives.look), ("amounts", &drives.amounts)];
        for (table, drives) in tables {
            for (_, driven) in drives.iter() {
                self.part(name, table, |reads| reads.driven(driven));
            }
        }
        for entry in &camera.stages {
            self.stage(name, entry);
        }
    }

    fn stage(&mut self, camera: Option<&Name>, entry: &StageEntry) {
        let mut reads = Reads::default();
        entry.stage.reads(&mut reads);
        let weight = entry.stage.weight();
        for driven in entry.drives.iter().map(|(_, driven)| driven).chain(&weight) {
            reads.driven(driven);
        }
        if reads.is_unlisted && entry.built_in_kind().is_none() {
            self.unlisted_stages.push(entry.kind);
        }
        self.add(camera, entry.kind, reads);
    }

    fn part(&mut self, camera: Option<&Name>, part: &'static str, list: impl FnOnce(&mut Reads)) {
        let mut reads = Reads::default();
        list(&mut reads);
        self.add(camera, part, reads);
    }

    fn add(&mut self, camera: Option<&Name>, part: &'static str, reads: Reads) {
        let reader = CueReader { camera: camera.cloned(), part };
        for (kind, name) in reads.names {
            let cue = self.cues.entry((kind, name.to_string()));
            let readers = &mut cue.or_insert(ReadCue { kind, name, readers: Vec::new() }).readers;
            let mut in_this_camera =
                readers.iter().rev().take_while(|it| it.camera == reader.camera);
            if !in_this_camera.any(|other| other.part == part) {
                readers.push(reader.clone());
            }
        }
    }
}
