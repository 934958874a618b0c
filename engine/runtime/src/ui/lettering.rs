//! World-space text for VR, where a screen-space HUD is uncomfortable.

use std::fmt::{self, Display, Write};
use std::ops::RangeInclusive;

use glam::{DVec3, Vec2, Vec3};
use sightline_camera::Pose;
use sightline_sim::scene::{
    AlphaMode, Color, DrawList, Instance, Material, MaterialId, Mesh, MeshId, Scene, Texture,
};

use super::atlas::{ATLAS, Atlas};

const LETTERS: RangeInclusive<char> = ' '..='~';
/// How far the font's outline is expanded. A headset's pixels are too coarse for thin strokes.
const WEIGHT_EMS: f32 = 0.034;
/// From the baseline up to the middle of a capital.
const MIDDLE_EMS: f64 = 0.35;

/// The HUD's font as scene meshes, one quad for each ASCII character. They are alpha-tested against
/// a signed distance field, so they stay sharp at any distance.
pub struct WorldText {
    /// Each character's mesh, and its width in ems.
    letters: Vec<(MeshId, f32)>,
    material: MaterialId,
}

impl WorldText {
    /// Adds the font to `scene`.
    pub fn new(scene: &mut Scene) -> Self {
        let atlas = &*ATLAS;
        let rgba = atlas.texels.iter().flat_map(|&distance| [255, 255, 255, distance]).collect();
        let (width, height) = atlas.size().into();
        let mut material = Material::unlit(Color::WHITE);
        material.base_color_texture =
            Some(scene.add_texture(Texture { width, height, rgba }).into());
        material.alpha = AlphaMode::Mask(0.5 - WEIGHT_EMS / Atlas::RANGE_EMS);
        let build_quad = |letter| {
            let glyph = atlas.letter(letter);
            // The atlas has y down.
            let corners = [(0.0, 1.0), (1.0, 1.0), (1.0, 0.0), (0.0, 0.0)].map(Vec2::from);
            let place = |corner: Vec2| glyph.center + (2.0 * corner - 1.0) * glyph.half_size;
            let mut mesh = Mesh::default();
            mesh.add_polygon(
                &corners.map(place).map(|at| Vec3::new(at.x, -at.y, 0.0)),
                Color::WHITE,
            );
            let [left, top, right, bottom] = glyph.rectangle.to_array();
            for (vertex, corner) in mesh.vertices.iter_mut().zip(corners) {
                let texel = Vec2::new(left, top) + corner * Vec2::new(right - left, bottom - top);
                vertex.uv = texel / atlas.size().as_vec2();
            }
            (scene.add_mesh(mesh), glyph.advance + WEIGHT_EMS)
        };
        Self { letters: LETTERS.map(build_quad).collect(), material: scene.add_material(material) }
    }

    /// Draws one line, centred on `pose` and facing its +Z, with an em of `size_m`. Pass
    /// `format_args!` to format without allocating.
    pub fn write(
        &self,
        list: &mut DrawList,
        pose: Pose,
        size_m: f64,
        color: Color,
        text: impl Display,
    ) {
        let mut pen_ems = 0.0;
        for_each_char(&text, |letter| pen_ems -= f64::from(self.letter(letter).1) / 2.0);
        for_each_char(&text, |letter| {
            let (mesh, width_ems) = self.letter(letter);
            let at = pose.to_world(DVec3::new(pen_ems, -MIDDLE_EMS, 0.0) * size_m);
            let instance = Instance::new(mesh, self.material).at(at).tinted(color).shadowless();
            let instance =
                instance.rotated(pose.rotation.as_quat()).scaled(Vec3::splat(size_m as f32));
            if letter != ' ' {
                list.instances.push(instance);
            }
            pen_ems += f64::from(width_ems);
        });
    }

    fn letter(&self, letter: char) -> (MeshId, f32) {
        let known = if LETTERS.contains(&letter) { letter } else { '?' };
        self.letters[known as usize - *LETTERS.start() as usize]
    }
}

/// Calls `each` with every character of `text`, without allocating. Stops at a formatting error.
fn for_each_char(text: &impl Display, each: impl FnMut(char)) {
    struct CharSink<F>(F);
    impl<F: FnMut(char)> Write for CharSink<F> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            text.chars().for_each(&mut self.0);
            Ok(())
        }
    }
    write!(CharSink(each), "{text}").ok();
}
