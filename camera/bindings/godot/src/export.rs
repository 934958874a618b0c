//! Adds rig files to an exported game. They are not resources, so Godot would leave them out.

use godot::classes::{
    DirAccess, EditorExportPlugin, EditorPlugin, FileAccess, IEditorExportPlugin, IEditorPlugin,
};
use godot::prelude::*;

use crate::rig_file;

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct SightlineEditorPlugin {
    exporter: Option<Gd<SightlineEditorExporter>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for SightlineEditorPlugin {
    fn enter_tree(&mut self) {
        let exporter = SightlineEditorExporter::new_gd();
        self.base_mut().add_export_plugin(&exporter);
        self.exporter = Some(exporter);
    }

    fn exit_tree(&mut self) {
        if let Some(exporter) = self.exporter.take() {
            self.base_mut().remove_export_plugin(&exporter);
        }
    }
}

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorExportPlugin)]
struct SightlineEditorExporter {
    base: Base<EditorExportPlugin>,
}

#[godot_api]
impl IEditorExportPlugin for SightlineEditorExporter {
    fn get_name(&self) -> GString {
        "Sightline".into()
    }

    /// Only valid rigs are added, since another TOML file may hold what the game must not ship.
    fn export_begin(&mut self, _: PackedStringArray, _: bool, _: GString, _: u32) {
        let mut folders = vec![GString::from("res://")];
        while let Some(folder) = folders.pop() {
            if FileAccess::file_exists(&folder.path_join(".gdignore")) {
                continue;
            }
            for name in DirAccess::get_files_at(&folder).as_slice() {
                let path = folder.path_join(name);
                if name.ends_with(".toml") && rig_file::read(&path).is_ok() {
                    self.base_mut().add_file(&path, &FileAccess::get_file_as_bytes(&path), false);
                }
            }
            let inside = DirAccess::get_directories_at(&folder);
            folders.extend(inside.as_slice().iter().map(|name| folder.path_join(name)));
        }
    }

    // Godot declares these three as required, but calls them only for an exporter that customises.
    fn customize_resource(&mut self, _: Gd<Resource>, _: GString) -> Option<Gd<Resource>> {
        None
    }

    fn customize_scene(&mut self, _: Gd<Node>, _: GString) -> Option<Gd<Node>> {
        None
    }

    fn get_customization_configuration_hash(&self) -> u64 {
        0
    }
}
