//! Colours, textures, alpha and sidedness.

use glam::{Affine2, Quat, Vec2, Vec3};
use sightline_sim::scene::{
    AlphaMode, Color, DrawList, Instance, Material, Mesh, Pattern, Scene, Texture, TextureSlot,
    Wrap,
};

use super::studio::{GREEN, GREY, RED, Studio, at, card, front, void};

/// sRGB 128 as linear light.
const MID: f32 = 0.2158;

fn texture(scene: &mut Scene, width: u32, texels: &[[u8; 4]]) -> Option<TextureSlot> {
    let height = texels.len() as u32 / width;
    let mut slot =
        TextureSlot::from(scene.add_texture(Texture { width, height, rgba: texels.concat() }));
    slot.nearest = true;
    Some(slot)
}

fn add_card(scene: &mut Scene, side_m: f32, material: Material, x: f64) {
    let card = card(scene, side_m, material).at(at(x, 0.0, 0.0));
    scene.instances.push(card);
}

#[test]
fn material_vertex_and_tint_colours_multiply_and_glow_adds() {
    let mut scene = void();
    let plain = card(&mut scene, 2.0, Material::unlit(Color::rgb(0.8, 0.4, 0.2)));
    scene.meshes[0].vertices.iter_mut().for_each(|vertex| vertex.color = Color::rgb(0.5, 1.0, 1.0));
    scene.instances.push(plain.at(at(-2.0, 2.0, 0.0)).tinted(Color::rgb(1.0, 0.5, 1.0)));
    scene.instances.push(plain.at(at(2.0, 2.0, 0.0)).glowing(0.5));
    let picture = Studio::new(&scene).still(front());
    picture.expect(16, 16, [0.4, 0.2, 0.2]);
    picture.expect(48, 16, [0.6, 0.6, 0.3]);
    assert_eq!(picture.extent(|light| light.x > 0.0), Some(([8, 8], [55, 23])), "+Y is up");
}

#[test]
fn one_image_is_srgb_as_colour_and_linear_as_data() {
    let mut scene = void();
    (scene.environment.sky.light, scene.environment.sky.bounce) = (Color::WHITE, Color::WHITE);
    let grey = texture(&mut scene, 1, &[[128; 4]]);
    let (mut colored, mut occluded, mut glowing) =
        (Material::default(), Material::default(), Material::matte(Color::BLACK));
    scene.environment.sun.direction = Vec3::Y;
    colored.base_color_texture = grey;
    occluded.occlusion_texture = grey;
    (glowing.emissive, glowing.emissive_texture) = (Color::rgb(2.0, 1.0, 0.0), grey);
    for (material, x) in [(colored, -3.0), (occluded, 0.0), (glowing, 3.0)] {
        add_card(&mut scene, 2.0, material, x);
    }
    let picture = Studio::new(&scene).still(front());
    picture.expect_grey(8, 32, MID);
    picture.expect_grey(32, 32, 128.0 / 255.0);
    picture.expect(56, 32, [2.0 * MID, MID, 0.0]);
}

#[test]
fn textures_are_upright_transformed_and_wrapped() {
    let (red, green, blue) = ([MID, 0.0, 0.0], [0.0, MID, 0.0], [0.0, 0.0, MID]);
    for (wrap, beyond) in
        [(Wrap::Repeat, [red, green]), (Wrap::Mirror, [green, red]), (Wrap::Clamp, [green, green])]
    {
        let mut scene = void();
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
        add_card(&mut scene, 8.0, material, 0.0);
        let picture = Studio::new(&scene).still(front());
        picture.expect(8, 16, blue);
        for (x, color) in [(8, red), (24, green), (40, beyond[0]), (56, beyond[1])] {
            picture.expect(x, 48, color);
        }
    }
}

#[test]
fn mipmaps_average_in_linear_light() {
    let mut scene = void();
    let mut material = Material::unlit(Color::WHITE);
    // One column in four is white; with no mipmaps, pixels would land on one kind or the other.
    let stripes: Vec<_> = (0..256 * 256).map(|i| [if i % 4 == 0 { 255 } else { 0 }; 4]).collect();
    material.base_color_texture = texture(&mut scene, 256, &stripes);
    add_card(&mut scene, 3.3, material, 0.0);
    let picture = Studio::new(&scene).still(front());
    (22..42).for_each(|x| picture.expect_grey(x, 32, 0.25));
}

#[test]
fn a_normal_map_tilts_towards_the_right_and_the_top_of_its_image() {
    let mut scene = void();
    scene.environment.sun.intensity = 0.6;
    let mut cards = Vec::new();
    // Tilted by (0.6, 0, 0.8) and (0, 0.6, 0.8).
    for (texel, x) in [([204, 128, 229, 255], -2.0), ([128, 204, 229, 255], 2.0)] {
        let mut material = Material::default();
        material.normal_texture = texture(&mut scene, 1, &[texel]);
        cards.push((material, x));
    }
    cards.into_iter().for_each(|(material, x)| add_card(&mut scene, 3.0, material, x));
    scene.environment.sun.direction = Vec3::new(2.0, -1.0, 2.0) / 3.0;
    let picture = Studio::new(&scene).still(front());
    picture.expect_grey(16, 32, 0.6 * (0.6 * 2.0 + 0.8 * 2.0) / 3.0);
    picture.expect_grey(48, 32, 0.6 * (-0.6 + 0.8 * 2.0) / 3.0);
}

#[test]
fn highlights_follow_ggx_and_the_metal_roughness_map() {
    let mut scene = void();
    (scene.environment.sun.intensity, scene.environment.sun.direction) = (0.1, Vec3::Z);
    let gold = Color::rgb(1.0, 0.6, 0.2);
    let mut mapped = Material::metal(gold, 1.0);
    mapped.metallic_roughness_texture = texture(&mut scene, 1, &[[0, 128, 0, 255]]);
    for (material, x) in
        [(Material::metal(gold, 0.5), -3.0), (Material::metal(gold, 1.0), 0.0), (mapped, 3.0)]
    {
        add_card(&mut scene, 2.0, material, x);
    }
    // Head on, the lobe is F0 ÷ (4 roughness⁴), and a dielectric's F0 is 0.04.
    let picture = Studio::new(&scene).still(front());
    picture.expect(8, 32, gold.to_vec3() * 0.1 * 4.0);
    picture.expect(32, 32, gold.to_vec3() * 0.1 * 0.25);
    picture.expect(56, 32, (gold.to_vec3() + 0.04 * 4.0) * 0.1);
}

#[test]
fn masks_cut_holes_and_glass_blends_from_back_to_front() {
    let mut scene = void();
    let mut fence = Material::unlit(GREY);
    (fence.alpha, fence.base_color_texture) = (
        AlphaMode::Mask(0.5),
        texture(&mut scene, 2, &[[255, 255, 255, 140], [255, 255, 255, 115]]),
    );
    add_card(&mut scene, 4.0, fence, -2.0);
    for (color, z) in [(RED, 1.0), (GREEN, 0.0)] {
        let mut glass = Material::unlit(color.with_alpha(0.5));
        glass.alpha = AlphaMode::Blend;
        let pane = card(&mut scene, 2.0, glass).at(at(2.0, 0.0, z));
        scene.instances.push(pane);
    }
    let picture = Studio::new(&scene).still(front());
    picture.expect_grey(8, 32, 0.5);
    picture.expect_grey(24, 32, 0.0);
    picture.expect(48, 32, [0.25, 0.125, 0.0]);
}

#[test]
fn glass_in_one_place_blends_in_the_order_listed_whichever_is_fading() {
    let mut scene = void();
    for (color, opacity) in [(RED, 1.0), (GREEN, 0.8)] {
        let mut glass = Material::unlit(color.with_alpha(0.5));
        glass.alpha = AlphaMode::Blend;
        let pane = card(&mut scene, 2.0, glass).tinted(Color::WHITE.with_alpha(opacity));
        scene.instances.push(pane);
    }
    // Green covers 0.4 of a red that covers half of the void.
    Studio::new(&scene).still(front()).expect(32, 32, [0.15, 0.2, 0.0]);
}

#[test]
fn back_faces_mirrors_and_stretched_normals_are_lit_from_the_right_side() {
    let mut scene = void();
    (scene.environment.sun.intensity, scene.environment.sun.direction) = (1.0, Vec3::Z);
    let mut both_sides = Material::matte(GREY);
    both_sides.double_sided = true;
    let turned = Quat::from_rotation_y(std::f32::consts::PI);
    let (single, double) =
        (card(&mut scene, 1.5, Material::matte(GREY)), card(&mut scene, 1.5, both_sides));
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
    let picture = Studio::new(&scene).still(front());
    // The ramp falls 2 m in 1.5 m, so its normal is (0.8, 0, 0.6).
    for (x, light) in [(8, 0.0), (24, 0.5), (40, 0.5), (56, 0.3)] {
        picture.expect_grey(x, 32, light);
    }
}

#[test]
fn each_pattern_varies_about_its_base_colour_and_stays_put_in_the_world() {
    use Pattern::*;
    let mut scene = void();
    (scene.environment.sun.intensity, scene.environment.sun.direction) = (1.0, Vec3::Z);
    let worn = |pattern| Material::matte(Color::rgb(0.3, 0.3, 0.3)).patterned(pattern, 2.0);
    let walls = [Flagstones, Masonry, Grass, Planks, Tiles, Rock]
        .map(|it| card(&mut scene, 12.0, worn(it)));
    let mut studio = Studio::new(&scene);
    let mut shoot = |wall| {
        let mut list = DrawList::default();
        list.instances.push(wall);
        studio.shoot(&list, front())
    };
    for (index, wall) in walls.into_iter().enumerate() {
        let picture = shoot(wall);
        assert!(
            picture.count(|light| (0.22..0.4).contains(&light.y)) > 64 * 64 * 3 / 4,
            "pattern {index} strays"
        );
        assert!(
            picture.count(|light| (light.y - picture.light(5, 5).y).abs() > 0.015) > 400,
            "pattern {index} is flat"
        );
        assert!(
            picture.difference(&shoot(wall.at(at(0.7, 0.3, 0.0)))) < 0.01,
            "pattern {index} slides"
        );
    }
}
