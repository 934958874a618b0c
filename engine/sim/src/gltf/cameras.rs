//! The cameras of the default scene.

use std::f64::consts::PI;

use glam::{DQuat, DVec3};

use super::error::{Notes, Result, refuse};
use super::hierarchy::{Hierarchy, rotation_of};
use super::schema::Document;

/// A camera placed in the file. It faces its local −Z.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// The camera's name, or its node's name if it has none.
    pub name: String,
    /// Its index among the file's cameras.
    pub(super) index: usize,
    /// The index of its node.
    pub node: usize,
    /// Its world position.
    pub position: DVec3,
    /// Its world rotation.
    pub rotation: DQuat,
    /// Its projection.
    pub projection: Projection,
    /// Width divided by height, if the file gives it.
    pub aspect: Option<f64>,
    /// The distance to the near plane.
    pub near_m: f64,
    /// The distance to the far plane, which is more than `near_m`. `None` is an infinite projection.
    pub far_m: Option<f64>,
}

/// The projection of a [`Camera`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Projection {
    /// A perspective projection.
    Perspective {
        /// The vertical field of view.
        vfov_deg: f64,
    },
    /// An orthographic projection.
    Orthographic {
        /// The full height of the view volume.
        height_m: f64,
    },
}

pub(super) fn load(
    document: &Document,
    hierarchy: &Hierarchy,
    notes: &mut Notes,
) -> Result<Vec<Camera>> {
    let mut cameras = Vec::new();
    for &node in &hierarchy.scene {
        let Some(index) = document.nodes[node].camera else { continue };
        let source = &document.cameras[index];
        // `type` decides between the two if a file has both.
        let perspective = source.perspective.as_ref();
        let perspective =
            perspective.filter(|_| source.kind != "orthographic" || source.orthographic.is_none());
        let (projection, aspect, near_m, far_m) = match (perspective, &source.orthographic) {
            (Some(lens), _) if lens.yfov > 0.0 && lens.yfov < PI => {
                let projection = Projection::Perspective { vfov_deg: lens.yfov.to_degrees() };
                (projection, lens.aspect_ratio, lens.znear, lens.zfar)
            }
            (None, Some(lens)) if lens.ymag != 0.0 => {
                let projection = Projection::Orthographic { height_m: 2.0 * lens.ymag.abs() };
                (projection, Some((lens.xmag / lens.ymag).abs()), lens.znear, lens.zfar)
            }
            _ => {
                refuse!("camera {index} has no usable `yfov` or `ymag`; fix its lens in the editor")
            }
        };
        let valid_far_m = far_m.filter(|&far_m| far_m > near_m.max(0.0));
        if valid_far_m != far_m {
            notes.add(format!("camera {index}: `zfar` is ignored, since it is not beyond `znear`"));
        }
        if aspect.is_some() {
            notes.add(
                "a camera's aspect ratio is ignored: it keeps its vertical extent, and the \
                 window's shape sets the width",
            );
        }
        let placed = &hierarchy.nodes[node];
        cameras.push(Camera {
            name: source.name.as_ref().unwrap_or(&placed.name).clone(),
            index,
            node,
            position: placed.world.translation,
            rotation: rotation_of(&placed.world),
            projection,
            aspect,
            near_m,
            far_m: valid_far_m,
        });
    }
    Ok(cameras)
}
