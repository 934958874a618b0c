//! glTF import, on files made here.

mod features;
mod file;
mod refusals;
