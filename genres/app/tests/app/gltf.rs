//! glTF files, through the real binary.

use image::{Rgb, RgbImage};
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// The width and height of each rendered image.
const SIDE: u32 = 64;

/// A 2 m square that faces +Z, 5 m ahead of an orthographic camera whose view it fills exactly.
/// Its buffer is written to the sandbox, with the given texture coordinates at its corners.
fn square_with_uvs(sandbox: &Sandbox, uvs: [f32; 8]) -> Value {
    let positions = [-1., -1., 0., 1., -1., 0., -1., 1., 0., 1., 1., 0.];
    let bytes: Vec<u8> = positions.into_iter().chain(uvs).flat_map(f32::to_le_bytes).collect();
    sandbox.write("square.bin", bytes);
    json!({
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [0, 1, 2]}],
        "nodes": [{"mesh": 0, "translation": [0, 0, -5]}, {"camera": 0}, {"name": "light"}],
        "cameras": [{"type": "orthographic", "orthographic": {"xmag": 1, "ymag": 1, "znear": 0.5, "zfar": 50}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "mode": 5, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [0.5, 0.5, 0.5, 1], "metallicFactor": 0}}],
        "textures": [{"source": 0, "sampler": 0}],
        "samplers": [{"magFilter": 9729, "wrapS": 10497}],
        "images": [{"uri": "texture.png"}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
            {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 4, "type": "VEC2"},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 80}],
        "buffers": [{"byteLength": 80, "uri": "square.bin"}],
    })
}

pub(crate) fn square(sandbox: &Sandbox) -> Value {
    square_with_uvs(sandbox, [0., 1., 1., 1., 0., 0., 1., 0.])
}

fn with_lights(mut file: Value, lights: Value) -> Value {
    let count = lights.as_array().unwrap().len();
    file["extensions"] = json!({"KHR_lights_punctual": {"lights": lights}});
    for light in 0..count {
        let node = json!({"translation": [0, 0, -2], "extensions": {"KHR_lights_punctual": {"light": light}}});
        file["nodes"].as_array_mut().unwrap().push(node);
        file["scenes"][0]["nodes"].as_array_mut().unwrap().push(json!(3 + light));
    }
    file
}

pub(crate) fn write_flat_texture(sandbox: &Sandbox, rgb: [u8; 3]) {
    RgbImage::from_pixel(2, 2, Rgb(rgb)).save(sandbox.path("texture.png")).unwrap();
}

/// Renders the file through its own camera, and returns the linear RGB at the image's centre.
#[track_caller]
fn render(sandbox: &Sandbox, file: &Value) -> [f32; 3] {
    sandbox.write("scene.gltf", file.to_string());
    let options = format!("--headless --validate --quality minimum --size {SIDE}x{SIDE}");
    sandbox.run(&format!("clip play scene.gltf {options} --screenshot out.png")).expect(0, &[]);
    let image = image::open(sandbox.path("out.png")).unwrap().into_rgb8();
    image[(SIDE / 2, SIDE / 2)].0.map(|byte| ((f32::from(byte) / 255.0 + 0.055) / 1.055).powf(2.4))
}

fn difference(a: [f32; 3], b: [f32; 3]) -> f32 {
    (0..3).map(|channel| (a[channel] - b[channel]).abs()).fold(0.0, f32::max)
}

#[test]
fn normal_scale_multiplies_the_x_and_y_of_the_normal_texture() {
    let sandbox = Sandbox::new();
    let mut file = square(&sandbox);
    let flat = render(&sandbox, &file);
    let mut tilted = |red: u8, scale: f32| {
        write_flat_texture(&sandbox, [red, 128, 255]);
        file["materials"][0]["normalTexture"] = json!({"index": 0, "scale": scale});
        render(&sandbox, &file)
    };
    // A red of 25 is an X of −0.8, and 76 is −0.4.
    let half = tilted(76, 1.0);
    assert!(difference(half, flat) > 0.05, "{half:?} {flat:?}");
    assert!(difference(tilted(25, 0.5), half) < 0.01);
    assert!(difference(tilted(25, 0.0), flat) < 0.01);
}

#[test]
fn occlusion_strength_blends_between_no_occlusion_and_the_texture() {
    let sandbox = Sandbox::new();
    write_flat_texture(&sandbox, [0; 3]);
    let mut file = square(&sandbox);
    let open = render(&sandbox, &file);
    let [none, quarter, full] = [0.0, 0.25, 1.0].map(|strength| {
        file["materials"][0]["occlusionTexture"] = json!({"index": 0, "strength": strength});
        render(&sandbox, &file)
    });
    assert!(difference(full, open) > 0.1, "{full:?} {open:?}");
    assert!(difference(none, open) < 0.01, "{none:?} {open:?}");
    let expected = [0, 1, 2].map(|channel| 0.75 * open[channel] + 0.25 * full[channel]);
    assert!(difference(quarter, expected) < 0.01, "{quarter:?} {expected:?}");
}

#[test]
fn each_minification_filter_samples_as_opengl_defines() {
    let sandbox = Sandbox::new();
    // The columns are 0, 0, 1, 0, so mip level 1 is 0, 0.5.
    let texture = RgbImage::from_fn(4, 4, |x, _| Rgb([if x == 2 { 255 } else { 0 }; 3]));
    texture.save(sandbox.path("texture.png")).unwrap();
    // Every pixel samples column 2.25. v changes by 2^0.7 texels a pixel, so the LOD is 0.7.
    let u = 2.25 / 4.0;
    let v = SIDE as f32 * 0.7_f32.exp2() / 4.0;
    let mut file = square_with_uvs(&sandbox, [u, v, u, v, u, 0., u, 0.]);
    file["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = json!({"index": 0});
    file["materials"][0]["extensions"] = json!({"KHR_materials_unlit": {}});
    for (filter, expected) in [
        (9728, 1.0),
        (9729, 0.75),
        (9984, 0.5),
        (9985, 0.3125),
        (9986, 0.3 * 1.0 + 0.7 * 0.5),
        (9987, 0.3 * 0.75 + 0.7 * 0.3125),
    ] {
        file["samplers"][0]["minFilter"] = json!(filter);
        // The base colour factor is 0.5.
        let sampled = render(&sandbox, &file)[1] / 0.5;
        assert!((sampled - expected).abs() < 0.045, "{filter}: {sampled}, not {expected}");
    }
}

#[test]
fn a_camera_clips_at_its_own_near_and_far_planes() {
    let sandbox = Sandbox::new();
    let mut file = square(&sandbox);
    file["materials"][0] = json!({"pbrMetallicRoughness": {"baseColorFactor": [0.7, 0, 0, 1]}, "extensions": {"KHR_materials_unlit": {}}});
    let mut shows_square = |camera: Value, distance_m: f64| {
        file["cameras"][0] = camera;
        file["nodes"][0]["translation"][2] = json!(-distance_m);
        difference(render(&sandbox, &file), [0.7, 0.0, 0.0]) < 0.05
    };
    let perspective = |far: f64| json!({"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1, "zfar": far}});
    let orthographic = |far: f64| json!({"type": "orthographic", "orthographic": {"xmag": 1, "ymag": 1, "znear": 0, "zfar": far}});
    assert!(shows_square(perspective(5.1), 5.0));
    assert!(!shows_square(perspective(4.9), 5.0));
    assert!(!shows_square(orthographic(4.9), 5.0));
    assert!(shows_square(orthographic(4.9), 0.05));
}

#[test]
fn a_camera_with_no_zfar_has_an_infinite_projection() {
    let sandbox = Sandbox::new();
    let mut file = square(&sandbox);
    // 50 km away and above the horizon, the square is a fog-coloured shape against the sky.
    let (sin, cos) = 30_f64.to_radians().sin_cos();
    file["nodes"][0] = json!({"mesh": 0, "translation": [0, 0, -5e4], "scale": [1e4, 1e4, 1]});
    file["nodes"][2] = json!({"children": [0, 1], "rotation": [sin, 0, 0, cos]});
    file["scenes"][0]["nodes"] = json!([2]);
    file["cameras"][0] = json!({"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}});
    let infinite = render(&sandbox, &file);
    let [beyond, short] = [6e4, 4e4].map(|far| {
        file["cameras"][0]["perspective"]["zfar"] = json!(far);
        render(&sandbox, &file)
    });
    assert!(difference(beyond, short) > 0.1, "{beyond:?} {short:?}");
    assert!(difference(infinite, beyond) < 0.01, "{infinite:?} {beyond:?}");
}

#[test]
fn lights_of_similar_intensity_look_alike_and_check_reports_the_exposure() {
    let sandbox = Sandbox::new();
    let unlit = render(&sandbox, &square(&sandbox))[1];
    let lamp = |candela: f64| {
        with_lights(square(&sandbox), json!([{"type": "point", "intensity": candela}]))
    };
    // A grey of 0.5 that is 3 m from a lamp of I candela gains 0.5 · I / (π · 3²). Exposure holds
    // I to 20. The range window and the lamp's highlight change that by a few percent.
    for (candela, exposed) in [(10.0, 10.0), (199.0, 20.0), (201.0, 20.0), (50_000.0, 20.0)] {
        let gain = render(&sandbox, &lamp(candela))[1] - unlit;
        let expected = 0.5 * exposed / (std::f32::consts::PI * 9.0);
        assert!((gain / expected - 1.0).abs() < 0.1, "{candela} cd: {gain}, not {expected}");
    }
    sandbox.write("lamp.gltf", lamp(160.0).to_string());
    sandbox.run("check lamp.gltf").expect(0, &["candela", "160 cd", "exposure of -3.00 EV"]);
}

#[test]
fn a_directional_light_s_intensity_dims_the_sun() {
    let sandbox = Sandbox::new();
    let [off, quarter] = [0.0, 0.25].map(|lux| {
        let lights = json!([{"type": "directional", "intensity": lux}, {"type": "directional"}]);
        render(&sandbox, &with_lights(square(&sandbox), lights))[1]
    });
    // Daylight has an intensity of 1.15, and the grey square faces the light.
    assert!((quarter - off - 0.5 * 0.25 * 1.15).abs() < 0.015, "{off} {quarter}");
    sandbox.run("check scene.gltf").expect(0, &["0.25 lux", "25% of daylight", "after the first"]);
}

/// Writes every integer as a float, such as `5126.0`.
fn with_floats(value: Value) -> Value {
    match value {
        Value::Number(number) => json!(number.as_f64()),
        Value::Array(items) => items.into_iter().map(with_floats).collect(),
        Value::Object(fields) => {
            fields.into_iter().map(|(key, value)| (key, with_floats(value))).collect()
        }
        other => other,
    }
}

#[test]
fn integers_may_be_written_as_floats_and_the_last_duplicate_key_wins() {
    let sandbox = Sandbox::new();
    write_flat_texture(&sandbox, [0; 3]);
    let mut file = square(&sandbox);
    file["materials"][0]["emissiveTexture"] = json!({"index": 0, "texCoord": 0});
    let floats = with_floats(file.clone()).to_string();
    assert!(floats.contains(r#""byteLength":80.0"#), "{floats}");
    let exponents = floats.replace("80.0", "8e1");
    let duplicate = file.to_string().replacen('{', r#"{"scene":7,"#, 1);
    for text in [&floats, &exponents, &duplicate] {
        sandbox.write("level.gltf", text);
        sandbox.run("check level.gltf").expect(0, &["2 triangles", "1 camera"]);
    }
    sandbox.write("level.gltf", floats.replace(r#""mesh":0.0"#, r#""mesh":0.5"#));
    sandbox.run("check level.gltf").expect(2, &["nodes[0].mesh", "0.5"]);
}

#[test]
fn utf_16_is_read_and_a_later_minimum_version_is_refused() {
    let sandbox = Sandbox::new();
    let mut file = square(&sandbox);
    let text = format!("\u{feff}{file}");
    sandbox.write("wide.gltf", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    sandbox.run("check wide.gltf").expect(0, &["2 triangles"]);

    file["asset"] = json!({"version": "2.1", "minVersion": "2.1"});
    sandbox.write("later.gltf", file.to_string());
    sandbox.run("check later.gltf").expect(2, &["minVersion", "2.1"]);
}

#[test]
fn no_texture_stops_audit_or_lab() {
    let sandbox = Sandbox::new();
    sandbox.write("texture.webp", b"RIFF\x04\0\0\0WEBP");
    sandbox.write("texture.ktx2", b"\xABKTX 20\xBB\r\n\x1A\n");
    sandbox.write("damaged.png", b"\x89PNG\r\n");
    sandbox.write("run.toml", "rig = 'fps'\nseconds = 0.2\nlevel = 'level.gltf'\n[targets]\nplayer = [{ t = 0, position = [0, 0, 9] }]\n");
    // The camera's near plane cuts the square, so a finding proves that the geometry was loaded.
    let frame = |frame: u8| {
        let time_s = f64::from(frame) / 60.0;
        json!({"t": time_s, "position": [0, 0, -4.99], "rotation": [0, 0, 0, 1], "vfov_deg": 60})
    };
    sandbox.write("trace.jsonl", (0..30).map(|at| format!("{}\n", frame(at))).collect::<String>());

    for (uri, extension) in [
        ("texture.webp", None),
        ("damaged.png", None),
        ("missing.png", None),
        ("texture.webp", Some("EXT_texture_webp")),
        ("texture.ktx2", Some("KHR_texture_basisu")),
        ("texture.ktx2", Some("VENDOR_crunched")),
    ] {
        let mut file = square(&sandbox);
        file["materials"][0]["emissiveTexture"] = json!({"index": 0});
        file["images"][0]["uri"] = json!(uri);
        if let Some(name) = extension {
            file["textures"][0] = json!({"extensions": {name: {"source": 0}}});
            file["extensionsUsed"] = json!([name]);
            file["extensionsRequired"] = json!([name]);
        }
        sandbox.write("level.gltf", file.to_string());
        sandbox.run("audit trace.jsonl --level level.gltf").expect(1, &["penetration"]);
        sandbox.run("lab run.toml").expect(0, &[]);
        let unknown = extension.filter(|name| name.starts_with("VENDOR"));
        sandbox.run("check level.gltf").expect(2, &[unknown.unwrap_or(uri)]);
    }

    let mut file = square(&sandbox);
    file["extensionsRequired"] = json!(["VENDOR_mesh_compression"]);
    sandbox.write("level.gltf", file.to_string());
    sandbox.run("lab run.toml").expect(2, &["VENDOR_mesh_compression"]);
}

#[test]
fn camera_volumes_over_the_limit_are_refused() {
    let sandbox = Sandbox::new();
    let write_volumes = |count: usize| {
        let nodes = vec![r#"{"name":"camera_volume_hall"}"#; count].join(",");
        sandbox.write("v.gltf", format!(r#"{{"asset":{{"version":"2.0"}},"nodes":[{nodes}]}}"#));
    };
    write_volumes(100_000);
    sandbox.run("check v.gltf").expect(0, &["100000 volumes"]);
    write_volumes(100_001);
    sandbox.run("check v.gltf").expect(2, &["100001 camera volumes", "limit of 100000"]);
}

#[test]
fn a_scene_clip_plays_its_bones_morphs_and_material_frames_on_the_model() {
    let sandbox = Sandbox::new();
    // A strip of two frames, red and green, on a square that starts 100 m to the left of the view.
    let strip = RgbImage::from_fn(8, 4, |x, _| Rgb(if x < 4 { [255, 0, 0] } else { [0, 255, 0] }));
    strip.save(sandbox.path("texture.png")).unwrap();
    let mut file = square(&sandbox);
    file["nodes"][0] =
        json!({"name": "sign", "mesh": 0, "translation": [100, 1.7, 5], "rotation": [0, 1, 0, 0]});
    file["materials"][0] = json!({"name": "face", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}, "extensions": {"KHR_materials_unlit": {}}});
    file["samplers"][0]["magFilter"] = json!(9728);
    // The target is the square itself, so a weight of w scales it by 1 + w.
    file["meshes"][0]["primitives"][0]["targets"] = json!([{"POSITION": 0}]);
    file["meshes"][0]["extras"] = json!({"targetNames": ["grow"]});
    sandbox.write("sign.gltf", file.to_string());
    let pixels = |x: f64, grow: f64, frame: u32| {
        let clip = json!({
            "id": "sign", "cameras": [{"camera": "still", "tracks": [{"channel": "x", "keyframes": [{"time": 0, "value": 0}]}]}],
            "bones": [{"bone": "sign", "keyframes": [{"time": 0, "transform": {"translate": [x, 0, 0]}}]}],
            "morphs": [{"morph": "grow", "keyframes": [{"time": 0, "value": grow}]}],
            "frames": [{"material": "face", "keyframes": [{"time": 0, "frame": frame}]}],
        });
        sandbox.write("clip.json", clip.to_string());
        let options = "--headless --validate --quality minimum --size 128x128 --no-hud";
        let play = format!("clip play clip.json --level sign.gltf {options} --screenshot out.png");
        sandbox.run(&play).expect(0, &[]);
        let image = image::open(sandbox.path("out.png")).unwrap().into_rgb8();
        [0, 1]
            .map(|own| image.pixels().filter(|it| it[own] > 180 && it[1 - own] < 90).count() as f64)
    };
    assert_eq!(pixels(0.0, 0.0, 0), [0.0; 2]);
    // Through a 60° lens, 2 m at 5 m is 44 pixels.
    let is_side = |count: f64, side: f64| (count.sqrt() - side).abs() < 4.0;
    let [red, green] = pixels(100.0, 0.0, 0);
    assert!(is_side(red, 44.0) && green == 0.0, "{red} {green}");
    let [red, green] = pixels(100.0, 1.0, 1);
    assert!(red == 0.0 && is_side(green, 88.0), "{red} {green}");
}
