//! The input that a menu acts on.

use sightline_engine::frame::HostContext;
use sightline_engine::input::{Nav, Press};
use sightline_engine::ui::egui::Ui;

/// This frame's press. The engine delivers at most one per frame while a menu is open.
pub(crate) fn current_press(ui: &Ui, context: &HostContext<'_>) -> Option<Press> {
    // egui may lay a frame out twice, and the press must not act twice.
    let is_first_pass = ui.ctx().current_pass_index() == 0;
    context.presses.first().copied().filter(|_| is_first_pass)
}

/// Plays the sound of this frame's press or click. Call it while a menu is open.
pub(crate) fn play_menu_sound(ui: &Ui, context: &mut HostContext<'_>) {
    let is_clicked = ui.input(|input| input.pointer.primary_clicked());
    let nav = context.presses.first().and_then(|press| press.nav);
    context.controls.menu_sound = nav.or(is_clicked.then_some(Nav::Accept)).map(|nav| match nav {
        Nav::Accept => "menu_accept",
        Nav::Back => "menu_back",
        _ => "menu_move",
    });
}
