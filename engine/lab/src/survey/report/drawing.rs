//! Escaping, scales and cross-sections for the page.

use std::fmt::{self, Display};

use glam::{DVec3, Vec3};
use sightline_sim::level::{Collider, Shape, forms};
use sightline_sim::scene::Mesh;

pub(crate) const STYLE: &str = include_str!("../../report/page.css");

/// Prints a value escaped for HTML, inside an element or a quoted attribute.
pub(crate) struct Escaped<T>(pub(crate) T);

impl<T: Display> Display for Escaped<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.to_string().chars().try_for_each(|character| match character {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            '\'' => f.write_str("&#39;"),
            control if control.is_control() => f.write_str(" "),
            other => write!(f, "{other}"),
        })
    }
}

/// The first of 1, 2, 5, 10, 20… (or their tenths) that is at least `rough`.
pub(crate) fn round_step(rough: f64) -> f64 {
    let decade = 10_f64.powf(rough.log10().floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|digit| digit * decade)
        .find(|step| *step >= rough)
        .unwrap_or(10.0 * decade)
}

/// The line segments where a collider's surface crosses a horizontal plane.
pub(crate) fn cross_section(collider: &Collider, height: f64) -> impl Iterator<Item = [DVec3; 2]> {
    triangles(collider).filter_map(move |corners| section(corners, height))
}

fn triangles(collider: &Collider) -> impl Iterator<Item = [DVec3; 3]> {
    let of = |mesh: Mesh| mesh.triangles().collect();
    let local: Vec<[Vec3; 3]> = match &collider.shape {
        Shape::Box(size) => of(Mesh::cuboid(*size)),
        Shape::Cylinder { radius_m, height_m } => of(Mesh::cylinder(*radius_m, *height_m, 16)),
        Shape::Hull(points) => of(forms::hull(points)),
        Shape::Triangles { vertices, indices } => {
            let corner = |index: u32| vertices.get(index as usize).copied().unwrap_or_default();
            indices.iter().map(|triangle| triangle.map(corner)).collect()
        }
        _ => Vec::new(),
    };
    local.into_iter().map(|corners| {
        corners.map(|corner| collider.position + (collider.rotation * corner).as_dvec3())
    })
}

/// Where a triangle crosses a horizontal plane.
fn section([a, b, c]: [DVec3; 3], height: f64) -> Option<[DVec3; 2]> {
    let mut crossings = [(a, b), (b, c), (c, a)]
        .into_iter()
        .filter(|(from, to)| (from.y < height) != (to.y < height))
        .map(|(from, to)| from.lerp(to, (height - from.y) / (to.y - from.y)));
    Some([crossings.next()?, crossings.next()?])
}
