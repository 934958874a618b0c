//! The brain: cues, look input, time and a world in; a view out.

mod cameras;
mod finish;
mod heading;
mod mix;
mod operator;
mod output;
mod passage;
mod playlist;
mod route;
mod running;
mod select;
mod solo;
mod stack;
mod switcher;

mod threshold;
mod track;
mod update;

pub use select::Override;
pub use solo::Solo;
pub use update::{Brain, UnknownCamera};
