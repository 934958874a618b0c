extends SceneTree
## Plays obstacle courses under SightlineCamera3D and under SpringArm3D, for
## benches/examples/godot_courses.rs to judge. It takes `boxes` or `mesh`, and then scenario files.
##
## Beside each scenario it writes a file of doubles: see `_store_view`. Every camera is updated by
## hand, so that it can be timed.

const Scenario := preload("scenario.gd")
const PIVOT := Vector3(0, 1.45, 0)
const BOOM_M := 4.0
## That of `collide` in the rig.
const PROBE_RADIUS_M := 0.25


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	root.size = Vector2i(1280, 720)
	for path: String in arguments.slice(1):
		await _play(path, arguments[0] == "mesh")
	quit()


func _play(path: String, as_mesh: bool) -> void:
	var scenario := Scenario.new(path)
	var level := _level(scenario.data["boxes"], as_mesh)
	level.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	level.add_child(scenario.player)
	var ours := _add_sightline(level, scenario.player)
	# The arms turn as the same rig does in the open, so all get the same response to the stick.
	var in_the_open := _add_sightline(level, scenario.player)
	in_the_open.collision_mask = 0
	var sphere := SphereShape3D.new()
	sphere.radius = PROBE_RADIUS_M
	var arms: Array[SpringArm3D] = [_add_arm(level, null), _add_arm(level, sphere)]
	root.add_child(level)
	await physics_frame
	await physics_frame

	var file := FileAccess.open(path.get_basename() + ".views", FileAccess.WRITE)
	var stick := Vector2.ZERO
	for frame in scenario.last_frame() + 1:
		for event: Dictionary in scenario.take_events(frame):
			stick = Scenario.vector2(event["stick"])
		scenario.place_player(frame)
		for camera: SightlineCamera3D in [ours, in_the_open]:
			camera.add_look(stick, Vector2.ZERO, 0.0)
			var start := Time.get_ticks_usec()
			camera.update_view(1.0 / Scenario.FPS if frame else 0.0)
			var microseconds := Time.get_ticks_usec() - start
			var view := camera.get_view()
			_store_view(file, camera, view["cut"], view["fade"], microseconds)
		for arm in arms:
			arm.transform = Transform3D(in_the_open.basis, scenario.player.position + PIVOT)
			var start := Time.get_ticks_usec()
			arm.notification(Node.NOTIFICATION_INTERNAL_PHYSICS_PROCESS)
			var microseconds := Time.get_ticks_usec() - start
			_store_view(file, arm.get_child(0), false, 0.0, microseconds)
	file.close()
	level.free()


func _store_view(file: FileAccess, camera: Camera3D, cut: bool, fade: float, micros: int) -> void:
	var at := camera.global_position
	var turn := camera.global_basis.get_rotation_quaternion()
	var pose: Array[float] = [at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w]
	var rest: Array[float] = [camera.fov, camera.near, float(cut), fade, float(micros)]
	file.store_buffer(PackedFloat64Array(pose + rest).to_byte_array())


func _add_sightline(parent: Node, player: Node3D) -> SightlineCamera3D:
	var camera := SightlineCamera3D.new()
	camera.auto_update = false
	camera.targets["player"] = player
	parent.add_child(camera)
	return camera


## With no shape, an arm casts the pyramid of its camera's near plane.
func _add_arm(parent: Node, shape: Shape3D) -> SpringArm3D:
	var camera := Camera3D.new()
	camera.fov = 60.0
	camera.near = 0.1
	var arm := SpringArm3D.new()
	arm.spring_length = BOOM_M
	arm.shape = shape
	arm.add_child(camera)
	parent.add_child(arm)
	return arm


func _level(boxes: Array, as_mesh: bool) -> Node3D:
	var level := Node3D.new()
	var faces := PackedVector3Array()
	var unit_cube := BoxMesh.new().get_faces()
	for box: Dictionary in boxes:
		var center := Scenario.vector3(box["center"])
		var size := Scenario.vector3(box["size"])
		if as_mesh:
			faces += Transform3D(Basis.from_scale(size), center) * unit_cube
		else:
			var shape := BoxShape3D.new()
			shape.size = size
			_add_body(level, shape, center)
	if as_mesh:
		var mesh := ConcavePolygonShape3D.new()
		mesh.set_faces(faces)
		_add_body(level, mesh, Vector3.ZERO)
	return level


func _add_body(level: Node3D, shape: Shape3D, center: Vector3) -> void:
	var collider := CollisionShape3D.new()
	collider.shape = shape
	var body := StaticBody3D.new()
	body.position = center
	body.add_child(collider)
	level.add_child(body)
