//! Decompresses meshopt buffer views and Draco primitives.
//!
//! Each result becomes a new buffer, and the document is edited to point at it. So the rest of the
//! importer sees an uncompressed file.

use std::borrow::Cow;

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use draco_core::{DecodeLimits, DecoderBuffer, MeshDecoder};
use optimesh::{indexcodec, vertexcodec, vertexfilter};

use super::accessors::{byte_range, full_scale};
use super::error::{Result, check_limit, error_context, get_checked, refuse};
use super::limits::MAX_BYTES;
use super::schema::{Accessor, BufferView, Document, Draco, Meshopt, Primitive};

const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
/// Draco may split or merge vertices, so a stream may hold this many times what its accessors say.
const DRACO_SLACK: u64 = 2;

/// Empties the buffers that only hold an uncompressed copy of meshopt's views, so that they are not
/// loaded. They often have no data at all.
pub(super) fn skip_fallback_buffers(document: &mut Document) {
    let mut is_read = vec![false; document.buffers.len()];
    let mut is_fallback = is_read.clone();
    for view in &document.buffer_views {
        if let Some(flag) = is_read.get_mut(view.source_buffer()) {
            *flag = true;
        }
        if let Some(flag) = is_fallback.get_mut(view.buffer) {
            *flag |= view.extensions.meshopt.is_some();
        }
    }
    for (index, buffer) in document.buffers.iter_mut().enumerate() {
        if is_fallback[index] && !is_read[index] {
            buffer.byte_length = 0;
        }
    }
}

pub(super) fn decompress(document: &mut Document, buffers: &mut Vec<Cow<'_, [u8]>>) -> Result<()> {
    let compressed = document.buffer_views.iter().filter_map(|it| it.extensions.meshopt.as_ref());
    let sizes = compressed.map(|it| it.count.saturating_mul(it.byte_stride));
    let mut bytes = sizes.fold(0, u64::saturating_add);
    check_limit(bytes, MAX_BYTES, "decompressed bytes")?;
    for (index, view) in document.buffer_views.iter_mut().enumerate() {
        if let Some(meshopt) = view.extensions.meshopt.take() {
            let data =
                decode_meshopt(&meshopt, buffers).map_err(error_context("buffer view", index));
            *view = BufferView { byte_stride: view.byte_stride, ..add_buffer(buffers, data?) };
        }
    }

    let Document { meshes, accessors, buffer_views, .. } = document;
    for (index, mesh) in meshes.iter_mut().enumerate() {
        for primitive in &mut mesh.primitives {
            if let Some(draco) = primitive.extensions.draco.take() {
                let mut file =
                    Edited { accessors, views: buffer_views, buffers, bytes: &mut bytes };
                file.decode_draco(primitive, &draco).map_err(error_context("mesh", index))?;
            }
        }
    }
    Ok(())
}

/// Returns a view of the whole of the new buffer.
fn add_buffer(buffers: &mut Vec<Cow<'_, [u8]>>, data: Vec<u8>) -> BufferView {
    let byte_length = data.len() as u64;
    buffers.push(Cow::Owned(data));
    BufferView { buffer: buffers.len() - 1, byte_length, ..BufferView::default() }
}

fn decode_meshopt(view: &Meshopt, buffers: &[Cow<'_, [u8]>]) -> Result<Vec<u8>> {
    let source = byte_range(buffers, view.buffer, view.byte_offset, view.byte_length)?;
    let count = view.count as usize;
    let stride = view.byte_stride as usize;
    let damaged = |error| format!("its meshopt data is damaged ({error:?}); export it again");
    // Words, so that the filters' casts are aligned.
    let mut words = vec![0_u32; (count * stride).div_ceil(4)];
    fn first<T: Pod>(words: &mut [u32], count: usize) -> &mut [T] {
        &mut cast_slice_mut(words)[..count]
    }
    let words = &mut words[..];
    match (view.mode.as_str(), stride) {
        ("ATTRIBUTES", 4..=256) if stride.is_multiple_of(4) => {
            vertexcodec::decode_vertex_buffer(cast_slice_mut(words), count, stride, source)
                .map_err(|error| damaged(format!("{error:?}")))?;
        }
        ("TRIANGLES", 2 | 4) | ("INDICES", 2 | 4)
            if view.mode == "INDICES" || count.is_multiple_of(3) =>
        {
            match (view.mode == "INDICES", stride) {
                (false, 2) => indexcodec::decode_index_buffer::<u16>(first(words, count), source),
                (false, _) => indexcodec::decode_index_buffer::<u32>(words, source),
                (true, 2) => indexcodec::decode_index_sequence::<u16>(first(words, count), source),
                (true, _) => indexcodec::decode_index_sequence::<u32>(words, source),
            }
            .map_err(|error| damaged(format!("{error:?}")))?;
        }
        (mode, _) => refuse!(
            "meshopt's mode `{mode}` cannot hold {count} elements of {stride} bytes; export it again"
        ),
    }
    match (view.filter.as_deref().unwrap_or("NONE"), stride) {
        ("NONE", _) => {}
        ("OCTAHEDRAL", 4) => vertexfilter::decode_filter_oct8(cast_slice_mut(words)),
        ("OCTAHEDRAL", 8) => vertexfilter::decode_filter_oct16(cast_slice_mut(words)),
        ("QUATERNION", 8) => vertexfilter::decode_filter_quat(cast_slice_mut(words)),
        ("EXPONENTIAL", 4..) => vertexfilter::decode_filter_exp(words),
        ("COLOR", 4) => vertexfilter::decode_filter_color8(cast_slice_mut(words)),
        ("COLOR", 8) => vertexfilter::decode_filter_color16(cast_slice_mut(words)),
        (filter, _) => refuse!(
            "meshopt's filter `{filter}` cannot hold elements of {stride} bytes; export it again"
        ),
    }
    Ok(first::<u8>(words, count * stride).to_vec())
}

/// The parts of a file that decoding a Draco primitive adds to.
struct Edited<'a, 'file> {
    accessors: &'a mut Vec<Accessor>,
    views: &'a mut Vec<BufferView>,
    buffers: &'a mut Vec<Cow<'file, [u8]>>,
    /// The decompressed total so far, for the limit.
    bytes: &'a mut u64,
}

impl Edited<'_, '_> {
    fn decode_draco(&mut self, primitive: &mut Primitive, draco: &Draco) -> Result<()> {
        let count = |index| get_checked(self.accessors, index, "accessor").map(|it| it.count);
        let Some(&positions) = primitive.attributes.get("POSITION") else { return Ok(()) };
        if primitive.mode.is_some_and(|mode| mode < 4) {
            return Ok(());
        }
        let limits = DecodeLimits::default()
            .with_max_faces(DRACO_SLACK * count(primitive.indices.unwrap_or(positions))?)
            .with_max_points(DRACO_SLACK * count(positions)?)
            .with_max_decoded_bytes(MAX_BYTES - *self.bytes);
        let view = get_checked(self.views, draco.buffer_view, "buffer view")?;
        let source = byte_range(self.buffers, view.buffer, view.byte_offset, view.byte_length)?;
        let mut mesh = draco_core::Mesh::new();
        MeshDecoder::new()
            .decode(&mut DecoderBuffer::new(source).with_limits(limits), &mut mesh)
            .map_err(|error| format!("its Draco data cannot be read ({error}); export it again"))?;

        let points = mesh.num_points();
        for (name, &id) in &draco.attributes {
            let Some(index) = primitive.attributes.get_mut(name) else { continue };
            let Some(attribute) = mesh.attribute_by_unique_id(id) else {
                refuse!("its Draco data has no attribute {id}, for {name}; export it again");
            };
            let declared = get_checked(self.accessors, *index, "accessor")?;
            let scale =
                if declared.normalized { full_scale(declared.component_type)? } else { 1.0 };
            let (shape, width) = (declared.shape.clone(), declared.width()?);
            self.reserve(4 * points * width)?;
            let mut values = attribute.read_f32s(points, width);
            values.iter_mut().for_each(|value| *value /= scale as f32);
            *index = self.add_accessor(cast_slice(&values), FLOAT, shape, points);
        }
        self.reserve(12 * mesh.num_faces())?;
        let corners: Vec<u32> = mesh.faces().as_flattened().iter().map(|point| point.0).collect();
        let scalar = "SCALAR".to_owned();
        primitive.indices =
            Some(self.add_accessor(cast_slice(&corners), UNSIGNED_INT, scalar, corners.len()));
        primitive.mode = None;
        Ok(())
    }

    fn reserve(&mut self, bytes: usize) -> Result<()> {
        *self.bytes += bytes as u64;
        check_limit(*self.bytes, MAX_BYTES, "decompressed bytes")
    }

    fn add_accessor(
        &mut self,
        data: &[u8],
        component_type: u32,
        shape: String,
        count: usize,
    ) -> usize {
        self.views.push(add_buffer(self.buffers, data.to_vec()));
        self.accessors.push(Accessor {
            buffer_view: Some(self.views.len() - 1),
            byte_offset: 0,
            component_type,
            normalized: false,
            count: count as u64,
            shape,
            sparse: None,
        });
        self.accessors.len() - 1
    }
}
