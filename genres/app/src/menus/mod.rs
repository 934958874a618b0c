//! Menus, each of which works with a keyboard, a mouse or any pad.

mod controls;
mod keeper;
mod options;
mod rows;
mod steps;
pub(crate) mod theme;

pub(crate) use keeper::Keeper;
pub(crate) use options::Options;
pub(crate) use rows::Menu;
pub(crate) use steps::Steps;
