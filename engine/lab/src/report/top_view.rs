//! The camera's and the subjects' paths from above, with the level's walls.

use std::fmt::{self, Write};

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use sightline_camera::audit::Finding;
use sightline_sim::level::{CameraRole, Collider, Level, Shape, forms};
use sightline_sim::scene::Mesh;

use super::markup::{Escaped, round_step};
use super::timeline::{SUBJECTS, Slice, Timeline};

const SIZE: f64 = 440.0;
const MIN_SPAN_M: f64 = 8.0;
const SIGHT_LINES: usize = 24;
const MAX_WALL_STROKES: usize = 20_000;

pub(super) struct TopView<'a> {
    slices: &'a [Slice],
    center: DVec2,
    px_per_m: f64,
}

impl<'a> TopView<'a> {
    pub(super) fn new(timeline: &'a Timeline) -> Self {
        let slices = &timeline.slices;
        let points = slices
            .iter()
            .flat_map(|slice| slice.subjects.into_iter().flatten().chain([slice.position]));
        let (min, max) = points.fold((DVec2::MAX, DVec2::MIN), |(min, max), point| {
            (min.min(point.xz()), max.max(point.xz()))
        });
        let span_m = (max - min).max_element().max(MIN_SPAN_M) * 1.25;
        Self { slices, center: min.midpoint(max), px_per_m: SIZE / span_m }
    }

    pub(super) fn write(
        &self,
        out: &mut String,
        level: Option<&Level>,
        findings: &[&Finding],
    ) -> fmt::Result {
        let legend = r#"<i class="key s0"></i>camera<i class="key s1"></i>subjects"#;
        writeln!(
            out,
            r#"<figure class="plan"><figcaption>From above; −Z is up<span>{legend}</span></figcaption>"#
        )?;
        writeln!(
            out,
            r#"<svg viewBox="0 0 {SIZE} {SIZE}" role="img" aria-label="Paths from above">"#
        )?;
        let cell_m = round_step(SIZE / self.px_per_m / 12.0);
        self.grid(out, cell_m)?;
        if let Some(level) = level {
            self.walls(out, level)?;
        }

        for slice in self.slices.iter().step_by(self.slices.len().div_ceil(SIGHT_LINES).max(1)) {
            let (from, to) = self.sight_line(slice);
            write!(
                out,
                r#"<path class="sight" d="M{:.1} {:.1}L{:.1} {:.1}"/>"#,
                from.x, from.y, to.x, to.y
            )?;
        }
        for index in 0..SUBJECTS {
            self.path(out, "s1", |slice| slice.subjects[index])?;
        }
        self.path(out, "s0", |slice| Some(slice.position))?;
        for finding in findings {
            let index = self.slices.partition_point(|slice| slice.t <= finding.t).saturating_sub(1);
            let DVec2 { x, y } = self.to_pixels(self.slices[index].position);
            write!(
                out,
                r#"<circle class="spot" cx="{x:.1}" cy="{y:.1}" r="7"><title>{}</title></circle>"#,
                Escaped(finding)
            )?;
        }

        // For the page's script, which shows where everything was at the time under the pointer.
        write!(out, r#"<path class="now" data-lines=""#)?;
        for slice in self.slices {
            let (from, to) = self.sight_line(slice);
            write!(out, "{:.3} {:.0} {:.0} {:.0} {:.0},", slice.t, from.x, from.y, to.x, to.y)?;
        }
        let bar = cell_m * self.px_per_m;
        let y = SIZE - 14.0;
        write!(out, r#""/><path class="scale" d="M14 {y}h{bar:.1}"/>"#)?;
        writeln!(
            out,
            r#"<text x="{:.1}" y="{}">{cell_m} m</text></svg></figure>"#,
            bar + 20.0,
            y + 4.0
        )
    }

    fn to_pixels(&self, point: DVec3) -> DVec2 {
        (point.xz() - self.center) * self.px_per_m + SIZE / 2.0
    }

    fn sight_line(&self, slice: &Slice) -> (DVec2, DVec2) {
        let from = self.to_pixels(slice.position);
        (
            from,
            slice.subjects[0]
                .map_or(from + slice.forward.xz() * 24.0, |subject| self.to_pixels(subject)),
        )
    }

    fn grid(&self, out: &mut String, cell_m: f64) -> fmt::Result {
        let cell = cell_m * self.px_per_m;
        let first = self.to_pixels(DVec3::ZERO).rem_euclid(DVec2::splat(cell));
        (0..13).map(|index| first + f64::from(index) * cell).try_for_each(|DVec2 { x, y }| {
            write!(out, r#"<path class="grid" d="M{x:.1} 0V{SIZE}M0 {y:.1}H{SIZE}"/>"#)
        })
    }

    /// A path that breaks at cuts, with a dot where it starts.
    fn path(
        &self,
        out: &mut String,
        class: &str,
        point: impl Fn(&Slice) -> Option<DVec3>,
    ) -> fmt::Result {
        let Some(start) = self.slices.iter().find_map(&point).map(|start| self.to_pixels(start))
        else {
            return Ok(());
        };
        write!(
            out,
            r#"<circle class="start {class}" cx="{:.1}" cy="{:.1}" r="4"/>"#,
            start.x, start.y
        )?;
        write!(out, r#"<path class="series {class}" d=""#)?;
        let mut is_drawing = false;
        for slice in self.slices {
            let placed = point(slice).map(|point| self.to_pixels(point));
            if let Some(DVec2 { x, y }) = placed {
                write!(out, "{}{x:.1} {y:.1}", if is_drawing && !slice.cut { 'L' } else { 'M' })?;
            }
            is_drawing = placed.is_some();
        }
        writeln!(out, r#""/>"#)
    }

    /// A floor plan: the level's cross-section at the camera's median height.
    fn walls(&self, out: &mut String, level: &Level) -> fmt::Result {
        let mut heights: Vec<f64> = self.slices.iter().map(|slice| slice.position.y).collect();
        let middle = heights.len() / 2;
        let height = *heights.select_nth_unstable_by(middle, f64::total_cmp).1;

        let seen = level.colliders.iter().filter(|collider| collider.role != CameraRole::Ignored);
        let strokes = seen.flat_map(|collider| cross_section(collider, height));
        let is_worth_drawing = |[a, b]: &[DVec2; 2]| {
            a.distance(*b) > 0.2 && a.max(*b).min_element() > 0.0 && a.min(*b).max_element() < SIZE
        };
        write!(out, r#"<path class="wall" d=""#)?;
        for [a, b] in strokes
            .map(|ends| ends.map(|end| self.to_pixels(end)))
            .filter(is_worth_drawing)
            .take(MAX_WALL_STROKES)
        {
            write!(out, "M{:.1} {:.1}L{:.1} {:.1}", a.x, a.y, b.x, b.y)?;
        }
        writeln!(out, r#""/>"#)
    }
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
