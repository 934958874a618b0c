//! The test harness: a renderer with validation on, and helpers that measure its images.

use glam::{DQuat, DVec3, Quat, UVec2, Vec2, Vec3, dvec3};
use image::RgbaImage;
use sightline_camera::{Lens, Pose};
use sightline_engine::gpu::{Gpu, GpuOptions, Offscreen, Validation};
use sightline_engine::render::{Eye, Quality, RenderView, Renderer, Settings};
use sightline_sim::scene::{Color, DrawList, Environment, Instance, Material, Mesh, Scene};

/// The width and height of most images. Through [`front`], a metre is 8 pixels and the origin is at
/// (32, 32).
pub(super) const SIDE: u32 = 64;
pub(super) const RED: Color = Color::rgb(0.5, 0.0, 0.0);
pub(super) const GREEN: Color = Color::rgb(0.0, 0.5, 0.0);
pub(super) const GREY: Color = Color::rgb(0.5, 0.5, 0.5);

/// A renderer that fails the test on drop if there was any validation message, including during
/// destruction.
pub(super) struct Harness {
    pub(super) renderer: Renderer,
    pub(super) gpu: Gpu,
    _validation: ValidationGuard,
}

struct ValidationGuard(Validation);

impl Drop for ValidationGuard {
    fn drop(&mut self) {
        assert!(
            std::thread::panicking() || self.0.count() == 0,
            "there were validation messages; see above"
        );
    }
}

impl Harness {
    /// The minimum tier without anti-aliasing, so that each pixel is one point of the scene, and
    /// with motion blur allowed.
    pub(super) fn new(scene: &Scene) -> Self {
        Self::with(exact_settings(), scene)
    }

    pub(super) fn with(settings: impl Into<Settings>, scene: &Scene) -> Self {
        let gpu = Gpu::headless(&GpuOptions::new(None, true)).unwrap();
        let mut renderer = Renderer::new(&gpu, settings).unwrap();
        renderer.load_scene(scene).unwrap();
        Self { renderer, _validation: ValidationGuard(gpu.validation()), gpu }
    }

    pub(super) fn render(&mut self, list: &DrawList, view: RenderView<'_>) -> Rendered {
        self.render_all(UVec2::splat(SIDE), list, &[view]).remove(0)
    }

    /// Renders the scene with an empty draw list.
    pub(super) fn render_scene(&mut self, view: RenderView<'_>) -> Rendered {
        self.render(&DrawList::default(), view)
    }

    /// Renders one frame, and returns an image for each eye.
    pub(super) fn render_all(
        &mut self,
        size: UVec2,
        list: &DrawList,
        views: &[RenderView<'_>],
    ) -> Vec<Rendered> {
        let layers = 1 + u32::from(views.iter().any(|view| view.right_eye.is_some()));
        let rendered = Offscreen::new(&self.gpu, size, layers).unwrap();
        let targets = [rendered.target()];
        self.renderer
            .cull(&targets, list, views, None)
            .unwrap()
            .record()
            .unwrap()
            .submit()
            .unwrap();
        (0..layers).map(|layer| Rendered(rendered.read(layer).unwrap())).collect()
    }
}

pub(super) fn exact_settings() -> Settings {
    let mut settings = Settings::from(Quality::Minimum);
    settings.fxaa = false;
    settings.motion_blur = true;
    settings
}

/// An empty, unlit scene with a black background.
pub(super) fn empty_scene() -> Scene {
    let mut scene = Scene::default();
    scene.environment = Environment::plain(Color::BLACK);
    scene
}

/// An upright square that faces +Z.
pub(super) fn quad(scene: &mut Scene, side_m: f32, material: Material) -> Instance {
    let mesh = scene.add_mesh(Mesh::plane(Vec2::splat(side_m)));
    let material = scene.add_material(material);
    Instance::new(mesh, material).rotated(Quat::from_rotation_x(std::f32::consts::FRAC_PI_2))
}

/// 8 m square and orthographic, from 10 m along +Z.
pub(super) fn front() -> RenderView<'static> {
    view_with_lens(Lens::orthographic(8.0))
}

/// From 10 m along +Z, towards the origin.
pub(super) fn view_with_lens(lens: Lens) -> RenderView<'static> {
    RenderView::new(Eye {
        pose: Pose::new(dvec3(0.0, 0.0, 10.0), DQuat::IDENTITY),
        lens,
        aspect: 1.0,
    })
}

/// A perspective lens that frames the plane z = 0 as [`front`] does.
pub(super) fn perspective() -> Lens {
    Lens::perspective(2.0 * 0.4_f64.atan().to_degrees())
}

pub(super) fn at(x: f64, y: f64, z: f64) -> DVec3 {
    dvec3(x, y, z)
}

pub(super) struct Rendered(pub(super) RgbaImage);

impl Rendered {
    /// Linear light, by the sRGB standard's own formula.
    pub(super) fn light(&self, x: u32, y: u32) -> Vec3 {
        let [r, g, b, _] = self.0[(x, y)].0;
        Vec3::from([r, g, b].map(|byte| f32::from(byte) / 255.0))
            .map(|v| if v <= 0.04045 { v / 12.92 } else { ((v + 0.055) / 1.055).powf(2.4) })
    }

    /// Asserts a pixel's linear colour, to within 3% plus 0.003.
    #[track_caller]
    pub(super) fn expect(&self, x: u32, y: u32, light: impl Into<Vec3>) {
        let found = self.light(x, y);
        let light = light.into();
        let close = (found - light).abs().cmple(light * 0.03 + 0.003).all();
        assert!(close, "pixel ({x}, {y}) is {found}, not {light}");
    }

    #[track_caller]
    pub(super) fn expect_grey(&self, x: u32, y: u32, light: f32) {
        self.expect(x, y, Vec3::splat(light));
    }

    /// How many pixels pass `test`.
    pub(super) fn count(&self, test: impl Fn(Vec3) -> bool) -> usize {
        self.0.enumerate_pixels().filter(|&(x, y, _)| test(self.light(x, y))).count()
    }

    /// The minimum and maximum of the bounding box of the pixels that pass `test`.
    pub(super) fn extent(&self, test: impl Fn(Vec3) -> bool) -> Option<([u32; 2], [u32; 2])> {
        let passing = self.0.enumerate_pixels().filter(|&(x, y, _)| test(self.light(x, y)));
        let corners = passing.map(|(x, y, _)| (UVec2::new(x, y), UVec2::new(x, y)));
        corners
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
            .map(|(min, max)| (min.into(), max.into()))
    }

    pub(super) fn crop(&self, (origin, size): (UVec2, UVec2)) -> Rendered {
        Rendered(image::imageops::crop_imm(&self.0, origin.x, origin.y, size.x, size.y).to_image())
    }

    /// The fraction of pixels that differ by more than 3 of 255 steps.
    pub(super) fn difference(&self, other: &Rendered) -> f32 {
        assert_eq!(self.0.dimensions(), other.0.dimensions());
        let pairs = self.0.pixels().zip(other.0.pixels());
        let differing =
            pairs.filter(|(a, b)| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > 3));
        differing.count() as f32 / self.0.pixels().len() as f32
    }
}
