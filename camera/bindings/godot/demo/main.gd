extends Node3D
## Captures the mouse, and shows what the camera's signals report.

@onready var _camera_name: Label = $CameraName


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event.is_action_pressed("ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE


func _on_camera_changed(camera: String) -> void:
	_camera_name.text = "Camera: " + camera


func _on_occluder_faded(body: Node3D, opacity: float) -> void:
	for mesh: GeometryInstance3D in body.find_children("*", "GeometryInstance3D"):
		mesh.transparency = 1.0 - opacity
