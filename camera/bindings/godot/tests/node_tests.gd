extends "suite.gd"
## The node's properties, methods and signals.

const ABOVE := """
[cameras.above]
priority = 5
follow = "player"
body = { kind = "follow", offset = [0, 9, 1], damping_s = 0 }
"""


func test_the_lens_projects_as_the_rig_says() -> void:
	# Each lens puts a point 1 m right of the pivot, and 1 m above it, at this screen position.
	var lenses := {
		"{ vfov_deg = 90 }": Vector2(0.25 * 9 / 16, 0.25),
		"{ vfov_deg = 90, shift = [0.5, -0.25] }": Vector2(0.25 * 9 / 16 - 0.5, 0.5),
		"{ ortho_height = 10 }": Vector2(0.2 * 9 / 16, 0.2),
	}
	for lens: String in lenses:
		var camera := add_camera(ORBIT + "lens = " + lens, add_node(Node3D.new()))
		await frames(2)
		var screen := camera.unproject_position(Vector3(1, 2.5, 0)) / Vector2(640, 360)
		var expected: Vector2 = lenses[lens]
		check_near(Vector3(screen.x - 1, 1 - screen.y, 0), Vector3(expected.x, expected.y, 0))


func test_a_save_reloads_the_rig_and_a_bad_save_keeps_it() -> void:
	var camera := add_camera(ORBIT, add_node(Node3D.new()))
	var messages: Array[String] = []
	camera.rig_failed.connect(messages.append)
	expected_errors = ["test.toml: line 7"]
	for key: String in ["distance = 6", "distanse = 2"]:
		OS.delay_msec(250)
		save_rig(ORBIT.replace("distance = 4", key))
		await frames(120)
		check_near(camera.global_position, Vector3(0, 1.5, 6))
	check(messages.size() == 1 and "`distance`" in messages[0], str(messages))


func test_a_rig_is_read_as_windows_saves_it() -> void:
	var camera := add_camera(ORBIT, add_node(Node3D.new()))
	var text := String.chr(0xFEFF) + ORBIT.replace("\n", "\r\n").replace("= 4", "= 5")
	for bytes: PackedByteArray in [text.to_utf8_buffer(), text.to_utf16_buffer()]:
		FileAccess.open("user://windows.toml", FileAccess.WRITE).store_buffer(bytes)
		camera.rig_file = "user://windows.toml"
		await frames(120)
		check_near(camera.global_position, Vector3(0, 1.5, 5))


func test_bad_input_gives_an_error_that_names_it() -> void:
	var camera := add_camera(ORBIT, add_node(Node3D.new()))
	expected_errors = ["res://none.toml", "`nowhere`", "`shakes`", "no/folder.jsonl", "not a trace"]
	camera.rig_file = "res://none.toml"
	check_equal(camera.push_camera("nowhere"), false)
	check_equal(camera.set_comfort({"shakes": 0}), false)
	camera.trace_file = "user://no/folder.jsonl"
	camera.trace_file = TEMPORARY_RIG
	check_equal(FileAccess.get_file_as_string(TEMPORARY_RIG), ORBIT)
	camera.add_look(Vector2(NAN, 0), Vector2.INF, NAN)
	camera.warp("player", Vector3.INF)
	await frames(2)
	check_near(camera.global_position, Vector3(0, 1.5, 4))


func test_a_freed_target_is_reported_once_and_the_camera_holds() -> void:
	var player := add_node(Node3D.new(), Vector3(3, 0, 0))
	var camera := add_camera(ORBIT, player)
	var faults: Array[String] = []
	camera.fault_found.connect(faults.append)
	expected_errors = ["`player` is missing"]
	await frames(2)
	player.free()
	await frames(5)
	check_equal(faults, ["camera `orbit`: the target `player` is missing"])
	check_near(camera.global_position, Vector3(3, 1.5, 4))
	camera.targets["player"] = add_node(Node3D.new())
	await frames(180)
	check_near(camera.global_position, Vector3(0, 1.5, 4))


func test_an_area_is_a_zone_and_a_handler_may_call_the_camera() -> void:
	var player := add_node(Node3D.new())
	var camera := add_camera(ORBIT + ABOVE + 'zone = "hall"', player)
	var area := add_box(Area3D.new(), Vector3(10, 0, 0), Vector3(2, 4, 12))
	area.rotation_degrees.y = 90
	camera.zones["hall"] = area
	var live: Array[String] = []
	camera.camera_changed.connect(
		func(_name: String) -> void: live.append(camera.get_live_camera())
	)
	await frames(2)
	player.position.x = 5
	await camera.blend_ended
	check_near(camera.global_position, Vector3(5, 9, 1))
	area.queue_free()
	await frames(120)
	check_equal(live, ["orbit", "above", "orbit"])


func test_an_override_lasts_until_it_is_popped() -> void:
	var camera := add_camera(ORBIT + ABOVE + 'when = "never"', add_node(Node3D.new()))
	check_equal(camera.push_camera("above"), true)
	await frames(2)
	check_equal(camera.get_live_camera(), "above")
	camera.pop_camera("above")
	await frames(2)
	check_equal(camera.get_live_camera(), "orbit")


func test_a_scene_group_is_framed_by_its_weights() -> void:
	var rig := ORBIT.replace('{ kind = "pivot", height = 1.5 }', '{ kind = "group" }')
	var camera := add_camera(rig, add_node(Node3D.new()))
	camera.target_groups = ["party"]
	add_node(Node3D.new(), Vector3(2, 0, 0)).add_to_group("party")
	var heavy := add_node(Node3D.new(), Vector3(6, 0, 0))
	heavy.add_to_group("party")
	heavy.set_meta("sightline_weight", 3)
	await frames(2)
	check(absf(camera.global_position.x - 5) < 0.001, str(camera.global_position))


func test_the_mouse_and_the_wheel_obey_the_comfort_settings() -> void:
	var camera := add_camera(ORBIT.replace("= 4", "= 4, range = [2, 6]"), add_node(Node3D.new()))
	camera.mouse_look = 1
	camera.set_comfort({"invert_x": true, "sensitivity": 2})
	await frames(2)
	var motion := InputEventMouseMotion.new()
	motion.screen_relative = Vector2(450, 0)
	Input.parse_input_event(motion)
	await frames(2)
	check_near(camera.global_position, Vector3(4, 1.5, 0))
	check_near(camera.get_move_direction(Vector2(0, 1)), Vector3.LEFT)
	var wheel := InputEventMouseButton.new()
	wheel.button_index = MOUSE_BUTTON_WHEEL_UP
	wheel.pressed = true
	Input.parse_input_event(wheel)
	await frames(60)
	check(camera.global_position.x < 3.9, "the wheel did not zoom in")


func test_the_listener_is_at_the_pivot_with_the_measured_velocity() -> void:
	var player := add_node(Node3D.new())
	var camera := add_camera(ORBIT, player)
	camera.listener = add_node(AudioListener3D.new())
	for frame in 30:
		player.position.x = frame * 0.05
		await frames(1)
	check_near(camera.listener.global_position, player.position + Vector3(0, 1.5, 0))
	check_near(camera.get_view()["listener_velocity"], Vector3(3, 0, 0))
	player.position.x += 50
	camera.warp("player", Vector3(50, 0, 0))
	await camera.cut
	check_near(camera.get_view()["listener_velocity"], Vector3(3, 0, 0))
