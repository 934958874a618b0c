//! The preview's scene: an animated glTF level, or a default floor with posts.

use glam::{DAffine3, DVec3, Vec2, Vec3};
use sightline_camera::clips::Clip;
use sightline_sim::gltf::{self, Animation};
use sightline_sim::motion::Model;
use sightline_sim::scene::{Color, DrawList, Instance, Material, Mesh, Pattern, Scene};
use sightline_sim::text;
use sightline_sim::tick::{Setup, SetupError};

use super::frames::Frames;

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
    clip: Option<Clip>,
    animation: Animation,
    /// The level, if anything in it moves. Otherwise it is the scene's static instances.
    model: Option<Model>,
    /// One for each of the clip's frame tracks.
    frames: Vec<Option<Frames>>,
}

impl PreviewScene {
    /// With no level, or one that draws nothing, it builds the default scene around the setup's
    /// `spawn`.
    pub(super) fn build(setup: &Setup, clip: Option<Clip>) -> Result<Self, SetupError> {
        let mut preview = Self { clip, ..Self::default() };
        if let Some(path) = &setup.level {
            preview.load_gltf(gltf::load(path)?)?;
        }
        let has_model = preview.model.as_ref().is_some_and(|it| it.instances().next().is_some());
        if preview.scene.instances.is_empty() && !has_model {
            add_default_scene(&mut preview.scene, setup.spawn.unwrap_or_default());
        }
        preview.note_unused_tracks();
        Ok(preview)
    }

    fn load_gltf(&mut self, mut import: gltf::Import) -> Result<(), SetupError> {
        let has_tracks = self.clip.as_ref().is_some_and(|clip| {
            clip.bones(0.0).count() + clip.morphs(0.0).count() + clip.frames(0.0).count() > 0
        });
        let scene = &mut import.level.scene;
        if !has_tracks && import.animations.is_empty() && scene.deformers.is_empty() {
            self.scene = import.level.scene;
            return Ok(());
        }
        self.scene.lights = std::mem::take(&mut scene.lights);
        self.scene.uses_light_grid = scene.uses_light_grid;
        self.scene.environment = scene.environment;
        if self.clip.is_none() {
            self.animation = import.animation.clone();
        }
        let names = std::mem::take(&mut import.material_names);
        let model = Model::new(import, &mut self.scene)?;
        for (name, _) in self.clip.iter().flat_map(|clip| clip.frames(0.0)) {
            let index = names.iter().position(|own| own == name);
            let users = model.instances().filter(|it| Some(it.material.index()) == index);
            self.frames.push(Frames::new(&mut self.scene, &users.copied().collect::<Vec<_>>()));
        }
        self.model = Some(model);
        Ok(())
    }

    fn note_unused_tracks(&self) {
        let Some(clip) = &self.clip else { return };
        let model = self.model.as_ref();
        for (bone, _) in clip.bones(0.0) {
            if model.is_none_or(|model| model.joints().find(bone).is_none()) {
                text::print_note(&format!(
                    "the bone `{bone}` moves nothing, since no node of the level has that name"
                ));
            }
        }
        for (morph, _) in clip.morphs(0.0) {
            if model.is_none_or(|model| !model.has_morph(morph)) {
                text::print_note(&format!(
                    "the morph `{morph}` moves nothing, since no mesh of the level has a target of \
                     that name"
                ));
            }
        }
        for (index, (material, _)) in clip.frames(0.0).enumerate() {
            if self.frames.get(index).is_none_or(Option::is_none) {
                text::print_note(&format!(
                    "the frames of `{material}` change nothing, since no material of the level has \
                     that name and a base colour texture that is a strip of squares"
                ));
            }
        }
    }

    pub(super) fn draw(&mut self, list: &mut DrawList, time_s: f64) {
        let Some(model) = &mut self.model else { return };
        let clip = || self.clip.iter();
        model.pose(&[(Some(&self.animation), time_s, 1.0)], clip().flat_map(|it| it.bones(time_s)));
        for (name, weight) in clip().flat_map(|clip| clip.morphs(time_s)) {
            model.set_morph(name, weight as f32);
        }
        model.draw(list, DAffine3::IDENTITY);
        for ((_, frame), frames) in clip().flat_map(|clip| clip.frames(time_s)).zip(&self.frames) {
            if let Some(frames) = frames {
                frames.show(frame, &mut list.instances);
            }
        }
    }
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
