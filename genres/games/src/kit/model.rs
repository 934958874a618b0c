//! Models: named rigid parts, each built from a few low-poly solids listed in a file in `assets`.

use std::collections::BTreeMap;

use glam::{Affine3A, DVec3, EulerRot, Quat, Vec2, Vec3};
use serde::Deserialize;
use sightline_camera::file;
use sightline_sim::level::forms;
use sightline_sim::scene::{
    Color, DrawList, FadeId, Instance, Material, MaterialId, Mesh, MeshId, Scene,
};

/// The emissive intensity of a glowing solid. It is high enough to bloom.
const GLOW: f32 = 3.5;
/// The width of the bevel on a block's edges.
const BEVEL_M: f32 = 0.02;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ModelFile {
    /// Colours by name, as `0xRRGGBB`.
    palette: BTreeMap<String, u32>,
    parts: BTreeMap<String, Vec<Solid>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Solid {
    color: String,
    /// Horizontal cross-sections, each `[height, width, depth, z offset]`.
    #[serde(default)]
    loft: Vec<[f32; 4]>,
    /// A box of this size instead of a loft, with its base at `at`.
    block: Option<Vec3>,
    /// Array modifiers, each a count and an offset between copies. A second one repeats the first.
    #[serde(default)]
    repeat: Vec<(u32, Vec3)>,
    #[serde(default)]
    at: Vec3,
    #[serde(default)]
    turn_deg: Vec3,
    /// Adds its mirror image across X.
    #[serde(default)]
    pair: bool,
    #[serde(default)]
    glows: bool,
}

/// A model whose meshes are in a scene.
pub(crate) struct Model(BTreeMap<String, Part>);

/// One rigid piece of a model. The default draws nothing.
#[derive(Clone, Copy, Default)]
pub(crate) struct Part {
    lit: Option<(MeshId, MaterialId)>,
    glowing: Option<(MeshId, MaterialId)>,
}

/// The draw parameters that all the parts of one object share in one frame.
#[derive(Clone, Copy)]
pub(crate) struct DrawParams {
    /// What the parts' transforms are relative to.
    pub(crate) origin: DVec3,
    pub(crate) fade: Option<FadeId>,
    pub(crate) opacity: f32,
    /// The brightness of the hit flash, on the whole object.
    pub(crate) flash: f32,
    /// Multiplies the colour of the glowing solids.
    pub(crate) emissive: f32,
}

impl Model {
    /// Builds the meshes of the model file `text`. `recolor` overrides entries of its palette.
    ///
    /// # Panics
    /// If `text` is not a valid model. Models are built in, so any run of the game shows the error.
    pub(crate) fn load(scene: &mut Scene, text: &str, recolor: &[(&str, u32)]) -> Self {
        let ModelFile { mut palette, parts } = file::from_toml(text)
            .unwrap_or_else(|why| panic!("a built-in model is invalid: {why}"));
        palette.extend(recolor.iter().map(|&(name, rgb)| (name.to_owned(), rgb)));
        let lit = scene.add_material(Material::glossy(Color::WHITE, 0.7));
        let glowing = scene.add_material(Material::unlit(Color::WHITE.scaled(GLOW)));
        let build_part = |(name, solids): (String, Vec<Solid>)| {
            let mut merge = |glows: bool, material: MaterialId| {
                let mut mesh = Mesh::default();
                for solid in solids.iter().filter(|solid| solid.glows == glows) {
                    solid.add_to(&mut mesh, Color::hex(palette[&solid.color]));
                }
                (!mesh.indices.is_empty()).then(|| (scene.add_mesh(mesh), material))
            };
            (name, Part { lit: merge(false, lit), glowing: merge(true, glowing) })
        };
        Self(parts.into_iter().map(build_part).collect())
    }

    /// The part called `name`, or an empty one.
    pub(crate) fn part(&self, name: &str) -> Part {
        self.0.get(name).copied().unwrap_or_default()
    }
}

impl Solid {
    fn add_to(&self, mesh: &mut Mesh, color: Color) {
        let section =
            |&[y, width, depth, z]: &[f32; 4]| (Vec3::new(0.0, y, z), Vec2::new(width, depth));
        let (shape, lift) = match self.block {
            // Thin and repeated blocks have too many small edges to be worth bevelling.
            Some(size) if self.repeat.is_empty() && size.min_element() > 4.0 * BEVEL_M => {
                (Mesh::bevelled_box(size, BEVEL_M), size.y / 2.0)
            }
            Some(size) => (Mesh::cuboid(size), size.y / 2.0),
            None => (forms::loft(&self.loft.iter().map(section).collect::<Vec<_>>()), 0.0),
        };
        let turn = self.turn_deg.map(f32::to_radians);
        let turn = Quat::from_euler(EulerRot::YXZ, turn.y, turn.x, turn.z);
        let positions = self.repeat.iter().fold(vec![self.at], |positions, &(count, step)| {
            let copy = |index: u32| positions.iter().map(move |at| at + step * index as f32);
            (0..count).flat_map(copy).collect()
        });
        for at in positions {
            let pose = Affine3A::from_rotation_translation(turn, at + turn * Vec3::Y * lift);
            mesh.append(&shape, pose, color);
            if self.pair {
                mesh.append(&shape, Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0)) * pose, color);
            }
        }
    }
}

impl DrawParams {
    /// Opaque and without effects, at `origin`.
    pub(crate) const fn at(origin: DVec3) -> Self {
        Self { origin, fade: None, opacity: 1.0, flash: 0.0, emissive: 1.0 }
    }
}

impl Part {
    pub(crate) fn draw(&self, list: &mut DrawList, params: &DrawParams, transform: Affine3A) {
        for (ids, brightness, flash) in
            [(self.lit, 1.0, params.flash), (self.glowing, params.emissive, 0.0)]
        {
            let Some((mesh, material)) = ids else { continue };
            let mut instance = Instance::new(mesh, material)
                .at(params.origin + transform.translation.as_dvec3())
                .tinted(Color::WHITE.scaled(brightness).with_alpha(params.opacity))
                .glowing(flash);
            instance.basis = transform.matrix3.into();
            instance.fade = params.fade;
            list.instances.push(instance);
        }
    }
}
