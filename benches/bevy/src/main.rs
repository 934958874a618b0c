//! Sightline's `crowd` scene in Bevy: `crowd-in-bevy COUNT VIEWS FRAMES PICTURE.png`.
//!
//! It prints one JSON object: the device, and each frame's time in milliseconds. Every number here has
//! the same value in `genres/games/src/loads/crowd.rs`.

use std::error::Error;
use std::time::Instant;

use bevy::camera::{Exposure, Viewport};
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::light::{CascadeShadowConfigBuilder, DirectionalLightShadowMap, ShadowFilteringMethod};
use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured, save_to_disk};
use bevy::window::{PresentMode, WindowResolution};
use bevy::winit::WinitSettings;

const SIZE: UVec2 = UVec2::new(640, 360);
const SPACING_M: f32 = 3.0;
const EYE: Vec3 = Vec3::new(0.0, 18.0, 20.0);
/// Bevy draws nothing with a pipeline until it has compiled, which takes a software driver seconds.
const WARM_UP_FRAMES: usize = 60;
const WARM_UP_S: f32 = 8.0;

#[derive(Resource)]
struct Plan {
    count: u32,
    views: u32,
    frames: usize,
    picture: String,
}

/// A cube's place in the list.
#[derive(Component)]
struct Cube(f32);

/// The run's progress. The scene stays at time 0 until the warm-up is over.
#[derive(Resource, Default)]
struct Progress {
    frames: usize,
    last: Option<Instant>,
    frame_ms: Vec<f64>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let [count, views, frames, picture] = std::env::args()
        .skip(1)
        .collect::<Vec<_>>()
        .try_into()
        .map_err(|_| "give a count of cubes, of views and of frames, and a picture to save")?;
    let window = Window {
        resolution: WindowResolution::new(SIZE.x, SIZE.y).with_scale_factor_override(1.0),
        present_mode: PresentMode::AutoNoVsync,
        ..default()
    };
    App::new()
        .add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .insert_resource(WinitSettings::continuous())
        .insert_resource(DirectionalLightShadowMap { size: 1024 })
        .insert_resource(GlobalAmbientLight { brightness: 0.3, ..default() })
        .insert_resource(ClearColor(Color::srgb_u8(0xBF, 0xDF, 0xF5)))
        .insert_resource(Plan {
            count: count.parse()?,
            views: views.parse()?,
            frames: frames.parse()?,
            picture,
        })
        .init_resource::<Progress>()
        .add_systems(Startup, (place_things, place_cameras))
        .add_systems(Update, (measure, move_cubes).chain())
        .run();
    Ok(())
}

fn place_things(
    mut commands: Commands,
    plan: Res<Plan>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let mut paint = |base_color| {
        let material = StandardMaterial { base_color, perceptual_roughness: 0.5, ..default() };
        MeshMaterial3d(materials.add(material))
    };
    let (grey, orange) =
        (paint(Color::srgb_u8(0x8A, 0x93, 0x99)), paint(Color::srgb_u8(0xE0, 0x7A, 0x3C)));
    let side = (plan.count as f32).sqrt().ceil() as u32;
    let ground = Plane3d::default().mesh().size(side as f32 * SPACING_M, side as f32 * SPACING_M);
    commands.spawn((Mesh3d(meshes.add(ground)), grey));
    let cube = Mesh3d(meshes.add(Cuboid::from_length(1.0)));
    for index in 0..plan.count {
        let cell = UVec2::new(index % side, index / side).as_vec2() - (side - 1) as f32 / 2.0;
        let at = Transform::from_xyz(cell.x * SPACING_M, 0.0, cell.y * SPACING_M);
        commands.spawn((Cube(index as f32), cube.clone(), orange.clone(), at));
    }
    let cascades = CascadeShadowConfigBuilder {
        num_cascades: 2,
        first_cascade_far_bound: 10.4,
        maximum_distance: 80.0,
        ..default()
    };
    commands.spawn((
        DirectionalLight { illuminance: 3.6, shadow_maps_enabled: true, ..default() },
        cascades.build(),
        Transform::from_xyz(0.5, 0.72, 0.48).looking_at(Vec3::ZERO, Vec3::Y),
    ));
}

/// The views look in from the four sides, and are laid out as Sightline's panes are.
fn place_cameras(mut commands: Commands, plan: Res<Plan>) {
    let cells = if plan.views == 1 { 1 } else { 2 };
    for view in 0..plan.views {
        let eye = Quat::from_rotation_y(view as f32 * std::f32::consts::FRAC_PI_2) * EYE;
        let viewport = Viewport {
            physical_position: UVec2::new(view % 2, view / 2) * SIZE / cells,
            physical_size: SIZE / cells,
            ..default()
        };
        commands.spawn((
            Camera3d::default(),
            Camera { order: view as isize, viewport: Some(viewport), ..default() },
            Projection::from(PerspectiveProjection { fov: 45_f32.to_radians(), ..default() }),
            Transform::from_translation(eye).looking_at(Vec3::ZERO, Vec3::Y),
            Msaa::Off,
            // Its cheapest shadow filter, and a tone map that needs no table.
            ShadowFilteringMethod::Hardware2x2,
            Tonemapping::KhronosPbrNeutral,
            // Light then counts as Sightline's does, but for a factor of π.
            Exposure { ev100: -(1.2_f32.log2()) },
        ));
    }
}

fn move_cubes(progress: Res<Progress>, mut cubes: Query<(&Cube, &mut Transform)>) {
    let time_s = progress.frame_ms.len() as f32 / 60.0;
    for (Cube(index), mut transform) in &mut cubes {
        let phase = time_s + index * 0.37;
        transform.translation.y = 1.0 + 0.5 * phase.sin();
        transform.rotation = Quat::from_rotation_y(phase);
    }
}

fn measure(
    mut commands: Commands,
    mut progress: ResMut<Progress>,
    plan: Res<Plan>,
    time: Res<Time<Real>>,
    adapter: Res<RenderAdapterInfo>,
) {
    progress.frames += 1;
    let is_warm = progress.frames > WARM_UP_FRAMES && time.elapsed_secs() > WARM_UP_S;
    let last = progress.last.replace(Instant::now());
    let Some(last) = last.filter(|_| is_warm && progress.frame_ms.len() < plan.frames) else {
        return;
    };
    progress.frame_ms.push(last.elapsed().as_secs_f64() * 1e3);
    if progress.frame_ms.len() == plan.frames {
        println!(r#"{{"device":{:?},"frame_ms":{:?}}}"#, adapter.name, progress.frame_ms);
        let leave = |_: On<ScreenshotCaptured>, mut exit: MessageWriter<AppExit>| {
            exit.write(AppExit::Success);
        };
        commands
            .spawn(Screenshot::primary_window())
            .observe(save_to_disk(plan.picture.clone()))
            .observe(leave);
    }
}
