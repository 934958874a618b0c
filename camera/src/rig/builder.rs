//! Putting a rig together, and checking that its parts agree.

use std::sync::Arc;

use serde::Deserialize;

use super::blend::ANY;
use super::{Blend, Camera};
use crate::cues::{Cues, Name};
use crate::math::Easing;
use crate::stages::{Invalid, Slot, Stage, Stages};

/// Cameras, and the blends between them. It never changes, and a clone shares it.
#[derive(Clone, Debug)]
pub struct Rig(Arc<Checked>);

#[derive(Debug)]
struct Checked {
    parts: RigBuilder,
    roles: Vec<Role>,
}

/// What a camera is, with the cameras that it names turned into indices.
#[derive(Debug)]
pub(crate) enum Role {
    Stages,
    Sequence(Vec<usize>),
    BestOf(Vec<usize>),
    Mix(Vec<usize>),
}

/// On, off, or as a state says.
#[derive(Clone, Debug, Deserialize, PartialEq)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "true, false or the name of a state")]
#[non_exhaustive]
pub enum Switch {
    /// Always on, or always off.
    Fixed(bool),
    /// On while the game holds this state.
    While(Name),
}

impl Switch {
    pub(crate) fn is_on(&self, cues: &Cues) -> bool {
        match self {
            Self::Fixed(on) => *on,
            Self::While(state) => cues.state(state),
        }
    }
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

/// A rig being put together in code. Made by [`Rig::builder`].
#[derive(Clone, Debug)]
pub struct RigBuilder {
    pub(crate) cameras: Vec<Camera>,
    pub(crate) default_blend: Blend,
    pub(crate) blends: Vec<Blend>,
    pub(crate) one_shot: Switch,
    /// The rig's own limits and effects.
    pub(crate) stages: Stages,
}

impl Rig {
    /// Starts a rig that has no cameras yet, and blends in an eased second.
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

    pub(crate) fn parts(&self) -> &RigBuilder {
        &self.0.parts
    }

    pub(crate) fn role(&self, camera: usize) -> &Role {
        &self.0.roles[camera]
    }

    pub(crate) fn find(&self, name: &str) -> Option<usize> {
        self.cameras().iter().position(|camera| camera.name == *name)
    }

    /// Whether a camera is live only through a sequence, best-of or mix.
    pub(crate) fn is_part(&self, camera: &Camera) -> bool {
        self.cameras().iter().flat_map(Camera::parts).any(|(_, part)| *part == camera.name)
    }

    /// The most specific blend for two cameras, each given with the one that chose it.
    pub(crate) fn blend(&self, from: [usize; 2], to: [usize; 2]) -> &Blend {
        let name = |camera: usize| &self.cameras()[camera].name;
        let fit = |blend: &Blend| {
            let pairs = from.into_iter().flat_map(|from| to.map(|to| (from, to)));
            pairs.filter_map(|(from, to)| blend.fit(name(from), name(to))).max()
        };
        let rows = self.parts().blends.iter().filter_map(|blend| Some((fit(blend)?, blend)));
        rows.max_by_key(|(fit, _)| *fit).map_or(&self.parts().default_blend, |(_, blend)| blend)
    }
}

impl RigBuilder {
    /// With one more camera.
    pub fn camera(mut self, camera: Camera) -> Self {
        self.cameras.push(camera);
        self
    }

    /// With the blend for pairs that the table does not name.
    pub fn default_blend(self, default_blend: Blend) -> Self {
        Self { default_blend, ..self }
    }

    /// With one more row in the blend table.
    pub fn blend(mut self, blend: Blend) -> Self {
        self.blends.push(blend);
        self
    }

    /// In one-shot mode nothing cuts: cuts become blends, and blends go round walls.
    pub fn one_shot(self, one_shot: Switch) -> Self {
        Self { one_shot, ..self }
    }

    /// With a limit on the blended pose.
    pub fn limit(mut self, stage: impl Stage + 'static) -> Self {
        self.stages.push((Slot::Limits, Box::new(stage)));
        self
    }

    /// With an effect on the final pose.
    pub fn effect(mut self, stage: impl Stage + 'static) -> Self {
        self.stages.push((Slot::Effects, Box::new(stage)));
        self
    }

    /// Checks every setting and name.
    ///
    /// # Errors
    ///
    /// Says where the first fault is.
    pub fn build(self) -> Result<Rig, RigError> {
        let at = |place: &[&str]| {
            let place = place.iter().map(|key| (*key).to_owned()).collect();
            |invalid| RigError { place, invalid }
        };
        let reason = "is empty: a rig needs at least one";
        Invalid::unless(!self.cameras.is_empty(), "cameras", reason).map_err(at(&["rig"]))?;
        self.default_blend.check().map_err(at(&["default_blend"]))?;
        for (row, blend) in self.blends.iter().enumerate() {
            self.check_row(row, blend).map_err(at(&["blends", &row.to_string()]))?;
        }
        for (slot, stage) in &self.stages {
            stage.check().map_err(at(&[slot.key()]))?;
        }
        let mut roles = Vec::new();
        for (index, camera) in self.cameras.iter().enumerate() {
            for (slot, stage) in &camera.stages {
                stage.check().map_err(at(&["cameras", camera.name(), slot.key()]))?;
            }
            roles.push(self.role(index, camera).map_err(at(&["cameras", camera.name()]))?);
        }
        Ok(Rig(Arc::new(Checked { parts: self, roles })))
    }

    fn index(&self, key: &'static str, name: &Name) -> Result<usize, Invalid> {
        self.cameras.iter().position(|camera| camera.name == *name).ok_or_else(|| {
            let names: Vec<_> = self.cameras.iter().map(|c| format!("`{}`", c.name)).collect();
            let reason = format!("names `{name}`, but the cameras are {}", names.join(", "));
            Invalid { key, reason }
        })
    }

    fn check_row(&self, row: usize, blend: &Blend) -> Result<(), Invalid> {
        for (key, name) in [("from", &blend.from), ("to", &blend.to)] {
            if name != ANY {
                self.index(key, name)?;
            }
        }
        let same = |other: &Blend| other.from == blend.from && other.to == blend.to;
        let first = !self.blends[..row].iter().any(same);
        Invalid::unless(first, "to", "repeats the pair of an earlier blend")?;
        blend.check()
    }

    fn role(&self, index: usize, camera: &Camera) -> Result<Role, Invalid> {
        let usable = !camera.name().trim().is_empty() && camera.name != *ANY;
        let unique = self.index("name", &camera.name)? == index;
        Invalid::unless(usable && unique, "name", "must not be blank, `*`, or another camera's")?;
        camera.check()?;

        let mut parts = Vec::new();
        for (key, name) in camera.parts() {
            parts.push(self.index(key, name)?);
            // Nesting goes no deeper than a mix within a choice, so there can be no circle.
            let inner = self.cameras[parts[parts.len() - 1]].parts().next();
            let flat = inner.is_none_or(|(inner, _)| inner == "mix" && key != "mix");
            Invalid::unless(
                flat,
                key,
                &format!("cannot hold `{name}`, which holds cameras itself"),
            )?;
        }
        Ok(match camera.parts().next() {
            None => Role::Stages,
            Some(("sequence", _)) => Role::Sequence(parts),
            Some(("best_of", _)) => Role::BestOf(parts),
            Some(_) => Role::Mix(parts),
        })
    }
}
