//! Finds the closed shells among a level's triangle meshes, and tells whether a point is inside one.
//!
//! Method: vertices are welded, and triangles that share one are joined into a piece (union-find). A
//! piece is closed if each of its edges is matched by one that runs the other way, and it faces outward
//! if its signed volume is positive. A vertical ray gives each shell's winding number at a point. The
//! smallest shell round the point decides: so the air in a room with thick walls is free, and a block
//! under a sky dome is solid.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use glam::{DVec2, DVec3, I64Vec3, Vec3Swizzles};
use sightline_sim::level::{CameraRole, Collider, Level, Shape};

/// Vertices are welded on a grid of this size.
const WELD_M: f64 = 1e-4;
/// A closed piece with less volume than this is a two-sided sheet.
const MIN_VOLUME_M3: f64 = 1e-6;
/// The most triangles in a leaf of the tree.
const LEAF_TRIANGLES: usize = 8;
/// Moves a ray off the round coordinates that edges tend to have.
const RAY_OFFSET: DVec3 = DVec3::new(1.37e-6, 0.0, 0.71e-6);

type Triangle = [DVec3; 3];

/// A level's closed shells.
#[derive(Clone, Default)]
pub(super) struct Shells {
    shells: Vec<Shell>,
    /// Each triangle with the index of its shell, in the order of the tree's leaves.
    triangles: Vec<(Triangle, usize)>,
    /// A bounding volume hierarchy in heap order: the children of node `i` are `2i + 1` and `2i + 2`,
    /// and each has half of its triangles.
    tree: Vec<Bounds>,
}

#[derive(Clone, Copy)]
struct Shell {
    volume_m3: f64,
    is_solid: bool,
}

#[derive(Clone, Copy)]
struct Bounds {
    min: DVec3,
    max: DVec3,
}

impl Bounds {
    const EMPTY: Self = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };

    fn of<'a>(triangles: impl IntoIterator<Item = &'a Triangle>) -> Self {
        let points = triangles.into_iter().flatten();
        points.fold(Self::EMPTY, |all, point| Self {
            min: all.min.min(*point),
            max: all.max.max(*point),
        })
    }

    fn contains(self, point: DVec3) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }
}

impl Shells {
    pub(super) fn new(level: &Level) -> Self {
        let mut closed = Vec::new();
        let mut open = Vec::new();
        for collider in level.colliders.iter().filter(|it| it.role == CameraRole::Solid) {
            split_into_pieces(world_triangles(collider), &mut closed, &mut open);
        }
        // An exporter splits a mesh by material, so the open pieces may close each other.
        let mut scenery = Vec::new();
        split_into_pieces(open, &mut closed, &mut scenery);

        let mut shells = Self::default();
        let rest = EnclosureTest::new(level, &closed, &scenery);
        for piece in &closed {
            let volume_m3 = signed_volume_m3(piece);
            if volume_m3.abs() > MIN_VOLUME_M3 {
                let is_solid = volume_m3 > 0.0 && !rest.is_enclosed_by(piece);
                shells.triangles.extend(piece.iter().map(|it| (*it, shells.shells.len())));
                shells.shells.push(Shell { volume_m3: volume_m3.abs(), is_solid });
            }
        }
        if !shells.shells.iter().any(|shell| shell.is_solid) {
            return Self::default();
        }
        build_tree(&mut shells.tree, 0, &mut shells.triangles);
        shells
    }

    /// Whether the smallest shell round `point` is a solid one.
    pub(super) fn is_inside_solid(&self, point: DVec3) -> bool {
        if !self.tree.first().is_some_and(|bounds| bounds.contains(point)) {
            return false;
        }
        let mut crossings = Vec::new();
        self.cross_above(0, &self.triangles, point + RAY_OFFSET, &mut crossings);
        crossings.sort_unstable();
        let around = crossings
            .chunk_by(|a, b| a.0 == b.0)
            .filter(|shell| shell.iter().map(|(_, winding)| winding).sum::<i32>() != 0)
            .map(|shell| self.shells[shell[0].0]);
        around.min_by(|a, b| a.volume_m3.total_cmp(&b.volume_m3)).is_some_and(|it| it.is_solid)
    }

    /// Adds the shell and the winding of each triangle under `node` that is straight above `point`.
    fn cross_above(
        &self,
        node: usize,
        triangles: &[(Triangle, usize)],
        point: DVec3,
        crossings: &mut Vec<(usize, i32)>,
    ) {
        let bounds = self.tree[node];
        if !bounds.contains(point.with_y(point.y.max(bounds.min.y))) {
            return;
        }
        if triangles.len() <= LEAF_TRIANGLES {
            let crossing =
                |(it, shell): &(Triangle, usize)| Some((*shell, winding_above(it, point)?));
            crossings.extend(triangles.iter().filter_map(crossing));
            return;
        }
        let (first, second) = triangles.split_at(triangles.len() / 2);
        self.cross_above(2 * node + 1, first, point, crossings);
        self.cross_above(2 * node + 2, second, point, crossings);
    }
}

/// Tells a sky dome or a room whose faces point outward from a block: the level is played inside it.
struct EnclosureTest {
    /// The bounds of all the level's meshes.
    meshes: Bounds,
    /// Whether there is more than one piece, and so something to enclose.
    has_contents: bool,
    /// A point in the body of a character at the first spawn.
    spawn: Option<DVec3>,
}

impl EnclosureTest {
    fn new(level: &Level, closed: &[Vec<Triangle>], open: &[Triangle]) -> Self {
        Self {
            meshes: Bounds::of(closed.iter().flatten().chain(open)),
            has_contents: closed.len() > 1 || !open.is_empty(),
            spawn: level.spawns.first().map(|spawn| spawn.position + DVec3::Y),
        }
    }

    fn is_enclosed_by(&self, piece: &[Triangle]) -> bool {
        let bounds = Bounds::of(piece);
        let holds = |point: &DVec3| {
            let windings = piece.iter().filter_map(|it| winding_above(it, point + RAY_OFFSET));
            bounds.contains(*point) && windings.sum::<i32>() != 0
        };
        let holds_all_meshes = bounds.contains(self.meshes.min) && bounds.contains(self.meshes.max);
        (self.has_contents && holds_all_meshes) || self.spawn.as_ref().is_some_and(holds)
    }
}

fn world_triangles(collider: &Collider) -> Vec<Triangle> {
    let Shape::Triangles { vertices, indices } = &collider.shape else { return Vec::new() };
    let rotation = collider.rotation.as_dquat();
    let corner = |index: u32| {
        let point = collider.position + rotation * vertices.get(index as usize)?.as_dvec3();
        point.is_finite().then_some(point)
    };
    indices.iter().filter_map(|&[a, b, c]| Some([corner(a)?, corner(b)?, corner(c)?])).collect()
}

/// Adds each closed piece of `triangles` to `closed`, and the other triangles to `open`.
fn split_into_pieces(
    triangles: Vec<Triangle>,
    closed: &mut Vec<Vec<Triangle>>,
    open: &mut Vec<Triangle>,
) {
    let mut welded: HashMap<I64Vec3, usize> = HashMap::new();
    let mut weld = |point: DVec3| {
        let next = welded.len();
        *welded.entry((point / WELD_M).round().as_i64vec3()).or_insert(next)
    };
    let corners: Vec<[usize; 3]> = triangles.iter().map(|it| it.map(&mut weld)).collect();

    let mut parents: Vec<usize> = (0..welded.len()).collect();
    for &[a, b, c] in &corners {
        let joined = root(&mut parents, a);
        for other in [b, c] {
            let other = root(&mut parents, other);
            parents[other] = joined;
        }
    }

    // An edge adds its hash and its reverse subtracts it, so a closed piece sums to zero.
    let mut edge_sums = vec![0_u64; parents.len()];
    for &[a, b, c] in &corners {
        let sum = &mut edge_sums[root(&mut parents, a)];
        for (from, to) in [(a, b), (b, c), (c, a)] {
            *sum = sum.wrapping_add(hash((from, to))).wrapping_sub(hash((to, from)));
        }
    }

    let mut places = HashMap::new();
    for (triangle, [a, ..]) in triangles.into_iter().zip(corners) {
        let piece = root(&mut parents, a);
        if edge_sums[piece] != 0 {
            open.push(triangle);
            continue;
        }
        let place = *places.entry(piece).or_insert_with(|| {
            closed.push(Vec::new());
            closed.len() - 1
        });
        closed[place].push(triangle);
    }
}

/// The representative of a vertex's piece, with path halving.
fn root(parents: &mut [usize], mut vertex: usize) -> usize {
    while parents[vertex] != vertex {
        parents[vertex] = parents[parents[vertex]];
        vertex = parents[vertex];
    }
    vertex
}

fn hash(edge: (usize, usize)) -> u64 {
    let mut hasher = DefaultHasher::new();
    edge.hash(&mut hasher);
    hasher.finish()
}

fn signed_volume_m3(piece: &[Triangle]) -> f64 {
    let origin = piece[0][0];
    piece.iter().map(|[a, b, c]| (a - origin).dot((b - origin).cross(c - origin)) / 6.0).sum()
}

/// Splits the triangles at the median of their longer horizontal axis, down to the leaves.
fn build_tree(tree: &mut Vec<Bounds>, node: usize, triangles: &mut [(Triangle, usize)]) {
    let bounds = Bounds::of(triangles.iter().map(|(triangle, _)| triangle));
    tree.resize(tree.len().max(node + 1), Bounds::EMPTY);
    tree[node] = bounds;
    if triangles.len() <= LEAF_TRIANGLES {
        return;
    }
    let size = bounds.max - bounds.min;
    let axis = if size.x > size.z { 0 } else { 2 };
    let centre = |[a, b, c]: &Triangle| (a + b + c)[axis];
    let half = triangles.len() / 2;
    triangles.select_nth_unstable_by(half, |a, b| centre(&a.0).total_cmp(&centre(&b.0)));
    let (first, second) = triangles.split_at_mut(half);
    build_tree(tree, 2 * node + 1, first);
    build_tree(tree, 2 * node + 2, second);
}

/// 1 or −1, by the way that a triangle faces, if it is straight above `point`.
fn winding_above(triangle: &Triangle, point: DVec3) -> Option<i32> {
    let [a, b, c]: [DVec2; 3] = triangle.map(|corner| (corner - point).xz());
    // The barycentric weights of the ray, not yet divided by their sum.
    let weights = DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
    let winding = if weights.min_element() > 0.0 {
        1
    } else if weights.max_element() < 0.0 {
        -1
    } else {
        return None;
    };
    let heights = DVec3::from(triangle.map(|corner| corner.y - point.y));
    (weights.dot(heights) * f64::from(winding) > 0.0).then_some(winding)
}
