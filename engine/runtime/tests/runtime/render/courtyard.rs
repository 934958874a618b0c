//! A small scene that uses every kind of thing that the renderer draws.

use glam::{DVec3, Quat, Vec2, Vec3, dvec3};
use sightline_sim::scene::{
    AlphaMode, Color, DrawList, Environment, FadeId, Instance, Light, Line, Material, Mesh,
    Particle, Pattern, Scene,
};

pub(crate) const PILLARS: FadeId = FadeId(7);

/// It is built around `origin`, so that a test can place it far from the world's origin.
pub(crate) fn courtyard(origin: DVec3) -> (Scene, DrawList) {
    let mut scene = Scene::default();
    let mut list = DrawList::default();
    scene.environment = Environment::GOLDEN_HOUR;
    let mut place = |mesh: Mesh, material: Material, at: DVec3| {
        Instance::new(scene.add_mesh(mesh), scene.add_material(material)).at(origin + at)
    };
    let patterned =
        |hex, pattern, cell_m| Material::matte(Color::hex(hex)).patterned(pattern, cell_m);
    let block = |x, y, z| Mesh::bevelled_box(Vec3::new(x, y, z), 0.06);
    let masonry = patterned(0xCDBBA0, Pattern::Masonry, 0.5);
    let mut glass = Material::glossy(Color::hex(0x60C0FF).with_alpha(0.4), 0.1);
    glass.alpha = AlphaMode::Blend;

    let pillar = place(Mesh::cylinder(0.45, 4.0, 10).faceted(), masonry, dvec3(0.0, 2.0, -3.0));
    let mut static_instances = vec![
        place(
            Mesh::plane(Vec2::splat(900.0)),
            patterned(0x6FA04A, Pattern::Grass, 1.0),
            DVec3::ZERO,
        ),
        place(block(14.0, 0.2, 14.0), patterned(0xB9AE9C, Pattern::Flagstones, 1.0), DVec3::ZERO),
        place(block(14.0, 5.0, 1.0), masonry, dvec3(0.0, 2.5, -7.0)),
        place(
            block(1.4, 1.4, 1.4),
            patterned(0xA9743F, Pattern::Planks, 0.25),
            dvec3(3.0, 0.8, 1.0),
        )
        .rotated(Quat::from_rotation_y(0.5)),
        place(
            Mesh::sphere(1.6, 7).faceted(),
            patterned(0x9A968F, Pattern::Rock, 0.7),
            dvec3(-9.0, 0.5, -2.0),
        ),
        place(
            block(3.0, 0.3, 3.0),
            patterned(0xD9DDE2, Pattern::Tiles, 0.5),
            dvec3(-3.0, 0.1, 2.0),
        ),
    ];
    static_instances.extend(
        [-4.5, -1.5, 1.5, 4.5]
            .map(|x| pillar.at(pillar.position + DVec3::X * x).fading_as(PILLARS)),
    );
    list.instances.extend([
        place(
            Mesh::sphere(0.6, 24),
            Material::metal(Color::hex(0xFFD070), 0.3),
            dvec3(0.0, 0.7, 1.0),
        ),
        place(
            Mesh::sphere(0.6, 24),
            Material::glossy(Color::hex(0xD03030), 0.3),
            dvec3(-3.0, 0.85, 2.0),
        ),
        place(
            Mesh::sphere(0.35, 4).faceted(),
            Material::glowing(Color::hex(0x40E0FF), 5.0),
            dvec3(0.0, 2.0, -5.5),
        ),
        place(block(1.0, 1.5, 0.2), glass, dvec3(1.4, 0.85, 2.5)),
    ]);
    scene.instances = static_instances;

    let flame = Color::hex(0xFF9A40);
    scene.lights.push(Light::point(origin + dvec3(0.0, 2.0, -5.5), Color::hex(0x40E0FF), 2.0, 6.0));
    let torch = Light::point(origin + dvec3(4.0, 2.0, 1.0), flame, 12.0, 14.0);
    list.lights.push(torch.spot(Vec3::new(-0.2, -0.1, -1.0), 20.0, 30.0).shadowed());
    list.particles
        .push(Particle::spark(torch.position, 0.3, flame.scaled(3.0)).stretched(Vec3::Y * 0.2));
    list.particles.push(Particle::puff(torch.position + DVec3::Y, 0.6, Color::hex(0x505058)));
    list.lines.push(Line::new(
        origin + dvec3(-6.0, 1.0, -4.0),
        origin + dvec3(6.0, 1.0, -4.0),
        Color::hex(0xFF40FF),
    ));
    (scene, list)
}
