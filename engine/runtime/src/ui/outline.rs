//! Closed outlines, and their signed distance fields.
//!
//! Curves are flattened to line segments. Each segment lowers the distance of the texels near it,
//! and records where it crosses each row. The sign then comes from the non-zero winding rule.

use ab_glyph::{OutlineCurve, Point};
use glam::{UVec2, Vec2};

/// How far a field reaches to either side of its outline, in texels.
pub(super) const SPREAD: f32 = 6.0;
const SEGMENTS_PER_CURVE: usize = 5;

/// Straight edges that form closed loops, in texels, with y down.
#[derive(Default)]
pub(super) struct Outline(Vec<[Vec2; 2]>);

/// A signed distance field: 128 on the outline, and higher inside it.
pub(super) struct Field {
    /// Where its top left corner is, in the outline's space.
    pub(super) origin: Vec2,
    pub(super) size: UVec2,
    pub(super) texels: Vec<u8>,
}

impl Outline {
    pub(super) fn from_glyph(curves: &[OutlineCurve], scale: f32) -> Self {
        let point = |point: &Point| Vec2::new(point.x, -point.y) * scale;
        let mut outline = Self::default();
        for curve in curves {
            match curve {
                OutlineCurve::Line(a, b) => outline.0.push([a, b].map(point)),
                OutlineCurve::Quad(a, b, c) => outline.add_bezier([a, b, c].map(point)),
                OutlineCurve::Cubic(a, b, c, d) => outline.add_bezier([a, b, c, d].map(point)),
            }
        }
        outline
    }

    pub(super) fn add_polygon(&mut self, corners: &[Vec2]) {
        let next = corners.iter().cycle().skip(1);
        self.0.extend(corners.iter().zip(next).map(|(&from, &to)| [from, to]));
    }

    pub(super) fn field(&self) -> Field {
        let points = || self.0.iter().flatten().copied();
        let origin = (points().reduce(Vec2::min).unwrap_or_default() - SPREAD).floor();
        let far = (points().reduce(Vec2::max).unwrap_or_default() + SPREAD).ceil();
        let size = (far - origin).as_uvec2();
        let count = size.element_product() as usize;
        let mut distances = vec![SPREAD; count];
        let mut crossings = vec![0_i32; count];
        for edge in &self.0 {
            let [from, to] = edge.map(|end| end - origin - 0.5);
            let first = (from.min(to) - SPREAD).ceil().as_uvec2();
            let last = (from.max(to) + SPREAD).as_uvec2().min(size - 1);
            let along = to - from;
            let inverse_length = 1.0 / along.length_squared().max(1e-12);
            for y in first.y..=last.y {
                let row = (y * size.x) as usize;
                for x in first.x..=last.x {
                    let offset = Vec2::new(x as f32, y as f32) - from;
                    let nearest = along * (offset.dot(along) * inverse_length).clamp(0.0, 1.0);
                    let distance = &mut distances[row + x as usize];
                    *distance = distance.min(offset.distance(nearest));
                }
                if (from.y <= y as f32) != (to.y <= y as f32) {
                    let x = from.x + along.x * (y as f32 - from.y) / along.y;
                    crossings[row + x.ceil() as usize] += along.y.signum() as i32;
                }
            }
        }
        // Each row's crossings sum to zero, so one running sum gives the winding number of every
        // texel.
        let mut winding = 0;
        let texels = distances.iter().zip(crossings).map(|(distance, crossing)| {
            winding += crossing;
            let inward = if winding == 0 { -distance } else { *distance };
            (127.5 + 127.5 * inward / SPREAD).round() as u8
        });
        Field { origin, size, texels: texels.collect() }
    }

    /// Flattens a Bézier curve, by de Casteljau's algorithm.
    fn add_bezier<const N: usize>(&mut self, controls: [Vec2; N]) {
        let at = |step: usize| {
            let mut points = controls;
            let t = step as f32 / SEGMENTS_PER_CURVE as f32;
            for left in (1..N).rev() {
                for i in 0..left {
                    points[i] = points[i] * (1.0 - t) + points[i + 1] * t;
                }
            }
            points[0]
        };
        self.0.extend((0..SEGMENTS_PER_CURVE).map(|step| [at(step), at(step + 1)]));
    }
}
