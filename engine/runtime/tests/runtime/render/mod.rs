//! Image tests. Each draws a scene so simple that its pixel values can be calculated, with
//! validation on.

mod courtyard;
mod debris;
mod deformation;
mod detail;
mod frames;
mod harness;
mod hud;
mod lens;
mod lighting;
mod materials;
mod motion_vectors;
mod overlays;
mod pipelines;
mod shadows;
mod views;
