//! Colours, textures, alpha and sidedness.

use glam::{Affine2, Quat, Vec2, Vec3};
use sightline_sim::scene::{
    AlphaMode, Color, DrawList, Instance, Material, Mesh, Pattern, Scene, Texture, TextureSlot,
    Wrap,
};

use super::harness::{GREEN, GREY, Harness, RED, at, empty_scene, exact_settings, front, quad};

/// sRGB 128 as linear light.
const MID: f32 = 0.2158;

fn texture(scene: &mut Scene, width: u32, texels: &[[u8; 4]]) -> Option<TextureSlot> {
    let height = texels.len() as u32 / width;
    let mut slot =
        TextureSlot::from(scene.add_texture(Texture { width, height, rgba: texels.concat() }));
    slot.nearest = true;
    Some(slot)
}

fn add_quad(scene: &mut Scene, side_m: f32, material: Material, x: f64) {
    let quad = quad(scene, side_m, material).at(at(x, 0.0, 0.0));
    scene.instances.push(quad);
}

#[test]
fn material_vertex_and_tint_colours_multiply_and_glow_adds() {
    let mut scene = empty_scene();
    let plain = quad(&mut scene, 2.0, Material::unlit(Color::rgb(0.8, 0.4, 0.2)));
    for vertex in scene.meshes[0].vertices.iter_mut() {
        vertex.color = Color::rgb(0.5, 1.0, 1.0);
    }
    scene.instances.push(plain.at(at(-2.0, 2.0, 0.0)).tinted(Color::rgb(1.0, 0.5, 1.0)));
    scene.instances.push(plain.at(at(2.0, 2.0, 0.0)).glowing(0.5));
    let rendered = Harness::new(&scene).render_scene(front());
    rendered.expect(16, 16, [0.4, 0.2, 0.2]);
    rendered.expect(48, 16, [0.6, 0.6, 0.3]);
    assert_eq!(rendered.extent(|light| light.x > 0.0), Some(([8, 8], [55, 23])), "+Y is up");
}

#[test]
fn one_image_is_srgb_as_colour_and_linear_as_data() {
    let mut scene = empty_scene();
    scene.environment.sky.light = Color::WHITE;
    scene.environment.sky.bounce = Color::WHITE;
    let grey = texture(&mut scene, 1, &[[128; 4]]);
    let mut colored = Material::default();
    let mut occluded = Material::default();
    let mut glowing = Material::matte(Color::BLACK);
    scene.environment.sun.direction = Vec3::Y;
    colored.base_color_texture = grey;
    occluded.occlusion_texture = grey;
    glowing.emissive = Color::rgb(2.0, 1.0, 0.0);
    glowing.emissive_texture = grey;
    for (material, x) in [(colored, -3.0), (occluded, 0.0), (glowing, 3.0)] {
        add_quad(&mut scene, 2.0, material, x);
    }
    let rendered = Harness::new(&scene).render_scene(front());
    rendered.expect_grey(8, 32, MID);
    rendered.expect_grey(32, 32, 128.0 / 255.0);
    rendered.expect(56, 32, [2.0 * MID, MID, 0.0]);
}

#[test]
fn textures_are_upright_transformed_and_wrapped() {
    let red = [MID, 0.0, 0.0];
    let green = [0.0, MID, 0.0];
    let blue = [0.0, 0.0, MID];
    for (wrap, beyond) in
        [(Wrap::Repeat, [red, green]), (Wrap::Mirror, [green, red]), (Wrap::Clamp, [green, green])]
    {
        let mut scene = empty_scene();
        let mut material = Material::unlit(Color::WHITE);
        let slot =
            texture(&mut scene, 2, &[[128, 0, 0, 255], [0, 128, 0, 255], [0, 0, 128, 255], [0; 4]]);
        material.base_color_texture = slot.map(|mut slot| {
            slot.wrap = [wrap, Wrap::Repeat];
            slot
        });
        // Twice across, and slid up by half, so that the image's top row is in the lower half.
        material.uv_transform =
            Affine2::from_scale_angle_translation(Vec2::new(2.0, 1.0), 0.0, Vec2::new(0.0, 0.5));
        add_quad(&mut scene, 8.0, material, 0.0);
        let rendered = Harness::new(&scene).render_scene(front());
        rendered.expect(8, 16, blue);
        for (x, color) in [(8, red), (24, green), (40, beyond[0]), (56, beyond[1])] {
            rendered.expect(x, 48, color);
        }
    }
}

#[test]
fn mipmaps_average_in_linear_light() {
    let mut scene = empty_scene();
    let mut material = Material::unlit(Color::WHITE);
    // One column in four is white; with no mipmaps, pixels would land on one kind or the other.
    let stripes: Vec<_> = (0..256 * 256).map(|i| [if i % 4 == 0 { 255 } else { 0 }; 4]).collect();
    material.base_color_texture = texture(&mut scene, 256, &stripes);
    add_quad(&mut scene, 3.3, material, 0.0);
    let rendered = Harness::new(&scene).render_scene(front());
    for x in 22..42 {
        rendered.expect_grey(x, 32, 0.25);
    }
}

#[test]
fn anisotropic_filtering_keeps_stripes_that_a_slope_would_blur() {
    let mut scene = empty_scene();
    let mut material = Material::unlit(GREY);
    let stripes: Vec<_> = (0..64 * 64).map(|i| [if i % 16 < 8 { 255 } else { 0 }; 4]).collect();
    material.base_color_texture = texture(&mut scene, 64, &stripes).map(|mut slot| {
        slot.nearest = false;
        slot
    });
    // A pixel covers one texel across the stripes, and 16 along them.
    material.uv_transform = Affine2::from_scale(Vec2::new(1.0, 16.0));
    add_quad(&mut scene, 8.0, material, 0.0);
    for anisotropy in [1, 16] {
        let mut settings = exact_settings();
        settings.anisotropy = anisotropy;
        let mut harness = Harness::with(settings, &scene);
        let rendered = harness.render_scene(front());
        let contrast = rendered.light(20, 32).x - rendered.light(28, 32).x;
        let is_sharp = anisotropy > 1 && harness.gpu.info().has_anisotropy;
        assert!(
            if is_sharp { contrast > 0.35 } else { contrast < 0.1 },
            "{anisotropy}: {contrast}"
        );
    }
}

#[test]
fn a_normal_map_tilts_towards_the_right_and_the_top_of_its_image() {
    let mut scene = empty_scene();
    scene.environment.sun.intensity = 0.6;
    let mut quads = Vec::new();
    // Tilted by (0.6, 0, 0.8) and (0, 0.6, 0.8).
    for (texel, x) in [([204, 128, 229, 255], -2.0), ([128, 204, 229, 255], 2.0)] {
        let mut material = Material::default();
        material.normal_texture = texture(&mut scene, 1, &[texel]);
        quads.push((material, x));
    }
    for (material, x) in quads {
        add_quad(&mut scene, 3.0, material, x);
    }
    scene.environment.sun.direction = Vec3::new(2.0, -1.0, 2.0) / 3.0;
    let rendered = Harness::new(&scene).render_scene(front());
    rendered.expect_grey(16, 32, 0.6 * (0.6 * 2.0 + 0.8 * 2.0) / 3.0);
    rendered.expect_grey(48, 32, 0.6 * (-0.6 + 0.8 * 2.0) / 3.0);
}

#[test]
fn highlights_follow_ggx_and_the_metal_roughness_map() {
    let mut scene = empty_scene();
    scene.environment.sun.intensity = 0.1;
    scene.environment.sun.direction = Vec3::Z;
    let gold = Color::rgb(1.0, 0.6, 0.2);
    let mut mapped = Material::metal(gold, 1.0);
    mapped.metallic_roughness_texture = texture(&mut scene, 1, &[[0, 128, 0, 255]]);
    for (material, x) in
        [(Material::metal(gold, 0.5), -3.0), (Material::metal(gold, 1.0), 0.0), (mapped, 3.0)]
    {
        add_quad(&mut scene, 2.0, material, x);
    }
    // Head on, the lobe is F0 ÷ (4 roughness⁴), and a dielectric's F0 is 0.04.
    let rendered = Harness::new(&scene).render_scene(front());
    rendered.expect(8, 32, gold.to_vec3() * 0.1 * 4.0);
    rendered.expect(32, 32, gold.to_vec3() * 0.1 * 0.25);
    rendered.expect(56, 32, (gold.to_vec3() + 0.04 * 4.0) * 0.1);
}

#[test]
fn alpha_testing_discards_and_blending_goes_from_back_to_front() {
    let mut scene = empty_scene();
    let mut fence = Material::unlit(GREY);
    fence.alpha = AlphaMode::Mask(0.5);
    fence.base_color_texture =
        texture(&mut scene, 2, &[[255, 255, 255, 140], [255, 255, 255, 115]]);
    add_quad(&mut scene, 4.0, fence, -2.0);
    for (color, z) in [(RED, 1.0), (GREEN, 0.0)] {
        let mut glass = Material::unlit(color.with_alpha(0.5));
        glass.alpha = AlphaMode::Blend;
        let pane = quad(&mut scene, 2.0, glass).at(at(2.0, 0.0, z));
        scene.instances.push(pane);
    }
    let rendered = Harness::new(&scene).render_scene(front());
    rendered.expect_grey(8, 32, 0.5);
    rendered.expect_grey(24, 32, 0.0);
    rendered.expect(48, 32, [0.25, 0.125, 0.0]);
}

#[test]
fn glass_in_one_place_blends_in_the_order_listed_whichever_is_fading() {
    let mut scene = empty_scene();
    for (color, opacity) in [(RED, 1.0), (GREEN, 0.8)] {
        let mut glass = Material::unlit(color.with_alpha(0.5));
        glass.alpha = AlphaMode::Blend;
        let pane = quad(&mut scene, 2.0, glass).tinted(Color::WHITE.with_alpha(opacity));
        scene.instances.push(pane);
    }
    // Green at alpha 0.4, over red at alpha 0.5, over black.
    Harness::new(&scene).render_scene(front()).expect(32, 32, [0.15, 0.2, 0.0]);
}

#[test]
fn back_faces_mirrors_and_stretched_normals_are_lit_from_the_right_side() {
    let mut scene = empty_scene();
    scene.environment.sun.intensity = 1.0;
    scene.environment.sun.direction = Vec3::Z;
    let mut both_sides = Material::matte(GREY);
    both_sides.double_sided = true;
    let turned = Quat::from_rotation_y(std::f32::consts::PI);
    let single = quad(&mut scene, 1.5, Material::matte(GREY));
    let double = quad(&mut scene, 1.5, both_sides);
    let mut ramp = Mesh::default();
    ramp.add_polygon(
        &[[-0.5, -1.0, 0.5], [0.5, -1.0, -0.5], [0.5, 1.0, -0.5], [-0.5, 1.0, 0.5]].map(Vec3::from),
        Color::WHITE,
    );
    let ramp = Instance::new(scene.add_mesh(ramp), single.material);
    scene.instances.extend([
        single.rotated(turned).at(at(-3.0, 0.0, 0.0)),
        double.rotated(turned).at(at(-1.0, 0.0, 0.0)),
        single.scaled(Vec3::new(-1.0, 1.0, 1.0)).at(at(1.0, 0.0, 0.0)),
        ramp.scaled(Vec3::new(1.5, 1.0, 2.0)).at(at(3.0, 0.0, 0.0)),
    ]);
    let rendered = Harness::new(&scene).render_scene(front());
    // The ramp falls 2 m in 1.5 m, so its normal is (0.8, 0, 0.6).
    for (x, light) in [(8, 0.0), (24, 0.5), (40, 0.5), (56, 0.3)] {
        rendered.expect_grey(x, 32, light);
    }
}

#[test]
fn each_pattern_varies_about_its_base_colour_and_stays_put_in_the_world() {
    use Pattern::*;
    let mut scene = empty_scene();
    scene.environment.sun.intensity = 1.0;
    scene.environment.sun.direction = Vec3::Z;
    let patterned = |pattern| Material::matte(Color::rgb(0.3, 0.3, 0.3)).patterned(pattern, 2.0);
    let walls = [Flagstones, Masonry, Grass, Planks, Tiles, Rock]
        .map(|it| quad(&mut scene, 12.0, patterned(it)));
    let mut harness = Harness::new(&scene);
    let mut render = |wall| {
        let mut list = DrawList::default();
        list.instances.push(wall);
        harness.render(&list, front())
    };
    for (index, wall) in walls.into_iter().enumerate() {
        let rendered = render(wall);
        assert!(
            rendered.count(|light| (0.22..0.4).contains(&light.y)) > 64 * 64 * 3 / 4,
            "pattern {index} strays"
        );
        assert!(
            rendered.count(|light| (light.y - rendered.light(5, 5).y).abs() > 0.015) > 400,
            "pattern {index} is flat"
        );
        assert!(
            rendered.difference(&render(wall.at(at(0.7, 0.3, 0.0)))) < 0.01,
            "pattern {index} slides"
        );
    }
}
