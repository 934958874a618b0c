//! Size limits for one glTF file. Each is checked before the memory is allocated.

/// Bytes in any one file, and in all buffers together.
pub(super) const MAX_BYTES: u64 = 1 << 30;
/// Bytes of JSON, embedded data included.
pub(super) const MAX_JSON_BYTES: u64 = 256 << 20;
/// Nodes, and also primitives placed by nodes.
pub(super) const MAX_NODES: u64 = 500_000;
/// Nodes that are marked as camera volumes.
pub(super) const MAX_CAMERA_VOLUMES: u64 = 100_000;
/// Vertices in all meshes. A primitive with no normals counts three to a triangle.
pub(super) const MAX_VERTICES: u64 = 16_000_000;
/// Triangles in all meshes, and also in the scene, where a mesh counts each time it is placed.
pub(super) const MAX_TRIANGLES: u64 = 10_000_000;
/// Texels along either side of an image.
pub(super) const MAX_IMAGE_SIDE: u32 = 8192;
/// Texels in all images together.
pub(super) const MAX_TEXELS: u64 = 1 << 28;
/// Metres from the origin to any placed vertex, along any axis.
pub(super) const MAX_EXTENT_M: f64 = 1e8;
/// Joints in all skins.
pub(super) const MAX_JOINTS: u64 = 1_000_000;
/// Vertices with a skin or morph targets. Each target counts them again.
pub(super) const MAX_DEFORMED_VERTICES: u64 = 16_000_000;
/// Keys in all animations.
pub(super) const MAX_KEYS: u64 = 4_000_000;
