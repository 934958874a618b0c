//! Reads a rig file.
//!
//! The TOML is parsed into a tree that keeps each value's position. `extends` and `default_blend`
//! are applied to that tree, so an error in an inherited value still points at the right line.

use std::fmt::Display;

use serde::Deserialize;
use toml::de::DeValue;

use super::read_driven::{connect, read_table};
use super::tables::{entries, inherit, offset_of, take};
use super::{Camera, Registry, Rig, RigBuilder, RigError};
use crate::file::strict::{self, TomlDeserializer, UnknownName, Value};
use crate::file::{FileError, nearest, without_bom};
use crate::stages::check::Settings;
use crate::stages::{Drives, Invalid, Slot, StageEntry};

/// The newest version of the format, which is also the oldest.
pub(super) const VERSION: u32 = 1;
/// The most cameras, blends, or stages in one list. It is far more than a game needs.
const MAX_ENTRIES: usize = 4096;
/// The longest chain of `extends`.
const MAX_ANCESTORS: usize = 16;

const GAMES: &[(&str, &str)] = &[
    ("adventure", include_str!("../../rigs/adventure.toml")),
    ("fps", include_str!("../../rigs/fps.toml")),
    ("racing", include_str!("../../rigs/racing.toml")),
    ("fighting", include_str!("../../rigs/fighting.toml")),
    ("platformer", include_str!("../../rigs/platformer.toml")),
    ("moba", include_str!("../../rigs/moba.toml")),
    ("horror", include_str!("../../rigs/horror.toml")),
    ("arpg", include_str!("../../rigs/arpg.toml")),
    ("rts", include_str!("../../rigs/rts.toml")),
    ("vr", include_str!("../../rigs/vr.toml")),
    ("launch", include_str!("../../rigs/launch.toml")),
    ("sandbox", include_str!("../../rigs/sandbox.toml")),
];
const COOKBOOK: &[(&str, &str)] = &[
    ("ball_cam", include_str!("../../rigs/cookbook/ball_cam.toml")),
    ("giant", include_str!("../../rigs/cookbook/giant.toml")),
    ("flight", include_str!("../../rigs/cookbook/flight.toml")),
    ("planet", include_str!("../../rigs/cookbook/planet.toml")),
    ("free_look", include_str!("../../rigs/cookbook/free_look.toml")),
    ("broadcast", include_str!("../../rigs/cookbook/broadcast.toml")),
    ("rooms", include_str!("../../rigs/cookbook/rooms.toml")),
    ("boat", include_str!("../../rigs/cookbook/boat.toml")),
];
const RIG_KEYS: [&str; 7] =
    ["version", "default_blend", "blends", "cameras", "one_shot", "limits", "effects"];
pub(super) const CAMERA_SLOTS: [Slot; 7] =
    [Slot::Goal, Slot::Steer, Slot::Body, Slot::Aim, Slot::Lens, Slot::Limits, Slot::Effects];
/// A camera's tables whose numbers may be driven, besides its stages.
pub(super) const DRIVEN_TABLES: [&str; 3] = ["lens", "look", "amounts"];
/// The keys that decide when a camera is live. `extends` does not copy them.
const NOT_INHERITED: [&str; 4] = ["priority", "enabled", "when", "zone"];

impl Rig {
    /// The JSON Schema of a rig file that uses the built-in stages, for editors and tools.
    pub const SCHEMA: &str = include_str!("../../rig.schema.json");

    /// Reads a rig file that uses the built-in stages.
    ///
    /// # Errors
    ///
    /// Gives the line of the first error and, for a misspelt key, the nearest valid one.
    pub fn from_toml(text: &str) -> Result<Self, FileError> {
        Self::from_toml_with(text, &Registry::default())
    }

    /// Reads a rig file that may use stages of your own.
    ///
    /// # Errors
    ///
    /// As [`Self::from_toml`].
    pub fn from_toml_with(text: &str, registry: &Registry) -> Result<Self, FileError> {
        let text = without_bom(text);
        let root = strict::parse(text)?;
        let reader = Reader { text, registry };
        reader.rig(&root)?.build().map_err(|error| reader.locate(&root, &error))
    }

    /// The rig of one of Sightline's games, or one from its cookbook.
    pub fn builtin(name: &str) -> Option<Self> {
        Self::from_toml(Self::builtin_toml(name)?).ok()
    }

    /// The text of a built-in rig, to start your own from.
    pub fn builtin_toml(name: &str) -> Option<&'static str> {
        GAMES.iter().chain(COOKBOOK).copied().find(|(own, _)| *own == name).map(|(_, text)| text)
    }

    /// The names of the built-in rigs: the games', and then the cookbook's.
    pub fn builtin_names() -> impl Iterator<Item = &'static str> {
        GAMES.iter().map(|(name, _)| *name).chain(Self::cookbook_names())
    }

    /// The names of the cookbook's rigs, which are short examples that belong to no game.
    pub fn cookbook_names() -> impl Iterator<Item = &'static str> {
        COOKBOOK.iter().map(|(name, _)| *name)
    }
}

struct Reader<'a> {
    text: &'a str,
    registry: &'a Registry,
}

impl<'i> Reader<'i> {
    fn rig(&self, root: &Value<'i>) -> Result<RigBuilder, FileError> {
        let get = |key| root.get_ref().get(key);
        if let Some(version) = get("version") {
            self.check_version(version)?;
        }
        let mut rig = Rig::builder();
        for (key, offset, value) in entries(root) {
            match key {
                "version" => {}
                "one_shot" => rig.one_shot = self.parse(value)?,
                "default_blend" => rig.default_blend = self.parse(self.table(value, key)?)?,
                "blends" => {
                    for mut row in self.list(value, key)?.iter().cloned() {
                        self.table(&row, "a blend")?;
                        if let Some(default) = get("default_blend") {
                            inherit(&mut row, default);
                        }
                        rig.blends.push(self.parse(&row)?);
                    }
                }
                "cameras" => {
                    let cameras = entries(self.table(value, key)?);
                    self.check_count(value, key, cameras.len())?;
                    for (name, _, camera) in cameras {
                        rig.cameras.push(self.camera(name, self.apply_extends(camera, value, 0)?)?);
                    }
                }
                "limits" => rig.stages.extend(self.stages(Slot::Limits, value)?),
                "effects" => rig.stages.extend(self.stages(Slot::Effects, value)?),
                _ => return Err(self.unknown(offset, "key", key, RIG_KEYS)),
            }
        }
        Ok(rig)
    }

    fn check_version(&self, value: &Value<'i>) -> Result<(), FileError> {
        let version: f64 = self.parse(value)?;
        if version == f64::from(VERSION) {
            return Ok(());
        }
        let advice = if version > f64::from(VERSION) {
            "this rig needs a newer Sightline"
        } else {
            "there is no earlier version"
        };
        Err(self.error_at(value, format!("`version` must be {VERSION}: {advice}")))
    }

    /// A camera's table, with the missing keys filled in from the camera that it `extends`.
    fn apply_extends(
        &self,
        camera: &Value<'i>,
        all: &Value<'i>,
        depth: usize,
    ) -> Result<Value<'i>, FileError> {
        let mut camera = self.table(camera, "a camera")?.clone();
        let Some(extends) = take(&mut camera, "extends") else { return Ok(camera) };
        let name: String = self.parse(&extends)?;
        let Some(base) = all.get_ref().get(name.as_str()) else {
            let names = entries(all).into_iter().map(|(name, _, _)| name);
            return Err(self.unknown(extends.span().start, "camera", &name, names));
        };
        if depth == MAX_ANCESTORS {
            let reason =
                format!("`extends` forms a circle, or a chain of over {MAX_ANCESTORS} cameras");
            return Err(self.error_at(&extends, reason));
        }
        let mut base = self.apply_extends(base, all, depth + 1)?;
        for key in NOT_INHERITED {
            take(&mut base, key);
        }
        inherit(&mut camera, &base);
        Ok(camera)
    }

    fn camera(&self, name: &str, mut table: Value<'i>) -> Result<Camera, FileError> {
        let slots = CAMERA_SLOTS.map(|slot| (slot, take(&mut table, slot.key())));
        let [lens, look, amounts] = DRIVEN_TABLES.map(|key| take(&mut table, key));
        let mut camera =
            Camera::deserialize(TomlDeserializer(table.clone())).map_err(|mut error| {
                // serde does not know the keys that were taken out above, so add them to its list.
                let is_own_key = entries(&table).iter().any(|key| Some(key.1) == error.offset);
                if is_own_key && let Some(unknown) = error.unknown_name() {
                    let others = CAMERA_SLOTS.map(Slot::key).into_iter().chain(["extends"]);
                    unknown.valid.extend(others.map(String::from));
                }
                error.in_text(self.text)
            })?;
        camera.name = name.into();
        camera.drives.lens = self.settings(lens, &mut camera.lens)?;
        camera.drives.look = self.settings(look, &mut camera.look)?;
        camera.drives.amounts = self.settings(amounts, &mut camera.amounts)?;
        for (slot, value) in slots {
            let Some(value) = value else { continue };
            for entry in self.stages(slot, &value)? {
                camera.add(entry);
            }
        }
        Ok(camera)
    }

    /// Reads one of a camera's [`DRIVEN_TABLES`] into `settings`, if it has that table.
    fn settings<T: Deserialize<'i> + Settings>(
        &self,
        table: Option<Value<'i>>,
        settings: &mut T,
    ) -> Result<Drives, FileError> {
        let Some(mut table) = table else { return Ok(Drives::default()) };
        let (read, driven) = read_table(self.text, &mut table, T::deserialize)?;
        *settings = read;
        let mut drives = connect(self.text, driven, settings)?;
        drives.check(settings).map_err(|invalid| self.invalid(&table, &invalid))?;
        Ok(drives)
    }

    /// One stage, or a list of them.
    fn stages(&self, slot: Slot, value: &Value<'i>) -> Result<Vec<StageEntry>, FileError> {
        let tables = match value.get_ref() {
            DeValue::Array(_) => self.list(value, slot.key())?,
            _ => std::slice::from_ref(value),
        };
        tables.iter().map(|table| self.stage(slot, table)).collect()
    }

    fn stage(&self, slot: Slot, table: &Value<'i>) -> Result<StageEntry, FileError> {
        let kinds = || self.registry.kinds().filter(|(own, _)| *own == slot).map(|(_, kind)| kind);
        let mut settings = table.clone();
        let Some(kind) = take(&mut settings, "kind") else {
            let misspelt =
                entries(table).into_iter().find(|key| nearest(key.0, ["kind"]).is_some());
            if let Some((key, offset, _)) = misspelt {
                return Err(self.unknown(offset, "key", key, ["kind"]));
            }
            let kinds = kinds().collect::<Vec<_>>().join(", ");
            let reason =
                format!("a stage is a table with a `kind`; `{}` takes {kinds}", slot.key());
            return Err(self.error_at(table, reason));
        };
        let name: String = self.parse(&kind)?;
        let Some((kind, make)) = self.registry.maker(slot, &name) else {
            return Err(match self.registry.kinds().find(|(_, other)| *other == name) {
                Some((right_slot, _)) => {
                    self.error_at(&kind, format!("`{name}` belongs in `{}`", right_slot.key()))
                }
                None => self.unknown(kind.span().start, "kind", &name, kinds()),
            });
        };
        let (mut stage, driven) = read_table(self.text, &mut settings, make)?;
        let drives = connect(self.text, driven, &mut *stage)?;
        let mut entry = StageEntry { slot, kind, stage, drives };
        entry.check().map_err(|invalid| self.invalid(table, &invalid))?;
        Ok(entry)
    }

    fn parse<T: Deserialize<'i>>(&self, value: &Value<'i>) -> Result<T, FileError> {
        T::deserialize(TomlDeserializer(value.clone())).map_err(|error| error.in_text(self.text))
    }

    fn table<'v>(&self, value: &'v Value<'i>, what: &str) -> Result<&'v Value<'i>, FileError> {
        let is_table = value.get_ref().is_table();
        is_table
            .then_some(value)
            .ok_or_else(|| self.error_at(value, format!("{what} must be a table")))
    }

    fn list<'v>(&self, value: &'v Value<'i>, key: &str) -> Result<&'v [Value<'i>], FileError> {
        let reason = || self.error_at(value, format!("`{key}` must be a list: write [[{key}]]"));
        let items = value.get_ref().as_array().ok_or_else(reason)?;
        self.check_count(value, key, items.len())?;
        Ok(items)
    }

    fn check_count(&self, value: &Value<'i>, key: &str, count: usize) -> Result<(), FileError> {
        let reason = || {
            self.error_at(
                value,
                format!("`{key}` has {count} entries, over the limit of {MAX_ENTRIES}"),
            )
        };
        (count <= MAX_ENTRIES).then_some(()).ok_or_else(reason)
    }

    /// Finds the line of an error from [`RigBuilder::build`].
    fn locate(&self, root: &Value<'i>, error: &RigError) -> FileError {
        let table = error.place.iter().fold(root, |table, key| {
            let row = || table.get_ref().get(key.parse::<usize>().ok()?);
            table.get_ref().get(key.as_str()).or_else(row).unwrap_or(table)
        });
        self.invalid(table, &error.invalid)
    }

    fn invalid(&self, table: &Value<'i>, invalid: &Invalid) -> FileError {
        FileError::at(self.text, offset_of(table, invalid.key), invalid)
    }

    fn unknown<'v>(
        &self,
        offset: usize,
        what: &'static str,
        name: &str,
        valid: impl IntoIterator<Item = &'v str>,
    ) -> FileError {
        FileError::at(self.text, offset, UnknownName::new(what, name, valid))
    }

    fn error_at(&self, value: &Value<'i>, message: impl Display) -> FileError {
        FileError::at(self.text, value.span().start, message)
    }
}
