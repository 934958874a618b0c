//! Image tests. Each draws a scene simple enough for its pixels to be worked out by hand, with
//! validation on.

mod courtyard;
mod debris;
mod frames;
mod hud;
mod lens;
mod lighting;
mod materials;
mod overlays;
mod shadows;
mod studio;
mod views;
