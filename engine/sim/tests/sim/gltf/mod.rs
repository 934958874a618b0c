//! glTF import, on files made here.

mod animation;
mod compression;
mod features;
mod file;
mod models;
mod refusals;
