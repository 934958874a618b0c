//! Turns the scene's nodes into instances, colliders, spawns and zones.

use glam::{DAffine3, DMat3, DVec3, Mat4, Vec3};

use super::accessors::Accessors;
use super::error::{Notes, Result, item, refuse, within};
use super::hierarchy::{Tree, rotation_of};
use super::limits::MAX_EXTENT_M;
use super::marks::{self, Mark};
use super::meshes::Model;
use super::schema::{Document, Skin};
use crate::level::{CameraRole, Collider, Level, Marker, Shape, Zone};
use crate::scene::{FadeId, Instance, MaterialId, Mesh, MeshId, Scene};

/// How a node's mesh takes part. A node with no mark of its own does as its parent does.
#[derive(Clone, Copy)]
struct Part {
    drawn: bool,
    collision: Option<CameraRole>,
}

const SOLID: Part = Part { drawn: true, collision: Some(CameraRole::Solid) };

pub(super) fn place(
    document: &Document,
    accessors: &Accessors<'_>,
    tree: &mut Tree,
    models: &[Model],
    level: &mut Level,
    notes: &mut Notes,
) -> Result<()> {
    let mut parts = vec![SOLID; tree.nodes.len()];
    for &index in &tree.scene {
        let (node, placed) = (&document.nodes[index], &tree.nodes[index]);
        let model = node.mesh.map_or(&[][..], |mesh| &models[mesh]);
        let mut world = placed.world;
        if let Some(skin) = node.skin {
            notes.add("skinning is passed over: skinned meshes stand in their bind pose");
            world = bind_transform(&document.skins[skin], accessors, tree)
                .map_err(within("skin", skin))?;
        }
        let check = |point| in_reach(point).map_err(within("node", index));
        check(world.translation)?;

        parts[index] = placed.parent.map_or(SOLID, |parent| parts[parent]);
        match marks::read(node).map_err(within("node", index))? {
            Some((Mark::Spawn, name)) => {
                let forward = rotation_of(&world) * DVec3::NEG_Z;
                let yaw_deg = (-forward.x).atan2(-forward.z).to_degrees();
                level.spawns.push(Marker::new(name, world.translation, yaw_deg));
            }
            Some((Mark::CameraVolume, name)) => {
                let zone = zone(name, &world, model, &level.scene);
                check(zone.center.abs() + zone.size)?;
                level.zones.push(zone);
                continue;
            }
            Some((Mark::CameraBlocker, _)) => {
                parts[index] = Part { drawn: false, collision: Some(CameraRole::Blocker) };
            }
            Some((Mark::Fadeable, _)) => {
                parts[index] = Part {
                    drawn: true,
                    collision: Some(CameraRole::Fadeable(FadeId(index as u64))),
                };
            }
            Some((Mark::NoCollision, _)) => parts[index] = Part { drawn: true, collision: None },
            Some((Mark::Solid, _)) => parts[index] = SOLID,
            None => {}
        }
        let first = level.scene.instances.len();
        add_model(model, &world, parts[index], level).map_err(within("node", index))?;
        if node.skin.is_none() {
            tree.nodes[index].instances = first..level.scene.instances.len();
        }
    }
    if level.colliders.is_empty() {
        notes.add(
            "the scene has no solid triangles, so there is nothing to stand on or collide with",
        );
    }
    Ok(())
}

fn add_model(
    model: &[(MeshId, MaterialId)],
    world: &DAffine3,
    part: Part,
    level: &mut Level,
) -> Result<()> {
    // Exporters hide a node by scaling it to nothing.
    if world.matrix3 == DMat3::ZERO {
        return Ok(());
    }
    for &(mesh, material) in model {
        let shape = triangles(&level.scene.meshes[mesh.index()], world)?;
        if let Some(role) = part.collision {
            level.colliders.push(Collider::new(shape, world.translation).with_role(role));
        }
        if part.drawn {
            let mut instance = Instance::new(mesh, material).at(world.translation);
            instance.basis = world.matrix3.as_mat3();
            if let Some(CameraRole::Fadeable(id)) = part.collision {
                instance.fade = Some(id);
            }
            level.scene.instances.push(instance);
        }
    }
    Ok(())
}

/// The mesh, turned and scaled as `world` says, about its own origin. Only the vertices that its
/// triangles use are kept, so that the limit on placed triangles bounds the memory.
fn triangles(mesh: &Mesh, world: &DAffine3) -> Result<Shape> {
    let place = |index: u32| {
        let offset = world.matrix3 * mesh.vertices[index as usize].position.as_dvec3();
        in_reach(world.translation + offset).map(|()| offset.as_vec3())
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

fn in_reach(point: DVec3) -> Result<()> {
    if !point.abs().cmple(DVec3::splat(MAX_EXTENT_M)).all() {
        refuse!(
            "it reaches past the limit of {MAX_EXTENT_M:e} m from the origin; check its position and scale"
        );
    }
    Ok(())
}

/// The box round a node's mesh; with no mesh, the cube from −1 to 1 that editors draw for it.
fn zone(name: &str, world: &DAffine3, model: &[(MeshId, MaterialId)], scene: &Scene) -> Zone {
    let bounds = model.iter().map(|(mesh, _)| scene.meshes[mesh.index()].bounds());
    let (least, most) =
        bounds.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((Vec3::NEG_ONE, Vec3::ONE));
    let (least, most) = (least.as_dvec3(), most.as_dvec3());
    let DMat3 { x_axis, y_axis, z_axis } = world.matrix3;
    let scale = DVec3::new(x_axis.length(), y_axis.length(), z_axis.length());
    Zone::new(
        name,
        world.transform_point3(least.midpoint(most)),
        (most - least) * scale,
        rotation_of(world),
    )
}

/// A skinned mesh ignores its node's transform and goes where its skeleton is. In its bind pose
/// every joint would move it alike, so the first speaks for all.
fn bind_transform(skin: &Skin, accessors: &Accessors<'_>, tree: &Tree) -> Result<DAffine3> {
    let Some(&first) = skin.joints.first() else { refuse!("it has no joints; export it again") };
    let joint = item(&tree.nodes, first, "joint node")?.world;
    let Some(matrices) = skin.inverse_bind_matrices else { return Ok(joint) };
    let inverse_bind = Mat4::from_cols_array(&accessors.first_matrix(matrices)?);
    Ok(joint * DAffine3::from_mat4(inverse_bind.as_dmat4()))
}
