//! Groups findings into trouble spots.
//!
//! Clustering is greedy. The worst finding starts a spot, and takes in all the others near it; then
//! the worst that is left does the same. So a long stretch of trouble gives several spots, each
//! with its own case.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::sync::Arc;

use glam::{DVec3, IVec2, Vec3Swizzles};
use serde::Serialize;
use sightline_camera::audit::{Finding, Kind};

use super::script::RunPlan;

/// A spot's horizontal radius, and how far above or below it a finding may be.
const RADIUS_M: f64 = 3.0;
const HEIGHT_M: f64 = 1.5;
/// The severity of a finding whose limit or value is zero.
const MAX_SEVERITY: f64 = 1000.0;

/// A place where the camera has findings.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Spot {
    /// Where the character stood when the worst finding began, or the ledge that it fell from.
    pub position: DVec3,
    /// The kind of the worst finding.
    pub kind: Kind,
    /// The worst finding's value, as a multiple of its limit.
    pub severity: f64,
    /// The camera that was live then.
    pub camera: String,
    /// How many findings there are within 3 m.
    pub findings: usize,
    /// How many of those are of each kind.
    pub kinds: BTreeMap<Kind, usize>,
    /// The worst finding. Its times are those of the spot's case.
    pub worst: Finding,
    #[serde(skip)]
    pub(super) run: Arc<RunPlan>,
}

impl Spot {
    /// A spot with only this finding.
    pub(super) fn new(finding: Finding, feet: DVec3, run: Arc<RunPlan>) -> Self {
        // Some limits are minimums.
        let ratio = (finding.value / finding.limit).abs();
        let severity =
            if ratio.is_nan() { 1.0 } else { ratio.max(ratio.recip()).min(MAX_SEVERITY) };
        Self {
            position: (feet * 100.0).round() / 100.0 + 0.0,
            kind: finding.kind,
            severity,
            camera: finding.camera.to_string(),
            findings: 1,
            kinds: BTreeMap::from([(finding.kind, 1)]),
            worst: finding,
            run,
        }
    }

    /// A name for its case, such as `pop_x12_y0_z-4.json`. No two spots of a survey share one.
    pub fn file_name(&self) -> String {
        let [x, y, z] = self.position.round().as_i64vec3().to_array();
        format!("{}_x{x}_y{y}_z{z}.json", self.kind)
    }

    /// Whether [`Self::file_name`] could give this name.
    pub fn is_file_name(name: &str) -> bool {
        let Some((kind, rest)) = name.split_once("_x") else { return false };
        Kind::ALL.iter().any(|known| known.name() == kind) && rest.ends_with(".json")
    }

    fn is_near(&self, other: &Self) -> bool {
        let gap = self.position - other.position;
        gap.xz().length() <= RADIUS_M && gap.y.abs() <= HEIGHT_M
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, position, camera, .. } = self;
        let Finding { value, limit, unit, .. } = &self.worst;
        write!(
            f,
            "{kind} at {position:.1}, camera `{camera}`: {value:.3} {unit} (limit {limit:.3})"
        )?;
        match self.findings - 1 {
            0 => Ok(()),
            more => write!(f, ", and {more} more nearby"),
        }
    }
}

/// Merges spots of one finding each. The result has the worst first.
pub(super) fn merge(mut singles: Vec<Spot>) -> Vec<Spot> {
    singles.sort_by(|a, b| b.severity.total_cmp(&a.severity));
    let mut spots: Vec<Spot> = Vec::new();
    let mut grid: HashMap<IVec2, Vec<usize>> = HashMap::new();
    for single in singles {
        let square = (single.position.xz() / RADIUS_M).floor().as_ivec2();
        let around = (-1..=1).flat_map(|x| (-1..=1).map(move |z| square + IVec2::new(x, z)));
        let nearby = around.filter_map(|square| grid.get(&square)).flatten().copied();
        match nearby.filter(|index| spots[*index].is_near(&single)).min() {
            Some(index) => {
                spots[index].findings += 1;
                *spots[index].kinds.entry(single.kind).or_default() += 1;
            }
            None => {
                grid.entry(square).or_default().push(spots.len());
                spots.push(single);
            }
        }
    }
    spots
}
