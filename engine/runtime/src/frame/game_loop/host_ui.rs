//! The host's turn in a frame, and its egui panels.

use std::sync::Arc;

use egui::{Context, FontData, FontDefinitions, FontFamily, RawInput};
use glam::{UVec2, Vec2};

use super::frame_renderer::FrameRenderer;
use crate::backend::Backend;
use crate::frame::interface::host::{Host, HostContext};
use crate::gpu::GpuError;

/// At a UI scale of 1, the panels get at least this many points, whatever the window's size.
const REFERENCE_SIZE: Vec2 = Vec2::new(1200.0, 720.0);
/// The scale is rounded down to a multiple of 1/this. Each new scale rasterises the fonts again,
/// which would otherwise happen on every frame while a window is resized.
const SCALE_STEPS: f32 = 16.0;

/// Calls `Host::update`, and then `Host::panels` if there is a window to show them in.
pub(super) fn update(
    host: &mut dyn Host,
    context: &mut HostContext<'_>,
    backend: &mut dyn Backend,
    renderer: Option<&mut FrameRenderer>,
) -> Result<(), GpuError> {
    let has_panels = host.update(context);
    let Some(FrameRenderer { renderer, .. }) = renderer else { return Ok(()) };
    let size = backend.size();
    let ui_input = if has_panels { backend.ui_input() } else { None };
    let Some((egui, mut input)) = ui_input else {
        renderer.set_ui_meshes(&[], 1.0);
        return Ok(());
    };
    if egui.cumulative_pass_nr() == 0 {
        egui.set_fonts(fonts());
    }
    set_scale(egui, &mut input, size, context.preferences.ui_scale);
    let mut output = egui.run_ui(input, |ui| host.panels(ui, context));
    renderer.update_ui_textures(&mut output.textures_delta)?;
    let primitives = egui.tessellate(output.shapes, output.pixels_per_point);
    renderer.set_ui_meshes(&primitives, output.pixels_per_point);
    Ok(())
}

/// Scales the UI with the window.
fn set_scale(egui: &Context, input: &mut RawInput, size: UVec2, ui_scale: f32) {
    let fitted = (size.as_vec2() / REFERENCE_SIZE).min_element() * ui_scale;
    let scale = ((fitted * SCALE_STEPS).floor() / SCALE_STEPS).clamp(2.0 / SCALE_STEPS, 8.0);
    // The window's size in pixels already includes the desktop's DPI scale, so cancel it.
    let dpi_scale = input.viewport().native_pixels_per_point.unwrap_or(1.0);
    egui.options_mut(|options| {
        options.zoom_factor = scale / dpi_scale;
        options.zoom_with_keyboard = false;
    });
    let points = size.as_vec2() / scale;
    input.screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, points.to_array().into()));
}

/// The same two fonts as the HUD uses, so that the binary embeds no others.
fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::empty();
    for (name, bytes) in
        [("text", epaint_default_fonts::UBUNTU_LIGHT), ("code", epaint_default_fonts::HACK_REGULAR)]
    {
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(bytes)));
    }
    fonts.families.insert(FontFamily::Proportional, vec!["text".into(), "code".into()]);
    fonts.families.insert(FontFamily::Monospace, vec!["code".into()]);
    fonts
}
