//! glTF import, on files made here.

mod animation;
mod features;
mod file;
mod refusals;
