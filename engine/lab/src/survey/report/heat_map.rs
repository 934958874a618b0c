//! One storey from above, in SVG: its cells coloured by their findings, its walls, and its spots.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Write};

use glam::{DVec2, DVec3, Vec3Swizzles};
use sightline_sim::level::CameraRole;

use crate::report::{Escaped, cross_section, round_step};
use crate::survey::ground::CellId;
use crate::survey::tally::CellResult;
use crate::survey::{Spot, Survey};

/// The longer side of a map, in SVG units, and the space around the ground.
const SIZE: f64 = 1000.0;
const MARGIN_M: f64 = 2.0;
/// The height of the strip above a map that holds its scale.
const SCALE_BAND: f64 = 32.0;
/// Walls are cut at this height above each main floor of the storey.
const SECTION_HEIGHT_M: f64 = 1.0;
/// A floor is a main one if it has this share of the storey's cells.
const MAIN_FLOOR_SHARE: f64 = 0.02;
const MAX_SECTIONS: usize = 4;
const MAX_WALL_STROKES: usize = 50_000;

/// The CSS class and the legend of each colour, in the order in which they are drawn.
pub(super) const SHADES: [(&str, &str); 5] = [
    ("missed", "not visited"),
    ("clean", "no findings"),
    ("heat1", "findings on under a quarter of visits"),
    ("heat2", "on under half"),
    ("heat3", "on half or more"),
];

fn shade_of(cell: CellResult) -> usize {
    match cell {
        CellResult { visits: 0, .. } => 0,
        CellResult { findings: 0, .. } => 1,
        CellResult { visits, findings } if 4 * findings < visits => 2,
        CellResult { visits, findings } if 2 * findings < visits => 3,
        _ => 4,
    }
}

/// Draws every storey of a survey with the same position and scale.
pub(super) struct HeatMap<'a> {
    survey: &'a Survey,
    corner: DVec2,
    size: DVec2,
    units_per_m: f64,
}

impl<'a> HeatMap<'a> {
    pub(super) fn new(survey: &'a Survey) -> Self {
        let squares = survey.runner.cells.all.iter().map(|cell| cell.square.as_dvec2());
        let corner = squares.clone().fold(DVec2::MAX, DVec2::min) - MARGIN_M;
        let size_m = squares.fold(DVec2::MIN, DVec2::max) + 1.0 + MARGIN_M - corner;
        let units_per_m = SIZE / size_m.max_element();
        Self { survey, corner, size: size_m * units_per_m, units_per_m }
    }

    /// `spots` has each spot's rank, from 1.
    pub(super) fn write(
        &self,
        out: &mut String,
        cells: &[CellId],
        spots: &[(usize, &Spot)],
        starts: &[DVec3],
    ) -> fmt::Result {
        let DVec2 { x: width, y: height } = self.size + DVec2::Y * SCALE_BAND;
        writeln!(
            out,
            r#"<svg class="map" viewBox="0 -{SCALE_BAND} {width:.0} {height:.0}" role="img" aria-label="Heat map">"#
        )?;
        self.write_cells(out, cells)?;
        self.write_walls(out, cells)?;
        for start in starts {
            let DVec2 { x, y } = self.to_units(start.xz());
            write!(
                out,
                r#"<path class="spawn" d="M{x:.1} {y:.1}m0 -9l8 15h-16z"><title>Spawn</title></path>"#
            )?;
        }
        // The worst is drawn last, on top.
        for (rank, spot) in spots.iter().rev() {
            let DVec2 { x, y } = self.to_units(spot.position.xz());
            write!(out, r##"<a class="pin" href="#spot{rank}"><title>{}</title>"##, Escaped(spot))?;
            write!(out, r#"<circle cx="{x:.1}" cy="{y:.1}" r="13"/>"#)?;
            writeln!(out, r#"<text x="{x:.1}" y="{y:.1}" dx="14" dy="-9">{rank}</text></a>"#)?;
        }
        let bar_m = round_step(SIZE / self.units_per_m / 12.0);
        let bar = bar_m * self.units_per_m;
        write!(out, r#"<path class="scale" d="M12 -14h{bar:.1}"/>"#)?;
        let DVec2 { x, y: z } = self.corner;
        let label = format!("{bar_m} m · top left is x = {x}, z = {z}");
        writeln!(out, r#"<text x="{:.1}" y="-7">{label}</text></svg>"#, bar + 20.0)
    }

    fn to_units(&self, point: DVec2) -> DVec2 {
        (point - self.corner) * self.units_per_m
    }

    /// One path for each colour, in whole metres, with each row of like cells as one rectangle.
    fn write_cells(&self, out: &mut String, cells: &[CellId]) -> fmt::Result {
        let mut by_shade: [BTreeSet<[i32; 2]>; SHADES.len()] = Default::default();
        for &id in cells {
            let square = self.survey.runner.cells.all[id].square - self.corner.as_ivec2();
            by_shade[shade_of(self.survey.cell_results[id])].insert([square.y, square.x]);
        }
        for ((class, _), squares) in SHADES.iter().zip(by_shade) {
            write!(
                out,
                r#"<path class="cells {class}" transform="scale({})" d=""#,
                self.units_per_m
            )?;
            let squares: Vec<[i32; 2]> = squares.into_iter().collect();
            for row in squares.chunk_by(|a, b| *b == [a[0], a[1] + 1]) {
                let [z, x] = row[0];
                write!(out, "M{x} {z}h{0}v1h-{0}z", row.len())?;
            }
            writeln!(out, r#""/>"#)?;
        }
        Ok(())
    }

    fn write_walls(&self, out: &mut String, cells: &[CellId]) -> fmt::Result {
        let colliders = &self.survey.runner.level.geometry().colliders;
        let walls = colliders.iter().filter(|collider| collider.role != CameraRole::Blocker);
        let floors = self.main_floors(cells);
        let strokes = floors.iter().flat_map(|floor_y| {
            walls.clone().flat_map(move |wall| cross_section(wall, floor_y + SECTION_HEIGHT_M))
        });
        let is_worth_drawing = |[a, b]: &[DVec2; 2]| {
            let is_on_map = a.max(*b).min_element() > 0.0 && a.min(*b).cmplt(self.size).all();
            is_on_map && a.distance(*b) > 0.2
        };
        write!(out, r#"<path class="wall" d=""#)?;
        for [a, b] in strokes
            .map(|ends| ends.map(|end| self.to_units(end.xz())))
            .filter(is_worth_drawing)
            .take(MAX_WALL_STROKES)
        {
            write!(out, "M{:.1} {:.1}L{:.1} {:.1}", a.x, a.y, b.x, b.y)?;
        }
        writeln!(out, r#""/>"#)
    }

    /// The heights, to half a metre, at which most of these cells lie.
    fn main_floors(&self, cells: &[CellId]) -> Vec<f64> {
        let mut counts: BTreeMap<i64, usize> = BTreeMap::new();
        for &id in cells {
            let half_metres = (self.survey.runner.cells.all[id].floor_y * 2.0).round() as i64;
            *counts.entry(half_metres).or_default() += 1;
        }
        let mut floors: Vec<(i64, usize)> = counts.into_iter().collect();
        floors.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        floors.retain(|(_, count)| *count as f64 >= MAIN_FLOOR_SHARE * cells.len() as f64);
        floors.iter().take(MAX_SECTIONS).map(|(half_metres, _)| *half_metres as f64 / 2.0).collect()
    }
}
