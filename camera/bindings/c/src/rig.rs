//! Rigs.

use sightline_camera as camera;

use crate::pointers::{Constant, Out, Text};
use crate::status::{Status, guard};

/// Cameras and the blends between them. It never changes, so brains and threads may share one.
pub struct Rig(pub(crate) camera::Rig);

/// Reads a rig from the text of a rig file. An error's message gives the line and the cause.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_rig_from_toml(text: Text, rig: Out<Constant<Rig>>) -> Status {
    let read = || {
        let rig = camera::Rig::from_toml(text.get("text")?);
        rig.map(Rig).map_err(|error| Status::BadText.because(error))
    };
    guard(|| rig.create("rig", read))
}

/// The rig of one of Sightline's games, such as "adventure". Each follows the target "player".
#[unsafe(no_mangle)]
pub extern "C" fn sightline_rig_builtin(name: Text, rig: Out<Constant<Rig>>) -> Status {
    let find = || {
        let name = name.get("name")?;
        camera::Rig::builtin(name).map(Rig).ok_or_else(|| {
            let names = camera::Rig::builtin_names().collect::<Vec<_>>().join(", ");
            Status::NotFound
                .because(format!("there is no built-in rig `{name}`; use one of {names}"))
        })
    };
    guard(|| rig.create("rig", find))
}

/// Frees a rig. Brains keep what they need of it.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_rig_free(rig: Constant<Rig>) -> Status {
    guard(|| {
        rig.free();
        Ok(())
    })
}
