//! What a previewed camera looks at: a glTF level whose nodes move, or a plain yard.

use glam::{DVec3, Vec2, Vec3};
use sightline_camera::clips::{Clip, Transform};
use sightline_sim::gltf::{self, Animation};
use sightline_sim::motion::{Joint, Joints};
use sightline_sim::scene::{Color, DrawList, Instance, Material, Mesh, Pattern, Scene};
use sightline_sim::tick::{Setup, SetupError};

/// The yard has a post this often, as far as this many each way.
const POSTS: (f64, i32) = (12.0, 8);
/// Its floor is this far under a camera that starts lower than that, or far above it.
const EYES_M: f64 = 1.7;
const HIGHEST_M: f64 = 40.0;

#[derive(Clone, Default)]
pub(super) struct Set {
    pub(super) scene: Scene,
    pub(super) clip: Option<Clip>,
    animation: Animation,
    joints: Joints,
    /// What bones or animation may move, each with its node.
    moving: Vec<(usize, Instance)>,
}

impl Set {
    /// With no level, or one with nothing to see, a yard is laid out round the setup's `spawn`.
    pub(super) fn build(setup: &Setup, clip: Option<Clip>) -> Result<Self, SetupError> {
        let mut set = Self { clip, ..Self::default() };
        if let Some(path) = &setup.level {
            set.furnish(gltf::load(path)?)?;
        }
        if set.scene.instances.is_empty() && set.moving.is_empty() {
            lay_yard(&mut set.scene, setup.spawn.unwrap_or_default());
        }
        for (bone, _) in bones(&set.clip, 0.0).filter(|(it, _)| set.joints.find(it).is_none()) {
            eprintln!(
                "note: the bone `{bone}` moves nothing, since no node of the level has that name"
            );
        }
        Ok(set)
    }

    fn furnish(&mut self, import: gltf::Import) -> Result<(), SetupError> {
        let joints =
            import.nodes.iter().map(|node| Joint::new(&node.name, node.parent, node.local));
        (self.joints, self.animation) = (Joints::new(joints)?, import.animation);
        self.scene = import.level.scene;
        if self.animation.nodes(0.0).next().is_none() && bones(&self.clip, 0.0).next().is_none() {
            return Ok(());
        }
        let mut standing: Vec<_> = self.scene.instances.drain(..).map(Some).collect();
        for (index, node) in import.nodes.iter().enumerate() {
            let own = standing[node.instances.clone()].iter_mut().filter_map(Option::take);
            self.moving.extend(own.map(|instance| (index, instance)));
        }
        self.scene.instances.extend(standing.into_iter().flatten());
        Ok(())
    }

    pub(super) fn draw(&mut self, list: &mut DrawList, time_s: f64) {
        if self.moving.is_empty() {
            return;
        }
        self.joints.pose(self.animation.nodes(time_s), bones(&self.clip, time_s));
        for &(node, mut instance) in &self.moving {
            let world = self.joints.world()[node];
            (instance.position, instance.basis) = (world.translation, world.matrix3.as_mat3());
            list.instances.push(instance);
        }
    }
}

fn bones(clip: &Option<Clip>, time_s: f64) -> impl Iterator<Item = (&str, Transform)> {
    clip.iter().flat_map(move |clip| clip.bones(time_s))
}

/// A tiled floor with posts on it, coloured by where they stand, so that any move shows.
fn lay_yard(scene: &mut Scene, eye: DVec3) {
    let floor_y = if (EYES_M..HIGHEST_M).contains(&eye.y) { 0.0 } else { eye.y - EYES_M };
    let middle = ((eye / POSTS.0).round() * POSTS.0).with_y(floor_y);
    let tiles =
        scene.add_material(Material::matte(Color::hex(0xB9B4AA)).patterned(Pattern::Tiles, 2.0));
    let floor = scene.add_mesh(Mesh::plane(Vec2::splat(2000.0)));
    scene.instances.push(Instance::new(floor, tiles).at(middle).shadowless());
    let post = scene.add_mesh(Mesh::bevelled_box(Vec3::new(0.8, 4.0, 0.8), 0.08));
    let post = Instance::new(post, scene.add_material(Material::default()));
    for (x, z) in (-POSTS.1..POSTS.1).flat_map(|x| (-POSTS.1..POSTS.1).map(move |z| (x, z))) {
        let spot = DVec3::new(f64::from(x) + 0.5, 0.0, f64::from(z) + 0.5) * POSTS.0;
        let rgb =
            [[0x3F6FE0, 0x1FB5A8], [0xD83A34, 0xF2BE4C]][usize::from(x >= 0)][usize::from(z >= 0)];
        scene.instances.push(post.at(middle + spot + DVec3::Y * 2.0).tinted(Color::hex(rgb)));
    }
}
