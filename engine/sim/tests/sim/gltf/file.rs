//! Makes glTF files to import.

use std::io::Cursor;
use std::path::Path;

use base64::Engine;
use glam::Vec3;
use serde_json::{Value, json};
use sightline_sim::gltf::{self, Import};
use sightline_sim::level::{Collider, Shape};

pub(super) const FLOAT: u32 = 5126;
pub(super) const BYTE: u32 = 5121;
pub(super) const SHORT: u32 = 5123;

/// A unit square that faces +Z, in triangle-strip order.
pub(super) const SQUARE: [f32; 12] = [0., 0., 0., 1., 0., 0., 0., 1., 0., 1., 1., 0.];

#[derive(Clone)]
pub(super) struct File {
    pub(super) json: Value,
    pub(super) binary: Vec<u8>,
}

impl File {
    /// One node, with the square as two indexed triangles. Its positions are accessor 0.
    pub(super) fn square() -> Self {
        let json = json!({
            "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
            "accessors": [], "bufferViews": [],
        });
        let mut file = Self { json, binary: Vec::new() };
        file.accessor(bytemuck::cast_slice(&SQUARE), FLOAT, "VEC3", 4);
        file.accessor(&[0, 1, 2, 2, 1, 3], BYTE, "SCALAR", 6);
        file
    }

    /// The square with one of each glTF feature.
    pub(super) fn with_every_feature() -> Self {
        let mut file = Self::square().textured(json!({}));
        let image = file.view(&png());
        let normals = file.accessor(bytemuck::cast_slice(&[[0_f32, 0., 1.]; 4]), FLOAT, "VEC3", 4);
        let (place, value) = (file.view(&[3]), file.view(bytemuck::cast_slice(&[2_f32; 3])));
        let bind = file.accessor(
            bytemuck::cast_slice(&glam::Mat4::IDENTITY.to_cols_array()),
            FLOAT,
            "MAT4",
            1,
        );
        file.primitive()["attributes"]["NORMAL"] = json!(normals);
        file.json["accessors"][0]["sparse"] = json!({"count": 1, "indices": {"bufferView": place, "componentType": BYTE}, "values": {"bufferView": value}});
        file.with("images", json!([{"bufferView": image}]))
            .with("skins", json!([{"joints": [1], "inverseBindMatrices": bind}]))
            .with("cameras", json!([{"perspective": {"yfov": 1, "znear": 0.1}}]))
            .with("extensions", json!({"KHR_lights_punctual": {"lights": [{"type": "spot", "intensity": 3, "range": 5, "spot": {"outerConeAngle": 1}}]}}))
            .with("nodes", json!([
                {"mesh": 0, "children": [1, 2, 3], "scale": [1, 2, 3], "rotation": [0, 0, 0, 1]},
                {"name": "spawn", "camera": 0, "translation": [1, 2, 3], "extensions": {"KHR_lights_punctual": {"light": 0}}},
                {"name": "camera_volume_a", "mesh": 0, "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]},
                {"mesh": 0, "skin": 0},
            ]))
    }

    /// Adds a material whose base colour is `image`.
    pub(super) fn textured(mut self, image: Value) -> Self {
        self.primitive()["material"] = json!(0);
        self.with(
            "materials",
            json!([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]),
        )
        .with("textures", json!([{"source": 0}]))
        .with("images", json!([image]))
    }

    pub(super) fn with(mut self, key: &str, value: Value) -> Self {
        self.json[key] = value;
        self
    }

    pub(super) fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    pub(super) fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len()});
        self.binary.extend(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.json["buffers"] = json!([{"byteLength": self.binary.len()}]);
        self.push("bufferViews", view)
    }

    pub(super) fn accessor(
        &mut self,
        bytes: &[u8],
        component: u32,
        shape: &str,
        count: usize,
    ) -> usize {
        let view = self.view(bytes);
        self.push(
            "accessors",
            json!({"bufferView": view, "componentType": component, "type": shape, "count": count}),
        )
    }

    pub(super) fn push(&mut self, list: &str, value: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(value);
        list.len() - 1
    }

    pub(super) fn glb(&self) -> Vec<u8> {
        let mut json = self.json.to_string().into_bytes();
        json.resize(json.len().next_multiple_of(4), b' ');
        let size = |bytes: usize| (bytes as u32).to_le_bytes();
        let header = [
            *b"glTF",
            size(2),
            size(28 + json.len() + self.binary.len()),
            size(json.len()),
            *b"JSON",
        ];
        [header.as_flattened(), &json, &size(self.binary.len()), b"BIN\0", &self.binary].concat()
    }

    /// Writes it as a `.gltf` whose buffer is at `uri`, and imports that.
    pub(super) fn load_from(&self, folder: &Path, uri: &str) -> Result<Import, gltf::GltfError> {
        let mut json = self.json.clone();
        json["buffers"][0]["uri"] = json!(uri);
        let path = folder.join("niveau é.gltf");
        std::fs::write(&path, format!("\u{feff}{json:#}").replace('\n', "\r\n")).unwrap();
        gltf::load(&path)
    }

    #[track_caller]
    pub(super) fn import(&self) -> Import {
        gltf::from_slice(&self.glb()).unwrap()
    }
}

/// Two texels: red, then half-transparent blue.
pub(super) fn png() -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let image = image::RgbaImage::from_raw(2, 1, vec![255, 0, 0, 255, 0, 0, 255, 128]).unwrap();
    image.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

pub(super) fn data_uri(bytes: &[u8]) -> String {
    format!(
        "data:application/octet-stream;base64,{}",
        base64::engine::general_purpose::STANDARD.encode(bytes)
    )
}

/// A collider's triangles, in the world.
pub(super) fn triangles(collider: &Collider) -> Vec<[Vec3; 3]> {
    let Shape::Triangles { vertices, indices } = &collider.shape else { panic!("not triangles") };
    let corner = |index: u32| vertices[index as usize] + collider.position.as_vec3();
    indices.iter().map(|triangle| triangle.map(corner)).collect()
}

/// The sum of its triangles' areas, each along its normal.
pub(super) fn area(collider: &Collider) -> Vec3 {
    triangles(collider).iter().map(|&[a, b, c]| (b - a).cross(c - a) / 2.0).sum()
}
