//! The preview's scene: an animated glTF level, or a default floor with posts.

use glam::{DVec3, Vec2, Vec3};
use sightline_camera::clips::{Clip, Transform};
use sightline_sim::gltf::{self, Animation};
use sightline_sim::motion::{Joint, Joints};
use sightline_sim::scene::{Color, DrawList, Instance, Material, Mesh, Pattern, Scene};
use sightline_sim::text;
use sightline_sim::tick::{Setup, SetupError};

/// The distance between posts in the default scene.
const POST_SPACING_M: f64 = 12.0;
/// The number of posts in each direction from its centre.
const POSTS_EACH_WAY: i32 = 8;
/// The default floor is at y = 0, unless the camera starts below `EYE_HEIGHT_M` or above
/// `MAX_EYE_HEIGHT_M`. Then it is `EYE_HEIGHT_M` under the camera.
const EYE_HEIGHT_M: f64 = 1.7;
const MAX_EYE_HEIGHT_M: f64 = 40.0;

#[derive(Clone, Default)]
pub(super) struct PreviewScene {
    pub(super) scene: Scene,
    pub(super) clip: Option<Clip>,
    animation: Animation,
    joints: Joints,
    /// The instances that bones or animation may move, each with its node's index.
    moving: Vec<(usize, Instance)>,
}

impl PreviewScene {
    /// With no level, or one that draws nothing, it builds the default scene around the setup's
    /// `spawn`.
    pub(super) fn build(setup: &Setup, clip: Option<Clip>) -> Result<Self, SetupError> {
        let mut preview = Self { clip, ..Self::default() };
        if let Some(path) = &setup.level {
            preview.load_gltf(gltf::load(path)?)?;
        }
        if preview.scene.instances.is_empty() && preview.moving.is_empty() {
            add_default_scene(&mut preview.scene, setup.spawn.unwrap_or_default());
        }
        for (bone, _) in
            bones(&preview.clip, 0.0).filter(|(it, _)| preview.joints.find(it).is_none())
        {
            text::print_note(&format!(
                "the bone `{bone}` moves nothing, since no node of the level has that name"
            ));
        }
        Ok(preview)
    }

    fn load_gltf(&mut self, import: gltf::Import) -> Result<(), SetupError> {
        let joints =
            import.nodes.iter().map(|node| Joint::new(&node.name, node.parent, node.local));
        self.joints = Joints::new(joints)?;
        self.animation = import.animation;
        self.scene = import.level.scene;
        if self.animation.nodes(0.0).next().is_none() && bones(&self.clip, 0.0).next().is_none() {
            return Ok(());
        }
        let mut static_instances: Vec<_> = self.scene.instances.drain(..).map(Some).collect();
        for (index, node) in import.nodes.iter().enumerate() {
            let own = static_instances[node.instances.clone()].iter_mut().filter_map(Option::take);
            self.moving.extend(own.map(|instance| (index, instance)));
        }
        self.scene.instances.extend(static_instances.into_iter().flatten());
        Ok(())
    }

    pub(super) fn draw(&mut self, list: &mut DrawList, time_s: f64) {
        if self.moving.is_empty() {
            return;
        }
        self.joints.pose(self.animation.nodes(time_s), bones(&self.clip, time_s));
        for &(node, mut instance) in &self.moving {
            let world = self.joints.world()[node];
            instance.position = world.translation;
            instance.basis = world.matrix3.as_mat3();
            list.instances.push(instance);
        }
    }
}

fn bones(clip: &Option<Clip>, time_s: f64) -> impl Iterator<Item = (&str, Transform)> {
    clip.iter().flat_map(move |clip| clip.bones(time_s))
}

/// Adds a tiled floor and a grid of posts, coloured by quadrant, so that any camera motion is
/// visible.
fn add_default_scene(scene: &mut Scene, eye: DVec3) {
    let floor_y =
        if (EYE_HEIGHT_M..MAX_EYE_HEIGHT_M).contains(&eye.y) { 0.0 } else { eye.y - EYE_HEIGHT_M };
    let middle = ((eye / POST_SPACING_M).round() * POST_SPACING_M).with_y(floor_y);
    let tiles =
        scene.add_material(Material::matte(Color::hex(0xB9B4AA)).patterned(Pattern::Tiles, 2.0));
    let floor = scene.add_mesh(Mesh::plane(Vec2::splat(2000.0)));
    scene.instances.push(Instance::new(floor, tiles).at(middle).shadowless());
    let post = scene.add_mesh(Mesh::bevelled_box(Vec3::new(0.8, 4.0, 0.8), 0.08));
    let post = Instance::new(post, scene.add_material(Material::default()));
    for (x, z) in (-POSTS_EACH_WAY..POSTS_EACH_WAY)
        .flat_map(|x| (-POSTS_EACH_WAY..POSTS_EACH_WAY).map(move |z| (x, z)))
    {
        let spot = DVec3::new(f64::from(x) + 0.5, 0.0, f64::from(z) + 0.5) * POST_SPACING_M;
        let rgb =
            [[0x3F6FE0, 0x1FB5A8], [0xD83A34, 0xF2BE4C]][usize::from(x >= 0)][usize::from(z >= 0)];
        scene.instances.push(post.at(middle + spot + DVec3::Y * 2.0).tinted(Color::hex(rgb)));
    }
}
