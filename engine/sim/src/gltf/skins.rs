//! Skins, and the joint weights and morph targets of a primitive.

use glam::{DAffine3, Mat4, Vec3, Vec4};

use super::accessors::Accessors;
use super::error::{Notes, Result, check_limit, error_context, get_checked, refuse};
use super::limits::MAX_JOINTS;
use super::schema::{self, Document, Primitive};
use crate::scene::{Deformer, Influence, MorphOffset};

/// Each joint's node, and its inverse bind matrix.
pub(crate) type Skin = Vec<(usize, DAffine3)>;

pub(super) fn load(document: &Document, accessors: &Accessors<'_>) -> Result<Vec<Skin>> {
    let mut joints = 0;
    let mut read = |skin: &schema::Skin| {
        if skin.joints.is_empty() {
            refuse!("it has no joints; export it again");
        }
        for &joint in &skin.joints {
            get_checked(&document.nodes, joint, "joint node")?;
        }
        let Some(index) = skin.inverse_bind_matrices else {
            return Ok(skin.joints.iter().map(|&node| (node, DAffine3::IDENTITY)).collect());
        };
        // The specification allows more matrices than joints.
        let count = get_checked(&document.accessors, index, "accessor")?.count;
        joints += count;
        check_limit(joints, MAX_JOINTS, "joints")?;
        let matrices = accessors.floats::<16>(index, 16, skin.joints.len().max(count as usize))?;
        if !matrices.as_flattened().iter().all(|value| value.is_finite()) {
            refuse!("an inverse bind matrix is non-finite; fix it in the editor");
        }
        let affine = |matrix| DAffine3::from_mat4(Mat4::from_cols_array(matrix).as_dmat4());
        Ok(skin.joints.iter().copied().zip(matrices.iter().map(affine)).collect())
    };
    let skins = document.skins.iter().enumerate();
    skins.map(|(index, skin)| read(skin).map_err(error_context("skin", index))).collect()
}

/// How a primitive of `count` vertices deforms. `None` if it is rigid.
pub(super) fn read_deformer(
    accessors: &Accessors<'_>,
    primitive: &Primitive,
    count: usize,
    notes: &mut Notes,
) -> Result<Option<Deformer>> {
    let mut deformer = Deformer::default();
    for set in 0.. {
        let attribute = |name: &str| primitive.attributes.get(&format!("{name}_{set}")).copied();
        let Some((joints, weights)) = attribute("JOINTS").zip(attribute("WEIGHTS")) else { break };
        let joints = accessors.floats::<4>(joints, 4, count)?;
        let weights = accessors.floats::<4>(weights, 4, count)?;
        let none = Influence { joints: [0; 4], weights: Vec4::ZERO };
        deformer.influences.resize(count, none);
        for ((influence, joints), weights) in
            deformer.influences.iter_mut().zip(joints).zip(weights)
        {
            for (joint, weight) in joints.into_iter().zip(weights) {
                keep_if_stronger(influence, joint as u16, weight);
            }
        }
        if set == 1 {
            notes.add("a vertex follows only its four strongest joints");
        }
    }
    for influence in &mut deformer.influences {
        let total = influence.weights.element_sum();
        influence.weights = if total.is_normal() { influence.weights / total } else { Vec4::X };
    }

    for target in &primitive.targets {
        let offsets = |name: &str| match target.get(name) {
            Some(&index) => accessors.floats::<3>(index, 3, count),
            None => Ok(vec![[0.0; 3]; count]),
        };
        let pairs = offsets("POSITION")?.into_iter().zip(offsets("NORMAL")?);
        let offset = |(position, normal)| MorphOffset {
            position: Vec3::from(position),
            normal: Vec3::from(normal),
        };
        let target: Vec<MorphOffset> = pairs.map(offset).collect();
        if !target.iter().all(|it| it.position.is_finite() && it.normal.is_finite()) {
            refuse!("a morph target has a non-finite offset; fix it in the editor");
        }
        deformer.morph_targets.push(target);
    }
    Ok((deformer != Deformer::default()).then_some(deformer))
}

/// Replaces the weakest of an influence's joints. A joint with no weight is left out, since its index
/// may be anything.
fn keep_if_stronger(influence: &mut Influence, joint: u16, weight: f32) {
    let weakest = influence.weights.min_position();
    if weight > influence.weights[weakest] && weight.is_finite() {
        influence.joints[weakest] = joint;
        influence.weights[weakest] = weight;
    }
}

/// The deformer of a copy of its mesh, whose vertices are those at `sources`.
pub(super) fn reindexed(deformer: &Deformer, sources: &[u32]) -> Deformer {
    fn pick<T: Copy>(items: &[T], sources: &[u32]) -> Vec<T> {
        sources.iter().filter_map(|&source| items.get(source as usize).copied()).collect()
    }
    Deformer {
        influences: pick(&deformer.influences, sources),
        morph_targets: deformer.morph_targets.iter().map(|it| pick(it, sources)).collect(),
    }
}
