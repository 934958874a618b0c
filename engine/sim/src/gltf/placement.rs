//! Turns the scene's nodes into instances, colliders, spawns and zones.

use glam::{DAffine3, DMat3, DVec3, Vec3, Vec4};

use super::accessors::Accessors;
use super::error::{Notes, Result, check_limit, error_context, refuse};
use super::hierarchy::{Hierarchy, Trs, normalized_quat, rotation_of};
use super::limits::{MAX_CAMERA_VOLUMES, MAX_EXTENT_M};
use super::marks::{self, NodeRole};
use super::meshes::{Model, copy_count};
use super::schema::{Document, Node};
use super::skins::Skin;
use crate::level::{CameraRole, Collider, Level, Marker, Shape, Zone};
use crate::scene::{Deformer, FadeId, Instance, MaterialId, Mesh, MeshId, Scene};

/// Whether a node's mesh is drawn, and how it collides. A node with no role inherits its parent's.
#[derive(Clone, Copy)]
struct MeshUsage {
    drawn: bool,
    collision: Option<CameraRole>,
}

const SOLID: MeshUsage = MeshUsage { drawn: true, collision: Some(CameraRole::Solid) };

/// Checks the number of camera volumes against its limit, before any mesh is read.
pub(super) fn check_volume_count(document: &Document, hierarchy: &Hierarchy) -> Result<()> {
    let is_volume = |&&index: &&usize| {
        matches!(marks::read(&document.nodes[index]), Ok(Some((NodeRole::CameraVolume, _))))
    };
    let count = hierarchy.scene.iter().filter(is_volume).count();
    check_limit(count as u64, MAX_CAMERA_VOLUMES, "camera volumes")
}

/// Returns each of the level's instances' node, and its transform relative to that node.
pub(super) fn place(
    document: &Document,
    accessors: &Accessors<'_>,
    hierarchy: &mut Hierarchy,
    models: &[Model],
    skins: &[Skin],
    level: &mut Level,
    notes: &mut Notes,
) -> Result<Vec<(usize, DAffine3)>> {
    let mut placements = Vec::new();
    let mut usages = vec![SOLID; hierarchy.nodes.len()];
    for &index in &hierarchy.scene {
        let node = &document.nodes[index];
        let placed = &hierarchy.nodes[index];
        let model = node.mesh.map_or(&[][..], |mesh| &models[mesh]);
        let mut world = placed.world;
        if let Some(skin) = node.skin {
            check_joints(model, &skins[skin], &level.scene)
                .map_err(error_context("node", index))?;
            // glTF ignores a skinned node's own transform. In the bind pose every joint's matrix is
            // the same, so the first joint is enough.
            let (joint, inverse_bind) = skins[skin][0];
            world = hierarchy.nodes[joint].world * inverse_bind;
        }
        let check = |point| check_extent(point).map_err(error_context("node", index));
        check(world.translation)?;

        usages[index] = placed.parent.map_or(SOLID, |parent| usages[parent]);
        match marks::read(node).map_err(error_context("node", index))? {
            Some((NodeRole::Spawn, name)) => {
                let forward = rotation_of(&world) * DVec3::NEG_Z;
                let yaw_deg = (-forward.x).atan2(-forward.z).to_degrees();
                level.spawns.push(Marker::new(name, world.translation, yaw_deg));
            }
            Some((NodeRole::CameraVolume, name)) => {
                let zone = zone(name, &world, model, &level.scene);
                check(zone.center.abs() + zone.size)?;
                level.zones.push(zone);
                continue;
            }
            Some((NodeRole::CameraBlocker, _)) => {
                usages[index] = MeshUsage { drawn: false, collision: Some(CameraRole::Blocker) };
            }
            Some((NodeRole::Fadeable, _)) => {
                usages[index] = MeshUsage {
                    drawn: true,
                    collision: Some(CameraRole::Fadeable(FadeId(index as u64))),
                };
            }
            Some((NodeRole::NoCollision, _)) => {
                usages[index] = MeshUsage { drawn: true, collision: None }
            }
            Some((NodeRole::Solid, _)) => usages[index] = SOLID,
            None => {}
        }
        let first = level.scene.instances.len();
        if !model.is_empty() {
            for copy in copies(document, node, accessors).map_err(error_context("node", index))? {
                // The product with the identity would change the sign of a zero.
                let placed = if copy == DAffine3::IDENTITY { world } else { world * copy };
                add_model(model, &placed, usages[index], level)
                    .map_err(error_context("node", index))?;
                placements.resize(level.scene.instances.len(), (index, copy));
            }
        }
        hierarchy.nodes[index].instances = first..level.scene.instances.len();
    }
    if level.colliders.is_empty() {
        notes.add(
            "the scene has no solid triangles, so there is nothing to stand on or collide with",
        );
    }
    Ok(placements)
}

fn add_model(
    model: &[(MeshId, MaterialId)],
    world: &DAffine3,
    usage: MeshUsage,
    level: &mut Level,
) -> Result<()> {
    // Exporters hide a node by scaling it to nothing.
    if world.matrix3 == DMat3::ZERO {
        return Ok(());
    }
    for &(mesh, material) in model {
        let shape = triangles(&level.scene.meshes[mesh.index()], world)?;
        if let Some(role) = usage.collision {
            level.colliders.push(Collider::new(shape, world.translation).with_role(role));
        }
        if usage.drawn {
            let mut instance = Instance::new(mesh, material).at(world.translation);
            instance.basis = world.matrix3.as_mat3();
            if let Some(CameraRole::Fadeable(id)) = usage.collision {
                instance.fade = Some(id);
            }
            level.scene.instances.push(instance);
        }
    }
    Ok(())
}

/// Builds a triangle collider with the rotation and scale of `world` baked in. If the mesh has more
/// vertices than indices, unused vertices are dropped, so that the limit on placed triangles also
/// bounds the memory.
fn triangles(mesh: &Mesh, world: &DAffine3) -> Result<Shape> {
    let place = |index: u32| {
        let offset = world.matrix3 * mesh.vertices[index as usize].position.as_dvec3();
        check_extent(world.translation + offset).map(|()| offset.as_vec3())
    };
    let is_sparse = mesh.vertices.len() > mesh.indices.len();
    let (vertices, corners): (Result<Vec<Vec3>>, Vec<u32>) = if is_sparse {
        (
            mesh.indices.iter().copied().map(place).collect(),
            (0..mesh.indices.len() as u32).collect(),
        )
    } else {
        ((0..mesh.vertices.len() as u32).map(place).collect(), mesh.indices.clone())
    };
    let order = if world.matrix3.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
    let indices =
        corners.chunks_exact(3).map(|triangle| order.map(|corner| triangle[corner])).collect();
    Ok(Shape::Triangles { vertices: vertices?, indices })
}

fn check_extent(point: DVec3) -> Result<()> {
    if !point.abs().cmple(DVec3::splat(MAX_EXTENT_M)).all() {
        refuse!(
            "it reaches past the limit of {MAX_EXTENT_M:e} m from the origin; check its position and scale"
        );
    }
    Ok(())
}

/// The oriented bounding box of a node's mesh. An empty node gets the cube from −1 to 1, which is
/// what editors draw for it.
fn zone(name: &str, world: &DAffine3, model: &[(MeshId, MaterialId)], scene: &Scene) -> Zone {
    let bounds = model.iter().map(|(mesh, _)| scene.meshes[mesh.index()].bounds());
    let (min, max) =
        bounds.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((Vec3::NEG_ONE, Vec3::ONE));
    let min = min.as_dvec3();
    let max = max.as_dvec3();
    let DMat3 { x_axis, y_axis, z_axis } = world.matrix3;
    let scale = DVec3::new(x_axis.length(), y_axis.length(), z_axis.length());
    Zone::new(
        name,
        world.transform_point3(min.midpoint(max)),
        (max - min) * scale,
        rotation_of(world),
    )
}

/// The transforms of a node's copies under `EXT_mesh_gpu_instancing`, relative to the node.
fn copies(document: &Document, node: &Node, accessors: &Accessors<'_>) -> Result<Vec<DAffine3>> {
    let Some(instancing) = &node.extensions.instancing else { return Ok(vec![DAffine3::IDENTITY]) };
    let count = copy_count(document, node)? as usize;
    let read = |name: &str, width, default: [f32; 4]| match instancing.attributes.get(name) {
        Some(&index) => accessors.floats::<4>(index, width, count),
        None => Ok(vec![default; count]),
    };
    let translations = read("TRANSLATION", 3, [0.0; 4])?;
    let rotations = read("ROTATION", 4, [0.0, 0.0, 0.0, 1.0])?;
    let scales = read("SCALE", 3, [1.0; 4])?;
    let copy = |index: usize| {
        let [translation, rotation, scale] =
            [&translations, &rotations, &scales].map(|it| Vec4::from(it[index]).as_dvec4());
        let (translation, scale) = (translation.truncate(), scale.truncate());
        let copy = Trs { translation, rotation: normalized_quat(rotation), scale }.matrix();
        if !copy.is_finite() {
            refuse!("instance {index} has a non-finite transform; fix it in the editor");
        }
        Ok(copy)
    };
    (0..count).map(copy).collect()
}

/// Checks that a skin has every joint that the mesh's weights name.
fn check_joints(model: &[(MeshId, MaterialId)], skin: &Skin, scene: &Scene) -> Result<()> {
    let deformers = model.iter().filter_map(|(mesh, _)| scene.deformers.get(mesh));
    match deformers.map(Deformer::joint_count).max() {
        Some(needed) if needed > skin.len() => refuse!(
            "its mesh uses joint {}, and its skin has only {}; export it again",
            needed - 1,
            skin.len()
        ),
        _ => Ok(()),
    }
}
