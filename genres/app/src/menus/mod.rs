//! Menus that work with a keyboard, a mouse or any pad.

mod autosave;
mod controls;
mod input;
mod rows;
mod settings_menu;

pub(crate) mod theme;

pub(crate) use autosave::Autosave;
pub(crate) use input::{current_press, play_menu_sound};
pub(crate) use rows::Menu;
pub(crate) use settings_menu::SettingsMenu;
