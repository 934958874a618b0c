//! What is drawn, as plain data with no GPU types.
//!
//! A [`Scene`] holds the static data (meshes, textures, materials and static instances) and is
//! uploaded once. A [`DrawList`] holds the dynamic objects. It is refilled every frame and shared
//! by all views.
//!
//! ```
//! use glam::{DVec3, Vec3};
//! use sightline_sim::scene::{Color, DrawList, Instance, Material, Mesh, Pattern, Scene};
//!
//! let mut scene = Scene::default();
//! let block = scene.add_mesh(Mesh::bevelled_box(Vec3::ONE, 0.05));
//! let stone = scene.add_material(Material::matte(Color::hex(0xC9B79C)).patterned(Pattern::Masonry, 0.5));
//! scene.instances.push(Instance::new(block, stone));
//!
//! let mut list = DrawList::default();
//! list.instances.push(Instance::new(block, stone).at(DVec3::new(0.0, 2.0, 0.0)));
//! ```

mod color;
mod debris;
mod deform;
mod draw_list;
mod environment;
mod instance;
mod light;
mod material;
mod mesh;
mod shapes;

use std::collections::BTreeMap;

pub use color::Color;
pub use debris::{Debris, Shatter};
pub use deform::{Deformer, Influence, MorphOffset, PoseId, Poses};
pub use draw_list::{DrawList, Identity, Line, Particle};
pub use environment::{Environment, Fog, Sky, Sun};
pub use instance::{FadeId, Instance, Layers};
pub use light::{Cone, Light};
pub use material::{
    AlphaMode, Material, MaterialId, Mipmaps, Pattern, Surface, Texture, TextureId, TextureSlot,
    Wrap,
};
pub use mesh::{Mesh, MeshId, Vertex};

/// The static part of what a level draws.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Scene {
    /// Indexed by [`MeshId`].
    pub meshes: Vec<Mesh>,
    /// The skins and morph targets of the meshes that have them.
    pub deformers: BTreeMap<MeshId, Deformer>,
    /// Indexed by [`TextureId`].
    pub textures: Vec<Texture>,
    /// Indexed by [`MaterialId`].
    pub materials: Vec<Material>,
    /// The instances that never move.
    pub instances: Vec<Instance>,
    /// The lights that never change.
    pub lights: Vec<Light>,
    /// Whether every one of `lights` that casts no shadow is always on, through a grid that lists those
    /// near each point. Otherwise each view keeps the nearest few, which is cheaper.
    pub uses_light_grid: bool,
    /// Whether every triangle is drawn at any distance, with no levels of detail.
    pub keeps_full_detail: bool,
    /// Sun, sky and fog, unless a [`DrawList`] brings its own.
    pub environment: Environment,
}

impl Scene {
    /// Adds a mesh for instances to use.
    pub fn add_mesh(&mut self, mesh: Mesh) -> MeshId {
        self.meshes.push(mesh);
        MeshId(self.meshes.len() as u32 - 1)
    }

    /// Adds a texture for materials to use.
    pub fn add_texture(&mut self, texture: Texture) -> TextureId {
        self.textures.push(texture);
        TextureId(self.textures.len() as u32 - 1)
    }

    /// Adds a material for instances to use.
    pub fn add_material(&mut self, material: Material) -> MaterialId {
        self.materials.push(material);
        MaterialId(self.materials.len() as u32 - 1)
    }

    /// Takes the meshes, textures and materials of `other`. Returns its instances, with their ids in
    /// this scene.
    pub fn append_resources(&mut self, mut other: Self) -> Vec<Instance> {
        let [meshes, textures, materials] =
            [self.meshes.len(), self.textures.len(), self.materials.len()].map(|it| it as u32);
        for material in &mut other.materials {
            let slots = [
                &mut material.base_color_texture,
                &mut material.metallic_roughness_texture,
                &mut material.normal_texture,
                &mut material.occlusion_texture,
                &mut material.emissive_texture,
            ];
            slots.into_iter().flatten().for_each(|slot| slot.texture.0 += textures);
        }
        for instance in &mut other.instances {
            instance.mesh.0 += meshes;
            instance.material.0 += materials;
        }
        self.deformers
            .extend(other.deformers.into_iter().map(|(id, it)| (MeshId(id.0 + meshes), it)));
        self.meshes.append(&mut other.meshes);
        self.textures.append(&mut other.textures);
        self.materials.append(&mut other.materials);
        other.instances
    }

    /// Looks up a mesh. The id must come from this scene.
    pub fn mesh(&self, id: MeshId) -> Option<&Mesh> {
        self.meshes.get(id.index())
    }

    /// Looks up a material. The id must come from this scene.
    pub fn material(&self, id: MaterialId) -> Option<&Material> {
        self.materials.get(id.index())
    }
}
