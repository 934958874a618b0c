//! Typed arrays inside buffers: packed, interleaved, normalised or sparse.

use std::borrow::Cow;

use super::error::{Result, check_limit, error_context, get_checked, refuse};
use super::limits::MAX_TRIANGLES;
use super::schema::{Accessor, Document, Sparse};

/// All accessors of a document, with their byte ranges validated.
pub(super) struct Accessors<'a> {
    views: Vec<&'a [u8]>,
    arrays: Vec<Array<'a>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

/// `count` elements of `width` components each. If `bytes` is empty, all are zero.
#[derive(Clone, Copy)]
struct Elements<'a> {
    bytes: &'a [u8],
    stride: usize,
    component: Component,
    width: usize,
    count: usize,
}

struct Array<'a> {
    elements: Elements<'a>,
    normalized: bool,
    /// The sparse indices, and the values that replace the elements at those indices.
    sparse: Option<[Elements<'a>; 2]>,
}

impl<'a> Accessors<'a> {
    pub(super) fn new(document: &Document, buffers: &'a [Cow<'a, [u8]>]) -> Result<Self> {
        let views = document.buffer_views.iter().enumerate();
        let views = views.map(|(index, view)| {
            byte_range(buffers, view.buffer, view.byte_offset, view.byte_length)
                .map_err(error_context("buffer view", index))
        });
        let mut this = Self { views: views.collect::<Result<_>>()?, arrays: Vec::new() };
        for (index, accessor) in document.accessors.iter().enumerate() {
            let array = this.array(document, accessor).map_err(error_context("accessor", index))?;
            this.arrays.push(array);
        }
        Ok(this)
    }

    pub(super) fn view(&self, index: usize) -> Result<&'a [u8]> {
        get_checked(&self.views, index, "buffer view").copied()
    }

    /// Reads `count` elements of at least `min_width` components, padded to `N` with ones.
    pub(super) fn floats<const N: usize>(
        &self,
        index: usize,
        min_width: usize,
        count: usize,
    ) -> Result<Vec<[f32; N]>> {
        let array = get_checked(&self.arrays, index, "accessor")?;
        let Elements { width, component, count: actual, .. } = array.elements;
        if !(min_width..=N).contains(&width) {
            refuse!(
                "accessor {index} has {width} components where {N} are needed; export it again"
            );
        }
        if actual != count {
            refuse!(
                "accessor {index} has {actual} elements where {count} are needed; export it again"
            );
        }
        let scale = if array.normalized { component.full_scale().recip() } else { 1.0 };
        let floor = if array.normalized { -1.0 } else { f64::NEG_INFINITY };
        let values = array.read(|elements, element| {
            std::array::from_fn(|column| match column < width {
                true => (elements.get(element, column) * scale).clamp(floor, f64::INFINITY) as f32,
                false => 1.0,
            })
        });
        values.map_err(error_context("accessor", index))
    }

    pub(super) fn indices(&self, index: usize) -> Result<Vec<u32>> {
        let array = get_checked(&self.arrays, index, "accessor")?;
        if array.elements.width != 1 || !array.elements.component.is_unsigned() {
            refuse!("accessor {index} holds indices, but not as unsigned scalars; export it again");
        }
        array
            .read(|elements, element| elements.get(element, 0) as u32)
            .map_err(error_context("accessor", index))
    }

    fn array(&self, document: &Document, accessor: &Accessor) -> Result<Array<'a>> {
        let width = accessor.width()?;
        let mut elements = Elements::zeros(accessor.component_type, width, accessor.count)?;
        if let Some(view) = accessor.buffer_view {
            let stride = get_checked(&document.buffer_views, view, "buffer view")?.byte_stride;
            elements = elements.in_view(self.view(view)?, accessor.byte_offset, stride)?;
        }
        let sparse = |Sparse { count, indices, values }: &Sparse| {
            let sparse_indices = Elements::zeros(indices.component_type, 1, *count)?;
            if !sparse_indices.component.is_unsigned() || *count > accessor.count {
                refuse!("its sparse indices are too many, or not unsigned; export it again");
            }
            let replacements = Elements::zeros(accessor.component_type, width, *count)?;
            Ok([
                sparse_indices.in_view(
                    self.view(indices.buffer_view)?,
                    indices.byte_offset,
                    None,
                )?,
                replacements.in_view(self.view(values.buffer_view)?, values.byte_offset, None)?,
            ])
        };
        let sparse = accessor.sparse.as_ref().map(sparse).transpose()?;
        Ok(Array { elements, normalized: accessor.normalized, sparse })
    }
}

impl Accessor {
    /// The number of components in an element.
    pub(super) fn width(&self) -> Result<usize> {
        Ok(match self.shape.as_str() {
            "SCALAR" => 1,
            "VEC2" => 2,
            "VEC3" => 3,
            "VEC4" | "MAT2" => 4,
            "MAT3" => 9,
            "MAT4" => 16,
            other => refuse!("its type `{other}` is not one of glTF's; export it again"),
        })
    }
}

/// Checks each accessor's count against the limit, so that sums of counts cannot overflow.
pub(super) fn check_counts(document: &Document) -> Result<()> {
    document.accessors.iter().enumerate().try_for_each(|(index, accessor)| {
        check_limit(accessor.count, 3 * MAX_TRIANGLES, "elements")
            .map_err(error_context("accessor", index))
    })
}

/// The stored value that means 1 in a normalised accessor.
pub(super) fn full_scale(component_type: u32) -> Result<f64> {
    Ok(Elements::zeros(component_type, 1, 0)?.component.full_scale())
}

pub(super) fn byte_range<'a>(
    buffers: &'a [Cow<'a, [u8]>],
    buffer: usize,
    start: u64,
    length: u64,
) -> Result<&'a [u8]> {
    let buffer = get_checked(buffers, buffer, "buffer")?;
    let end = start.saturating_add(length);
    if end > buffer.len() as u64 {
        refuse!(
            "bytes {start} to {end} are out of range of its buffer's {}; export it again",
            buffer.len()
        );
    }
    Ok(&buffer[start as usize..end as usize])
}

impl Array<'_> {
    fn read<T>(&self, decode: impl Fn(&Elements<'_>, usize) -> T) -> Result<Vec<T>> {
        let count = self.elements.count;
        let mut values: Vec<T> =
            (0..count).map(|element| decode(&self.elements, element)).collect();
        let Some([sparse_indices, replacements]) = &self.sparse else { return Ok(values) };
        for element in 0..sparse_indices.count {
            let target = sparse_indices.get(element, 0) as usize;
            let Some(value) = values.get_mut(target) else {
                refuse!(
                    "sparse index {target} is out of range of its {count} elements; export it again"
                );
            };
            *value = decode(replacements, element);
        }
        Ok(values)
    }
}

impl<'a> Elements<'a> {
    fn zeros(component_type: u32, width: usize, count: u64) -> Result<Self> {
        let component = match component_type {
            5120 => Component::I8,
            5121 => Component::U8,
            5122 => Component::I16,
            5123 => Component::U16,
            5125 => Component::U32,
            5126 => Component::F32,
            other => refuse!("its component type {other} is not one of glTF's; export it again"),
        };
        check_limit(count, 3 * MAX_TRIANGLES, "elements")?;
        Ok(Self { bytes: &[], stride: 0, component, width, count: count as usize })
    }

    /// The same layout, with its data in `view`. Checks that it fits.
    fn in_view(self, view: &'a [u8], offset: u64, stride: Option<u64>) -> Result<Self> {
        let size = (self.width * self.component.size()) as u64;
        let stride = stride.filter(|&stride| stride != 0).unwrap_or(size);
        if stride < size {
            refuse!(
                "its stride of {stride} bytes is less than its elements' {size}; export it again"
            );
        }
        let span = (self.count as u64)
            .checked_sub(1)
            .map_or(0, |gaps| gaps.saturating_mul(stride).saturating_add(size));
        let end = offset.saturating_add(span);
        if end > view.len() as u64 {
            refuse!(
                "its {} elements end at byte {end}, out of range of its buffer view's {}; export it again",
                self.count,
                view.len()
            );
        }
        Ok(Self { bytes: &view[offset as usize..], stride: stride as usize, ..self })
    }

    /// Reads one component as `f64`, which holds every component type exactly.
    fn get(&self, element: usize, column: usize) -> f64 {
        let at = element * self.stride + column * self.component.size();
        match (self.component, self.bytes.get(at..).unwrap_or_default()) {
            (Component::I8, &[a, ..]) => a.cast_signed().into(),
            (Component::U8, &[a, ..]) => a.into(),
            (Component::I16, &[a, b, ..]) => i16::from_le_bytes([a, b]).into(),
            (Component::U16, &[a, b, ..]) => u16::from_le_bytes([a, b]).into(),
            (Component::U32, &[a, b, c, d, ..]) => u32::from_le_bytes([a, b, c, d]).into(),
            (Component::F32, &[a, b, c, d, ..]) => f32::from_le_bytes([a, b, c, d]).into(),
            _ => 0.0,
        }
    }
}

impl Component {
    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    fn is_unsigned(self) -> bool {
        matches!(self, Self::U8 | Self::U16 | Self::U32)
    }

    /// The stored value that means 1 when normalised.
    fn full_scale(self) -> f64 {
        match self {
            Self::I8 => i8::MAX.into(),
            Self::U8 => u8::MAX.into(),
            Self::I16 => i16::MAX.into(),
            Self::U16 => u16::MAX.into(),
            Self::U32 => u32::MAX.into(),
            Self::F32 => 1.0,
        }
    }
}
