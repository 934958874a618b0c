//! Scenes so simple that their pixels can be calculated.
//!
//! Each is seen from 10 m along +Z, and its image spans 8 m of the plane z = 0.

use glam::{Affine2, DQuat, DVec3, Quat, Vec2, Vec3, dvec3};
use sightline_camera::{Lens, Pose};
use sightline_engine::render::{Eye, RenderView};
use sightline_sim::scene::{
    AlphaMode, Color, Environment, Instance, Light, Material, Mesh, Scene, Texture,
};

pub(super) const SPAN_M: f32 = 8.0;
/// The width and height of each image. A pixel is 1/16 m.
pub(super) const SIDE: u32 = 128;

const RED: Color = Color::rgb(0.5, 0.0, 0.0);
const GREEN: Color = Color::rgb(0.0, 0.5, 0.0);
const GREY: Color = Color::rgb(0.5, 0.5, 0.5);

/// What a scene needs of the tier and the device.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Needs {
    Nothing,
    Multisampling,
    Anisotropy,
}

pub(super) struct KnownAnswer {
    pub(super) scene: Scene,
    pub(super) view: RenderView<'static>,
    pub(super) probes: Vec<Probe>,
}

/// The linear colour that one pixel must have.
pub(super) struct Probe {
    pub(super) eye: u32,
    /// In metres from the image's centre, with y up.
    pub(super) at: Vec2,
    pub(super) light: Vec3,
    /// Beyond the usual tolerance, where Vulkan leaves the method to the driver.
    pub(super) slack: f32,
}

/// Each scene's name, what it needs, and the function that builds it.
pub(super) type Entry = (&'static str, Needs, fn(&mut KnownAnswer));

pub(super) const SCENES: [Entry; 10] = [
    ("colour and depth", Needs::Nothing, color_and_depth),
    ("sun and shadow", Needs::Nothing, sun_and_shadow),
    ("point light", Needs::Nothing, point_light),
    ("spot shadow", Needs::Nothing, spot_shadow),
    ("blending", Needs::Nothing, blending),
    ("fog", Needs::Nothing, fog),
    ("mipmaps", Needs::Nothing, mipmaps),
    ("two eyes", Needs::Nothing, two_eyes),
    ("MSAA", Needs::Multisampling, multisampling),
    ("anisotropy", Needs::Anisotropy, anisotropy),
];

impl KnownAnswer {
    /// Empty, black and unlit, through an orthographic lens.
    pub(super) fn new() -> Self {
        let mut scene = Scene::default();
        scene.environment = Environment::plain(Color::BLACK);
        let pose = Pose::new(DVec3::Z * 10.0, DQuat::IDENTITY);
        let view =
            RenderView::new(Eye { pose, lens: Lens::orthographic(SPAN_M.into()), aspect: 1.0 });
        Self { scene, view, probes: Vec::new() }
    }

    /// Adds a square that faces the eye.
    fn square(&mut self, side_m: f32, material: Material, at: DVec3) {
        let mesh = self.scene.add_mesh(Mesh::plane(Vec2::splat(side_m)));
        let square = Instance::new(mesh, self.scene.add_material(material));
        let upright = Quat::from_rotation_x(std::f32::consts::FRAC_PI_2);
        self.scene.instances.push(square.rotated(upright).at(at));
    }

    /// Unlit grey, with upright stripes: `white` texels in every `period`.
    fn striped(&mut self, side: u32, white: u32, period: u32) -> Material {
        let texel = |index| [if index % period < white { 255 } else { 0 }; 4];
        let rgba = (0..side * side).flat_map(texel).collect();
        let texture = self.scene.add_texture(Texture { width: side, height: side, rgba });
        let mut material = Material::unlit(GREY);
        material.base_color_texture = Some(texture.into());
        material
    }

    fn expect(&mut self, x: f32, y: f32, light: impl Into<Vec3>) -> &mut Probe {
        self.probes.push_mut(Probe { eye: 0, at: Vec2::new(x, y), light: light.into(), slack: 0.0 })
    }
}

fn color_and_depth(it: &mut KnownAnswer) {
    it.square(4.0, Material::unlit(RED), dvec3(-1.0, 1.0, 1.0));
    it.square(4.0, Material::unlit(Color::rgb(0.1, 0.3, 0.6)), dvec3(1.0, -1.0, 0.0));
    it.expect(-2.0, 2.0, RED.to_vec3());
    it.expect(0.0, 0.0, RED.to_vec3());
    it.expect(2.0, -2.0, [0.1, 0.3, 0.6]);
    it.expect(2.0, 2.0, Vec3::ZERO);
}

/// The sun is 45° to the right, so a shadow falls as far to the left as its caster is from the wall.
fn sun_and_shadow(it: &mut KnownAnswer) {
    it.scene.environment.sun.direction = Vec3::new(1.0, 0.0, 1.0);
    it.scene.environment.sun.intensity = 1.0;
    it.square(40.0, Material::matte(GREY), DVec3::ZERO);
    it.square(2.0, Material::default(), dvec3(19.0, 1.0, 20.0));
    let lit = 0.5 * 45_f32.to_radians().cos();
    for (x, y, light) in [(-1.0, 1.0, 0.0), (-0.4, 0.4, 0.0), (0.4, 1.0, lit), (-1.0, -0.4, lit)] {
        it.expect(x, y, [light; 3]);
    }
}

/// The inverse square law, and the cosine at the corner of a 3-4-5 triangle.
fn point_light(it: &mut KnownAnswer) {
    it.square(40.0, Material::default(), DVec3::ZERO);
    it.scene.lights.push(Light::point(DVec3::Z * 4.0, Color::WHITE, 8.0, 100.0));
    it.expect(0.0, 0.0, [8.0 / 16.0; 3]);
    it.expect(3.0, 0.0, [8.0 / 25.0 * 0.8; 3]);
}

/// The caster is half way from the light to the wall, so its shadow is twice its size.
fn spot_shadow(it: &mut KnownAnswer) {
    it.square(40.0, Material::default(), DVec3::ZERO);
    it.square(1.0, Material::default(), dvec3(0.5, 0.5, 20.0));
    let lamp = Light::point(DVec3::Z * 40.0, Color::WHITE, 800.0, 400.0);
    it.scene.lights.push(lamp.spot(Vec3::NEG_Z, 10.0, 12.0).shadowed());
    it.expect(1.7, 1.7, Vec3::ZERO);
    it.expect(2.4, 1.0, [0.5; 3]);
    it.expect(-0.4, 1.0, [0.5; 3]);
}

fn blending(it: &mut KnownAnswer) {
    for (color, at) in [(RED, dvec3(-1.0, 0.0, 1.0)), (GREEN, dvec3(1.0, 0.0, 0.0))] {
        let mut glass = Material::unlit(color.with_alpha(0.5));
        glass.alpha = AlphaMode::Blend;
        it.square(4.0, glass, at);
    }
    it.expect(0.0, 0.0, [0.25, 0.125, 0.0]);
    it.expect(2.0, 0.0, [0.0, 0.25, 0.0]);
}

/// The wall is two half distances into the fog.
fn fog(it: &mut KnownAnswer) {
    it.square(40.0, Material::unlit(RED), DVec3::ZERO);
    let fog = &mut it.scene.environment.fog;
    fog.color = GREEN;
    fog.start_m = 2.0;
    fog.half_distance_m = 4.0;
    it.expect(0.0, 0.0, [0.125, 0.375, 0.0]);
}

/// One texel in four is white, and they must be averaged in linear light.
fn mipmaps(it: &mut KnownAnswer) {
    let material = it.striped(512, 1, 4);
    it.square(3.3, material, DVec3::ZERO);
    for x in [-1.0, -0.3, 0.1, 0.7] {
        it.expect(x, 0.0, [0.125; 3]);
    }
}

/// The eyes are 2 m apart, so a square at half the distance is 2 m to the other side in each image.
fn two_eyes(it: &mut KnownAnswer) {
    it.square(1.0, Material::unlit(RED), DVec3::Z * 5.0);
    it.view.eye.lens = Lens::perspective(2.0 * 0.4_f64.atan().to_degrees());
    it.view.right_eye.insert(it.view.eye).pose.position.x = 1.0;
    it.view.eye.pose.position.x = -1.0;
    for (eye, x) in [(0, 2.0), (1, -2.0)] {
        it.expect(x, 0.0, RED.to_vec3()).eye = eye;
        it.expect(-x, 0.0, Vec3::ZERO).eye = eye;
    }
}

/// An edge down the middle of a column of pixels covers half of their samples.
fn multisampling(it: &mut KnownAnswer) {
    it.square(4.0, Material::unlit(GREY), dvec3(-2.0 + 1.0 / 32.0, 0.0, 0.0));
    it.expect(1.0 / 32.0, 0.0, [0.25; 3]);
}

/// A pixel covers one texel across the stripes, and 16 along them. Trilinear filtering would give a
/// flat grey.
fn anisotropy(it: &mut KnownAnswer) {
    let mut material = it.striped(SIDE, 8, 16);
    material.uv_transform = Affine2::from_scale(Vec2::new(1.0, 16.0));
    it.square(SPAN_M, material, DVec3::ZERO);
    it.expect(0.25, 0.0, [0.5; 3]).slack = 0.12;
    it.expect(0.75, 0.0, Vec3::ZERO).slack = 0.12;
}
