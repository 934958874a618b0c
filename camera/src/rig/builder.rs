//! Building a rig, and validating its settings and names.

use std::collections::HashMap;
use std::sync::Arc;

use super::blend::ANY;
use super::{Blend, Camera, Switch};
use crate::cues::Name;
use crate::math::Easing;
use crate::stages::{Invalid, Slot, Stage, StageEntry};

/// A set of virtual cameras and the blends between them. It is immutable, and cheap to clone.
#[doc(alias("CameraSetup", "CameraAsset"))]
#[derive(Clone, Debug)]
pub struct Rig(Arc<Validated>);

#[derive(Debug)]
struct Validated {
    parts: RigBuilder,
    /// These two have an entry for each camera.
    roles: Vec<Role>,
    is_child: Vec<bool>,
    indices: CameraIndices,
    blend_rows: BlendRows,
}

/// Each camera's index, by name.
type CameraIndices = HashMap<String, usize>;
/// Each blend's row, by the indices of its `from` and `to`. `None` is the wildcard.
type BlendRows = HashMap<(Option<usize>, Option<usize>), usize>;

/// How a camera gets its shot: from its own stages, or from the child cameras at these indices.
#[derive(Debug)]
pub(crate) enum Role {
    Stages,
    Sequence(Vec<usize>),
    BestOf(Vec<usize>),
    Mix(Vec<usize>),
}

/// Why a rig cannot be built.
#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[error("{}: {invalid}", .place.join("."))]
#[non_exhaustive]
pub struct RigError {
    /// The keys that lead to it, as in a rig file: `cameras`, `chase`, `body`.
    pub place: Vec<String>,
    /// The setting, and what is wrong with it.
    pub invalid: Invalid,
}

/// A rig under construction in code. [`Rig::builder`] creates one.
#[derive(Clone, Debug)]
pub struct RigBuilder {
    pub(crate) cameras: Vec<Camera>,
    pub(crate) default_blend: Blend,
    pub(crate) blends: Vec<Blend>,
    pub(crate) one_shot: Switch,
    /// The rig's own limits and effects.
    pub(crate) stages: Vec<StageEntry>,
}

impl Rig {
    /// Starts a rig with no cameras, and a default blend of one second with ease-in-out.
    pub fn builder() -> RigBuilder {
        RigBuilder {
            cameras: Vec::new(),
            default_blend: Blend::over(1.0, Easing::EaseInOutSine),
            blends: Vec::new(),
            one_shot: Switch::Fixed(false),
            stages: Vec::new(),
        }
    }

    /// Its cameras, in the order that they were written.
    pub fn cameras(&self) -> &[Camera] {
        &self.0.parts.cameras
    }

    /// Whether both are clones of one rig. Two rigs that were built separately are not, even from the same text.
    pub fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn parts(&self) -> &RigBuilder {
        &self.0.parts
    }

    pub(crate) fn role(&self, camera: usize) -> &Role {
        &self.0.roles[camera]
    }

    /// The index of a camera.
    pub(crate) fn find(&self, name: &str) -> Option<usize> {
        self.0.indices.get(name).copied()
    }

    /// Whether a camera is live only through a sequence, a best-of or a mix.
    pub(crate) fn is_child(&self, camera: usize) -> bool {
        self.0.is_child[camera]
    }

    /// The most specific blend between two cameras. Each is given as itself and its parent.
    ///
    /// A row that names the incoming camera beats one that names the outgoing camera, which beats
    /// one that names neither. Among equals, the last row wins.
    pub(crate) fn blend(&self, from: [usize; 2], to: [usize; 2]) -> &Blend {
        let patterns = |[camera, parent]: [usize; 2]| [Some(camera), Some(parent), None];
        let pairs = patterns(from).into_iter().flat_map(|from| patterns(to).map(|to| (from, to)));
        let rows = pairs.filter_map(|(from, to)| {
            Some((to.is_some(), from.is_some(), *self.0.blend_rows.get(&(from, to))?))
        });
        rows.max().map_or(&self.parts().default_blend, |(_, _, row)| &self.parts().blends[row])
    }
}

impl RigBuilder {
    /// Adds a camera.
    pub fn camera(mut self, camera: Camera) -> Self {
        self.cameras.push(camera);
        self
    }

    /// Sets the blend for pairs of cameras that the table does not name.
    pub fn default_blend(self, default_blend: Blend) -> Self {
        Self { default_blend, ..self }
    }

    /// Adds a row to the blend table.
    pub fn blend(mut self, blend: Blend) -> Self {
        self.blends.push(blend);
        self
    }

    /// In one-shot mode nothing cuts: cuts become blends, and blends go round walls.
    pub fn one_shot(self, one_shot: Switch) -> Self {
        Self { one_shot, ..self }
    }

    /// Adds a limit that runs on the blended pose.
    pub fn limit(mut self, stage: impl Stage + 'static) -> Self {
        self.stages.push(StageEntry::new(Slot::Limits, stage));
        self
    }

    /// Adds an effect that runs on the final pose.
    pub fn effect(mut self, stage: impl Stage + 'static) -> Self {
        self.stages.push(StageEntry::new(Slot::Effects, stage));
        self
    }

    /// Checks every setting and name.
    ///
    /// # Errors
    ///
    /// Says where the first fault is.
    pub fn build(mut self) -> Result<Rig, RigError> {
        let at = |place: &[&str]| {
            let place = place.iter().map(|key| (*key).to_owned()).collect();
            |invalid| RigError { place, invalid }
        };
        let reason = "is empty: a rig needs at least one";
        Invalid::unless(!self.cameras.is_empty(), "cameras", reason).map_err(at(&["rig"]))?;
        self.default_blend.check().map_err(at(&["default_blend"]))?;
        let mut indices = CameraIndices::new();
        for (index, camera) in self.cameras.iter().enumerate() {
            indices.entry(camera.name().to_owned()).or_insert(index);
        }
        let mut blend_rows = BlendRows::new();
        for (row, blend) in self.blends.iter().enumerate() {
            self.add_row(row, blend, &indices, &mut blend_rows)
                .map_err(at(&["blends", &row.to_string()]))?;
        }
        for entry in &mut self.stages {
            entry.check().map_err(at(&[entry.slot.key()]))?;
        }
        for camera in &mut self.cameras {
            camera.check_tables().map_err(at(&["cameras", camera.name.as_str()]))?;
            for entry in &mut camera.stages {
                entry.check().map_err(at(&["cameras", camera.name.as_str(), entry.slot.key()]))?;
            }
        }
        let mut roles = Vec::new();
        let mut is_child = vec![false; self.cameras.len()];
        for (index, camera) in self.cameras.iter().enumerate() {
            let role = self.role(index, &indices).map_err(at(&["cameras", camera.name()]))?;
            if let Role::Sequence(children) | Role::BestOf(children) | Role::Mix(children) = &role {
                for child in children {
                    is_child[*child] = true;
                }
            }
            roles.push(role);
        }
        Ok(Rig(Arc::new(Validated { parts: self, roles, is_child, indices, blend_rows })))
    }

    /// The index of the camera that the setting `key` names.
    fn index(
        &self,
        key: &'static str,
        name: &Name,
        indices: &CameraIndices,
    ) -> Result<usize, Invalid> {
        indices.get(name.as_str()).copied().ok_or_else(|| {
            let names: Vec<_> = self.cameras.iter().map(|c| format!("`{}`", c.name)).collect();
            let reason = format!("names `{name}`, but the cameras are {}", names.join(", "));
            Invalid { key, reason }
        })
    }

    /// Validates one row of the blend table, and adds it to `rows`.
    fn add_row(
        &self,
        row: usize,
        blend: &Blend,
        indices: &CameraIndices,
        rows: &mut BlendRows,
    ) -> Result<(), Invalid> {
        let pattern =
            |key, name: &Name| (name != ANY).then(|| self.index(key, name, indices)).transpose();
        let pair = (pattern("from", &blend.from)?, pattern("to", &blend.to)?);
        let is_first = rows.insert(pair, row).is_none();
        Invalid::unless(is_first, "to", "repeats the pair of an earlier blend")?;
        blend.check()
    }

    /// Validates one camera, and resolves the names of its children.
    fn role(&self, index: usize, indices: &CameraIndices) -> Result<Role, Invalid> {
        let camera = &self.cameras[index];
        let usable = !camera.name().trim().is_empty() && camera.name != *ANY;
        let unique = indices[camera.name()] == index;
        Invalid::unless(usable && unique, "name", "must not be blank, `*`, or another camera's")?;
        camera.check()?;

        let mut children = Vec::new();
        for (key, name) in camera.children() {
            let child = self.index(key, name, indices)?;
            // The only nesting allowed is a mix inside a sequence or a best-of, so no cycle can form.
            let grandchild = self.cameras[child].children().next();
            let allowed = grandchild.is_none_or(|(inner, _)| inner == "mix" && key != "mix");
            Invalid::unless(
                allowed,
                key,
                &format!("cannot hold `{name}`, which holds cameras itself"),
            )?;
            children.push(child);
        }
        Ok(match camera.children().next() {
            None => Role::Stages,
            Some(("sequence", _)) => Role::Sequence(children),
            Some(("best_of", _)) => Role::BestOf(children),
            Some(_) => Role::Mix(children),
        })
    }
}
