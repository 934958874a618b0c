//! Reduces a document to its geometry, so that no texture or material can fail the import.

use std::collections::BTreeSet;

use super::schema::Document;

/// An extension is named `VENDOR_scope_feature`. These scopes affect only shading.
const SHADING_SCOPES: [&str; 6] =
    ["texture", "materials", "material", "lights", "packing", "techniques"];

/// Removes materials, textures and lights, with the extensions and buffers that only they use.
pub(super) fn strip(document: &mut Document) {
    let on_textures: BTreeSet<String> =
        document.textures.drain(..).flat_map(|texture| texture.extensions.into_keys()).collect();
    let may_affect_geometry = |name: &String| {
        let scope = name.split('_').nth(1).unwrap_or_default();
        !SHADING_SCOPES.contains(&scope) && !on_textures.contains(name)
    };
    document.extensions_required.retain(may_affect_geometry);
    document.extensions_used.retain(may_affect_geometry);

    document.materials.clear();
    document.images.clear();
    for primitive in document.meshes.iter_mut().flat_map(|mesh| &mut mesh.primitives) {
        primitive.material = None;
        primitive.targets.clear();
        primitive.attributes.retain(|name, _| !name.starts_with("JOINTS_"));
    }
    for node in &mut document.nodes {
        node.extensions.punctual.light = None;
    }
    empty_unused_buffers(document);
}

/// Sets the length of what no accessor reads to 0. Removing it would change the other indices.
fn empty_unused_buffers(document: &mut Document) {
    let mut used_views = BTreeSet::new();
    for accessor in &document.accessors {
        used_views.extend(accessor.buffer_view);
        if let Some(sparse) = &accessor.sparse {
            used_views.extend([sparse.indices.buffer_view, sparse.values.buffer_view]);
        }
    }
    let primitives = document.meshes.iter().flat_map(|mesh| &mesh.primitives);
    used_views.extend(primitives.filter_map(|it| Some(it.extensions.draco.as_ref()?.buffer_view)));
    let mut used_buffers = BTreeSet::new();
    for (index, view) in document.buffer_views.iter_mut().enumerate() {
        if used_views.contains(&index) {
            used_buffers.insert(view.source_buffer());
        } else {
            view.extensions.meshopt = None;
            view.byte_offset = 0;
            view.byte_length = 0;
        }
    }
    for (index, buffer) in document.buffers.iter_mut().enumerate() {
        if !used_buffers.contains(&index) {
            buffer.byte_length = 0;
        }
    }
}
