//! Gives a host its turn in a frame, and draws its panels.

use std::sync::Arc;

use egui::{Context, FontData, FontDefinitions, FontFamily, RawInput};
use glam::{UVec2, Vec2};

use super::booth::HostContext;
use super::host::Host;
use crate::backend::Backend;
use crate::gpu::GpuError;
use crate::render::Renderer;

/// The room in points that panels have at a UI scale of 1, whatever the window's size.
const ROOM: Vec2 = Vec2::new(1200.0, 720.0);
/// Each new scale costs a new set of letters, so a window that is being dragged gets few.
const SCALE_STEPS: f32 = 16.0;

/// With no renderer or no window, there are no panels.
pub(super) fn operate(
    host: &mut dyn Host,
    booth: &mut HostContext<'_>,
    backend: &mut dyn Backend,
    renderer: Option<&mut Renderer>,
) -> Result<(), GpuError> {
    let (has_panels, size) = (host.operate(booth), backend.size());
    let Some(renderer) = renderer else { return Ok(()) };
    let Some((context, input)) = has_panels.then(|| backend.panel_input()).flatten() else {
        renderer.show_panels(&[], 1.0);
        return Ok(());
    };
    let input = prepare(context, input, size, booth.preferences.ui_scale);
    let mut output = context.run_ui(input, |ui| host.panels(ui, booth));
    renderer.repaint_panels(&mut output.textures_delta)?;
    let primitives = context.tessellate(output.shapes, output.pixels_per_point);
    renderer.show_panels(&primitives, output.pixels_per_point);
    Ok(())
}

fn prepare(context: &Context, mut input: RawInput, size: UVec2, ui_scale: f32) -> RawInput {
    if context.cumulative_pass_nr() == 0 {
        context.set_fonts(fonts());
    }
    let fitted = (size.as_vec2() / ROOM).min_element() * ui_scale;
    let scale = ((fitted * SCALE_STEPS).floor() / SCALE_STEPS).clamp(2.0 / SCALE_STEPS, 8.0);
    // The desktop's own scale is already in the window's size.
    let native = input.viewport().native_pixels_per_point.unwrap_or(1.0);
    context.options_mut(|options| {
        (options.zoom_factor, options.zoom_with_keyboard) = (scale / native, false);
    });
    let points = size.as_vec2() / scale;
    input.screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, points.to_array().into()));
    input
}

/// The HUD's two, so that the binary carries no others.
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
